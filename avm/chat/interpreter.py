"""The built-in interpreter: classifiers choose a message's commands, and its reading fills them."""

import re
from collections.abc import Callable
from dataclasses import replace

from avm.base import limits
from avm.base.errors import AvmError, Doubt, InputError
from avm.base.message import Message
from avm.chat import home_commands, market_commands, model_commands, removal_commands
from avm.chat.commands import (
    Adjust,
    AskOfHome,
    ChangeFacts,
    Command,
    NewHome,
    ReadListing,
    Remove,
    SetOperation,
    SetPrice,
    Undo,
)
from avm.chat.conversation import Asked, Conversation
from avm.chat.home_lists import asks_which_rents_best, home_list_in, list_commands
from avm.chat.intents import Intent, family_of, intents_of
from avm.chat.interpretation import Interpretation, Option
from avm.chat.links import URL, addresses_in, is_of_a_page
from avm.chat.number_commands import question_about
from avm.chat.own_comparables import comparables_start, pasted_commands
from avm.chat.settled_roles import settled_role
from avm.chat.unused_facts import unused_facts
from avm.chat.utterance import Utterance
from avm.home.facts import FACTS
from avm.places.resolver import PlaceResolver
from avm.reading.figures import Number
from avm.reading.free_text import check_length

Filler = Callable[[Utterance, Intent], list[Command]]

# By the label, or its family. A question about a home also takes in what the message states of it.
OF_A_HOME: dict[str, Filler] = {
    "home": home_commands.told,
    "ask_rent": home_commands.rent,
    "explain_value": home_commands.asked,
    "narrow": home_commands.asked,
    "show_comparables": home_commands.asked,
    "send_comparables": home_commands.asked,
    "report": home_commands.asked,
    "price_strategy": home_commands.strategy,
}
FILLERS: dict[str, Filler] = {
    **OF_A_HOME,
    "add_comparable": home_commands.comparable,
    "remove": removal_commands.removed,
    "pick_home": home_commands.picked,
    "undo": home_commands.undone,
    "choose": home_commands.chosen,
    "compare_homes": home_commands.compared,
    "costs": home_commands.costs,
    "out_of_scope": home_commands.declined,
    "market_price": market_commands.market,
    "market_rank": market_commands.market,
    "market_compare": market_commands.market,
    "market_nearby": market_commands.market,
    "market_budget": market_commands.market,
    "market_trend": market_commands.market,
    "market_vary": market_commands.market,
    "metrics": model_commands.metrics,
    "glossary": model_commands.glossary,
    "coverage": model_commands.coverage,
    "about": model_commands.about,
    "courtesy": model_commands.courtesy,
}
MOST_OPTIONS = 3
# A less likely reading is not worth a button.
LEAST_OFFERED = 0.08
# Beside a link, this much text with a price is the ad itself.
_PASTED_CHARS = 400
NOT_OFFERED = ("out_of_scope", "courtesy", "choose")
_ASIDE = ("none", "period", "down_payment", "income")
_AN_ANSWER = Intent("change", 1, {})


def interpret(text: str, conversation: Conversation, places: PlaceResolver) -> Interpretation:
    """Never raises an `AvmError`: what keeps a message from being used is the interpretation's doubt."""
    try:
        return _interpret(text, conversation, places)
    except AvmError as error:
        return Interpretation(doubt=error)


def _interpret(text: str, last: Conversation, places: PlaceResolver) -> Interpretation:
    if _is_a_page(text):
        return Interpretation((ReadListing(content=text),))
    at = comparables_start(text, last, places)
    listed = home_list_in(text, places) if len(text) <= limits.TEXT_CHARS else None
    if listed and (at is None or listed.asks_to_choose):
        return list_commands(listed, last, places)
    if at is not None:
        home = _described(Utterance(text[:at], last, places)) if at else Interpretation()
        return replace(home, commands=(*home.commands, *pasted_commands(text[at:], last, places)))
    check_length(text)
    prose = URL.sub("", text)
    if link := _link_to_read(text, prose):
        return Interpretation((ReadListing(url=link, otherwise=_beside_a_link(prose, last, places)),))
    said = Utterance(text, last, places)
    return asks_which_rents_best(said) or _of_words(said)


def _is_a_page(text: str) -> bool:
    return bool(re.search(r"(?i)<(?:!doctype|html|body|div)\b", text[:5000])) or (
        len(text) > limits.TEXT_CHARS and "R$" in text
    )


def _link_to_read(text: str, prose: str) -> str | None:
    is_long = len(prose) > _PASTED_CHARS or prose.strip().count("\n") > 3
    if is_long and "R$" in prose:
        return None
    links = (link for link in addresses_in(text) if is_of_a_page(link) or not re.search(r"\d", prose))
    return next(links, None)


def _beside_a_link(
    prose: str, last: Conversation, places: PlaceResolver
) -> tuple[NewHome | SetPrice | SetOperation, ...]:
    said = Utterance(prose, last, places)
    if not said.is_whole_home or said.reading.doubts:
        return ()
    return tuple(
        one for one in _described(said).commands if isinstance(one, NewHome | SetPrice | SetOperation)
    )


def _described(said: Utterance) -> Interpretation:
    """For words that are known to tell of a home."""
    return _filled(said, next(one for one in intents_of(said) if family_of(one.name) == "home"))


def _of_words(said: Utterance) -> Interpretation:
    intents = intents_of(said)
    best = intents[0]
    if _plainly_describes(said, best) or _asks_why_of_a_price(said, intents):
        return _described(said)
    if _is_chatter(said, best):
        return Interpretation(doubt=InputError(Message("changes_nothing"), "question"))
    if best.is_sure or best.name == "out_of_scope":  # to decline gives no figure, and so need not be sure
        return _filled(said, best)
    return _apart_from_our_question(said) or _question_between(said, intents)


def _asks_why_of_a_price(said: Utterance, intents: list[Intent]) -> bool:
    """A verdict serves both readings of "ela quer 2,4 milhões, como explico que está fora?"."""
    if intents[0].is_sure or not (said.reading.price and intents[0].has("verdict")):
        return False
    both = sum(one.probability for one in intents if family_of(one.name) in ("home", "explain_value"))
    return replace(intents[0], probability=both).is_sure


def _is_chatter(said: Utterance, best: Intent) -> bool:
    """It tells something, but none of its numbers is of the home: "meu cliente tem 62 anos"."""
    if best.name != "change" or "?" in said.text or not said.reading.numbers or not said.conversation.home:
        return False
    if any(settled_role(number, said, best) not in _ASIDE for number in said.reading.numbers):
        return False
    return not (said.reading.doubts or home_commands.stated(said, best))


def _apart_from_our_question(said: Utterance) -> Interpretation | None:
    """An open question makes any message look like its answer, but the user may have let it go."""
    if not said.conversation.asked:
        return None
    best = intents_of(replace(said, conversation=said.conversation.but(asked=None)))[0]
    may_answer = family_of(best.name) in ("home", *NOT_OFFERED) or best.name.startswith(("market", "pick"))
    return _filled(said, best) if best.is_sure and not may_answer else None


def _plainly_describes(said: Utterance, best: Intent) -> bool:
    """A home with its area and place is valued, unless something else is clearly asked."""
    if said.is_ad:  # its own questions are sales talk, but for one about the home
        return not (best.is_sure and family_of(best.name) in OF_A_HOME)
    if not said.is_whole_home:
        return False
    if "?" not in said.text and len(said.places) < 2 and not said.reading.unread:
        return not best.name.startswith(("market", "add")) or not best.is_sure
    return not best.is_sure and (family_of(best.name) == "home" or "?" not in said.text)


def _filled(said: Utterance, intent: Intent) -> Interpretation:
    family = family_of(intent.name)
    taken_back = [] if said.is_ad else _taken_back(intent)  # an ad's words are not the user's orders
    commands = [*taken_back, *FILLERS[family](said, intent)]
    if family.startswith("market"):
        return Interpretation(tuple(commands), notes=market_commands.uncounted(said))
    if family == "add_comparable" and said.reading.doubts:
        return Interpretation(doubt=said.reading.doubts[0])
    if family not in OF_A_HOME:
        return Interpretation(tuple(commands), notes=unused_facts(said, commands))
    question = _about_a_number(said, intent, commands) if family == "home" else None
    return question or _with_remarks(said, commands)


def _with_remarks(said: Utterance, commands: list[Command]) -> Interpretation:
    """With what the reader doubts of the home, or left out."""
    reading = said.reading
    if reading.doubts:
        return Interpretation(tuple(commands), reading.doubts[0], _answers_to(reading.doubts[0], said))
    if any(isinstance(command, NewHome) for command in commands):
        return Interpretation(tuple(commands), notes=_notes_without(said, _adjusting(said, commands)))
    if reading.unseen:
        return Interpretation(tuple(commands), unseen=home_commands.unseen(said))
    return Interpretation(tuple(commands), notes=_notes(said, commands))


def _answers_to(doubt: AvmError, said: Utterance) -> tuple[Option, ...]:
    """The reader words the candidates of its doubt about an area, a type or a price, and so it reads them."""
    if not isinstance(doubt, Doubt) or doubt.field == "place":
        return ()
    asking = Conversation(homes=(said.conversation.subject,), asked=Asked(field=doubt.field or ""))
    answers = {text: Utterance(text, asking, said.book) for text in doubt.candidates}
    return tuple(Option(text, tuple(home_commands.stated(one, _AN_ANSWER))) for text, one in answers.items())


def _notes(said: Utterance, commands: list[Command]) -> tuple[Message, ...]:
    """The reader names as unused a number that is no fact or asking price, but a command may use it."""
    takes_a_number = any(command.do not in ("change_facts", "set_operation") for command in commands)
    if takes_a_number and len(said.reading.numbers) < 2:
        return ()
    told = [value for one in commands if isinstance(one, ChangeFacts) for value in one.facts.values()]
    taken = [number for number in said.reading.numbers if not number.role and number.value in told]
    return _notes_without(said, [*taken, *_adjusting(said, commands)])


def _adjusting(said: Utterance, commands: list[Command]) -> list[Number]:
    adjustments = [one.adjustment for one in commands if isinstance(one, Adjust)]
    sizes = [abs(one.percent or one.amount or 0) for one in adjustments]
    return [one for one in said.reading.numbers if one.value in sizes and one.role not in FACTS]


def _notes_without(said: Utterance, used: list[Number]) -> tuple[Message, ...]:
    taken = [_digits(said.quote(number)) for number in used]
    notes = []
    for note in said.reading.notes:
        if note.key != "not_used":
            notes.append(note)
        elif left := [words for words in note.values["said"] if _digits(words) not in taken]:
            notes.append(Message("not_used", said=left))
    return tuple(notes)


def _digits(quoted: str) -> str:
    """A note may quote "10" of "10%", or a number with the word after it."""
    return re.sub(r"\D", "", quoted) or quoted


def _taken_back(intent: Intent) -> list[Command]:
    """As in "desfaz e põe 5%"."""
    if intent.name != "undo" and intent.has("undo"):
        return [Undo()]
    if intent.name != "remove" and intent.has("remove") and intent.has("adjustment"):
        return [Remove(what="adjustment")]
    return []


def _about_a_number(said: Utterance, intent: Intent, commands: list[Command]) -> Interpretation | None:
    """A whole home is valued all the same, with a note of the number that was left out."""
    if said.is_whole_home or said.reading.doubts or any(command.do == "adjust" for command in commands):
        return None
    told: list[Command] = [command for command in commands if not isinstance(command, AskOfHome)]
    unsure = (number for number in said.reading.numbers if not settled_role(number, said, intent))
    return next(filter(None, (question_about(number, said, told) for number in unsure)), None)


def _question_between(said: Utterance, intents: list[Intent]) -> Interpretation:
    """Readings that lead to the same commands are one, and may be sure together."""
    options: dict[str, tuple[Intent, Option]] = {}
    offered = [(intent, option) for intent in intents[:MOST_OPTIONS] for option in _options(said, intent)]
    for intent, option in offered[:MOST_OPTIONS]:
        key = repr(option.commands)
        if key in options:
            first, named = options[key]
            options[key] = (replace(first, probability=first.probability + intent.probability), named)
        else:
            options[key] = (intent, option)
    if sure := next((intent for intent, _ in options.values() if intent.is_sure), None):
        return _filled(said, sure)
    if not options:
        return _filled(said, intents[0]) if family_of(intents[0].name) == "courtesy" else Interpretation()
    doubt = InputError(Message("which_meaning"), "choice")
    return Interpretation(doubt=doubt, options=tuple(option for _, option in options.values()))


def _options(said: Utterance, intent: Intent) -> tuple[Option, ...]:
    family = family_of(intent.name)
    if intent.probability < LEAST_OFFERED or family in NOT_OFFERED:
        return ()
    try:
        filled = _filled(said, intent)
    except AvmError:  # a reading that cannot be carried out is not offered
        return ()
    if filled.doubt:
        return () if filled.commands else filled.options
    return (Option(Message(f"means_{family}"), filled.commands),) if filled.commands else ()
