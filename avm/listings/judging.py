"""Is a listing's price below, within or above the range? The appraisal never sees the price."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Literal

from avm.base import files, limits
from avm.base.errors import AvmError, Blocked, FetchError, InputError, ListingError
from avm.base.message import Language, Message
from avm.base.months import month_number
from avm.base.result import Result
from avm.home.appraisal import Appraisal
from avm.home.property import Property
from avm.home.validity import without_slips
from avm.listings.listing import Draft, Listing, Results, build
from avm.listings.page import Page
from avm.listings.readers.text import from_text
from avm.listings.reading import read_page
from avm.listings.url_words import from_url
from avm.model.ranges import DEFAULT_LEVEL
from avm.reading.free_text import Reading
from avm.valuation.appraiser import Appraiser
from avm.valuation.pricing import check_level

# A price outside these multiples of the estimate is more often a part payment or a slip than an offer.
WHOLE_PRICE = (0.5, 2.5)
# With no neighbourhood, only a place as even as Águas Claras can judge a price.
CITY_WIDE_CONFIDENCE = 85
# A pasted text up to this long is a description; a longer one is a page's text.
DESCRIPTION_CHARS = 400
Verdict = Literal["below", "fair", "above"]


class Judgement(Result):
    listing: Listing
    appraisal: Appraisal | None
    verdict: Verdict | None
    reason: str | None  # why there is no verdict
    difference: float | None  # price less estimate
    difference_percent: float | None
    gross_yield_percent: float | None
    warnings: tuple[str, ...]
    language: Language


@dataclass(frozen=True)
class Judge:
    appraiser: Appraiser
    language: Language = "en"
    level: float = DEFAULT_LEVEL
    as_of: str | None = None

    def __post_init__(self) -> None:
        check_level(self.level)
        if self.as_of:
            month_number(self.as_of)

    def url(self, url: str) -> Judgement:
        from avm.listings.fetch import Fetcher, check_status  # httpx is slow to import

        try:
            fetched = Fetcher().get(url)
            check_status(fetched)
            return self.page(files.decode(fetched.content, "The page"), fetched.url)
        except (Blocked, FetchError) as error:
            refused = isinstance(error.message, Message) and error.message.key in (
                "bad_url",
                "private_address",
            )
            listing = Listing() if refused else build(from_url(url, self.appraiser.places))
            if not (listing.area_m2 and listing.city and listing.bedrooms is not None):
                raise
            if not listing.price:
                listing = listing.model_copy(update={"obstacle": "price_unseen"})
            return self.listing(listing, [Message("from_url_words", cause=error.message)], seen=False)

    def saved(self, data: bytes, name: str) -> Judgement:
        return self.content(files.decode(data, name))

    def content(self, content: str) -> Judgement:
        """A saved page, or pasted text."""
        if len(content) > limits.PAGE_BYTES:
            raise files.too_large("The text", limits.PAGE_BYTES)
        if re.search(r"(?i)<(?:!doctype|html|head|body|div|script|h1|meta)\b|^\s*\{", content[:5000]):
            return self.page(content)
        return self.text(content)

    def page(self, source: str, url: str | None = None) -> Judgement:
        found = read_page(Page(source, url))
        if isinstance(found, Results):
            raise ListingError(Message("search_page"))
        return self.listing(found)

    def text(self, text: str) -> Judgement:
        page_like, typed = from_text(text), {}
        with suppress(InputError):
            reading = self.appraiser.read(text[:DESCRIPTION_CHARS])
            typed = _draft(reading, text) | {"iptu": None, "iptu_period": None}
        if len(text) <= DESCRIPTION_CHARS and text.count("\n") < 3:
            listing = build(typed, page_like)
        else:
            place = (
                {}
                if page_like["city"]
                else {name: typed.get(name) for name in ("state", "city", "neighborhood", "address")}
            )
            listing = build(page_like, place)
        if not (listing.area_m2 or listing.price):
            raise ListingError(Message("no_listing"))
        return self.listing(listing)

    def description(self, text: str, reading: Reading) -> Judgement:
        listing = build(_draft(reading, text)).model_copy(update={"date": reading.facts.get("date")})
        return self.listing(listing, reading.notes)

    def listing(self, listing: Listing, notes: Sequence[Message] = (), seen: bool = True) -> Judgement:
        """`seen` is False when the listing's own words could not be read."""
        notes = [*notes, *[Message("iptu_period_unknown")] * bool(listing.iptu_shown and not listing.iptu)]
        appraisal, price = None, listing.price
        reasons = [Message(listing.obstacle).text(self.language)] if listing.obstacle else []
        try:
            home = _property(listing, notes)
            appraisal = self.appraiser.appraise(
                home, level=self.level, as_of=self.as_of, language=self.language, notes=notes
            )
        except AvmError as error:
            reasons.append(error.text(self.language))
        if appraisal and price and not reasons and (doubt := self._doubt(listing, price, appraisal, seen)):
            reasons.append(doubt.text(self.language))
        verdict: Verdict | None = None
        difference = percent = gross_yield = None
        if appraisal and price and not reasons:
            verdict = "below" if price < appraisal.low else "above" if price > appraisal.high else "fair"
            difference, percent = price - appraisal.estimate, 100 * (price / appraisal.estimate - 1)
        if appraisal and price and listing.operation == "rent" and not listing.obstacle:
            gross_yield = 100 * 12 * price / appraisal.estimate
        return Judgement(
            listing=listing,
            appraisal=appraisal,
            verdict=verdict,
            reason=" ".join(reasons) or None,
            difference=difference,
            difference_percent=percent,
            gross_yield_percent=gross_yield,
            warnings=(
                *reasons,
                *(appraisal.warnings if appraisal else (note.text(self.language) for note in notes)),
            ),
            language=self.language,
        )

    def _doubt(self, listing: Listing, price: float, appraisal: Appraisal, seen: bool) -> Message | None:
        if listing.operation == "rent":
            return Message("for_rent")
        if not WHOLE_PRICE[0] <= price / appraisal.estimate <= WHOLE_PRICE[1]:
            return Message("too_far")
        if price < appraisal.low and not seen:
            return Message("unseen_bargain")
        home = appraisal.property
        place = self.appraiser.places.resolve(home.state, home.city, home.neighborhood)
        rough = not place.neighborhood and appraisal.same_source_confidence_score < CITY_WIDE_CONFIDENCE
        return Message("city_wide_verdict") if rough else None


def _draft(reading: Reading, text: str) -> Draft:
    rent = reading.rent and not reading.price
    deal = {
        "price": reading.price or reading.rent,
        "operation": "rent" if rent else "sale" if reading.price else None,
    }
    return {**reading.facts, **deal, "iptu_period": "yearly", "description": text}


def _property(listing: Listing, notes: list[Message]) -> Property:
    facts = listing.stated()
    if not listing.area_m2 and listing.total_area_m2 and listing.property_type not in ("land", "commercial"):
        raise InputError(Message("total_area_only", area=listing.total_area_m2))
    facts, slips = without_slips(facts)
    notes += slips
    return Property(**facts)
