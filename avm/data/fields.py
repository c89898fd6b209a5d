"""One sheet's cells as the product's own fields, a whole column at a time."""

import re
from collections.abc import Container, Iterator, Sequence
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from avm.base.arrays import Floats
from avm.base.errors import InputError
from avm.base.folding import fold
from avm.base.message import Message
from avm.base.months import month_number
from avm.data import (
    built_areas,
    cells,
    codes,
    dates,
    deal_cells,
    grade_cells,
    headers,
    itbi,
    kinds,
    loan_books,
    loan_cells,
    lot_cells,
    place_cells,
    placing,
    quantities,
    untyped,
    wrong_units,
)
from avm.data.cells import Objects, each, each_text, filled, is_given, only, same
from avm.data.descriptions import add_described, add_grades, add_lots, add_neighborhoods
from avm.data.heading_words import read_heading
from avm.data.hints import Hints
from avm.data.meanings import SQUARE_FOOT_M2, money_scale
from avm.data.sheets import Sheet
from avm.home.facts import BOUNDS, GRADES, PRICE_BOUNDS
from avm.home.grades import grade_words, with_furniture
from avm.home.property import HOME_TYPES, family_of
from avm.home.vocabulary import TYPES, amenities_in, operation_of, type_of
from avm.places.resolver import PlaceResolver

Columns = dict[str, NDArray[Any]]
_FIGURES = ("estimate", "low", "high", "closing", "confidence_score", "fsd", "loan")
NUMBERS = (*(name for name in BOUNDS if name != "area_m2"), *_FIGURES)
# What is read of a row's price. `asked` is what was asked before a deal closed at `price`.
_PRICE_NUMBERS = ("price", "rent", "asked")
_PRICE_TEXTS = ("operation", "basis", "rent_basis", "price_problem")
_TITLE_UNIT = re.compile(
    r"(?:\b(?:em|in) (?:r\$ ?)?|r\$ ?)(mil|milhares|milhoes|thousands|millions|centavos)\b"
)
_TITLE_DATE = re.compile(
    r"(?:data[ -]base|data de (?:referencia|corte)|posicao(?: em| de)?|as of|cut-?off date)\W+"
    r"(\d[\d/.-]{5,9}|[a-z]{3,9}(?:/| de | )\d{4}|[a-z]{3}/\d\d)"
)
# A larger "Depósito" is a warehouse.
_LARGEST_ANNEX_M2 = 60
_FLATS = ("apartment", "penthouse", "studio")
# Where "Área" is this many times the built area, it is the plot's.
_PLOT_RATIO = 1.3
# A home sells for some 200 months' rent, and never for this few.
_RENTS_IN_A_PRICE = 10


class FieldReader:
    """`skip` are fields that the job at hand must not read. A skipped price is still read aside."""

    def __init__(self, sheet: Sheet, layout: headers.Layout, hints: Hints, skip: Sequence[str]) -> None:
        self.sheet, self.layout, self.hints = sheet, layout, hints
        self.found = {name: columns for name, columns in layout.found.items() if name not in skip}
        if "estimate" in skip:  # and so what is claimed of it
            self.found = {n: at for n, at in self.found.items() if n not in ("confidence_score", "fsd")}
        self.count = len(sheet.cells)
        self.is_itbi = tuple(sheet.header) == itbi.HEADER
        self.columns: Columns = {}
        self.sources: dict[int, str] = {}  # column → the field that it was read as
        self.price_sources: dict[int, str] = {}  # the same, of the columns that were read aside
        self.notes: list[Message] = []
        self.names_cities = False  # whether most rows have a city, a CEP or a point of their own
        self.in_square_feet = False
        self.skips_price, self.skips_date = "price" in skip, "date" in skip
        self.appraisal_error: InputError | None = None  # why an earlier appraisal is blank
        self.price_error: InputError | None = None  # why a price that was read aside is blank

    def read(self, book: PlaceResolver | None) -> Columns:
        columns = self.columns
        for name in NUMBERS:
            columns[name] = self._numbers(name)
        for name in ("url", "source", "photos"):
            columns[name] = self._texts(name)
        columns["confidence_grade"] = self._texts("confidence_score")  # as written, such as "Alta"
        columns["problem"] = same(None, self.count)
        columns["problem_about"] = same("description", self.count)
        columns["ragged"] = self.sheet.cells.index.isin(self.sheet.ragged)
        columns["summary"] = self.sheet.cells.index.isin(self.sheet.summaries())
        columns["from_price"] = same(False, self.count)
        columns["property_type"] = self._types()
        if self.skips_price:
            self._prices_aside()
        else:
            self._prices()
        self._areas()
        self._lots()
        self._grades()
        self._dates()
        self._amenities()
        self._places()
        self._descriptions(book)
        self._untyped()
        self._common_parts()
        self._grades_in_prose()
        self._furniture()
        self._default_places()
        self._ids()
        self._loans()
        self._appraisals()
        self._same_building()
        self._objections()
        return columns

    def _same_building(self) -> None:
        by_column = deal_cells.in_same_building(self.layout)
        self.sources |= {column: "same_building" for column in by_column if column not in self.sources}
        self.columns["same_building"] = np.any([same(False, self.count), *by_column.values()], axis=0)

    def _ids(self) -> None:
        """`code` is the column as it stands, and `id` is that only if it tells which home a row is."""
        code = self.columns["code"] = self.columns["id"] = self._texts("id")
        if "id" not in self.found or "id" in self.layout.chosen or self.sheet.is_partition:
            return
        self.columns["id"] = only(code, code != "0")
        if codes.counts_rows(code) or codes.names_several_homes(code, self.columns["area_m2"]):
            self.columns["id"] = same(None, self.count)
            del self.sources[self.found["id"][0]]

    def _loans(self) -> None:
        columns = self.columns
        if len(self.found.get("loan", ())) > 1:
            due, overdue = columns["loan"], self._numbers("loan", at=1)
            overdue = np.where(np.isnan(overdue), 0, overdue)  # alone, it is not the balance
            columns["loan"] = np.where(np.isnan(due) & (overdue != 0), cells.UNREADABLE, due + overdue)
        columns["contract"] = columns["deed"] = columns["unit"] = none = same(None, self.count)
        if "contract" in self.found:
            is_quota = "quota" in self.layout.ideas(self.found["contract"][0])
            groups = self._texts("group", "contract") if is_quota else none
            columns["contract"] = loan_cells.contracts(self._texts("contract"), groups)
        if "deed" in self.found:
            columns["deed"] = loan_cells.deeds(self._texts("deed"), self._texts("registry"), columns["city"])
        columns["is_annex"] = same(False, self.count)
        if self.found.keys() & {"contract", "deed"}:
            if parts := [
                each(self.sheet.cells[i], cells.text_of) for i in loan_books.unit_columns(self.layout)
            ]:
                columns["unit"] = loan_cells.units(parts)
            is_named = each_text(self._texts("property_type"), loan_cells.is_annex).astype(bool)
            is_small = ~(columns["area_m2"] > _LARGEST_ANNEX_M2)
            columns["is_annex"] = is_named & is_small & ~_is_in(columns["property_type"], HOME_TYPES)

    def _appraisals(self) -> None:
        """No fault in an earlier appraisal stops a job that does not use it."""
        columns, value = self.columns, loan_books.appraisal_column(self.layout)
        columns["appraised"] = columns["appraised_month"] = same(np.nan, self.count)
        dated = loan_books.dates_of(self.layout, value)
        if value is None or not (dated or self.layout.is_book or "appraised" in self.layout.chosen):
            return
        self.found |= {"appraised": [value], "appraised_month": dated}
        scale = self.hints.scales.get("price") if value in self.found.get("price", ()) else None
        try:
            columns["appraised"] = self._numbers("appraised", scale=scale)
            if dated:
                columns["appraised_month"] = self._months("appraised_month", field="appraised_month")
        except InputError as error:
            self.appraisal_error = error

    def _column(self, name: str, field: str | None = None, at: int = 0) -> pd.Series:
        column = self.found[name][at]
        self.sources.setdefault(column, field or name)
        return self.sheet.cells[column]

    def _heading(self, name: str, at: int = 0) -> str:
        return self.sheet.header[self.found[name][at]]

    def _texts(self, name: str, field: str | None = None, at: int = 0) -> Objects:
        if name not in self.found:
            return same(None, self.count)
        return each(self._column(name, field, at), cells.text_of)

    def _numbers(
        self, name: str, field: str | None = None, scale: float | None = None, at: int = 0
    ) -> Floats:
        if name not in self.found:
            return same(np.nan, self.count)
        heading = self._heading(name, at)
        if scale is None:
            is_monthly_tax = name == "iptu" and "month" in read_heading(heading).ideas
            scale = 12 if is_monthly_tax else self._money_scale(name, heading)
        if scale != 1:
            self.notes.append(Message("column_scaled", column=heading, scale=scale))
        column = quantities.own_half(name, self._column(name, field, at), heading)
        return quantities.read_quantity(name, column, heading, self.hints.decimal, scale)

    def _money_scale(self, name: str, heading: str) -> float:
        """The user's unit, else the heading's, else that of a line "Valores em R$ mil" above the table."""
        if name not in quantities.MONEY:
            return 1
        titled = _TITLE_UNIT.search(fold(self.sheet.title))
        is_own = money_scale(heading) != 1 or not titled or name == "rent"
        return self.hints.scales.get(name) or money_scale(titled[1] if titled and not is_own else heading)

    def _types(self) -> Objects:
        """The first column names the type. Any other may fill a gap, or show that a row is no home."""
        if self.is_itbi:
            return itbi.home_types(self.sheet.cells)
        types = same(None, self.count)
        for at in range(len(self.found.get("property_type", ()))):
            named = each_text(self._texts("property_type", at=at), kinds.type_in_cell)
            types = _merged_types(types, named) if at else named
        for column, texts in self._prose("title", "description", "url"):
            read = kinds.type_in_link if column in self.found.get("url", ()) else kinds.type_in_ad
            named = each_text(only(texts, ~_is_in(types, TYPES)), read)
            if is_given(named).any():
                self.sources.setdefault(column, "property_type")
                types = filled(named, types)
        return filled(types, kinds.type_in_ad(self.sheet.tab) or type_of(self.hints.property_type or ""))

    def _untyped(self) -> None:
        """A developer's "Unidade" is a number in most rows, and "Loja 1" in a few."""
        units = filter(self._names_units, self.layout.unread())
        prose = [texts for _, texts in self._prose("title", "description")]
        unsure = untyped.settle(self.columns, [*prose, *(self.sheet.cells[i].to_numpy() for i in units)])
        self._flag(unsure & ~is_given(self.columns["problem"]), Message("may_be_no_home"), "property_type")

    def _names_units(self, column: int) -> bool:
        return self.layout.ideas(column) == {"home"} or fold(self.layout.headings[column]) == "complemento"

    def _prose(self, *names: str) -> Iterator[tuple[int, Objects]]:
        """Those of these columns that tell of the home. A scraper's "title" may be only its place."""
        for column in (column for name in names for column in self.found.get(name, ())):
            is_place = column in self.found.get("location", ())
            if not is_place or self.layout.contents[column].mostly(kinds.type_in_ad):
                yield column, self.sheet.cells[column].to_numpy()

    def _remarks(self) -> Iterator[Objects]:
        """Prose about the home, in any column. One of bare cities is a doubt instead."""
        yield from (texts for _, texts in self._prose("title", "description", "url"))
        for i in self.layout.unread():
            is_prose = self.layout.contents[i].mostly(lambda text: text.count(" ") > 3)
            if is_prose and "party" not in self.layout.ideas(i):
                yield self.sheet.cells[i].to_numpy()

    def _prices(self) -> None:
        """A row's `price` is of its own operation. `rent` is set where a table has both prices and rents."""
        columns, scale = self.columns, self.hints.scales.get("price")
        if "rent" in self.found and "price" in self.found and self._is_monthly_total():
            del self.found["price"]
        name = next((name for name in ("price", "assessed", "rent") if name in self.found), "price")
        columns["price"] = self._numbers(name, "rent" if name == "rent" else "price", scale)
        columns["rent"] = self._numbers("rent") if name != "rent" else same(np.nan, self.count)
        columns["operation"] = each_text(self._texts("operation"), kinds.operation_in_cell)
        columns["asked"] = same(np.nan, self.count)
        columns["basis"] = columns["rent_basis"] = columns["price_problem"] = same(None, self.count)
        if name in self.found:
            self.found["price"] = self.found[name]
            columns["from_price"] = quantities.is_several(self._column(name))
            self._operations(name)
            self._bases()
            self._sold_prices()

    def _prices_aside(self) -> None:
        """To tell which home a row is, or to be judged. No fault in a price keeps a row from its value."""
        aside = FieldReader(self.sheet, self.layout, self.hints, ())
        aside.columns = dict(self.columns)
        try:
            aside._prices()
        except InputError as error:
            self.price_error = error
            self.columns |= dict.fromkeys(_PRICE_NUMBERS, same(np.nan, self.count))
            self.columns |= dict.fromkeys(_PRICE_TEXTS, same(None, self.count))
        else:
            read, self.price_sources = aside.columns, aside.sources
            self.columns |= {name: read[name] for name in (*_PRICE_NUMBERS, *_PRICE_TEXTS)}
            several = only(same(Message("from_price"), self.count), read["from_price"])
            self.columns["price_problem"] = filled(filled(read["price_problem"], read["problem"]), several)
        if "price" in aside.found:
            self.found["price"] = aside.found["price"]

    def _bases(self) -> None:
        """A column of bases speaks first, then the price's heading, and then the home's status.

        A home that was sold keeps its last asking price in a column that is headed as that.
        """
        columns, stated = self.columns, same(None, self.count)
        if (column := deal_cells.basis_column(self.layout)) is not None:
            self.sources.setdefault(column, "basis")
            stated = each_text(self.sheet.cells[column], deal_cells.status_in_cell)
        status, operation = self._statuses(), filled(columns["operation"], self.hints.operation)
        is_rent = np.where(is_given(operation), operation == "rent", columns["price"] < PRICE_BOUNDS[0])
        for name, basis, rents in (
            ("price", "basis", is_rent),
            ("rent", "rent_basis", same(True, self.count)),
        ):
            if name in self.found:
                headed = deal_cells.basis_in_heading(self._heading(name))
                if name == "price" and "sold_price" in self.found:
                    headed = "asking"
                said = filled(deal_cells.bases_of(stated, rents), headed)
                columns[basis] = filled(said, deal_cells.bases_of(status, rents))

    def _statuses(self) -> Objects:
        """From a column of them, else from a date of sale, else from a sheet named "Vendidos"."""
        by_column = deal_cells.statuses(self.layout)
        self.sources |= {column: "basis" for column in by_column if column not in self.sources}
        for column in self.layout.found.get("listed", ()):
            if self.layout.ideas(column) & {"sale", "sold"}:
                is_dated = is_given(each(self.sheet.cells[column], cells.text_of))
                by_column[column] = only(same("closed", self.count), is_dated)
        return filled(deal_cells.first_said(by_column, self.count), deal_cells.status_in_cell(self.sheet.tab))

    def _sold_prices(self) -> None:
        """Beside a column of asking prices, the price that was paid is a row's own."""
        columns = self.columns
        if "sold_price" in self.found:
            paid = self._numbers("sold_price", scale=self.hints.scales.get("price"))
            is_paid = np.isfinite(paid) & (paid > 0)
            columns["asked"] = np.where(is_paid, columns["price"], np.nan)
            columns["price"] = np.where(is_paid, paid, columns["price"])
            columns["basis"] = np.where(is_paid, "sold", columns["basis"])

    def _objections(self) -> None:
        by_column = deal_cells.objections(self.layout)
        sources = self.price_sources if self.skips_price else self.sources
        sources |= {column: "deal_kind" for column in by_column if column not in sources}
        said = deal_cells.first_said(by_column, self.count)
        self.columns["price_problem"] = filled(said, self.columns["price_problem"])
        self.columns["is_share"] = np.any(
            [same(False, self.count), *(why == deal_cells.PART_SHARE for why in by_column.values())], axis=0
        )

    def _is_monthly_total(self) -> bool:
        """Beside a rent, a "Valor total" of its size is the rent with fees."""
        price, rent = (self.found[name][0] for name in ("price", "rent"))
        if "price" in self.layout.chosen or self.layout.ideas(price) & {"sale", "thousands", "millions"}:
            return False
        return self.layout.contents[price].median < _RENTS_IN_A_PRICE * self.layout.contents[rent].median

    def _operations(self, priced: str) -> None:
        """Besides its own column: the price's heading, a price "a month", and a sheet named "Locação"."""
        prices, operation = self._column(priced), self.columns["operation"]
        is_daily = quantities.is_daily(prices) | (operation == "daily")
        if priced == "rent":
            operation = same("rent", self.count)
        elif "rent" in self.found:
            is_for_sale = self.columns["price"] >= PRICE_BOUNDS[0]
            operation = filled(only(same("sale", self.count), is_for_sale), operation)
        operation = filled(operation, np.where(quantities.is_monthly(prices), "rent", same(None, self.count)))
        operation = filled(operation, operation_of(self.sheet.tab))
        self.columns["operation"] = np.where(is_daily, "rent", operation)
        self._flag(is_daily, Message("daily_let_row"), "deal")
        if self.is_itbi:
            self._flag(~itbi.is_market_sale(self.sheet.cells), Message("not_a_market_sale"), "deal")

    def _flag(self, rows: cells.Flags, problem: Message, about: str) -> None:
        self.columns["problem_about"] = np.where(rows, same(about, self.count), self.columns["problem_about"])
        self.columns["problem"] = np.where(rows, same(problem, self.count), self.columns["problem"])

    def _areas(self) -> None:
        """The usable area. A house's built area is one; a total or a plot's never is."""
        types = self.columns["property_type"]
        area = same(np.nan, self.count)
        for at in range(len(self.found.get("usable_area", ()))):
            area = _first_given(area, self._area("usable_area", at))
        is_built = same(False, self.count)
        if "usable_area" not in self.found:
            built, plain = self._area("built_area"), self._area("plain_area")
            area = _built_or_plain(built, plain, _is_in(types, _FLATS))
            is_built = area == built
        elif "usable_area" in self.layout.chosen:
            is_built = same("built" in self.layout.ideas(self.found["usable_area"][0]), self.count)
        elif "built_area" in self.found:
            is_house = _is_in(types, ("house", "condo_house"))
            area = _first_given(area, np.where(is_house, self._area("built_area"), np.nan))
        self.columns["area_m2"] = area
        self.columns["area_kind"] = only(same("built", self.count), is_built)
        is_registered = is_built.any() and built_areas.is_register(self.layout, self.sheet.name)
        self.columns["has_common_parts"] = is_built & (
            is_registered and "usable_area" not in self.layout.chosen
        )
        if "area_kind" in self.found:
            self._areas_as_said()
        if "largest_area" in self.found:
            self.columns["from_price"] = self.columns["from_price"] | (self._numbers("largest_area") > area)

    def _common_parts(self) -> None:
        """Which rows' areas include a share of a building. A house's built area is all its own."""
        columns = self.columns
        is_house = _is_in(columns["property_type"], ("house", "condo_house", *kinds.NOT_HOMES))
        columns["has_common_parts"] = columns["has_common_parts"] & ~is_house

    def _areas_as_said(self) -> None:
        """A column beside the area may say, row by row, which area it is or in which unit."""
        said = each_text(self._texts("area_kind"), kinds.area_kind_in_cell)
        self.columns["area_m2"] = self.columns["area_m2"] * np.where(said == "sqft", SQUARE_FOOT_M2, 1)
        self.columns["area_kind"] = filled(only(said, said == "built"), self.columns["area_kind"])
        self._flag((said == "total") | (said == "plot"), Message("total_area_row"), "area_m2")

    def _area(self, name: str, at: int = 0) -> Floats:
        if name not in self.found:
            return same(np.nan, self.count)
        column, scale = self.found[name][at], self.hints.scales.get("area_m2")
        if scale is None and "sqft" in self.layout.ideas(column):
            is_too_small = self.layout.contents[column].median * SQUARE_FOOT_M2 < wrong_units.USUAL_M2[0]
            self.in_square_feet = not (is_too_small and name in self.layout.chosen)
            scale = SQUARE_FOOT_M2 if self.in_square_feet else 1
        self.found.setdefault("area_m2", [column])
        self.columns["from_price"] = self.columns["from_price"] | quantities.is_several(
            self.sheet.cells[column]
        )
        return self._numbers(name, "area_m2", scale, at)

    def _lots(self) -> None:
        if self.is_itbi:
            self.columns["lot_m2"] = itbi.lots(self.sheet.cells)
            self.sources[itbi.PLOT] = "lot_m2"
        elif (lots := lot_cells.read_lots(self.layout, self.hints.decimal)) is not None:
            self.columns["lot_m2"] = lots
            self.sources[self.found["plot_area"][0]] = "lot_m2"

    def _grades(self) -> None:
        for name in GRADES:
            self.columns[name] = same(None, self.count)
            for column in grade_cells.grade_columns(self.layout, name):
                self.columns[name] = filled(self.columns[name], column.grades)
                self.sources[column.at] = name
                if column.unknown:
                    about = {"column": self.sheet.header[column.at], "known": grade_words(name)}
                    self.notes.append(Message("column_unknown_grades", rows=column.unknown, **about))
        if self.is_itbi:
            self.columns["standard"] = itbi.standards(self.sheet.cells)
            self.sources[itbi.STANDARD] = "standard"

    def _dates(self) -> None:
        """A valuation is at the reference date. A price is of its own day: an appraisal's, a contract's,
        or the best that its row gives, which is its sale's and then its last update's."""
        month = same(np.nan, self.count)
        if own_dates := self.price_dates():
            self.found["date"] = own_dates
        if "date" in self.found:
            month = self._months("date")
        else:
            for at in range(len(self.found.get("listed", ()))):
                if np.isnan(month).any():
                    own = self._months("listed", at)
                    month = filled(month, np.where(np.isinf(own), np.nan, own))
        if self.skips_price and not self.skips_date and "date" not in self.found:
            month = filled(month, self._month_in_title())
        month = filled(month, float(month_number(self.hints.date)) if self.hints.date else None)
        self.columns["month"] = month

    def price_dates(self) -> list[int]:
        """The columns that date the prices better than the table's reference date does."""
        if self.skips_price or self.skips_date or self.layout.is_plain("date"):
            return []
        return loan_books.dates_of(self.layout, self.found.get("price", [None])[0])

    def _month_in_title(self) -> float | None:
        """Of a line "Data-base: 31/12/2024" above the table."""
        if not (said := _TITLE_DATE.search(fold(self.sheet.title))):
            return None
        month = dates.read_months(pd.Series([said[1]], dtype=object), said[0], self._date_order())[0]
        if not np.isfinite(month):
            return None
        self.notes.append(Message("date_from_title", date=said[1]))
        return float(month)

    def _months(self, name: str, at: int = 0, field: str = "date") -> Floats:
        return dates.read_months(self._column(name, field, at), self._heading(name, at), self._date_order())

    def _date_order(self) -> dates.DateOrder | None:
        is_brazilian = any(read_heading(heading).portuguese for heading in self.sheet.header)
        return self.hints.date_order or ("day-first" if is_brazilian else None)

    def _amenities(self) -> None:
        listed = np.full(self.count, "", object)
        for at in range(len(self.found.get("amenities", ()))):
            listed += each(self._column("amenities", at=at), lambda cell: f"|{cell}")
        for i in self.layout.unread():
            name = headers.amenity_of(self.layout.headings[i])
            if name and (has := cells.read_flags(self.sheet.cells[i])) is not None:
                listed[has] += f"|{name}"
                self.sources[i] = name
        self.columns["amenities"] = each(listed, amenities_in)

    def _places(self) -> None:
        texts = {name: self._texts(name) for name in placing.PARTS if name in self.found}
        lines = [self._texts("location", at=at) for at in range(len(self.found.get("location", ())))]
        if len(lines) > 1:  # a scraper's two halves of one line
            lines = [_joined(lines[0], lines[1])]
        if "region" in self.found and "neighborhood" not in texts:
            lines.append(self._texts("region", "location"))
        places = placing.read_places(texts, lines, self.hints.city, self.count)
        if "number" in self.found:
            has_number = each(places["address"], lambda text: not isinstance(text, str) or "," in text, bool)
            numbers = each_text(self._texts("number"), itbi.street_number)
            places["address"] = _joined(places["address"], only(numbers, ~has_number))
        self.columns |= places
        placing.neighborhoods_from_links(
            self.columns, self.columns["url"], self.columns["latitude"], self.hints.city
        )

    def _descriptions(self, book: PlaceResolver | None) -> None:
        """Prose is slow to read, so it is read only where the columns leave out what matters most."""
        columns = self.columns
        if any(name in self.found or is_given(columns[name]).any() for name in (*placing.PARTS, "latitude")):
            book = None
        about_area = same(None, self.count)
        for column, texts in self._prose("description", "title"):
            wanted = np.isnan(columns["area_m2"]) | ("bedrooms" not in self.found) | bool(book)
            if "parking" not in self.found:
                wanted |= each_text(only(texts, ~wanted), kinds.counts_spaces).astype(bool)
            wanted &= ~_is_in(columns["property_type"], kinds.NOT_HOMES)
            if wanted.any():
                self.sources[column] = "description"
                lacked_area = np.isnan(columns["area_m2"])
                about_area = filled(about_area, add_described(columns, only(texts, wanted), book))
                built = only(texts, lacked_area & (columns["area_kind"] == "built"))
                is_deed = each_text(built, built_areas.is_deed).astype(bool)
                columns["has_common_parts"] = columns["has_common_parts"] | is_deed
            is_house = each(columns["property_type"], lambda kind: family_of(kind or "") == "house", bool)
            add_lots(columns, only(texts, is_house & ~wanted))
            if "neighborhood" not in self.found and not book:
                add_neighborhoods(columns, texts, self.hints.city)
        is_about_area = is_given(about_area) & np.isnan(columns["area_m2"]) & ~is_given(columns["problem"])
        columns["problem"] = np.where(is_about_area, about_area, columns["problem"])
        columns["problem_about"] = np.where(is_about_area, "area_m2", columns["problem_about"])

    def _grades_in_prose(self) -> None:
        for column, texts in self._prose("amenities", "title", "description"):
            if add_grades(self.columns, texts):
                self.sources.setdefault(column, "description")

    def _furniture(self) -> None:
        columns = self.columns
        is_listed = each(columns["amenities"], lambda amenities: "furnished" in amenities, bool)
        columns["furnished"] = filled(columns["furnished"], only(same(True, self.count), is_listed))
        for row in np.flatnonzero(is_given(columns["furnished"])):
            columns["amenities"][row] = with_furniture(columns["amenities"][row], columns["furnished"][row])

    def _default_places(self) -> None:
        """What the rest of the file says of a row's city, and then what the user says."""
        columns = self.columns
        whole = itbi.PLACE if self.is_itbi else place_cells.place_of_tab(self.sheet.tab)
        columns["city"] = filled(columns["city"], whole.city)
        placing.cities_from_ceps(columns)
        if not self.hints.city:
            placing.cities_from_points(columns, columns["latitude"], columns["longitude"])
            for texts in self._remarks():
                placing.cities_from_texts(columns, texts)
        if not self.hints.city and not self.sheet.is_partition:
            taken = placing.cities_from_other_rows(columns, "city" in self.found)
            if taken:
                self.notes.append(Message("city_from_other_rows", rows=taken))
        has_own = is_given(columns["city"]) | is_given(columns["cep"]) | ~np.isnan(columns["latitude"])
        self.names_cities = bool(has_own.mean() > 0.5)
        if whole.state:
            is_within = columns["city"] == whole.city if whole.city else ~has_own
            columns["state"] = filled(columns["state"], only(same(whole.state, self.count), is_within))
        if self.hints.neighborhood:
            is_elsewhere = is_given(columns["cep"]) | ~np.isnan(columns["latitude"])
            if self.hints.city:
                is_elsewhere |= has_own & (columns["city"] != self.hints.city)
            stated = only(same(self.hints.neighborhood, self.count), ~is_elsewhere)
            columns["neighborhood"] = filled(columns["neighborhood"], stated)
        columns["city"] = filled(columns["city"], self.hints.city)
        columns["state"] = filled(columns["state"], self.hints.state)


def _is_in(column: Objects, names: Container[str]) -> cells.Flags:
    return each(column, lambda cell: cell in names, bool)


def _merged_types(first: Objects, other: Objects) -> Objects:
    is_narrower = (first == "apartment") & _is_in(other, _FLATS) | (first == "house") & (
        other == "condo_house"
    )
    fills_gap = ~is_given(first) & _is_in(other, HOME_TYPES)
    return np.where(_is_in(other, kinds.NOT_HOMES) | is_narrower | fills_gap, other, first)


def _first_given(first: Floats, second: Floats) -> Floats:
    """Systems write 0 for an area that was not given."""
    return np.where(np.isnan(first) | ((first == 0) & (second > 0)), second, first)


def _built_or_plain(built: Floats, plain: Floats, is_flat: cells.Flags) -> Floats:
    """Beside a built area, a bare "Área" is a flat's usable area or a house's plot."""
    both = np.isfinite(built + plain) & (built > 0) & (plain > 0)
    if both.any() and np.median(plain[both] / built[both]) > _PLOT_RATIO:
        plain = np.where(is_flat, plain, np.nan)
    return np.where(both & is_flat, np.minimum(built, plain), _first_given(built, plain))


def _joined(first: Objects, second: Objects) -> Objects:
    pairs = zip(first, second, strict=True)
    return np.fromiter((f"{a}, {b}" if a and b else a or b for a, b in pairs), object, len(first))
