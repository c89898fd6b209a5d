"""The tool that sets several homes side by side."""

from pydantic import Field

from avm import Appraiser
from avm.base import Result
from avm.listings import ShortlistHome, is_link, rank_homes
from avm.views import shortlist_card
from avm_mcp.arguments import Operation, ValuationOptions
from avm_mcp.homes import comparables_of
from avm_mcp.results import Reply, Value
from avm_mcp.schemas import Array

MOST_HOMES = 20
DESCRIPTION = (
    f"Use to compare up to {MOST_HOMES} homes side by side, in reais. Each is a listing's link, or a text "
    "with a place, the usable area in m² and any asking price, which is judged and ranked. A bad home gets "
    'its own error. Example: {"descriptions": ["2 bedrooms 70 m² Asa Sul, Brasília, R$ 900,000", '
    '"casa 3 quartos 150 m² Campeche 1,6 milhão"]}'
)


class AppraiseMany(ValuationOptions):
    descriptions: Array[str] = Field(min_length=1, max_length=MOST_HOMES, description="One for each home")
    operation: Operation = None

    @property
    def words(self) -> str:
        return " ".join(text for text in self.descriptions if not is_link(text))

    @property
    def fetches(self) -> bool:
        return any(map(is_link, self.descriptions))


class AppraisedHome(Result):
    description: str
    appraisal: Value | None
    error: str | None = Field(description="Why it has no value")
    candidates: list[str] | None = Field(description="When the error or reason is a question: likely answers")
    price: float | None
    difference_percent: float | None = Field(description="Price over estimate")
    percentile: float | None
    grade: str | None = Field(description="well_below, below, fair, above or well_above")
    rank: int | None = Field(description="1 is the best buy. Sales and rentals are ranked apart")
    too_close_to: list[int] | None = Field(description="Homes, from 1, that the ranges cannot tell from it")
    best_wins_percent: float | None = Field(description="The chance that rank 1 is the better buy")
    reason: str | None = Field(description="Why a home with a value has no rank")
    monthly_cost: float | None = Field(description="Condo fee and IPTU, plus a rental's rent")
    unknown_costs: list[str] | None = Field(description="What `monthly_cost` leaves out")


class AppraisedHomes(Result):
    homes: list[AppraisedHome]


def appraise_many(appraiser: Appraiser, homes: AppraiseMany) -> Reply:
    found = rank_homes(
        appraiser,
        homes.descriptions,
        operation=homes.operation,
        level=homes.level,
        as_of=homes.as_of,
        language=homes.spoken,
        comparables=comparables_of(appraiser, homes),
    )
    return Reply(AppraisedHomes(homes=[_home(row) for row in found.homes]), shortlist_card(found))


def _home(row: ShortlistHome) -> AppraisedHome:
    fields = row.model_dump(exclude={"appraisal"})
    for name in ("too_close_to", "unknown_costs"):
        fields[name] = fields[name] or None
    if not row.appraisal:
        return AppraisedHome.model_validate(fields | {"appraisal": None, "error": row.reason, "reason": None})
    value = Value.of(row.appraisal, evidence=False)
    return AppraisedHome.model_validate(fields | {"appraisal": value, "error": None})
