"""A sheet in the product's own fields, and an account of how each column was read."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
import pandas as pd

from avm.base.errors import InputError
from avm.base.folding import words
from avm.base.message import Message
from avm.base.months import month_number
from avm.base.numbers import Mark
from avm.data import cells, headers
from avm.data.sheets import Sheet, read_sheet
from avm.home.facts import BOUNDS, PRICE_BOUNDS
from avm.home.property import Basis
from avm.home.vocabulary import amenities_in, operation_of, type_of
from avm.places import gazetteer
from avm.places.location import Location, split_location

PLAUSIBLE = {
    **BOUNDS,
    "area_m2": (10, 9_999),
    "condo_fee": (20, 50_000),
    "iptu": (20, 500_000),
    "year_built": (1500, 2100),
    **dict.fromkeys(("price", "estimate", "low", "high"), (1_000, PRICE_BOUNDS[1])),
}
TEXTS = ("state", "city", "neighborhood", "address", "cep", "url", "source", "id", "photos")


@dataclass(frozen=True)
class Hints:
    """What the user says about a file."""

    columns: Mapping[str, str] = field(default_factory=dict)
    city: str | None = None
    state: str | None = None
    date: str | None = None
    decimal: Mark | None = None
    date_order: cells.DateOrder | None = None


@dataclass(frozen=True)
class Table:
    """`rows` has every field. A number is NaN where blank and infinite where unreadable."""

    sheet: Sheet
    columns: dict[str, int]
    rows: pd.DataFrame
    account: list[str]

    @property
    def basis(self) -> Basis | None:
        """What the price's heading says that the prices are."""
        heading = headers.heading_key(self.sheet.header[self.columns["price"]])
        return "assessed" if "avaliacao" in heading else "sold" if "transacao" in heading else None

    def require(self, *fields: str) -> None:
        for name in fields:
            if name not in self.columns:
                header = self.sheet.header[:40]
                raise InputError(Message("no_column", name=self.sheet.name, field=name, header=header))


def read_table(path: Path, hints: Hints, skip: Sequence[str] = ()) -> Table:
    return interpret(read_sheet(path, headers.is_heading), hints, skip)


def interpret(sheet: Sheet, hints: Hints, skip: Sequence[str] = ()) -> Table:
    columns = {k: i for k, i in headers.match_columns(sheet, hints.columns).items() if k not in skip}
    rows = pd.DataFrame(index=sheet.cells.index)
    for name, plausible in PLAUSIBLE.items():
        i = columns.get(name)
        rows[name] = (
            np.nan
            if i is None
            else cells.read_numbers(sheet.cells[i], sheet.header[i], plausible, hints.decimal)
        )
    readers = dict.fromkeys((*TEXTS, "location", "number"), cells.text_of) | {
        "operation": lambda cell: operation_of(str(cell)),
        "property_type": lambda cell: (text := cells.text_of(cell)) and (type_of(text) or text),
    }
    for name, read in readers.items():
        values = cells.each(sheet.cells[columns[name]], read) if name in columns else None
        rows[name] = pd.Series(values if name in columns else [None] * len(rows), rows.index, dtype=object)
    notes: list[str] = []
    rows["month"] = _months(sheet, columns, hints)
    rows["ragged"] = rows.index.isin(sheet.ragged)
    rows["summary"] = rows.index.isin(sheet.summaries())
    rows["from_price"] = _lowest_of_several(sheet, columns)
    _derive(sheet, columns, rows, notes)
    flags = _amenities(sheet, columns, rows)
    _place(rows, columns, hints, notes)
    return Table(sheet, columns, rows, _account(sheet, columns, flags) + notes)


def _months(sheet: Sheet, columns: dict[str, int], hints: Hints) -> np.ndarray:
    given = month_number(hints.date) if hints.date else np.nan
    if (i := columns.get("date")) is None:
        return np.full(len(sheet.cells), given)
    brazilian = any(headers.PORTUGUESE & set(words(heading).split()) for heading in sheet.header)
    order = hints.date_order or ("day-first" if brazilian else None)
    months = cells.read_months(sheet.cells[i], sheet.header[i], order)
    return np.where(np.isnan(months), given, months)


def _lowest_of_several(sheet: Sheet, columns: dict[str, int]) -> np.ndarray:
    """Rows for a whole development: "a partir de R$…", or "48 - 72 m²"."""
    several = re.compile(r"(?i)a partir de|\d ?(?:m²|m2)? ?(?:-|–|a|to) ?\d")
    marked = np.zeros(len(sheet.cells), bool)
    for i in (columns[name] for name in ("price", "area_m2") if name in columns):
        marked |= cells.each(
            sheet.cells[i], lambda c: isinstance(c, str) and bool(several.search(c[:99])), bool
        )
    return marked


def _derive(sheet: Sheet, columns: dict[str, int], rows: pd.DataFrame, notes: list[str]) -> None:
    if "iptu" in columns and re.search(r"mensal|mes", headers.heading_key(sheet.header[columns["iptu"]])):
        rows["iptu"] *= 12
        notes.append("monthly IPTU was multiplied by 12")
    if "year_built" in columns and "age" not in columns:
        rows["age"] = (rows["month"] // 12 - rows["year_built"].where(rows["year_built"] > 1500)).clip(
            lower=0
        )
        notes.append("age is each row's date less its year of building")
    if "area_m2" in columns and "price" in columns:
        per_m2 = headers.heading_key(sheet.header[columns["area_m2"]]) in ("m2", "metro quadrado")
        if per_m2 and rows["area_m2"].median() > 1500:  # a price per m², not an area
            rows["area_m2"] = np.nan
            del columns["area_m2"]


def _amenities(sheet: Sheet, columns: dict[str, int], rows: pd.DataFrame) -> dict[int, str]:
    listed = pd.Series("", rows.index, dtype=object)
    if "amenities" in columns:
        listed[:] = cells.each(sheet.cells[columns["amenities"]], str)
    flags = {}
    for i, heading in enumerate(sheet.header):
        name = None if i in columns.values() else headers.amenity_of(heading)
        if name and (has := cells.read_flags(sheet.cells[i])) is not None:
            listed[has] += f"|{name}"
            flags[i] = name
    rows["amenities"] = cells.each(listed, amenities_in)
    return flags


def _place(rows: pd.DataFrame, columns: dict[str, int], hints: Hints, notes: list[str]) -> None:
    # "Moema/São Paulo" in a neighbourhood column, or "Goiânia - GO" in a city column, are lines too.
    for name in ("city", "neighborhood", "address", "location"):
        if name in columns and not (name == "address" and {"neighborhood", "city"} <= set(columns)):
            _split(rows, name)
    if "number" in columns:
        both = rows["address"].notna() & rows["number"].notna()
        rows.loc[both, "address"] = rows["address"][both] + ", " + rows["number"][both]
    if hints.state and not gazetteer.state_code(hints.state):
        raise InputError(Message("unknown_state", name=hints.state))
    named = rows["city"].dropna().value_counts()
    usual = (
        named.index[0] if len(named) and "city" not in columns and named.iloc[0] > 0.9 * named.sum() else None
    )
    if usual and not hints.city and rows["city"].isna().any():
        notes.append(f"rows that name no city were taken to be in {usual}, like the rest")
    for name, default in (("city", hints.city or usual), ("state", hints.state)):
        rows[name] = rows[name].where(rows[name].notna(), default)


def _split(rows: pd.DataFrame, name: str) -> None:
    lines = rows[name].copy()
    first = {line: split_location(line) for line in lines.dropna().unique()}
    tally = Counter(cells.each(lines.dropna(), lambda line: words(first[line].city or "")))
    local = {city for city, count in tally.items() if city and count > len(lines) / 50}

    # A neighbourhood may share its name with a far-away town, so the column's other lone names decide.
    alone = [found for found in first.values() if sum(map(bool, found)) == 1 and not found.address]
    lone_names_are_neighborhoods = sum(bool(found.neighborhood) for found in alone) > len(alone) / 2

    beside_others = {found.city for found in first.values() if found.neighborhood or found.address}

    def parts(line: object) -> Location:
        if not isinstance(line, str):
            return Location()
        found = first[line] if first[line].city else split_location(line, local)
        if name == "city":
            return found if found.city else Location(city=line)
        if not re.search(r"[,/]| - ", line) and name != "location":  # one name is what its column says
            return Location(**{name: line})
        if name == "neighborhood" and not found.neighborhood:
            return Location(neighborhood=line)
        lone = found == Location(city=found.city) and found.city not in beside_others
        return Location(neighborhood=found.city) if lone and lone_names_are_neighborhoods else found

    split = cells.each(lines, parts)
    rows[name] = pd.Series([None] * len(rows), rows.index, dtype=object)
    for i, part in enumerate(Location._fields):
        found = pd.Series([location[i] for location in split], rows.index, dtype=object)
        rows[part] = rows[part].where(rows[part].notna(), found)


def _account(sheet: Sheet, columns: dict[str, int], flags: dict[int, str]) -> list[str]:
    read = [f"{sheet.header[i]} → {name}" for name, i in columns.items()]
    read += [f"{sheet.header[i]} → amenity {name}" for i, name in flags.items()]
    ignored = [h for i, h in enumerate(sheet.header) if h and i not in flags and i not in columns.values()]
    return [f"read: {', '.join(read)}"] + [f"ignored: {', '.join(ignored)}"] * bool(ignored)
