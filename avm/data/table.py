"""A user's file in the product's own fields, and an account of how each column was read."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from avm.base import files, limits
from avm.base.errors import InputError
from avm.base.message import Language, Message
from avm.data import doubts, headers, wrong_units
from avm.data.fields import Columns, FieldReader
from avm.data.heading_words import read_heading
from avm.data.hints import Hints as Hints
from avm.data.sheets import Sheet, parse_sheets
from avm.data.unsettled import Unsettled
from avm.home.property import HOME_TYPES, Basis, not_a_home
from avm.home.vocabulary import type_of
from avm.places import gazetteer
from avm.places.resolver import PlaceResolver

# A row's label is its number in its sheet, plus this much for each sheet before it.
_SHEET_STEP = 10 * limits.TABLE_ROWS


@dataclass(frozen=True)
class Part:
    """One sheet of homes."""

    sheet: Sheet
    columns: dict[str, int]  # field → the column that it was first read from
    sources: dict[int, str]  # every column that was read → its field
    fields: Columns
    notes: list[Message]
    doubts: dict[str, InputError]  # by the field that a job must need for the doubt to matter
    price_sources: dict[int, str]  # like `sources`, of the prices that were read aside

    def rows(self, span: slice, offset: int) -> pd.DataFrame:
        index = self.sheet.cells.index[span] + offset
        return pd.DataFrame({name: pd.Series(v[span], index, v.dtype) for name, v in self.fields.items()})


@dataclass(frozen=True)
class Table:
    name: str
    parts: list[Part]
    skipped: Sequence[str] = ()  # visible sheets that hold no homes
    notices: Sequence[Message] = ()  # of what in the file is missing or was not read

    @property
    def sheet(self) -> Sheet:
        return self.parts[0].sheet

    def __len__(self) -> int:
        return sum(len(part.sheet.cells) for part in self.parts)

    @cached_property
    def rows(self) -> pd.DataFrame:
        """Every field of every row. A number is NaN where blank and infinite where unreadable."""
        return pd.concat(self.pieces(len(self)))

    def pieces(self, size: int) -> Iterator[pd.DataFrame]:
        """`rows`, a few at a time. No piece spans two sheets."""
        for number, part in enumerate(self.parts):
            for start in range(0, len(part.sheet.cells), size):
                yield part.rows(slice(start, start + size), number * _SHEET_STEP)

    def locate(self, labels: pd.Index) -> tuple[int, pd.Index]:
        """Which part a piece is of, and its rows' numbers there."""
        if len(self.parts) == 1:
            return 0, labels
        return int(labels[0]) // _SHEET_STEP, labels % _SHEET_STEP

    def has(self, field: str) -> bool:
        return any(field in part.columns for part in self.parts)

    def written(self, heading: str) -> pd.Series:
        """Each row's cell under exactly this heading, or NaN where its sheet has none."""
        columns = (
            part.sheet.cells[part.sheet.header.index(heading)]
            if heading in part.sheet.header
            else pd.Series(np.nan, part.sheet.cells.index, object)
            for part in self.parts
        )
        return pd.concat(columns).set_axis(self.rows.index)

    def row_name(self, label: int) -> Message:
        """No one can count to the seventh offer of an XML feed, so there it goes by its id."""
        if self.name.lower().endswith(".xml") and (id := self.cell(label, "id")):
            return Message("row_with_id", id=id)
        return name_of_row(label, has_sheets=len(self.parts) > 1)

    def cell(self, label: int, field: str) -> Any:
        number, row = divmod(label, _SHEET_STEP)
        part = self.parts[number]
        return part.sheet.cells.at[row, part.columns[field]] if field in part.columns else ""

    @property
    def language(self) -> Language:
        return _language_of(part.sheet.header[i] for part in self.parts for i in part.sources)

    @property
    def basis(self) -> Basis | None:
        """What the price's heading says that the prices are."""
        ideas = read_heading(self.heading("price")).ideas
        if "assessed" in ideas:
            return "assessed"
        return "sold" if "sold" in ideas else None

    @property
    def account(self) -> list[Message]:
        """How the columns were read. Sheets that were read alike are told of once."""
        lines = [line for part in self.parts for line in _account(part)]
        if len(self.parts) > 1:
            lines.insert(0, Message("sheets_read", sheets=[part.sheet.tab for part in self.parts]))
        if self.skipped:
            lines.append(Message("sheets_skipped", sheets=list(self.skipped)))
        return list({line.text("en"): line for line in lines}.values())

    @property
    def account_with_prices(self) -> list[Message]:
        """For a job that uses the prices that were read aside."""
        parts = [replace(part, sources=part.price_sources | part.sources) for part in self.parts]
        return replace(self, parts=parts).account

    def heading(self, field: str) -> str:
        return next(part.sheet.header[part.columns[field]] for part in self.parts if field in part.columns)

    def require(self, *fields: str) -> None:
        """Raises for a field that has no column, or whose column is in doubt."""
        for field in fields:
            self.settle(field)
            if not self.has(field):
                raise doubts.missing(self.sheet, field)

    def settle(self, field: str) -> None:
        """Raises if what was read as a field is in doubt."""
        for part in self.parts:
            if field in part.doubts:
                raise part.doubts[field]

    @cached_property
    def deals(self) -> pd.DataFrame:
        """`rows`, where one that has both a price and a rent stands twice: once for each operation."""
        rows = self.rows
        let = np.isfinite(rows["rent"]) & (rows["rent"] > 0)
        rents = rows[let].assign(price=rows["rent"][let], operation="rent")
        rents = rents.assign(basis=rents["rent_basis"], asked=np.nan)
        others = rows[~let | ((rows["price"] > 0) & (rows["operation"] != "rent"))]
        return pd.concat([others, rents]).astype({"operation": object}) if let.any() else rows


def name_of_row(label: int, has_sheets: bool = False) -> Message:
    number, row = divmod(label, _SHEET_STEP)
    if number or has_sheets:
        return Message("row_of_sheet", row=row, sheet=number + 1)  # a tab may bear an owner's name
    return Message("row_number", row=row)


def read_table(
    path: Path, hints: Hints, skip: Sequence[str] = (), book: PlaceResolver | None = None
) -> Table:
    return parse_table(files.read_bytes(path, limits.TABLE_BYTES), path.name, hints, skip, book)


def parse_table(
    data: bytes,
    name: str,
    hints: Hints,
    skip: Sequence[str] = (),
    book: PlaceResolver | None = None,
    lean: bool = False,
) -> Table:
    """`skip` are fields that must not be read. With a `book`, a description may also place its home."""
    return _table_of(parse_sheets(data, name, lean=lean), hints, skip, book)


def language_of_file(path: Path) -> Language:
    """For a table that was refused: the language of its headings, or else of its first words."""
    try:  # a pipe would wait for ever to be read again
        data = files.read_bytes(path, limits.TABLE_BYTES) if path.is_file() else b""
    except (InputError, OSError):
        return "en"
    try:
        return _language_of(parse_sheets(data, path.name)[0].header)
    except InputError:
        return _language_of(re.findall(r"[^\W\d]{4,}", data[:2_000].decode(errors="ignore")))


def _language_of(headings: Iterable[str]) -> Language:
    return "pt" if sum(read.portuguese - read.english for read in map(read_heading, headings)) > 0 else "en"


def interpret(
    sheet: Sheet, hints: Hints, skip: Sequence[str] = (), book: PlaceResolver | None = None
) -> Table:
    return _table_of([sheet], hints, skip, book)


def _table_of(sheets: list[Sheet], hints: Hints, skip: Sequence[str], book: PlaceResolver | None) -> Table:
    _check_hints(sheets, hints)
    ignored = hints.ignored
    if "estimate" not in skip and any({"estimate", "as_of"} <= set(sheet.header) for sheet in sheets):
        # In a batch's output, as_of dates the estimate, and a test of it needs the price's own date.
        ignored, skip = (*ignored, "as_of"), [name for name in skip if name not in ("date", "listed")]
    layouts = [headers.lay_out(sheet, hints.columns, ignored) for sheet in sheets]
    best = max(layouts, key=lambda layout: (_has_size(layout), len(layout.found)))
    kept = [_holds_homes(layout, best) for layout in layouts]
    parts: list[Part] = []
    skipped: list[str] = []
    for sheet, layout, is_kept in zip(sheets, layouts, kept, strict=True):
        if is_kept:
            name = f"{sheet.name} [{sheet.tab}]" if sum(kept) > 1 else sheet.name
            parts.append(_read_part(replace(sheet, name=name), layout, hints, skip, book))
        else:
            skipped.append(sheet.tab or f"#{len(parts) + len(skipped) + 1}")
    return Table(sheets[0].name, parts, skipped, sheets[0].notices)


def _check_hints(sheets: list[Sheet], hints: Hints) -> None:
    if hints.state and not gazetteer.state_code(hints.state):
        raise InputError(Message("unknown_state", name=hints.state))
    if hints.property_type and (kind := type_of(hints.property_type)) not in HOME_TYPES:
        raise not_a_home(kind or hints.property_type)
    for field in hints.columns.keys() - set(headers.FIELDS):
        raise InputError(Message("not_a_field", field=field, fields=list(headers.FIELDS)))
    for heading in hints.columns.values():
        if not any(headers.columns_named(sheet, heading) for sheet in sheets):
            headers.column_named(sheets[0], heading)


def _has_size(layout: headers.Layout) -> bool:
    return any(name.endswith("_area") or name == "estimate" for name in layout.found)


def _holds_homes(layout: headers.Layout, best: headers.Layout) -> bool:
    """A workbook's other sheets are notes, summaries and lists of values."""
    if layout is best:
        return True
    if _has_size(layout):
        return len(layout.found) > 1
    shared = len(layout.found.keys() & best.found.keys())
    return shared > 2 and 2 * shared >= len(best.found)


def _read_part(
    sheet: Sheet, layout: headers.Layout, hints: Hints, skip: Sequence[str], book: PlaceResolver | None
) -> Part:
    reader = FieldReader(sheet, layout, hints, skip)
    fields = reader.read(book)
    columns = {field: i for i, field in reversed(reader.sources.items())}
    if "price" in reader.found:
        columns["price"] = reader.found["price"][0]
    is_described = "area_m2" not in columns and bool(np.isfinite(fields["area_m2"]).any())
    if is_described:
        columns["area_m2"] = (reader.found.get("description") or reader.found["title"])[0]
    about_date = _about_date(reader, columns)
    about_homes = (
        doubts.about_area(sheet, layout, is_described)
        or doubts.about_borrower(sheet, layout)
        or doubts.about_city(sheet, layout, reader.names_cities, hints.city)
        or doubts.about_type(sheet, layout)
        or _about_area_unit(reader, columns)
        or about_date
    )
    found = {"area_m2": about_homes, "date": about_date, **_about_money(reader, columns)}
    open_doubts = {field: doubt for field, doubt in found.items() if doubt}
    return Part(sheet, columns, reader.sources, fields, reader.notes, open_doubts, reader.price_sources)


def _about_date(reader: FieldReader, columns: dict[str, int]) -> Unsettled | None:
    if reader.skips_date:
        return None
    sheet, layout, own = reader.sheet, reader.layout, reader.price_dates()
    doubt = doubts.about_date(sheet, layout, own)
    if doubt or own or reader.skips_price or "price" not in columns:
        return doubt
    return doubts.about_undated_prices(sheet, layout, columns["price"], reader.hints.date)


def _about_money(reader: FieldReader, columns: dict[str, int]) -> dict[str, InputError | None]:
    sheet, hints = reader.sheet, reader.hints
    found: dict[str, InputError | None] = {
        "price": reader.price_error or _doubt(doubts.about_price, reader),
        "loan": _doubt(doubts.about_loan, reader),
        "appraised": reader.appraisal_error or _doubt(doubts.about_appraisal, reader),
    }
    if "price" in columns and "price" not in hints.scales:
        prices = wrong_units.Prices(
            sheet.name, sheet.header[columns["price"]], reader.columns, hints.operation
        )
        found["price"] = found["price"] or prices.in_wrong_unit()
        found["operation"] = prices.unlike_sales()
    if "loan" in columns and "loan" not in hints.scales and not found["loan"]:
        found["loan"] = wrong_units.about_loans(sheet.name, sheet.header[columns["loan"]], reader.columns)
    return found


def _doubt(
    about: Callable[[Sheet, headers.Layout], Unsettled | None], reader: FieldReader
) -> Unsettled | None:
    try:
        return about(reader.sheet, reader.layout)
    except Unsettled as doubt:  # a rival column's numbers can be read in two ways
        return doubt


def _about_area_unit(reader: FieldReader, columns: dict[str, int]) -> Unsettled | None:
    if "area_m2" not in columns or "area_m2" in reader.hints.scales:
        return None
    heading = reader.sheet.header[columns["area_m2"]]
    return wrong_units.about_areas(reader.sheet.name, heading, reader.columns, reader.in_square_feet)


def _account(part: Part) -> list[Message]:
    header = part.sheet.header
    read = [f"{header[i]} → {field}" for i, field in sorted(part.sources.items())]
    lines = [Message("columns_read", columns=read)]
    if ignored := [heading for i, heading in enumerate(header) if heading and i not in part.sources]:
        lines.append(Message("columns_ignored", columns=ignored))
    return lines + part.notes
