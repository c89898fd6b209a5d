"""The measures of a file's estimates, as a card."""

from typing import TYPE_CHECKING

from avm.base.message import Language, Message, say
from avm.measures.glossary import TERMS
from avm.views.cards import Card
from avm.views.model_cards import measure_lines, wanted_for

if TYPE_CHECKING:
    from avm.studies.evaluation import Evaluation


def evaluation_card(result: "Evaluation", language: Language) -> Card:
    doubts = [
        say("band_in_doubt", language, name=wanted_for(key).name(language), low=band[0], high=band[1])
        for key, in_doubt in result.iaao_in_doubt.items()
        if in_doubt and (band := TERMS[key].band)
    ]
    edition = say("iaao_edition", language, edition=result.iaao_edition)
    skipped = [say("skipped", language, n=n, why=Message(f"skip_{why}")) for why, n in result.skipped.items()]
    flattery = [say("shareable_flatters", language)] if result.may_include_learned else []
    return Card(
        title=say(
            "evaluation_title_one" if result.metrics.n == 1 else "evaluation_title",
            language,
            n=result.metrics.n,
        ),
        lines=measure_lines(result.metrics, language, intervals=result.intervals),
        warnings=(*flattery, *doubts, *skipped),
        footer=f"{say('spread_note', language)} {say('interval_note', language)} {edition}",
    )
