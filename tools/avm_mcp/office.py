"""`query_office`. MCP has no asker, so it shows nothing that was asked in private."""

from typing import Any, Literal

from pydantic import Field

from avm import Appraiser
from avm.base import Language, Result, limits
from avm.office import History, Office, ReviewedListing, Status, find_appraisals, review, status
from avm.views import history_page_card, review_page_card, status_card
from avm_mcp.arguments import WithLanguage
from avm_mcp.results import Reply
from avm_mcp.schemas import Count

DESCRIPTION = (
    "Use for questions about the user's own agency: which of its listings are mispriced (review), how "
    "current its data is (status), or what it appraised before (history). Amounts are in reais. For one "
    'listing, give its code to appraise. Example: {"question": "history", "search": "Rua Pascal"}'
)


class QueryOffice(WithLanguage):
    question: Literal["review", "status", "history"] = Field(
        description="review: active listings by their gap to a value that has not seen them. status: the "
        "sources, their age, and the error on new homes. history: past appraisals, newest first"
    )
    search: str = Field(
        "", max_length=limits.NAME_CHARS, description="For history: a street, neighbourhood, city or code"
    )
    lowest_first: bool = Field(False, description="For review: from the furthest below its value")
    limit: Count = Field(20, ge=1, le=100, description="The most rows")
    offset: Count = Field(0, ge=0, description="Rows to skip, for the next page")

    @property
    def words(self) -> str:
        return self.search


class Reviewed(ReviewedListing):
    reason: str | None = Field(None, description="Why it has no estimate or no grade")  # type: ignore[assignment]


class PastAppraisal(Result):
    at: str
    asker: str | None = Field(description="A Slack member's id")
    code: str | None
    facts: dict[str, Any]
    operation: str
    estimate: float = Field(description="As it was then. Call appraise for today's")
    low: float
    high: float
    provenance: dict[str, Any] | None


class OfficeAnswer(Result):
    total: int | None = Field(None, description="Of listings or appraisals, before `limit`")
    listings: list[Reviewed] | None = None
    status: Status | None = None
    appraisals: list[PastAppraisal] | None = None


def query_office(appraiser: Appraiser, asked: QueryOffice, office: Office) -> Reply:
    if asked.question == "review":
        return _review(asked, office)
    if asked.question == "history":
        return _history(asked, office)
    found = status(office)
    return Reply(OfficeAnswer(status=found), status_card(found, asked.spoken))


def _review(asked: QueryOffice, office: Office) -> Reply:
    found = review(office)
    listings = list(found.listings)
    if asked.lowest_first:
        listings.sort(key=lambda one: (one.difference_percent is None, one.difference_percent))
    page = listings[asked.offset :][: asked.limit]
    rows = [_reviewed(one, asked.spoken) for one in page]
    card = review_page_card(found, page, asked.offset, asked.spoken)
    return Reply(OfficeAnswer(total=len(listings), listings=rows), card)


def _reviewed(listing: ReviewedListing, language: Language) -> Reviewed:
    reason = listing.reason[language] if listing.reason else None
    return Reviewed.model_validate(listing.model_dump() | {"reason": reason})


def _history(asked: QueryOffice, office: Office) -> Reply:
    found = find_appraisals(office, asked.search)
    rows = [PastAppraisal(**one.model_dump(mode="json")) for one in found[asked.offset :][: asked.limit]]
    card = history_page_card(History(appraisals=tuple(found)), asked.offset, asked.limit, asked.spoken)
    return Reply(OfficeAnswer(total=len(found), appraisals=rows), card)
