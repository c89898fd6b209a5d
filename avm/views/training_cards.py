"""What came of refining the starter with the user's homes."""

from typing import TYPE_CHECKING

from avm.base.message import Language, Message, say
from avm.home.vocabulary import Operation
from avm.measures.metrics import Metrics
from avm.valuation.appraiser import Appraiser
from avm.valuation.segments import segment_metrics
from avm.views.cards import Card, Section
from avm.views.model_cards import metrics_card

if TYPE_CHECKING:
    from avm.training.pipeline import Trained
    from avm.training.refinement import OwnOutcome


def trained_cards(trained: "Trained", language: Language) -> list[Card]:
    if trained.outcomes:
        return [refinement_card(one, name, language) for name, one in trained.outcomes.items()]
    appraiser = Appraiser(trained.model)
    return [
        metrics_card(segment_metrics(appraiser, operation=name), language) for name in appraiser.operations
    ]


def refinement_card(outcome: "OwnOutcome", operation: Operation, language: Language) -> Card:
    lines = [outcome.note.text(language)]
    if operation == "sale" and outcome.homes_with_say:
        key = "refined_own_gap" if outcome.gap.source == "own" else "refined_survey_gap"
        lines.append(say(key, language, percent=outcome.gap.discount_percent))
    sections = []
    if outcome.starter and outcome.refined:
        rivals = {"refined_starter": outcome.starter, "refined_model": outcome.refined}
        sections.append(_tested("refined_same_homes", rivals, language))
    if outcome.overall and outcome.overall != outcome.refined:
        sections.append(_tested("refined_all_homes", {"refined_model": outcome.overall}, language))
    return Card(
        title=say(f"refined_title_{operation}", language),
        lines=tuple(lines),
        sections=tuple(sections),
        warnings=tuple(
            say("refined_refused", language, count=count, reason=reason)
            for reason, count in outcome.refused.most_common()
        ),
    )


def _tested(title: str, models: dict[str, Metrics], language: Language) -> Section:
    lines = [say("refined_line", language, name=Message(name), **dict(own)) for name, own in models.items()]
    return Section(say(title, language, n=next(iter(models.values())).n), tuple(lines))
