"""Commands change the conversation, and what they ask is answered. No words of the user's reach here."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from avm.base.errors import AvmError, Doubt, MissingFact
from avm.base.message import Language, Message, say
from avm.chat import commands as c
from avm.chat.answer import Answer, Question, choice_of, refusal
from avm.chat.changes import CHANGES, apply
from avm.chat.conversation import Conversation
from avm.chat.cost_answers import cost_answer
from avm.chat.cost_changes import figures_of, has_earlier_costs, with_sums_of_the_home
from avm.chat.deal_answers import propose_deal, record_deal
from avm.chat.differences import lead
from avm.chat.evidence import with_comparables_read
from avm.chat.home_answers import home_answer
from avm.chat.interpretation import Interpretation
from avm.chat.keeping import kept
from avm.chat.market_answers import market_answer_to
from avm.chat.model_answers import decline, model_answer, not_understood
from avm.chat.office_answers import office_answer, recall_appraisal
from avm.chat.office_changes import WHICH_LISTING
from avm.chat.questions_back import as_meant, asking_back
from avm.chat.request import Request
from avm.valuation.appraiser import Appraiser
from avm.views.cards import Card, Section

if TYPE_CHECKING:
    from avm.office.history import Member

_ANSWERS: dict[type, Callable[[Request, Any], Answer]] = {
    c.AskOfHome: home_answer,
    c.AskOfMarket: market_answer_to,
    c.AskOfModel: model_answer,
    c.AskOfCosts: cost_answer,
    c.Decline: decline,
    c.AskOfOffice: office_answer,
    c.RecallAppraisal: recall_appraisal,
    c.ProposeDeal: propose_deal,
    c.RecordDeal: record_deal,
}


def answer(
    appraiser: Appraiser,
    interpretation: Interpretation,
    conversation: Conversation,
    language: Language,
    member: "Member | None" = None,
) -> Answer:
    """Never raises an `AvmError`. A message that cannot be carried out leaves the conversation as it was."""
    last = conversation.but(language=language)
    request = Request(appraiser, language, last, last.subject, notes=interpretation.notes, member=member)
    if not (interpretation.commands or interpretation.doubt):
        return refusal(not_understood(request), language, last)
    try:
        found = _carried_out(request, interpretation)
    except AvmError as error:
        return refusal(error, language, last)
    if interpretation.unseen:
        found = found.led_by(say("cannot_see", language, names=interpretation.unseen))
    return kept(found, last, member, interpretation.commands)


def _carried_out(request: Request, interpretation: Interpretation) -> Answer:
    last = request.now
    changes, asks = _changes_and_asks(interpretation, last)
    request = apply(request, with_comparables_read(request, changes))
    if c.Undo() not in changes:
        request = with_sums_of_the_home(request, last)
    if not (changes or asks or interpretation.doubt):  # a "no"
        request = request.but(now=last.but(asked=None)).noticing(Message("nothing_changed"))
        asks = list(_unanswered(request, last))
    elif changes and not asks:
        asks = _implied(request, last, changes)
    found = _reply(request, interpretation, asks)
    _check_the_home_stands(found, request, last)
    found = _undoable(found, request, last, changes)
    if found.result:
        found = replace(found, conversation=found.conversation.but(is_of_costs=found.kind == "costs"))
    notes = [note.text(request.language) for note in request.notes]
    return found.with_card(lead=lead(request)).warning_of(*notes)


def _changes_and_asks(
    interpretation: Interpretation, last: Conversation
) -> tuple[list[c.Command], list[c.Command]]:
    commands = [meant for command in interpretation.commands for meant in as_meant(command, last)]
    changes = [command for command in commands if type(command) in CHANGES]
    return changes, [command for command in commands if type(command) not in CHANGES]


def _implied(request: Request, last: Conversation, changes: Sequence[c.Command]) -> list[c.Command]:
    """What a message that only tells something asks for."""
    if request.now.market:  # "undo" brought it back
        return [c.AskOfMarket(varies=True)]
    if list(changes) == [c.Undo()] and has_earlier_costs(request.now, last):
        return [c.AskOfCosts()]
    if not request.now.homes:
        return []
    if last.waiting_deal and all(isinstance(one, c.ChangeFacts) for one in changes):
        return [last.waiting_deal.proposed()]  # with its home corrected
    if sum(isinstance(command, c.NewHome) for command in changes) > 1:
        return [c.AskOfHome(topic="compare_homes")]
    if unanswered := _unanswered(request, last):
        return list(unanswered)
    is_of_sums_alone = request.subject.has_both_sums and not request.subject.facts
    return [c.AskOfHome(topic="yield" if is_of_sums_alone else "value")]


def _unanswered(request: Request, last: Conversation) -> tuple[c.Command, ...]:
    """What the user asked before our question, unless they have gone on to another home."""
    has_moved_on = request.was is None and "area_m2" in last.home
    return last.asked.then if last.asked and not has_moved_on else ()


def _reply(request: Request, interpretation: Interpretation, asks: Sequence[c.Command]) -> Answer:
    if interpretation.doubt:
        return _resuming(asking_back(request, interpretation.doubt, interpretation.options), asks)
    if request.question:
        return _before_a_change(request, request.question, asks)
    if not asks:
        return Answer("help", Card(""), request.language, conversation=request.now)
    return _joined([_answer_to(request, command) for command in asks])


def _before_a_change(request: Request, question: Question, asks: Sequence[c.Command]) -> Answer:
    """Only a new home with a doubtful price gets an answer beside the question."""
    if question.field == WHICH_LISTING:  # its answer brings another home, which would drop what was asked
        asking = request.but(now=request.now.but(is_of_an_office=True))
        whole = question.followed_by(asks)
        return asking_back(asking, whole, whole.options)
    if request.was or not request.quoted:
        return _resuming(asking_back(request, question), asks)
    found = _joined([_answer_to(request, command) for command in asks])
    if found.error:
        return found
    choices = [choice_of(option, request.language) for option in question.options]
    return found.followed_by(question.text(request.language)).asking("choice", choices)


def _answer_to(request: Request, command: c.Command) -> Answer:
    if isinstance(command, c.AskOfHome) and request.now.homes:
        request = request.with_subject(request.subject)
    try:
        return _ANSWERS[type(command)](request, command)
    except AvmError as error:
        if not isinstance(command, c.AskOfHome | c.AskOfCosts | c.ProposeDeal):
            return refusal(error, request.language, request.now)
        return _resuming(asking_back(request, error), [command])


def _resuming(found: Answer, asks: Sequence[c.Command]) -> Answer:
    """Once our question has its answer, the user's own goes on, unless it only offered that answer."""
    asked = found.conversation.asked
    if not asked:
        return found
    then = [one for one in asks if getattr(one, "topic", None) not in ("give_fact", "send_comparables")]
    return replace(found, conversation=found.conversation.but(asked=asked.but(then=tuple(then))))


def _joined(answers: Sequence[Answer]) -> Answer:
    """One message may ask several things. The first with a result heads the card, and the rest follow."""
    main = next((one for one in answers if one.result), answers[0])
    others = [one for one in answers if one is not main and one.card != main.card]
    for other in others:
        if not other.card.title:
            main = main.led_by(*other.card.lines) if other.error else main.followed_by(*other.card.lines)
            continue
        title = other.card.title if other.card.title != main.card.title else ""
        lines = tuple(line for line in other.card.lines if line not in main.card.lines)
        sections = (Section(title, lines), *main.card.sections, *other.card.sections)
        main = main.with_card(sections=tuple(dict.fromkeys(sections))).warning_of(*other.card.warnings)
        main = replace(
            main, tables=(*main.tables, *other.tables), attachments=(*main.attachments, *other.attachments)
        )
    return main


def _check_the_home_stands(found: Answer, request: Request, last: Conversation) -> None:
    """A follow-up must not turn a home that had a value into one that can have none."""
    error = found.error
    if not error or isinstance(error, Doubt | MissingFact):  # it is asked about
        return
    if getattr(error, "field", None) == "question":  # it is the question that has no answer
        return
    if request.notices or request.was in (None, request.subject):
        return
    may_be_completed = last.is_incomplete or found.conversation.awaits_comparables
    if not (may_be_completed or found.conversation.market):
        raise error


def _undoable(found: Answer, request: Request, last: Conversation, changes: Sequence[c.Command]) -> Answer:
    if undos := [command for command in changes if isinstance(command, c.Undo)]:
        # The rest of "desfaz e põe 5%" is a change of its own, to what was brought back.
        last = apply(request.but(now=last), undos).now
    now = found.conversation
    has_changed = (request.now.homes, request.now.current) != (last.homes, last.current)
    has_varied = last.market and now.market and now.market != last.market
    if has_changed or has_varied or figures_of(now.costs) != figures_of(last.costs):
        return replace(found, conversation=now.after(last))
    if now.asked and now.asked != last.asked and now.asked.field == "choice":
        return replace(found, conversation=now.but(asked=now.asked.but(changed_nothing=True)))
    return found
