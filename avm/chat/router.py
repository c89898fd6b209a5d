"""The ways into a conversation. A message, a button, a form and a file all become commands."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import product
from typing import TYPE_CHECKING, Any

from avm.base.errors import AvmError
from avm.base.folding import words
from avm.base.message import LANGUAGES, Language
from avm.chat import model_answers, steps
from avm.chat.answer import Answer, refusal
from avm.chat.answering import answer
from avm.chat.changes import with_listing
from avm.chat.commands import AddComparable, ChangeFacts, Choose, Command, SetOperation
from avm.chat.conversation import Conversation
from avm.chat.interpretation import Interpretation
from avm.chat.keeping import kept
from avm.chat.valuing import judged
from avm.home.vocabulary import Operation, amenities_in
from avm.listings.judge import Judgement
from avm.reading.free_text import check_length
from avm.valuation.appraiser import Appraiser
from avm.valuation.explaining import find_terms, language_of_term

if TYPE_CHECKING:
    from avm.chat.language_model import LanguageModel
    from avm.office.history import Member

# No label of a button is longer.
_LABEL_CHARS = 200


def ask(
    appraiser: Appraiser,
    text: str,
    conversation: Conversation | None = None,
    language: Language | None = None,
    language_model: "LanguageModel | None" = None,
    member: "Member | None" = None,
) -> Answer:
    """Never raises an `AvmError`. Pass the answer's `conversation` with the next message.

    With no `member`, nothing of an office is shown or stored.
    """
    from avm.chat.interpreter import interpret
    from avm.chat.language import language_for
    from avm.chat.office_commands import office_interpretation

    last = _open_to(member, conversation)
    spoken = last.language or _first_language(text)
    if pressed := _typed_label(text, last, spoken):
        return press(appraiser, [pressed[0]], last, language or pressed[1], member)
    language = language or language_for(text, spoken)
    try:
        interpretation = office_interpretation(text, last, appraiser.places, member)
        if language_model and not interpretation:
            interpretation = language_model.interpret(text, last, appraiser.places)
        interpretation = interpretation or interpret(text, last, appraiser.places)
    except AvmError as error:
        return refusal(error, language, last.but(language=language))
    return answer(appraiser, interpretation, last, language, member)


def _open_to(member: "Member | None", conversation: Conversation | None) -> Conversation:
    """A guest who joins a member's thread does not get the office's homes by following up."""
    last = conversation or Conversation()
    if last.is_of_an_office and not member:
        return Conversation(language=last.language)
    return last


def _first_language(text: str) -> Language:
    """For a first message that does not show its language."""
    is_an_acronym = len(text) < 8 and bool(find_terms(text)[0])
    return "en" if is_an_acronym else "pt"


def _typed_label(text: str, last: Conversation, spoken: Language) -> tuple[Command, Language] | None:
    """Typing a button's label is pressing it."""
    if len(text) > _LABEL_CHARS:
        return None
    typed = words(text)
    if last.asked and last.asked.options:
        labels = [words(label) for label in last.asked.candidates]
        if typed in labels:
            return Choose(position=labels.index(typed) + 1), spoken
    # After a question about places, "quanto aluga?" varies that question, and is not the home's button.
    for key, language in product(steps.OF_PLACES if last.market else steps.KEYS, LANGUAGES):
        if typed == words(steps.label_of(key).text(language)):
            return steps.command_of(key), language
    return None


def press(
    appraiser: Appraiser,
    commands: Sequence[Command],
    conversation: Conversation | None,
    language: Language,
    member: "Member | None" = None,
) -> Answer:
    """For a button: it carries its `Choice`'s commands."""
    return answer(
        appraiser, Interpretation(tuple(commands)), _open_to(member, conversation), language, member
    )


def command(
    appraiser: Appraiser,
    text: str,
    language: Language,
    language_model: "LanguageModel | None" = None,
    member: "Member | None" = None,
) -> Answer:
    """Answers "metrics [place]", "explain TERM" or "places [query]" in either language; else as `ask`."""
    first, _, rest = text.strip().partition(" ")
    try:
        check_length(text)
        match words(first):
            case "metrics" | "metricas":
                return model_answers.metrics_answer(appraiser, rest, language)
            case "explain" | "explicar" | "explique":
                return model_answers.glossary_answer(appraiser, rest, language_of_term(rest) or language)
            case "places" | "locais":
                return model_answers.places_answer(appraiser, rest, language)
    except AvmError as error:
        return refusal(error, language)
    return ask(appraiser, text, None, language, language_model, member)


def facts_answer(
    appraiser: Appraiser,
    facts: Mapping[str, Any],
    language: Language,
    operation: Operation | None = None,
    conversation: Conversation | None = None,
    member: "Member | None" = None,
) -> Answer:
    """For a form. With the `conversation` that it adjusts, the price, comparables and adjustments stay."""
    whole = dict(facts)
    if isinstance(whole.get("amenities"), str):
        whole["amenities"] = amenities_in(whole["amenities"])
    commands: list[Command] = [ChangeFacts(facts=whole, is_whole=True)]
    if operation:
        commands.append(SetOperation(operation=operation))
    return press(appraiser, commands, conversation and conversation.but(market=None), language, member)


def comparables_answer(
    appraiser: Appraiser,
    data: bytes,
    name: str,
    conversation: Conversation,
    language: Language,
    member: "Member | None" = None,
) -> Answer:
    """For an uploaded table of comparables."""
    from avm.valuation import comparables_in_file  # loads pandas

    notices: list[str] = []
    try:
        homes = comparables_in_file(data, name, language, notices.append)
    except AvmError as error:
        return refusal(error, language, conversation)
    added = press(appraiser, [AddComparable(home=home) for home in homes], conversation, language, member)
    return replace(added, card=replace(added.card, warnings=(*notices, *added.card.warnings)))


def listing_answer(
    judgement: Judgement, conversation: Conversation | None = None, member: "Member | None" = None
) -> Answer:
    """For a saved page, which becomes the conversation's current home."""
    last = _open_to(member, conversation).but(language=judgement.language)
    return kept(judged(judgement, with_listing(last, judgement.listing).after(last)), last, member)
