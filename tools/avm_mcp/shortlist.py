"""The tool that sets several homes side by side."""

from pydantic import Field

from avm import Appraiser, AvmError, Doubt
from avm.base import Result
from avm.views import Card, Section, appraisal_card
from avm_mcp.arguments import Operation, ValuationOptions
from avm_mcp.homes import comparables_of
from avm_mcp.results import Reply, Value
from avm_mcp.schemas import Array

MOST_HOMES = 20
# Of a description, as it is quoted back beside its result.
QUOTED_CHARS = 200
DESCRIPTION = (
    f"Use to compare up to {MOST_HOMES} homes side by side, in reais. Each description needs a "
    "place and the usable area in m². A bad home gets its own error. Example: "
    '{"descriptions": ["2 bedrooms 70 m² Asa Sul, Brasília", "casa 3 quartos 150 m² Campeche"]}'
)


class AppraiseMany(ValuationOptions):
    descriptions: Array[str] = Field(min_length=1, max_length=MOST_HOMES, description="One for each home")
    operation: Operation = None

    @property
    def words(self) -> str:
        return " ".join(self.descriptions)


class AppraisedHome(Result):
    description: str
    appraisal: Value | None = None
    error: str | None = None
    candidates: list[str] | None = Field(None, description="When the error is a question: its likely answers")


class AppraisedHomes(Result):
    homes: list[AppraisedHome]


def appraise_many(appraiser: Appraiser, homes: AppraiseMany) -> Reply:
    outcomes, sections, language = [], [], homes.spoken
    comparables = comparables_of(appraiser, homes)
    for number, text in enumerate(homes.descriptions, 1):
        quoted = text[:QUOTED_CHARS]
        try:
            appraisal = appraiser.appraise(
                text,
                operation=homes.operation,
                level=homes.level,
                as_of=homes.as_of,
                language=language,
                comparables=comparables,
            )
        except AvmError as error:
            candidates = list(error.candidates) if isinstance(error, Doubt) else None
            outcomes.append(
                AppraisedHome(description=quoted, error=error.text(language), candidates=candidates)
            )
            sections.append(Section(f"{number}. {quoted}", (error.text(language),)))
        else:
            card, value = appraisal_card(appraisal), Value.of(appraisal, evidence=False)
            outcomes.append(AppraisedHome(description=quoted, appraisal=value))
            sections.append(Section(f"{number}. {card.title}", (*card.lines, *card.warnings, card.footer)))
    return Reply(AppraisedHomes(homes=outcomes), Card("", sections=tuple(sections)))
