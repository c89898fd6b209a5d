"""Every measure for each group of homes: by city, type, price band, period or confidence."""

import re
from collections.abc import Callable
from functools import cache

import numpy as np
import pandas as pd

from avm.base.errors import InputError
from avm.base.folding import fold, words
from avm.base.message import Language, Message, say
from avm.base.months import month_text
from avm.home.facts import label
from avm.home.vocabulary import TYPES
from avm.measures.metrics import Metrics, measure
from avm.measures.scorecard import SEGMENT_ROWS, By
from avm.places import gazetteer
from avm.studies.claims import Claim, claims_of
from avm.studies.pairing import Pairs, hits_of, outcomes_of

PRICE_EDGES = np.outer(10.0 ** np.arange(-13, 14), (1, 2, 3, 5)).ravel()
POINTS_IN_A_BAND = 5
MOST_PERIODS = 12  # beyond this many, months become quarters, and quarters years
MOST_GRADES = 20
# Grades of confidence in words, from the lowest. Any others go by the alphabet.
_LEVELS = (
    "muito baix|very low", "baix|low", "medi|moderad|moderate|regular", "alt[ao]|high", "muito alt|very high",
)  # fmt: skip
# Each row's group, as a value that sorts, or NaN if it is unknown; and what names such a value.
Groups = tuple[pd.Series, Callable[..., str]]


class Segment(Metrics):
    """`n` homes have an estimate, of the `priced`."""

    segment: str
    priced: int
    hit_rate: float
    too_few: bool  # its figures are mostly chance
    claims: dict[str, Claim]  # only by confidence


def segments_of(pairs: Pairs, by: By, language: Language = "en") -> tuple[Segment, ...]:
    """Cities and types come largest first, and bands in their order. Rows of no known group come last."""
    group, lack = _GROUPINGS[by]
    keys, name_of = group(pairs.rows, language)
    if keys.isna().all():
        raise InputError(Message(lack, name=pairs.table.name))
    groups = [(name_of(key), rows) for key, rows in pairs.rows.groupby(keys)]
    if by in ("city", "type"):
        groups.sort(key=lambda group: -len(group[1]))
    if keys.isna().any():
        groups.append((say("segment_unknown", language), pairs.rows[keys.isna()]))
    return tuple(_segment(name, rows, with_claims=by == "confidence") for name, rows in groups)


def _segment(name: str, rows: pd.DataFrame, with_claims: bool) -> Segment:
    hits = hits_of(rows)
    return Segment(
        **measure(outcomes_of(hits)).model_dump(),
        segment=name,
        priced=len(rows),
        hit_rate=100 * len(hits) / len(rows),
        too_few=len(hits) < SEGMENT_ROWS,
        claims=claims_of(hits) if with_claims else {},
    )


def _by_city(rows: pd.DataFrame, language: Language) -> Groups:
    """A miss must count in the same city as the homes that were valued, however the file spells it."""
    city_of = cache(_city_label)
    texts = rows[["city", "state"]].fillna("").astype(str)
    written = pd.Series(list(map(city_of, texts["city"], texts["state"])), rows.index, object)
    valued = rows["place"].str.rsplit(", ", n=1).str[-1].where(rows["place"] != "")
    usual = valued.dropna().groupby(written).agg(lambda cities: cities.mode()[0])
    return valued.combine_first(written.map(usual)).combine_first(written), str


def _city_label(city: str, state: str) -> str | None:
    key = gazetteer.nicknamed(city) or words(city)
    names, code = gazetteer.cities().get(key, {}), gazetteer.state_code(state) or gazetteer.only_state(key)
    if code in names:
        return f"{names[code]} - {code}"
    return " - ".join(filter(None, (key.title(), code))) if key else None


def _by_type(rows: pd.DataFrame, language: Language) -> Groups:
    return rows["property_type"], lambda kind: label(kind).text(language) if kind in TYPES else kind


def _by_price(rows: pd.DataFrame, language: Language) -> Groups:
    """By the estimate, or in a miss by the price.

    A band of low prices collects the homes that happened to go cheap, so even a perfect AVM would seem
    too high there, and too low among the dear ones.
    """
    value, edges = rows["estimate"].fillna(rows["price"]), PRICE_EDGES
    band = pd.Series(np.searchsorted(PRICE_EDGES, value, "right"), rows.index).where(value > 0)
    return band, lambda at: say("price_band", language, low=edges[int(at) - 1], high=edges[int(at)])


def _by_period(rows: pd.DataFrame, language: Language) -> Groups:
    month = rows["month"]
    if month.nunique() <= MOST_PERIODS:
        return month, month_text
    if (month // 3).nunique() <= MOST_PERIODS:
        return month // 3, lambda at: say("quarter", language, year=int(at // 4), quarter=int(at % 4 + 1))
    return month // 12, lambda year: str(int(year))


def _by_confidence(rows: pd.DataFrame, language: Language) -> Groups:
    """By the score; for an AVM that states none, by its grades, or else by the FSD."""
    keys = rows["confidence_grade"].map(fold, na_action="ignore")
    if rows["confidence_score"].isna().all() and 0 < keys.nunique() <= MOST_GRADES:
        spelt, order = rows["confidence_grade"].groupby(keys).first(), sorted(set(keys.dropna()), key=_rank)
        return keys.map(order.index, na_action="ignore"), lambda at: spelt[order[int(at)]]
    column, unit = ("confidence_score", "") if rows["confidence_score"].notna().any() else ("fsd", "FSD ")
    start = rows[column] // POINTS_IN_A_BAND * POINTS_IN_A_BAND
    return start, lambda low: f"{unit}{low:.0f}–{low + POINTS_IN_A_BAND:.0f}"


def _rank(grade: str) -> tuple[int, str]:
    level = next((at for at, level in enumerate(_LEVELS) if re.match(level, grade)), len(_LEVELS))
    return level, grade.zfill(3) if grade.isdigit() else grade


# With the message for a file that cannot be grouped so.
_GROUPINGS = {
    "city": (_by_city, "no_city_to_group"),
    "type": (_by_type, "no_type_to_group"),
    "price": (_by_price, "undefined_zero_price"),
    "period": (_by_period, "no_date_to_group"),
    "confidence": (_by_confidence, "no_claim_to_group"),
}
