"""What an update finds by valuing: the review by the new model, and the old one's errors on new homes."""

import math
import sqlite3
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from avm.base.errors import AvmError
from avm.base.message import LANGUAGES, Language, Message, rounded
from avm.home.percentiles import price_at
from avm.home.strategy import MIDDLE
from avm.model import file
from avm.model.ranges import DEFAULT_LEVEL
from avm.office.fitting import Fitted, row_of
from avm.office.listing_review import PriceCut, Review, ReviewedListing
from avm.office.office import Office
from avm.office.office_status import Arrival, Arrivals, kept_arrivals
from avm.office.records import OfficeHome
from avm.valuation.appraiser import Appraiser
from avm.valuation.row_verdicts import verdicts
from avm.valuation.rows import as_columns
from avm.valuation.verdict import Standing, objection_to_price

# The status rests on the latest arrivals, so that one deal does not replace a week's listings.
ARRIVALS_KEPT = 500
# Past this multiple of the estimate, as under half of it, a wrong fact is likelier than a wrong price.
_MOST_TO_ADVISE = 2
_SHOWN_FACTS = ("property_type", "area_m2", "bedrooms", "address", "neighborhood", "city")
# A home, and the copy of it that the model knows it as.
Known = tuple[OfficeHome, OfficeHome]


@dataclass(frozen=True)
class Findings:
    review: Review
    arrivals: Arrivals

    def keep(self, connection: sqlite3.Connection) -> None:
        """In the transaction that stores the homes."""
        for key, found in (("review", self.review), ("arrivals", self.arrivals)):
            value = found.model_dump_json(exclude_defaults=True)
            connection.execute("INSERT OR REPLACE INTO settings VALUES (?, ?)", (key, value))


@dataclass(frozen=True)
class _Value:
    estimate: float
    low: float
    high: float
    list_price: float
    closing_share: float  # of an asking price
    verdict: Standing | Message


def findings_of(office: Office, homes: Sequence[OfficeHome], fitted: Fitted) -> Findings:
    """`homes` are those that were fitted. Call it while the database and the model file are the old ones."""
    known = list(zip(homes, fitted.originals, strict=True))
    active = [(home, original) for home, original in known if home.is_listed]
    valued = _valued(Appraiser(fitted.model), sorted(active, key=lambda pair: -len(pair[0].facts)))
    copies = defaultdict(list)
    for (home, original), value in valued:
        copies[original.source, original.id, home.operation].append(_reviewed(home, original, value))
    listings = [listing for group in copies.values() for listing in _as_one(*group)]
    listings.sort(key=lambda one: math.inf if one.difference_percent is None else -one.difference_percent)

    with office.reading() as connection:
        query = "SELECT name, code, operation FROM homes JOIN sources ON id = source"
        held, earlier = set(map(tuple, connection.execute(query))), kept_arrivals(connection)
    new = [
        (home, original)
        for home, original in known
        if home is original and (home.source, home.key, home.operation) not in held
    ]
    latest = _arrivals(office, new)
    arrivals = (*earlier, *latest)[-max(ARRIVALS_KEPT, len(latest)) :]
    return Findings(Review(made_on=office.today(), listings=tuple(listings)), Arrivals(homes=arrivals))


def _arrivals(office: Office, new: list[Known]) -> list[Arrival]:
    try:
        valued = list(_valued(Appraiser(file.load(office.model_path)), new)) if new else []
    except AvmError:  # the first update has no earlier model, and a damaged one must not stop its repair
        return []
    return [_arrival(office, home, value) for (home, _), value in valued if isinstance(value, _Value)]


def _arrival(office: Office, home: OfficeHome, value: _Value) -> Arrival:
    asked = home.price / value.closing_share if home.basis == "sold" else home.price
    return Arrival(
        on=office.today(),
        operation=home.operation,
        error_percent=100 * (value.estimate / asked - 1),
        is_in_range=value.low <= asked <= value.high,
    )


def _valued(appraiser: Appraiser, homes: list[Known]) -> Iterator[tuple[Known, _Value | AvmError]]:
    for operation in appraiser.operations:
        chosen = [pair for pair in homes if pair[0].operation == operation]
        if not chosen:
            continue
        rows = [row_of(*pair) for pair in chosen]
        told = {name: [row.get(name) for row in rows] for name in ("operation", "basis", "price_problem")}
        columns = {**as_columns(rows), **told}
        valued = appraiser.value_columns(columns, operation)
        values, found = valued.values, dict[int, _Value | AvmError](valued.screened.errors)
        estimates, (lows, highs) = values.estimate, values.range(DEFAULT_LEVEL)
        prices = values.percentile_table().tolist()
        for home, verdict in enumerate(verdicts(valued, columns)):
            share = 1 - valued.gaps[home].discount_percent / 100
            found[int(valued.screened.rows[home])] = _Value(
                estimates[home], lows[home], highs[home], price_at(prices[home], MIDDLE), share, verdict
            )
        yield from ((pair, found[at]) for at, pair in enumerate(chosen))


def _as_one(shown: ReviewedListing, *repeats: ReviewedListing) -> list[ReviewedListing]:
    """The copy that says the most of a home stands for all."""
    prices = {one.source: one.price for one in repeats if one.price != shown.price}
    hidden = [one.model_copy(update={"is_repeat": True}) for one in repeats]
    return [shown.model_copy(update={"other_prices": prices}), *hidden]


def _reviewed(home: OfficeHome, original: OfficeHome, value: _Value | AvmError) -> ReviewedListing:
    cuts = [
        PriceCut(on=after.seen_on, old_price=before.price, price=after.price)
        for before, after in pairwise(home.prices)
        if after.price < before.price
    ]
    return ReviewedListing.model_validate(
        {
            **{name: getattr(home, name) for name in ("id", "source", "operation", "price")},
            **{name: home.facts.get(name) for name in _SHOWN_FACTS},
            **_figures(home, value),
            "listed_on": min(one.listed_since for one in (home, original) if one.is_listed),
            "cuts": cuts,
            "copy_of": None if original is home else original.id,
        }
    )


def _figures(home: OfficeHome, value: _Value | AvmError) -> dict[str, object]:
    if isinstance(value, AvmError):
        return {"reason": _in_both_languages(value)}
    figures: dict[str, object] = {"estimate": value.estimate, "low": value.low, "high": value.high}
    gap = {"difference_percent": 100 * (home.price / value.estimate - 1)}
    if isinstance(value.verdict, Standing):
        figures |= {**gap, "grade": value.verdict.grade}
        if home.price > _MOST_TO_ADVISE * value.estimate:
            return {**figures, "reason": _in_both_languages(Message("review_check_facts"))}
        suggested = None if value.verdict.grade == "fair" else rounded(value.list_price)
        return {**figures, "suggested_price": suggested}
    # A price too far off to grade is the first to check. A value too rough to grade by ranks nothing.
    if objection_to_price(home.price, value.estimate, home.operation):
        figures |= gap
    return {**figures, "reason": _in_both_languages(value.verdict)}


def _in_both_languages(reason: Message | AvmError) -> dict[Language, str]:
    return {language: reason.text(language) for language in LANGUAGES}
