"""Cells that hold a number among words: "Condomínio R$ 650", "900 sqft", "130 total / 70 útil", "1,2M"."""

import re
from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

from avm.base.arrays import Floats
from avm.base.folding import fold
from avm.base.numbers import NUMBER, Mark
from avm.data import cells
from avm.data.heading_words import read_heading
from avm.data.meanings import SQUARE_FOOT_M2, meanings_of
from avm.home.facts import BOUNDS, FEES, PRICE_BOUNDS, RENT_BOUNDS, ROOMS

AREAS = ("usable_area", "built_area", "plain_area", "total_area", "plot_area", "largest_area")
MONEY = ("price", "sold_price", "closing", "assessed", "rent", "estimate", "low", "high", "loan", "appraised")
PLAUSIBLE: dict[str, tuple[float, float]] = {
    **{name: bounds for name, bounds in BOUNDS.items() if name != "area_m2"},
    **dict.fromkeys(AREAS, (10, 9_999)),
    **dict.fromkeys(MONEY, (1_000, PRICE_BOUNDS[1])),
    "rent": RENT_BOUNDS,
    **dict.fromkeys(("confidence_score", "fsd"), (0, 100)),
    "condo_fee": (20, 50_000),
    "iptu": (20, 500_000),
}
# Stands for a cell that holds a number, but not its column's kind of number.
_WRONG = "wrong"
_USABLE = r"(?:util|uteis|priv\w*|usable|private|living|intern[ao])"
_NOT_USABLE = re.compile(
    r"\d ?(?:m2?)? ?[x×/] ?\d|(?<![a-z])(?:ha|hectares?|alq\w*|acres?|km2|tota\w+|terreno|lote?)\b"
)
_SQUARE_FEET = re.compile(r"(?<![a-z])(?:sq\.? ?f(?:ee)?t|ft2|sf|square f(?:ee|oo)t|pes)\b")
_FOREIGN = re.compile(r"us\$|u\$|usd|eur\b|€|£")
_PER_AREA = re.compile(r"(?:/|por|per) ?m(?:2|etro)")
_MONTHLY = re.compile(r"(?:/|ao|por|per|a) ?(?:mes|month|mo)\b|mensa")
_YEARLY = re.compile(r"(?:/|ao|por|per|a) ?(?:ano|year|yr)\b|anual")
_DAILY = re.compile(r"(?:/|por|per|a) ?(?:dia|day|noite|night)\b|diaria")
_SEVERAL = re.compile(r"a partir de|\d ?(?:m2)? ?(?:-|a|to|ate|\||', ') ?(?:r\$ ?)?\d")
Cell = tuple[Any, float]  # what holds the figure, and what to multiply it by


def read_quantity(field: str, column: pd.Series, heading: str, mark: Mark | None, scale: float = 1) -> Floats:
    """`scale` is the column's own unit. A cell that names its unit keeps that one."""
    codes, distinct = pd.factorize(column, use_na_sentinel=False)
    figures, factors = distinct.to_numpy(object, copy=True), np.full(len(distinct), scale, float)
    for at, cell in enumerate(figures):
        if field == "year_built" and (year := year_in(str(cell))):
            figures[at] = year
        elif isinstance(cell, str) and re.search(r"[^\d\s.,R$-]", cell):
            figures[at], factors[at] = _reader_of(field)(field, fold(cell[:200]), scale)
    low, high = PLAUSIBLE[field]
    plain = pd.Series(figures[codes], column.index, dtype=object, copy=False)
    return cells.read_numbers(plain, heading, (low / scale, high / scale), mark) * factors[codes]


def year_in(text: str) -> float | None:
    """The one year that a cell names, as "05/2010", "20100531" and a whole date do."""
    years = re.findall(r"\b((?:1[5-9]|20)\d\d)(?:[01]\d[0-3]\d)?\b", text[:200])
    return float(years[0]) if len(years) == 1 else None


def own_half(field: str, column: pd.Series, heading: str) -> pd.Series:
    """Of "75/110" under "Área útil/total", the figure on the field's side."""
    sides = [at for at, half in enumerate(heading.split("/")) if field in meanings_of(half)]
    if heading.count("/") != 1 or len(sides) != 1:
        return column

    def half(cell: Any) -> Any:
        is_pair = isinstance(cell, str) and re.fullmatch(r"[\d.,\sm²]+/[\d.,\sm²]+", cell)
        return cell.split("/")[sides[0]].strip() if is_pair else cell

    return pd.Series(cells.each(column, half), column.index, dtype=object)


def is_several(column: pd.Series) -> cells.Flags:
    """Cells of a whole development: "a partir de R$…", or "48 - 72 m²"."""
    return _matches(column, _SEVERAL)


def is_monthly(column: pd.Series) -> cells.Flags:
    return _matches(column, _MONTHLY)


def is_daily(column: pd.Series) -> cells.Flags:
    return _matches(column, _DAILY)


def _matches(column: pd.Series, pattern: re.Pattern[str]) -> cells.Flags:
    return cells.each(column, lambda c: isinstance(c, str) and bool(pattern.search(fold(c[:99]))), bool)


def _reader_of(field: str) -> Callable[[str, str, float], Cell]:
    return _area if field in AREAS else _money if field in MONEY else _fee if field in FEES else _count


def _area(field: str, text: str, scale: float) -> Cell:
    labelled = rf"{_USABLE}\W{{0,4}}(?:de )?({NUMBER})"
    usable = re.search(rf"({NUMBER}) ?(?:m2?)?\W{{0,2}}(?:de )?(?:area )?{_USABLE}", text)
    if not re.match(r"\W*\d", text):  # the labels come before their figures
        usable = re.search(labelled, text)
    if usable:
        return usable[1], 1.0
    if _NOT_USABLE.search(text):
        return _WRONG, 1.0
    unit = SQUARE_FOOT_M2 if _SQUARE_FEET.search(text) else 1.0 if re.search(r"\d ?m", text) else scale
    return _unlabelled(field, re.sub(r"(?<=\d) ?mt?s?2", " ", text)), unit


def _money(field: str, text: str, scale: float) -> Cell:
    if _FOREIGN.search(text) or _PER_AREA.search(text):
        return _WRONG, 1.0
    if was := re.match(r"de r?\$? ?[\d.,]+ por (.*)", text):  # a price that was cut
        text = was[1]
    text = re.sub(r"(?<=\d) ?m\b", " mi", text)
    has_own_scale = re.search(r"\d ?(?:mi|k\b|mm\b|thousand)", text)
    return _unlabelled(field, text), 1.0 if has_own_scale else scale


def _fee(field: str, text: str, scale: float) -> Cell:
    if field == "iptu":
        instalments = re.match(r"(?:iptu\W*)?(\d\d?) ?x ?(?:de )?(.*)", text)
        if instalments:
            return instalments[2], float(instalments[1])
        scale = 12.0 if _MONTHLY.search(text) else 1.0 if _YEARLY.search(text) else scale
    return _unlabelled(field, text), scale


def _count(field: str, text: str, scale: float) -> Cell:
    """A scraper that misses one figure puts the next in its place: "2 banheiros" under bedrooms."""
    if text.startswith("--"):  # a portal's "-- Vaga"
        return "", scale
    if field == "parking" and re.match(r"(?:com|c/) ?(?:vaga|garagem)\b", text):
        return "1", scale
    text = re.sub(r"^(?:com|c/) ?(?=\d)", "", text)
    after = re.match(r"\W*\d+ ?([a-z]+)", text)
    said = set(meanings_of(after[1])) & set(ROOMS) if after else set()
    return ("" if said and field not in said else _unlabelled(field, text)), scale


def _unlabelled(field: str, text: str) -> str:
    """Less a label that names the cell's own field."""
    label = re.match(r"(?!r\$)[a-z][a-z .:*]{1,40}?(?=r\$|\d)", text)
    if not label or read_heading(label[0]).is_vague:
        return text
    fields = set(meanings_of(label[0]))
    fits = (
        field in fields or (field in AREAS and fields & set(AREAS)) or (field == "price" and "rent" in fields)
    )
    return text[label.end() :] if fits else text
