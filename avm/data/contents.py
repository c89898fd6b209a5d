"""What a column's cells hold, judged from a sample of them."""

import re
from collections.abc import Callable
from functools import cached_property, partial
from typing import Any

import numpy as np
import pandas as pd

from avm.base.arrays import Floats
from avm.base.folding import fold, words
from avm.base.numbers import cep_digits, parse_number
from avm.data import cells, dates, kinds, place_cells
from avm.data.meanings import meanings_of
from avm.data.quantities import AREAS, MONEY, PLAUSIBLE, read_quantity, year_in
from avm.home.facts import FEES, PLACEHOLDER_FEE, POINT, ROOMS
from avm.places import gazetteer

SAMPLE = 200
_FLAG_WORDS = {"sim", "s", "yes", "y", "true", "verdadeiro", "x", "tem", "nao", "no", "false", "falso"}


class Contents:
    def __init__(self, column: pd.Series) -> None:
        self.column = column

    @cached_property
    def texts(self) -> list[str]:
        """Of cells that are not blank, spread over the whole column."""
        return [text[:300] for cell in self._sample if (text := cells.text_of(cell))]

    @cached_property
    def _sample(self) -> cells.Objects:
        given = self.column.to_numpy()
        given = given[given != ""]
        return given[:: len(given) // SAMPLE + 1]

    def share(self, test: Callable[[str], Any]) -> float:
        results = {text: bool(test(text)) for text in set(self.texts)}
        return sum(map(results.__getitem__, self.texts)) / max(len(self.texts), 1)

    def mostly(self, test: Callable[[str], Any]) -> bool:
        return self.share(test) > 0.5

    @cached_property
    def numbers(self) -> Floats:
        """A cell that is a number stays that number: as text, 85.125 would be read as thousands."""
        given = (cell if isinstance(cell, float) else cells.text_of(cell) for cell in self._sample)
        found = [parse_number(cell) for cell in given if len(str(cell)) < 60]
        return np.array([number for number in found if number is not None], float)

    @cached_property
    def median(self) -> float:
        """Of the numbers above zero; 0 for a column that is mostly words."""
        positive = self.numbers[self.numbers > 0]
        is_numeric = 2 * len(self.numbers) >= len(self.texts)
        return float(np.median(positive)) if len(positive) and is_numeric else 0.0

    @cached_property
    def is_yes_or_no(self) -> bool:
        return self.share(lambda text: words(text) in _FLAG_WORDS) > 0.8

    @property
    def is_binary(self) -> bool:
        return set(self.numbers.tolist()) <= {0, 1}

    def fits(self, field: str) -> bool:
        """Whether the cells could be this field's."""
        if not self.texts or self.is_yes_or_no:
            return False
        if field in PLAUSIBLE and field != "confidence_score":  # which may be a grade, such as "Alta"
            return self._fits_numbers(field)
        return self.mostly(_TESTS[field]) if field in _TESTS else True

    def _fits_numbers(self, field: str) -> bool:
        if field in MONEY:
            return self._could_be_money()
        if field == "plot_area":  # it may be in hectares
            return self.median > 0
        if field in AREAS:
            return self.median >= 5
        if field == "year_built":
            return 1500 < self.median < 2100 or self.mostly(year_in)
        if field in POINT:
            return len(self.numbers) > 0
        if field in FEES:
            return self._could_be_fees(field)
        return self.mostly(
            lambda text: _is_a_count(text) or (field == "parking" and kinds.counts_spaces(text))
        )

    def _could_be_money(self) -> bool:
        is_a_flag = self.is_binary and len(self.texts) > 9
        return self.median > 0 and not is_a_flag and not self.mostly(_is_date)

    def _could_be_fees(self, field: str) -> bool:
        """Under "Condomínio", a building's name may hold a number too."""
        fees = read_quantity(field, pd.Series(self.texts, dtype=object), "", ",")
        return bool(np.isinf(fees).mean() < 0.5 and (fees[np.isfinite(fees)] > PLACEHOLDER_FEE).any())

    def labelled_count(self) -> str | None:
        """The field that cells such as "2 quartos" name themselves."""
        return next((field for field in ROOMS if self.share(partial(_counts, field)) > 0.9), None)

    @property
    def has_square_metres(self) -> bool:
        return self.mostly(lambda text: re.fullmatch(r"[\d.,]+ ?m2", fold(text)))

    @property
    def has_reais(self) -> bool:
        return self.mostly(lambda text: re.fullmatch(r"r\$ ?[\d.,]+", fold(text)))


def _counts(field: str, text: str) -> bool:
    match = re.fullmatch(r"\d\d? ?(\w+)", text)
    return bool(match and field in meanings_of(match[1]))


def _is_a_count(text: str) -> bool:
    return bool(re.search(r"\d", text) or cells.NONE_WORDS.fullmatch(words(text)))


def _is_date(text: str) -> bool:
    return bool(re.match(r"\d{4}-\d\d|\d\d?/\d\d?/\d\d", text))


def _is_day(text: str) -> bool:
    return bool(re.fullmatch(r"\d{4}-\d\d-\d\d(?: .*)?|\d\d/\d\d/\d{4}", text))


def _is_month(text: str) -> bool:
    return bool(np.isfinite(dates.read_months(pd.Series([text], dtype=object), "", "day-first")[0]))


def _is_code(text: str) -> bool:
    """A "Referência" may also be a landmark or a month."""
    is_month = re.fullmatch(r"(?:19|20)\d\d-\d\d(?:-\d\d.*)?|(?:\d\d?/)?\w{1,3}/(?:20)?\d\d", text)
    return text.count(" ") < 2 and bool(re.search(r"\d", text)) and not is_month


def _has_letters(text: str) -> bool:
    return bool(re.search(r"[^\W\d_]", text))


_TESTS: dict[str, Callable[[str], Any]] = {
    "property_type": lambda text: kinds.is_type(text) or kinds.says_no_type(text),
    "operation": lambda text: len(text) < 40 and kinds.operation_in_cell(text) and not kinds.is_type(text),
    "area_kind": kinds.area_kind_in_cell,
    "state": gazetteer.state_code,
    "city": lambda text: _has_letters(text) or place_cells.city_of_code(text),
    "neighborhood": _has_letters,
    "location": _has_letters,
    "region": lambda text: _has_letters(text) and not place_cells.is_zone(text),
    "number": lambda text: re.match(r"\d{1,5}(?!\d)|(?i:s/?n)", text),
    "cep": cep_digits,
    "id": _is_code,
    **dict.fromkeys(("contract", "deed"), lambda text: re.search(r"\d", text) and not _is_day(text)),
    **dict.fromkeys(("date", "listed", "signed", "appraised_month"), _is_month),
    "url": lambda text: "/" in text and not re.search(r"(?i)\.(?:jpe?g|png|webp)\b", text),
    "amenities": _has_letters,
}
