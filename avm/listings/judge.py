"""Where does a listing's price stand among homes like it? The price never enters the appraisal."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal

from pydantic import Field

from avm.base import files, limits
from avm.base.errors import AvmError, Blocked, Doubt, FetchError, InputError, ListingError
from avm.base.message import Language, Message
from avm.base.months import month_number
from avm.base.result import Result
from avm.home.appraisal import Adjustment, Appraisal, Grade
from avm.home.priced import Given, PricedHome
from avm.home.property import Property
from avm.home.strategy import Strategy
from avm.home.validity import without_slips
from avm.home.vocabulary import Operation
from avm.listings.any_page import read_page
from avm.listings.listing import Listing, Results, build
from avm.listings.page import Page
from avm.listings.pasted import Seen, seen_in
from avm.listings.readers.text import draft_of, from_text
from avm.listings.url_words import from_url
from avm.model.ranges import DEFAULT_LEVEL
from avm.places.resolver import Clues
from avm.reading.free_text import Reading
from avm.valuation.appraiser import Appraiser
from avm.valuation.pricing import check_level
from avm.valuation.verdict import objection_to_price, objection_to_value, standing_of

Verdict = Literal["below", "fair", "above"]
VERDICTS: dict[Grade, Verdict] = {
    "well_below": "below",
    "below": "below",
    "fair": "fair",
    "above": "above",
    "well_above": "above",
}


class Judgement(Result):
    """For a rent listing `appraisal` is still of a sale, and the rent is judged against `rent_appraisal`."""

    listing: Listing
    appraisal: Appraisal | None
    rent_appraisal: Appraisal | None = None
    verdict: Verdict | None = Field(None, description="`fair` is the middle half of homes like this one")
    grade: Grade | None = Field(None, description="Cut at percentiles 10, 25, 75 and 90")
    percentile: float | None = Field(None, description="The percentage of homes like it that cost less")
    reason: str | None = Field(None, description="Why there is no verdict")
    difference: float | None = Field(None, description="The price less the estimate")
    difference_percent: float | None = None
    gross_yield_percent: float | None = Field(None, description="A year of a listed rent over the sale value")
    monthly_cost: float | None = Field(None, description="A listed rent with the fees that were stated")
    strategy: Strategy | None = Field(None, description="From the listing's price, if a sale's has a verdict")
    warnings: tuple[str, ...]
    language: Language

    def judged(self) -> Appraisal | None:
        """The appraisal that the price is set against."""
        return self.rent_appraisal if self.listing.operation == "rent" else self.appraisal


@dataclass(frozen=True)
class Judge:
    """`comparables` and `adjustments` are the user's, of the same operation as the listing."""

    appraiser: Appraiser
    language: Language = "en"
    level: float = DEFAULT_LEVEL
    as_of: str | None = None
    comparables: Sequence[Given] = ()
    adjustments: Sequence[Adjustment] = ()
    city_wide: bool = False  # a listing whose neighbourhood is unknown gets its city's figure

    def __post_init__(self) -> None:
        check_level(self.level)
        if self.as_of:
            month_number(self.as_of)

    def url(self, url: str) -> Judgement:
        return self._judgement(self._read_url(url))

    def saved(self, data: bytes, name: str) -> Judgement:
        """A file cannot answer a question, so a doubt about it is the reason why it has no verdict."""
        from avm.data.feeds import is_feed  # loads an XML parser

        if is_feed(data):
            raise ListingError(Message("feed_not_listing", name=name))
        return self._judgement(self._read_content(files.decode(data, name))._replace(is_typed=False))

    def content(self, content: str) -> Judgement:
        """A saved page, or pasted text."""
        return self._judgement(self._read_content(content))

    def text(self, text: str) -> Judgement:
        return self._judgement(self._read_text(text))

    def description(self, text: str, reading: Reading) -> Judgement:
        """A message that has already been read."""
        return self._judgement(seen_in(draft_of(reading, text)))

    def price(
        self,
        home: Property,
        price: float | None,
        operation: Operation = "sale",
        notes: Sequence[Message] = (),
        based_on: Property | None = None,
        obstacle: str | None = None,
        code: str | None = None,
    ) -> Judgement:
        """A price for a home that is already known. `based_on` is as for `Appraiser.appraise`."""
        obstacle = obstacle or build({"price": price, "operation": operation}).obstacle
        listing = Listing(**home.stated(), price=price, operation=operation, obstacle=obstacle)
        return self._judgement(Seen(listing, notes, is_typed=True, code=code), based_on)

    def against(self, appraisal: Appraisal, price: float) -> Judgement:
        """A price for a home that is already valued."""
        deal = {"price": price, "operation": appraisal.operation}
        listing = Listing(**appraisal.property.stated(), **deal, obstacle=build(deal).obstacle)
        notes = (note.text(self.language) for note in _notes_on_price(listing))
        warned = appraisal.model_copy(update={"warnings": (*notes, *appraisal.warnings)})
        return self._weighed(Seen(listing), warned)

    def comparable(self, source: str) -> PricedHome:
        """A link, a page or a pasted ad. What keeps it from being used becomes its `problem`."""
        link = re.fullmatch(r"\s*((?:https?://|www\.)\S+)\s*", source)
        url = link and (link[1] if "://" in link[1] else f"https://{link[1]}")
        try:
            seen = self._read_url(url) if url else self._read_content(source)
            listing, facts = seen.listing, _facts(seen.listing)
        except AvmError as error:
            return PricedHome(url=url, is_pasted=True, problem=error.text(self.language))
        fault = listing.obstacle_message() or next(iter(seen.doubts), None)
        problem = fault.text(self.language) if fault else None
        deal = {"price": listing.price, "operation": listing.operation, "url": url or listing.url}
        return PricedHome(**facts, **deal, is_pasted=bool(url), problem=problem)

    def _judgement(self, seen: Seen, based_on: Property | None = None) -> Judgement:
        listing = seen.listing
        if listing.has_iptu_of_unknown_period():
            seen = seen._replace(notes=(*seen.notes, Message("iptu_period_unknown")))
        seen = seen._replace(notes=(*_notes_on_price(listing), *seen.notes))
        return self._weighed(seen, *self._appraised(seen, listing.operation, based_on), based_on)

    def _weighed(
        self,
        seen: Seen,
        judged: Appraisal | None,
        failure: AvmError | None = None,
        based_on: Property | None = None,
    ) -> Judgement:
        listing = seen.listing
        objection = self._objection(seen, judged)
        if seen.is_typed:
            _ask_any_question(failure, objection)
        sale, rent = judged, None
        if listing.operation == "rent":
            plain = replace(self, comparables=(), adjustments=())
            sale, rent = plain._appraised(seen, "sale", based_on)[0], judged

        reasons = [reason.text(self.language) for reason in (objection, failure) if reason]
        verdict = {} if reasons else _verdict(listing.price, judged)
        if sale and verdict.get("strategy"):
            sale = sale.with_strategy(listing.price)
        shown = judged or sale
        warnings = shown.warnings if shown else [note.text(self.language) for note in seen.notes]
        return Judgement(
            listing=listing,
            appraisal=sale,
            rent_appraisal=rent,
            reason=" ".join(reasons) or None,
            **verdict,
            **_rent_figures(listing, sale, rent),
            warnings=(*reasons, *warnings),
            language=self.language,
        )

    def _appraised(
        self, seen: Seen, operation: Operation, based_on: Property | None
    ) -> tuple[Appraisal | None, AvmError | None]:
        listing = seen.listing
        if doubt := next((doubt for doubt in seen.doubts if not _is_about_price(doubt)), None):
            return None, doubt
        if listing.rivals and not listing.area_m2:  # the objection asks which area is right
            return None, None
        try:
            facts, slips = without_slips(_facts(listing))
            appraisal = self.appraiser.appraise(
                Property(**facts),
                operation=operation,
                level=self.level,
                as_of=self.as_of,
                language=self.language,
                comparables=self.comparables,
                adjustments=self.adjustments,
                asking_price=listing.price,
                url=listing.url,
                code_in_text=seen.code,
                notes=(*seen.notes, *slips),
                based_on=based_on,
                city_wide=self.city_wide,
            )
        except AvmError as error:
            return None, error
        return appraisal.with_strategy(), None  # only a price with a verdict gets a strategy of its own

    def _objection(self, seen: Seen, appraisal: Appraisal | None) -> Message | AvmError | None:
        """Why the price cannot be judged."""
        listing = seen.listing
        doubt = next(filter(_is_about_price, seen.doubts), None)
        if doubt and listing.obstacle in (None, "no_price", "no_asking_price"):
            return doubt
        if listing.obstacle:
            return listing.obstacle_message()
        if appraisal and listing.price:
            return self._objection_to_price(listing.price, appraisal, seen.in_full)
        return None

    def _objection_to_price(self, price: float, appraisal: Appraisal, seen_in_full: bool) -> Message | None:
        if objection := objection_to_price(price, appraisal.estimate, appraisal.operation):
            return objection
        if price < appraisal.likely_low and not seen_in_full:
            return Message("low_and_unseen")
        if appraisal.grounding == "comparables":  # they may be where the model knows no place
            return None
        home, confidence = appraisal.property, appraisal.same_source_confidence_score
        place = self.appraiser.places.identify(Clues(home.state, home.city, home.neighborhood))
        is_known_to_user = bool(appraisal.own_data and home.neighborhood)
        return objection_to_value(place, appraisal.grounding, confidence, is_known_to_user)

    def _read_url(self, url: str) -> Seen:
        from avm.listings.fetch import Fetcher, RefusedAddress, check_status  # httpx is slow to import

        try:
            fetched = Fetcher().get(url)
            check_status(fetched)
            return _read_page(files.decode(fetched.content, "The page"), fetched.url)
        except RefusedAddress:
            raise  # the words of such an address are not read either
        except (Blocked, FetchError) as error:
            listing = build(from_url(url, self.appraiser.places))
            if not (listing.area_m2 and listing.city and listing.bedrooms is not None):
                raise
            if not listing.price:
                listing = listing.with_obstacle("price_unseen")
            return Seen(listing, [Message("from_url_words", cause=error.message)], in_full=False)

    def _read_content(self, content: str) -> Seen:
        if len(content) > limits.PAGE_BYTES:
            raise files.too_large("The text", limits.PAGE_BYTES)
        if re.search(r"(?i)<(?:!doctype|html|head|body|div|script|h1|meta)\b|^\s*\{", content[:5000]):
            return _read_page(content)
        return self._read_text(content)

    def _read_text(self, text: str) -> Seen:
        seen = seen_in(from_text(text, self.appraiser.places))
        if not (seen.listing.area_m2 or seen.listing.price or seen.doubts):
            raise ListingError(Message("no_listing"))
        return seen


def _read_page(source: str, url: str | None = None) -> Seen:
    found = read_page(Page(source, url))
    if isinstance(found, Results):
        raise ListingError(Message("search_page"))
    return Seen(found)


def _notes_on_price(listing: Listing) -> list[Message]:
    is_off_plan = listing.stated().get("condition") == "off_plan"
    return [Message("off_plan_verdict")] if is_off_plan and listing.price and not listing.obstacle else []


def _ask_any_question(*problems: Message | AvmError | None) -> None:
    for problem in problems:
        if isinstance(problem, Doubt):
            raise problem


def _is_about_price(doubt: AvmError) -> bool:
    return isinstance(doubt, InputError) and doubt.field == "price"


def is_whole_price(price: float, appraisal: Appraisal) -> bool:
    return not objection_to_price(price, appraisal.estimate, appraisal.operation)


def _verdict(price: float | None, appraisal: Appraisal | None) -> dict[str, Any]:
    if not (price and appraisal):
        return {}
    standing = standing_of(price, appraisal.estimate, appraisal.percentile_prices)
    return {
        **standing._asdict(),
        "verdict": VERDICTS[standing.grade],
        "difference": price - appraisal.estimate,
        "strategy": appraisal.with_strategy(price).strategy,
    }


def _rent_figures(listing: Listing, sale: Appraisal | None, rent: Appraisal | None) -> dict[str, Any]:
    """Only of what is surely a month's rent for the whole home."""
    price = listing.price
    if listing.operation != "rent" or not price or listing.obstacle:
        return {}
    if rent and not is_whole_price(price, rent):
        return {}
    fees = listing.monthly_fees()
    return {
        "gross_yield_percent": 100 * 12 * price / sale.estimate if sale else None,
        "monthly_cost": price + fees if fees else None,
    }


def _facts(listing: Listing) -> dict[str, Any]:
    if not listing.area_m2 and listing.total_area_m2 and listing.property_type not in ("land", "commercial"):
        raise InputError(Message("total_area_only", area=listing.total_area_m2))
    return listing.stated()
