"""The transfers most like a home, from the cities that publish their register of the transfer tax.

They are tax values, so they stand beside an estimate and never enter it.
"""

import math
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Literal, NamedTuple

from avm.base.folding import words
from avm.base.months import month_number
from avm.home.property import Facts, family_of
from avm.home.transfers import Transfer
from avm.places import postal, tables
from avm.places.street_names import Street, street_and_number
from avm_models import CEPS

SHOWN = 5
# Both cities number a street by the metre, so this is a walk of about five minutes.
NEAR_NUMBERS = 400
# A key this short, such as that of "Rua A" or "Rua 12", names a street in many neighbourhoods.
GENERIC_KEY_CHARS = 2
# Conventions, which only choose the rows shown. The first two count as so much difference in log area.
A_YEAR_OLDER, AT_THE_FAR_END = 0.04, 0.08
BUILT_OVER_USABLE = 1.3


class Register(NamedTuple):
    table: Path
    area_kind: Literal["private", "built"]
    source: str
    licence: str


REGISTERS = {
    ("Porto Alegre", "RS"): Register(
        CEPS.with_name("itbi-porto-alegre.zip"), "private", "Prefeitura de Porto Alegre", "CC BY"
    ),
    ("Recife", "PE"): Register(CEPS.with_name("itbi-recife.zip"), "built", "Prefeitura do Recife", "ODbL"),
}


class Row(NamedTuple):
    street: str
    number: str
    cep: str
    neighborhood: str
    month: str
    property_type: str
    area_m2: str
    price: str


def registered_transfers(home: Facts, until: str | None = None) -> tuple[Transfer, ...]:
    """The most alike, newest first: those at the home's number, or else on its stretch of the street.

    `home` has its city and state as the appraisal names them. `until` is the last month wanted, as YYYY-MM.
    """
    register = REGISTERS.get((home.city or "", home.state or ""))
    if not register or not any((home.address, home.cep)):
        return ()
    street, number = _street_of(home, register)
    rows = _rows_on(street, home, register, until)
    in_building = [row for row in rows if number and row.number == str(number)]
    chosen = in_building or _nearby(rows, home, number)
    latest = sorted(_most_alike(chosen, home, number, register), key=lambda row: row.month, reverse=True)
    return tuple(_transfer(row, "building" if in_building else "street", register) for row in latest)


def _rows_on(street: str, home: Facts, register: Register, until: str | None) -> list[Row]:
    rows = [Row(street, *cells) for cells in tables.rows_with_key(register.table, "transfers", words(street))]
    rows = [row for row in rows if not until or row.month <= until]
    if len(Street.named(street).key) <= GENERIC_KEY_CHARS:
        rows = [row for row in rows if _same_cep(row, home) or _same_neighborhood(row, home)]
    return rows


def _street_of(home: Facts, register: Register) -> tuple[str, int | None]:
    """The street's name in the register, or "", and the building's number."""
    written, number = street_and_number(home.address or "")
    if name := _only_street(written, register):
        return name, number
    place = postal.locate(home.cep) if home.cep else None
    if not place or not place.address or place.city != home.city:
        return "", None
    of_cep = Street.named(place.address)
    # A name that shares a word with the CEP's is another spelling of it. Any other is another street.
    if written.key and not set(written.key.split()) & set(of_cep.key.split()):
        return "", None
    return _only_street(of_cep, register), number


def _only_street(street: Street, register: Register) -> str:
    """The table also lists the namesakes that have no transfers, so that one is never taken for another."""
    known = [
        (Street(way, titles, street.key), name)
        for way, titles, name in tables.rows_with_key(register.table, "streets", street.key)
    ]
    # People leave titles out and mistake a rua for an avenida, but another title is another street.
    alike = [(other, name) for other, name in known if street.titles in ("", other.titles)]
    names = (
        {name for other, name in alike if other == street}
        or {name for other, name in alike if other.way == street.way}
        or {name for _, name in alike}
    )
    return names.pop() if len(names) == 1 else ""


def _nearby(rows: Sequence[Row], home: Facts, number: int | None) -> Sequence[Row]:
    """An avenue may cross the city, so only the narrowest stretch that the home's facts give is kept."""
    if number:
        rows = [row for row in rows if row.number and abs(int(row.number) - number) <= NEAR_NUMBERS]
    else:
        rows = _preferring(rows, lambda row: _same_cep(row, home))
        rows = _preferring(rows, lambda row: _same_neighborhood(row, home))
    return rows


def _most_alike(rows: Sequence[Row], home: Facts, number: int | None, register: Register) -> list[Row]:
    """Of the home's type and nearest its size. Among those, the recent and the near."""
    if kind := home.property_type:
        rows = _preferring(rows, lambda row: family_of(row.property_type) == family_of(kind))

    def unlikeness(row: Row) -> float:
        # Only the order counts, so any month may be the one that ages are counted from.
        distance = -A_YEAR_OLDER * month_number(row.month) / 12
        if home.area_m2:
            has_common_parts = register.area_kind == "built" and family_of(row.property_type) == "apartment"
            usable = float(row.area_m2) / (BUILT_OVER_USABLE if has_common_parts else 1)
            distance += abs(math.log(usable / home.area_m2))
        if number and row.number:
            distance += AT_THE_FAR_END * abs(int(row.number) - number) / NEAR_NUMBERS
        return distance

    return sorted(rows, key=unlikeness)[:SHOWN]


def _preferring(rows: Sequence[Row], wanted: Callable[[Row], bool]) -> Sequence[Row]:
    return list(filter(wanted, rows)) or rows


def _same_cep(row: Row, home: Facts) -> bool:
    return bool(home.cep) and row.cep == home.cep


def _same_neighborhood(row: Row, home: Facts) -> bool:
    return bool(home.neighborhood) and words(row.neighborhood) == words(home.neighborhood or "")


def _transfer(row: Row, scope: Literal["building", "street"], register: Register) -> Transfer:
    price, area_m2 = float(row.price), float(row.area_m2)
    return Transfer(
        scope=scope,
        address=", ".join(filter(None, (row.street, row.number))),
        neighborhood=row.neighborhood or None,
        date=row.month,
        property_type=row.property_type,
        area_m2=area_m2,
        area_kind=register.area_kind,
        price=price,
        price_per_m2=round(price / area_m2, 2),
        source=register.source,
        licence=register.licence,
    )
