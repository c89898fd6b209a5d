"""Several homes side by side, ranked by price against value."""

import re
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from itertools import product
from pathlib import Path
from typing import Any, Literal

from pydantic import Field

from avm.base import files, limits
from avm.base.errors import AvmError, Doubt, InputError
from avm.base.message import Language, Message, say
from avm.base.result import Result
from avm.home.appraisal import Appraisal, Grade
from avm.home.priced import Given
from avm.home.property import Property, family_of
from avm.home.vocabulary import Operation
from avm.listings.judge import Judge, Judgement
from avm.model.ranges import DEFAULT_LEVEL
from avm.reading.free_text import Reading, read
from avm.valuation.appraiser import Appraiser
from avm.valuation.verdict import standing_of

MOST_HOMES = 10
# Of a description, as it is quoted back beside its figures.
QUOTED_CHARS = 200
# One home is told from another when it is the better deal three times in four: the cut that grades use.
APART_PERCENT = 75
_LINK = re.compile(r"(?i)(?:https?://|www\.)\S+")
Cost = Literal["rent", "condo_fee", "iptu"]


class ShortlistHome(Result):
    """One row. For a rental, `price` and `estimate` are R$ a month."""

    description: str = ""
    facts: dict[str, Any] = Field(default_factory=dict, description="The home as it was understood")
    operation: Operation | None = None
    price: float | None = None
    estimate: float | None = None
    difference_percent: float | None = Field(None, description="Price over estimate")
    percentile: float | None = Field(None, description="The percentage of like homes that cost less")
    grade: Grade | None = None
    rank: int | None = Field(None, description="1 is the best buy. Sales and rentals are ranked apart")
    too_close_to: tuple[int, ...] = Field((), description="Positions, from 1, of homes not told from it")
    best_wins_percent: float | None = Field(None, description="The chance that rank 1 is the better buy")
    price_per_m2: float | None = Field(None, description="Of `price`")
    rent: float | None = Field(None, description="R$ a month: as given, or else estimated")
    gross_yield_percent: float | None = Field(None, description="A year of `rent` over a sale's price")
    monthly_cost: float | None = Field(None, description="Condo fee and IPTU, plus a rental's rent")
    unknown_costs: tuple[Cost, ...] = Field((), description="What `monthly_cost` leaves out")
    reason: str | None = Field(None, description="Why it has no rank")
    candidates: tuple[str, ...] | None = Field(None, description="If `reason` is a question: likely answers")
    appraisal: Appraisal | None = None


class Shortlist(Result):
    homes: tuple[ShortlistHome, ...] = Field(description="In the order given")
    language: Language


def rank_homes(
    appraiser: Appraiser,
    homes: Sequence[str | Path],
    *,
    operation: Operation | None = None,
    level: float = DEFAULT_LEVEL,
    as_of: str | None = None,
    language: Language = "en",
    comparables: Sequence[Given] = (),
) -> Shortlist:
    """Each home is a description with its price, a link, or the `Path` of a saved page.

    One that has no value or no price keeps its row, with its `reason` and no `rank`.
    """
    if isinstance(homes, str):
        raise InputError(Message("shortlist_size", count=1, most=MOST_HOMES))
    judge = Judge(appraiser, language, level, as_of, comparables)
    with ThreadPoolExecutor(MOST_HOMES) as fetches:
        return ranked(list(fetches.map(partial(_row, judge, operation), homes)), language)


def check_count(count: int) -> None:
    if not 2 <= count <= MOST_HOMES:
        raise InputError(Message("shortlist_size", count=count, most=MOST_HOMES))


def is_link(text: str) -> bool:
    return bool(_LINK.fullmatch(text.strip()))


def unsure_price(reading: Reading) -> float | None:
    """With no area, a lone sum may be a budget. In a list of homes it is that home's price."""
    sums = [one.value for one in reading.numbers if one.candidates == ("price",) and not one.is_bare]
    is_alone = len(sums) == 1 and not (reading.price or reading.rent or reading.operation == "rent")
    return sums[0] if is_alone and "area_m2" not in reading.facts else None


def ranked(rows: Sequence[ShortlistHome], language: Language) -> Shortlist:
    homes = []
    for position, row in enumerate(rows, 1):
        if not row.grade:
            homes.append(row)
            continue
        rivals = {n: one for n, one in enumerate(rows, 1) if one.grade and one.operation == row.operation}
        order = sorted(rivals, key=lambda n: rows[n - 1].difference_percent or 0)
        close = tuple(n for n, one in rivals.items() if n != position and _are_too_close(row, one))
        wins = None if position == order[0] else _wins_percent(rivals[order[0]], row)
        standing = {"rank": order.index(position) + 1, "too_close_to": close, "best_wins_percent": wins}
        homes.append(row.model_copy(update=standing))
    return Shortlist(homes=tuple(homes), language=language)


def _are_too_close(one: ShortlistHome, other: ShortlistHome) -> bool:
    return max(_wins_percent(one, other), _wins_percent(other, one)) < APART_PERCENT


def _wins_percent(one: ShortlistHome, other: ShortlistHome) -> float:
    """Each may be worth any of its percentiles, so every pair of those is tried. A tie counts for neither."""
    pairs = product(_price_ratios(one), _price_ratios(other))
    won = [mine < theirs for mine, theirs in pairs if mine != theirs]
    return 100 * won.count(True) / len(won)


def _price_ratios(row: ShortlistHome) -> list[float]:
    assert row.price and row.appraisal
    return [row.price / value for value in row.appraisal.percentile_prices]


def failed_row(error: AvmError, language: Language) -> ShortlistHome:
    candidates = tuple(error.candidates) if isinstance(error, Doubt) else None
    return ShortlistHome(reason=error.text(language), candidates=candidates)


def judged_row(judgement: Judgement, rent: float | None = None) -> ShortlistHome:
    listing, appraisal = judgement.listing, judgement.judged()
    if appraisal:
        return valued_row(appraisal, listing.price, judgement.reason, rent)
    deal = listing.model_dump(include={"price", "operation"})
    return ShortlistHome(facts=listing.stated(), **deal, reason=judgement.reason)


def valued_row(
    appraisal: Appraisal, price: float | None = None, objection: str | None = None, rent: float | None = None
) -> ShortlistHome:
    """`objection` is why `price` cannot be judged. `rent` is what a home for sale is known to let for."""
    home, figures = appraisal.property, {}
    whole_price = None if objection else price
    if whole_price:
        figures = standing_of(whole_price, appraisal.estimate, appraisal.percentile_prices)._asdict()
        figures["price_per_m2"] = appraisal.price_per_m2 * whole_price / appraisal.estimate
    costs = _fees(home)
    if appraisal.operation == "rent":
        figures["rent"] = whole_price or appraisal.estimate
        costs = {"rent": whole_price, **costs}
    else:
        figures |= _letting(appraisal, whole_price, rent)
    return ShortlistHome(
        facts=home.stated(),
        operation=appraisal.operation,
        price=price,
        estimate=appraisal.estimate,
        **figures,
        monthly_cost=sum(filter(None, costs.values())) or None,
        unknown_costs=tuple(name for name, amount in costs.items() if amount is None),
        reason=objection or (None if price else say("shortlist_no_price", appraisal.language)),
        appraisal=appraisal,
    )


def _letting(sale: Appraisal, price: float | None, rent: float | None) -> dict[str, float]:
    """The rent and the yield of a home for sale. An estimate stands in for a sum that is not given."""
    if not rent and sale.rent:
        rent = sale.rent.estimate
    if not rent:
        return {}
    return {"rent": rent, "gross_yield_percent": 100 * 12 * rent / (price or sale.estimate)}


def _fees(home: Property) -> dict[Cost, float | None]:
    """A month's. A house pays a condo fee only in a gated community."""
    iptu = None if home.iptu is None else home.iptu / 12
    stands_alone = family_of(home.property_type or "") == "house" and "gated" not in (home.amenities or ())
    if stands_alone and home.condo_fee is None:
        return {"iptu": iptu}
    return {"condo_fee": home.condo_fee, "iptu": iptu}


def _row(judge: Judge, operation: Operation | None, source: str | Path) -> ShortlistHome:
    try:
        if isinstance(source, Path) or is_link(source):
            row = _listing_row(judge, operation, source)
        else:
            row = _text_row(judge, operation, source)
    except AvmError as error:
        row = failed_row(error, judge.language)
    return row.model_copy(update={"description": str(source)[:QUOTED_CHARS]})


def _listing_row(judge: Judge, operation: Operation | None, source: str | Path) -> ShortlistHome:
    if isinstance(source, Path):
        judgement = judge.saved(files.read_bytes(source, limits.PAGE_BYTES), source.name)
    else:
        judgement = judge.url(source.strip() if "://" in source else f"https://{source.strip()}")
    appraisal = judgement.judged()
    if appraisal and operation not in (None, appraisal.operation):
        return valued_row(_appraised(judge, operation, appraisal.property))
    return judged_row(judgement)


def _text_row(judge: Judge, operation: Operation | None, text: str) -> ShortlistHome:
    """The value is the one that the text gets alone. The judge only reads its price, and may object to it."""
    reading = read(text, judge.appraiser.places, asked="rent" if operation == "rent" else None)
    if reading.rent and not reading.price:
        operation = operation or "rent"
    try:
        appraisal = _appraised(judge, operation, text)
    except AvmError as error:
        price = reading.rent if operation == "rent" else reading.price or unsure_price(reading)
        known = {"facts": reading.facts, "price": price, "operation": operation}
        return failed_row(error, judge.language).model_copy(update=known)
    if appraisal.operation == "rent" and reading.rent and reading.price:  # it is for sale too
        reading = replace(reading, price=None, operation="rent")
    return _priced_row(judge, appraisal, text, reading)


def _priced_row(judge: Judge, appraisal: Appraisal, text: str, reading: Reading) -> ShortlistHome:
    try:
        judgement = judge.description(text, reading)
    except Doubt as doubt:
        row = valued_row(appraisal, objection=doubt.text(judge.language))
        return row.model_copy(update={"candidates": tuple(doubt.candidates)})
    listing = judgement.listing
    if not listing.price or listing.operation != appraisal.operation:
        return valued_row(appraisal, rent=reading.rent)
    if judged := judgement.judged():  # its warnings do not call the price unused
        appraisal = appraisal.model_copy(update={"warnings": judged.warnings})
    return valued_row(appraisal, listing.price, judgement.reason, reading.rent)


def _appraised(judge: Judge, operation: Operation | None, home: Property | str) -> Appraisal:
    return judge.appraiser.appraise(
        home,
        operation=operation,
        level=judge.level,
        as_of=judge.as_of,
        language=judge.language,
        comparables=judge.comparables,
    )
