"""The review: every active listing against a value that has seen neither it nor its copies.

It is worked out at each update and stored, so that asking for it takes no valuing and no pandas.
"""

from datetime import date

from pydantic import Field

from avm.base.message import Language
from avm.base.result import Result
from avm.home.percentiles import Grade
from avm.home.vocabulary import Operation
from avm.office.office import Office
from avm.office.records import OfficeHome


class PriceCut(Result):
    on: date
    old_price: float
    price: float


class ReviewedListing(Result):
    id: str
    source: str
    operation: Operation
    price: float
    estimate: float | None = None
    difference_percent: float | None = Field(None, description="Of the price from the estimate")
    grade: Grade | None = None
    low: float | None = None
    high: float | None = None
    suggested_price: float | None = Field(
        None, description="To list it at, as an appraisal's strategy has it. None for a fair price"
    )
    reason: dict[Language, str] | None = Field(None, description="Why it has no estimate, grade or advice")
    listed_on: date
    days_listed: int = 0
    cuts: tuple[PriceCut, ...] = ()
    property_type: str | None = None
    area_m2: float | None = None
    bedrooms: int | None = None
    address: str | None = None
    neighborhood: str | None = None
    city: str | None = None
    copy_of: str | None = Field(None, description="Its earlier code, in another source or listing")
    other_prices: dict[str, float] = Field(default_factory=dict, description="By source, where they differ")
    is_repeat: bool = False  # another source says more of the home, so this one is stored and not shown


class Review(Result):
    """From the furthest above its value to the furthest below, and then those that cannot be ranked."""

    made_on: date | None = None
    listings: tuple[ReviewedListing, ...] = ()

    def graded(self, *grades: Grade | None) -> list[ReviewedListing]:
        return [listing for listing in self.listings if listing.grade in grades]


def review(office: Office) -> Review:
    """As of the last update, with the days counted up to today."""
    with office.reading() as connection:
        row = connection.execute("SELECT value FROM settings WHERE key = 'review'").fetchone()
    stored, today = Review.model_validate_json(row["value"]) if row else Review(), office.today()
    listings = tuple(
        one.model_copy(update={"days_listed": max((today - one.listed_on).days, 0)})
        for one in stored.listings
        if not one.is_repeat
    )
    return stored.model_copy(update={"listings": listings})


def code_in_model(office: Office, home: OfficeHome) -> str:
    """The `id` to appraise it with, so that its copy under another code is left out too."""
    query = """
        SELECT json_extract(listing.value, '$.copy_of')
        FROM settings, json_each(settings.value, '$.listings') AS listing
        WHERE settings.key = 'review' AND json_extract(listing.value, '$.id') = ?
        AND json_extract(listing.value, '$.source') = ? AND json_extract(listing.value, '$.operation') = ?"""
    with office.reading() as connection:
        row = connection.execute(query, (home.id, home.source, home.operation)).fetchone()
    return row[0] if row and row[0] else home.id
