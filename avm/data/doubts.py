"""Reading fails closed: a column that was left unread, and that could change a value, stops it."""

import re
from collections.abc import Iterator
from itertools import count, takewhile

import numpy as np

from avm.base.arrays import Floats
from avm.base.errors import InputError
from avm.base.folding import words
from avm.base.message import Message
from avm.data import dates, deal_cells, kinds, loan_books, place_cells
from avm.data.headers import Layout
from avm.data.meanings import meanings_of, money_scale
from avm.data.quantities import MONEY, read_quantity
from avm.data.sheets import Sheet
from avm.data.unsettled import Unsettled, column_option, ignore_option

# Two columns this many times apart are not rival readings of one thing.
_UNLIKE = 3
# Two columns agree when nearly all their rows are within 1%.
_AGREEING_SHARE = 0.95
_SMALLEST_USUAL_M2 = 15
_SMALL_LOAN = 20_000
_DATES = ("date", "appraised_month")
# Last month's balance is within 1% of this month's.
_TOLERANCES = {"loan": 1e-4, **dict.fromkeys(_DATES, 0.0)}
# A column with this share of types, land or shops among them, may be one of types with odd names.
_TYPE_SHARE = 0.3
_TOWN_SHARE = 0.8
# UTF-8 that was encoded twice, or the accents of DOS.
_GARBLED = re.compile(r"Ã[\x80-\xbf]|[µ£‚‡Æ¢¡][a-z]")
_WORDS = {
    "area_m2": ("the usable area", "a área útil"),
    "price": ("the price", "o preço"),
    "city": ("the homes' city", "a cidade dos imóveis"),
    "property_type": ("the type of property", "o tipo de imóvel"),
    "loan": ("the current balance", "o saldo devedor atual"),
    "date": ("the date to value at", "a data de referência"),
    "appraised": ("the earlier appraisal", "a avaliação anterior"),
    "appraised_month": ("the appraisal's date", "a data da avaliação"),
}
_HEADINGS = {
    "area_m2": ("Usable area", "Área útil"),
    "price": ("Price", "Preço"),
    "city": ("City", "Cidade"),
    "property_type": ("Type", "Tipo"),
    "loan": ("Current balance", "Saldo devedor"),
    "date": ("Appraisal date", "Data da avaliação"),
}


def about_area(sheet: Sheet, layout: Layout, is_described: bool) -> Unsettled | None:
    """`is_described`: the rows' descriptions gave their areas."""
    if "usable_area" in layout.found:
        return None
    column = layout.first("built_area") if "built_area" in layout.found else layout.first("plain_area")
    if column is None:
        return None if is_described else _about_no_area(sheet, layout)
    if _repeats_the_plot(sheet, layout, column):
        return _total_only(sheet, column)
    for other in _other_areas(layout):
        if not _agree(sheet, "plain_area", column, other):
            return _rivals(sheet, "area_m2", column, other)
    return None


def _about_no_area(sheet: Sheet, layout: Layout) -> Unsettled | None:
    if others := list(_other_areas(layout)):
        return _maybe(sheet, "area_m2", others[0])
    if whole := layout.found.get("total_area") or layout.found.get("plot_area"):
        return _total_only(sheet, whole[0])
    return None


def _repeats_the_plot(sheet: Sheet, layout: Layout, column: int) -> bool:
    plot = layout.first("plot_area")
    if plot is None or "built_area" in layout.found:
        return False
    return _agree(sheet, "plain_area", column, plot)


def _other_areas(layout: Layout) -> Iterator[int]:
    for i in layout.unread():
        contents, ideas = layout.contents[i], layout.ideas(i)
        is_named = "area" in ideas and {"plain_area", "usable_area"} & set(meanings_of(layout.headings[i]))
        is_measured = (
            not ideas & {"other", "original", "total", "plot", "high"} and contents.has_square_metres
        )
        if (is_named or is_measured) and contents.median >= _SMALLEST_USUAL_M2:
            yield i


def about_price(sheet: Sheet, layout: Layout) -> Unsettled | None:
    column = layout.first("price")
    if layout.is_plain("price"):
        return None
    appraisals = _appraisals(layout)
    if column is None and appraisals:
        return _differing(sheet, "price", appraisals)
    is_floor = column is not None and layout.ideas(column) == {"value", "low"}
    if (
        column is not None
        and (layout.is_book or is_floor)
        and (doubt := _differing(sheet, "price", [column, *appraisals]))
    ):
        return doubt
    others = sorted(_other_prices(layout), key=lambda i: -_level(layout, i))
    if column is None:
        is_priced = {"assessed", "rent"} & set(layout.found)
        return _maybe(sheet, "price", others[0]) if others and not is_priced else None
    for i in others:
        if _level(layout, i) * _UNLIKE > _level(layout, column) and not _agree(sheet, "price", column, i):
            return _rivals(sheet, "price", column, i)
    return None


def _appraisals(layout: Layout) -> list[int]:
    """The one that was read, and those that their headings do not tell from it."""
    if (column := layout.first("assessed")) is None:
        return []
    best = meanings_of(layout.headings[column])["assessed"]
    return [
        column,
        *(i for i in layout.rivals("assessed") if meanings_of(layout.headings[i])["assessed"] == best),
    ]


def about_appraisal(sheet: Sheet, layout: Layout) -> Unsettled | None:
    dated = loan_books.dates_of(layout, loan_books.appraisal_column(layout))
    values = [] if "appraised" in layout.chosen or not dated else _appraisals(layout)
    return _differing(sheet, "appraised", values) or _differing(sheet, "appraised_month", dated)


def about_loan(sheet: Sheet, layout: Layout) -> Unsettled | None:
    columns = layout.found.get("loan", [])
    if not columns and layout.is_book:
        return next((_maybe(sheet, "loan", i) for i in _unnamed_sums(layout)), None)
    if len(columns) != 1 or layout.is_plain("loan"):
        return None
    heading = sheet.header[columns[0]]
    if not loan_books.is_whole_balance(layout.headings[columns[0]]):
        cause = Message("not_the_balance", name=sheet.name, column=heading)
        return Unsettled(
            cause,
            ["--column loan=HEADER", column_option("loan", heading), ignore_option(heading)],
            _rename("loan"),
        )
    balances = [i for i in layout.rivals("loan") if meanings_of(layout.headings[i])["loan"].rank == 0]
    return _differing(sheet, "loan", columns + balances)


def _unnamed_sums(layout: Layout) -> Iterator[int]:
    """Unread columns of money, of a loan's size, whose headings do not say that they are something else."""
    for i in layout.unread():
        contents, ideas = layout.contents[i], layout.ideas(i)
        is_money = "value" in ideas or contents.has_reais or (contents.numbers % 1).any()
        is_sized = contents.fits("loan") and contents.median * money_scale(layout.headings[i]) >= _SMALL_LOAN
        if is_money and is_sized and ideas <= {"value", "total", "asking", "posted", "thousands", "millions"}:
            yield i


def about_date(sheet: Sheet, layout: Layout, own: list[int]) -> Unsettled | None:
    """`own` are the columns that date the prices themselves."""
    if own or "date" not in layout.found or layout.is_plain("date"):
        return _differing(sheet, "date", own)
    others = [i for i in layout.rivals("date") if not meanings_of(layout.headings[i])["date"].is_vague]
    return _differing(sheet, "date", layout.found["date"] + others)


def about_undated_prices(sheet: Sheet, layout: Layout, price: int, stated: str | None) -> Unsettled | None:
    """A loan book's prices are years older than the book. `stated` is the user's date."""
    column = layout.first("date")
    is_of_a_loan = layout.is_book and ("contract" in layout.found or "assessed" in layout.ideas(price))
    if (
        not is_of_a_loan
        or layout.is_plain("date")
        or (column is None and (stated or "listed" in layout.found))
    ):
        return None
    cause = Message("undated_prices", name=sheet.name, column=sheet.header[price])
    same_for_all = "--date YYYY-MM" if column is None else column_option("date", sheet.header[column])
    return Unsettled(cause, ["--column date=HEADER", same_for_all], _rename("date"))


def about_borrower(sheet: Sheet, layout: Layout) -> Unsettled | None:
    """An address is asked about at its first column, whose answer holds for the rest."""
    fields = {i: field for field, columns in layout.found.items() for i in columns}
    if not (doubtful := sorted(layout.maybe_borrowers & fields.keys())):
        return None
    first = doubtful[0]
    heading = sheet.header[first]
    run = takewhile(layout.maybe_borrowers.__contains__, count(first))
    options = [column_option(fields[first], heading), " ".join(ignore_option(sheet.header[i]) for i in run)]
    return Unsettled(
        Message("may_be_borrowers", name=sheet.name, column=heading), options, Message("say_whose")
    )


def _differing(sheet: Sheet, field: str, columns: list[int]) -> Unsettled | None:
    """The question to ask if the first of a field's possible columns is not borne out by the rest."""
    other = next((i for i in columns[1:] if not _agree(sheet, field, columns[0], i)), None)
    return None if other is None else _rivals(sheet, field, columns[0], other)


def _other_prices(layout: Layout) -> Iterator[int]:
    for i in layout.unread():
        contents, ideas = layout.contents[i], layout.ideas(i)
        is_named = ideas & {"price", "value"} and "price" in meanings_of(layout.headings[i])
        if (is_named and contents.fits("price")) or (not ideas and contents.has_reais):
            yield i


def _level(layout: Layout, column: int) -> float:
    return layout.contents[column].median * money_scale(layout.headings[column])


def about_city(sheet: Sheet, layout: Layout, is_placed: bool, stated: str | None) -> Unsettled | None:
    """`is_placed`: the rows name their cities. `stated` is the user's city for those that do not."""
    if rivals := _rival_cities(sheet, layout):
        return rivals
    if is_placed:
        return None
    for i in layout.unread():
        if _names_cities(layout, i) and _cities_in(layout, i) != {words(stated or "")}:
            return _maybe(sheet, "city", i)
    titled = [] if stated else place_cells.cities_in_text(" | ".join([sheet.title, *_section_titles(sheet)]))
    if titled:
        cause = Message("city_in_title", name=sheet.name, city=titled)
        return Unsettled(
            cause,
            [f'--city "{titled[0]}"', f'--city "{titled[0]}" --neighborhood NAME'],
            Message("add_city_column"),
        )
    return None


def _rival_cities(sheet: Sheet, layout: Layout) -> Unsettled | None:
    column = layout.first("city")
    if column is None or "city" in layout.chosen:
        return None
    for meaning, i in layout.candidates("city"):
        if (
            not meaning.is_vague
            and _names_cities(layout, i)
            and _cities_in(layout, i) != _cities_in(layout, column)
        ):
            return _rivals(sheet, "city", column, i)
    return None


def _names_cities(layout: Layout, column: int) -> bool:
    """Small towns share their names with neighbourhoods, so they count only beside a column of those."""
    contents = layout.contents[column]
    if "party" in layout.ideas(column):
        return False
    are_towns = "neighborhood" in layout.found and contents.share(place_cells.is_city) > _TOWN_SHARE
    return are_towns or contents.mostly(place_cells.is_large_city)


def _cities_in(layout: Layout, column: int) -> set[str]:
    return {words(place_cells.city_cell(text).city or "") for text in set(layout.contents[column].texts)}


def _section_titles(sheet: Sheet) -> list[str]:
    """Rows of one cell, which head the rows below them."""
    grid = sheet.cells.to_numpy()
    alone = grid[(grid != "").sum(axis=1) == 1][:100] if grid.shape[1] > 2 else grid[:0]
    return [cell for cell in alone[:, 0] if isinstance(cell, str)]


def about_type(sheet: Sheet, layout: Layout) -> Unsettled | None:
    if "property_type" in layout.found:
        return None
    for i in layout.unread():
        contents = layout.contents[i]
        if (
            layout.ideas(i) & {"party", "other", "original", "parking"}
            or contents.share(kinds.is_type) < _TYPE_SHARE
        ):
            continue
        if any(map(contents.mostly, (deal_cells.says_same_building, kinds.counts_spaces))):
            continue
        # In a remark, "prédio novo" and "sala ampla" tell of a flat. "Terreno de esquina" may be bare land.
        is_remark = deal_cells.is_remarks_heading(sheet.header[i]) and not contents.share(kinds.is_only_type)
        named = {kinds.type_in_cell(text) for text in contents.texts if kinds.is_type(text)}
        if named.intersection(["land"] if is_remark else kinds.NOT_HOMES):
            return _maybe(sheet, "property_type", i)
    return None


def _agree(sheet: Sheet, field: str, first: int, second: int) -> bool:
    one, other = (_values(sheet, field, i) for i in (first, second))
    both = np.isfinite(one) & np.isfinite(other)
    are_close = np.isclose(one[both], other[both], rtol=_TOLERANCES.get(field, 0.01))
    return bool(both.any()) and are_close.mean() >= _AGREEING_SHARE


def _values(sheet: Sheet, field: str, column: int) -> Floats:
    heading = sheet.header[column]
    if field in _DATES:
        return dates.read_months(sheet.cells[column].head(1_000), heading, "day-first")
    scale = money_scale(heading) if field in MONEY else 1.0
    return read_quantity(field, sheet.cells[column].head(1_000), heading, None, scale)


def _maybe(sheet: Sheet, field: str, column: int) -> Unsettled:
    heading = sheet.header[column]
    cause = Message("may_hold", name=sheet.name, column=heading, fact=Message(_WORDS[field]))
    return Unsettled(cause, [column_option(field, heading), ignore_option(heading)], _rename(field))


def _rivals(sheet: Sheet, field: str, *columns: int) -> Unsettled:
    first, second = (sheet.header[i] for i in columns)
    cause = Message("rival_columns", name=sheet.name, first=first, second=second, fact=Message(_WORDS[field]))
    return Unsettled(cause, [column_option(field, first), column_option(field, second)], Message("keep_one"))


def _total_only(sheet: Sheet, column: int) -> Unsettled:
    heading = sheet.header[column]
    cause = Message("total_area_column", name=sheet.name, column=heading)
    return Unsettled(cause, [column_option("area_m2", heading)], _rename("area_m2"))


def missing(sheet: Sheet, field: str) -> InputError:
    if _GARBLED.search(" ".join(sheet.header)):
        return InputError(Message("garbled_header", name=sheet.name))
    cause = Message("no_column", name=sheet.name, field=field, header=list(filter(None, sheet.header))[:40])
    return Unsettled(cause, [f"--column {field}=HEADER"], _rename(field))


def _rename(field: str) -> Message:
    return Message("rename_column", heading=Message(_HEADINGS.get(field, (field, field))))
