"""Reads a source, which is a table, a feed or a feed's URL, and keeps only what an office may store."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from avm.base import files, limits
from avm.base.errors import FetchError, InputError
from avm.base.folding import words
from avm.base.message import Message
from avm.base.months import month_text
from avm.data import deal_cells, privacy, remarks
from avm.data.cleaning import by_operation, listings_of, usable_rows
from avm.data.dates import read_days
from avm.data.hints import Hints
from avm.data.table import Table, parse_table
from avm.home.facts import FACTS, PRICE_BOUNDS, RENT_BOUNDS
from avm.home.property import Basis, Property
from avm.home.vocabulary import Operation
from avm.listings.crawler import FEED_SECONDS, FETCHED_FEED_BYTES
from avm.listings.fetch import Fetcher
from avm.places.names import looks_like_street

_CODE_CHARS = 100
# Databases write a missing date as one in 1900 or 1970.
_EARLIEST_YEAR = 1990
_KIND_AND_NUMBER = re.compile(r"(?:(?i:casa|apartamento|cobertura)|[A-Z]{1,4}) [\d./-]{1,7}(?: ?[A-Z])?")
_STREET_AND_NUMBER = re.compile(r"[^,]+, \d+[a-zA-Z]?")
_STATUS_HEADING = re.compile(r".*\b(?:status|situacao|disponibilidade)\b.*")
_LISTED_ON_HEADING = re.compile(
    r"(?:data|dt) ?(?:d[aeo] )?(?:cadastro|captacao|inclusao|publicacao|criacao|entrada|anuncio)"
    r"(?: do (?:imovel|anuncio))?|(?:cadastrad|captad|incluid|publicad|criad|anunciad)[oa] ?(?:em|desde)|"
    r"cadastro|(?:date )?(?:list(?:ed|ing)?|created|published|posted) ?(?:date|on|at)?"
)
_OFF_MARKET = re.compile(
    r"(?:inativ|suspens|cancelad|retirad|arquivad|desativad|excluid|pausad)[oa]s?\b.*|"
    r"indisponivel|inactive|withdrawn|cancell?ed|archived|off market"
)


@dataclass(frozen=True)
class Offer:
    """One home at one price, as its source gives it today."""

    code: str | None
    operation: Operation
    basis: Basis
    price: float
    facts: dict[str, Any]
    number: str | None = None  # of a column from 1 up, which may be codes or only count the rows
    listed_on: date | None = None


@dataclass(frozen=True)
class Contents:
    offers: list[Offer]
    unused: Counter[Message]  # rows, by the reason
    account: list[Message]  # of how it was read
    # Still on the market, though they cannot be used. The price of an unpriced one means nothing.
    unusable_codes: set[str]
    unpriced: list[Offer]


def is_url(location: str) -> bool:
    return "://" in location


def location_of(source: str | Path) -> str:
    """An update may run from another folder. A link stays one, as it may be pointed at each new export."""
    return str(source).strip() if is_url(str(source)) else str(Path(source).expanduser().absolute())


def is_same_location(one: str, other: str) -> bool:
    if is_url(one) or is_url(other):
        return one == other
    return Path(one).resolve() == Path(other).resolve()


def name_of(location: str) -> str:
    """Of a URL only the host, since any other part may hold a token."""
    if not is_url(location):
        return Path(location).name
    authority = re.split(r"[/?#]", location.partition("://")[2])[0]
    return authority.rpartition("@")[2]


def bytes_at(location: str) -> bytes:
    if not is_url(location):
        return files.read_bytes(Path(location), limits.TABLE_BYTES)
    fetched = Fetcher(FETCHED_FEED_BYTES, FEED_SECONDS).get(location)
    if fetched.status != 200:
        raise FetchError(Message("office_fetch_failed", name=name_of(location), status=fetched.status))
    return fetched.content


def read_source(location: str, hints: Hints, basis: Basis | None) -> Contents:
    data, name = bytes_at(location), name_of(location)
    table = parse_table(data, name, hints)
    rows = listings_of(table, basis)
    table.settle("operation")
    is_gone = _is_off_market(table, rows)
    rows = rows.assign(listed_on=rows["row"].map(_days_listed_on(table, hints)))[~is_gone]
    offers, unpriced, unused = [], [], Counter({Message("office_off_market"): int(is_gone.sum())})
    for operation, (part,) in by_operation([rows], hints.operation).items():
        offers += _offers(part, operation, unused)
        if len(blank := part[~(np.isfinite(part["price"]) & (part["price"] > 0))]):
            any_price = (PRICE_BOUNDS if operation == "sale" else RENT_BOUNDS)[0]
            unpriced += _offers(blank.assign(price=any_price), operation, Counter())
    reasons = Counter({privacy.public_message(why): count for why, count in unused.items() if count})
    if not offers:
        counted = [Message("office_unused", count=count, why=why) for why, count in reasons.items()]
        raise InputError(Message("office_no_homes", name=name, reasons=counted))
    codes = {own_code(cell) for cell in rows["id"].dropna()} - {offer.code for offer in offers}
    return Contents(offers, reasons, [*table.account, *table.notices], set(filter(None, codes)), unpriced)


def _offers(rows: pd.DataFrame, operation: Operation, unused: Counter[Message]) -> list[Offer]:
    """The rows that are left out are counted in `unused`."""
    usable, tally = usable_rows(rows, operation)
    unused.update(tally.dropped)
    offers = []
    for row in usable.sort_values("month", kind="stable").to_dict("records"):
        try:
            offers.append(_offer(row, operation))
        except InputError as error:
            unused[Message("office_bad_fact", field=error.field or "")] += 1
    return offers


def _columns(table: Table, heading: re.Pattern[str]) -> Iterator[pd.Series]:
    """The cells under each such heading, by the labels of the table's rows."""
    parts = [part for part in table.parts if len(part.sheet.cells)]
    for part, piece in zip(parts, table.pieces(len(table)), strict=True):
        for column, text in enumerate(part.sheet.header):
            if heading.fullmatch(words(text)):
                yield part.sheet.cells[column].astype(str).set_axis(piece.index)


def _days_listed_on(table: Table, hints: Hints) -> dict[int, date]:
    """By row, the earliest day that the source gives for its entry."""
    order = hints.date_order or ("day-first" if table.language == "pt" else None)
    days: dict[int, date] = {}
    for cells in _columns(table, _LISTED_ON_HEADING):
        for row, day in zip(cells.index, read_days(cells, order), strict=True):
            if day and day.year >= _EARLIEST_YEAR:
                days[row] = min(day, days.get(row, day))
    return days


def _is_off_market(table: Table, rows: pd.DataFrame) -> pd.Series:
    """An export may keep listings that ended. Their last asking price is neither an offer nor a deal."""
    is_gone = pd.Series(False, rows.index)
    is_rent = rows["operation"] == "rent"
    for cells in _columns(table, _STATUS_HEADING):
        said = rows["row"].map(cells.map(_status))
        is_gone |= said.isin(["off", "closed", "sold"]) | (is_rent & (said == "let"))
    return is_gone & (rows["basis"] == "asking")


def _status(cell: str) -> str | None:
    return "off" if _OFF_MARKET.fullmatch(words(cell)) else deal_cells.status_in_cell(cell)


def _offer(row: dict[str, Any], operation: Operation) -> Offer:
    stated = {name: value for name, value in row.items() if value is not None and value == value}
    facts = {name: stated[name] for name in FACTS if name in stated}
    if "month" in stated:
        facts["date"] = month_text(stated["month"])
    if stated["area_kind"] == "usable":
        facts.pop("area_kind", None)
    code, number = own_code(stated.get("id")), own_code(stated.get("code"))
    price, listed_on = float(row["price"]), stated.get("listed_on")
    return Offer(code, operation, row["basis"], price, kept_facts(facts), number, listed_on)


def kept_facts(given: dict[str, Any]) -> dict[str, Any]:
    """Checked, and as JSON gives them back. Of an address, no flat, owner or phone stays."""
    home = Property(**given)
    facts = home.stated()
    if home.amenities:
        facts["amenities"] = list(home.amenities)
    address = remarks.up_to_building(facts.pop("address", "")) or ""
    if not (looks_like_street(address) and _STREET_AND_NUMBER.fullmatch(address)):
        address = privacy.public_address(address, home.city or "", home.state or "") or ""
    if address:
        facts["address"] = address
    Property(**facts)  # the address may have been its only place
    return facts


def own_code(cell: str | None) -> str | None:
    """A cell of several words may hold a remark, such as an owner's name."""
    parts = (cell or "").split()
    if len(parts) == 1:
        return parts[0][:_CODE_CHARS]
    for length in (3, 2, 1):  # "AP 12 B", "Casa 12", "AP12"
        start = " ".join(parts[:length])
        if privacy.public_code(start) or _KIND_AND_NUMBER.fullmatch(start):
            return start
    return None
