"""What the answers about one aspect of a home have in common."""

from collections.abc import Sequence
from dataclasses import replace

from avm.chat.answer import Answer
from avm.chat.request import Request
from avm.chat.valuing import appraisal_of, valued
from avm.home.appraisal import Appraisal
from avm.home.wording import describe_home
from avm.views import cards
from avm.views.cards import Card, Section


def valued_home(request: Request) -> tuple[Answer, Appraisal]:
    """Raises if there is no home, or it has no value."""
    request.check_home()
    answer = valued(request)
    return answer, answer.appraisal or appraisal_of(request, request.subject)


def for_sale(request: Request) -> Request:
    if request.operation == "sale" or not request.now.homes:
        return request
    return request.with_subject(request.subject.but(operation="sale")).but(quoted=None)


def detail(valued: Answer, lines: Sequence[str], *sections: Section) -> Answer:
    """The value and the home, and then only what was asked of it."""
    appraisal = valued.appraisal
    assert appraisal
    shown = {*lines, *(line for section in sections for line in section.lines)}
    adjusted = [line for line in cards.adjustment_lines(appraisal)[-1:] if line not in shown]
    card = Card(
        cards.value_title(appraisal),
        (*adjusted, describe_home(valued.facts, valued.language), *filter(None, lines)),
        tuple(section for section in sections if section.lines),
        valued.card.warnings,
        cards.footer_with_trail(appraisal),
    )
    return replace(valued, kind="appraisal", judgement=None, card=card)
