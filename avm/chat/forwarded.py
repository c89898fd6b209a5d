"""An ad that someone else wrote, and what the user says as they pass it on."""

from dataclasses import replace
from typing import TYPE_CHECKING

from avm.base.errors import InputError
from avm.base.message import Language, Message
from avm.chat import commands as c
from avm.chat.answer import Answer, refusal
from avm.chat.answering import answer
from avm.chat.conversation import MOST_HOMES, Conversation
from avm.chat.interpretation import Interpretation
from avm.chat.interpreter import interpret
from avm.chat.keeping import kept
from avm.chat.own_comparables import pasted_commands
from avm.valuation.appraiser import Appraiser

if TYPE_CHECKING:
    from avm.office.history import Member


def forwarded_answer(
    appraiser: Appraiser, ad: str, said: str, last: Conversation, language: Language, member: "Member | None"
) -> Answer:
    """About that ad, which takes no fact from an earlier home, unless the user offers it as a comparable.

    The ad is only read. It is not the user's word, so it asks nothing of an office.
    """
    if last.is_of_an_office and not member:
        last = Conversation()
    if ad and offers_comparables(appraiser, said, last):
        return _as_a_comparable(appraiser, ad, said, last, language, member)
    reading = interpret(ad, Conversation(), appraiser.places)
    found = answer(appraiser, reading, Conversation(), language)
    has_a_page = any(isinstance(command, c.ReadListing) for command in reading.commands)
    if not (found.conversation.home or has_a_page):
        return refusal(InputError(Message("forward_without_ad")), language, last.but(asked=None))
    is_one_home = len(found.conversation.homes) == 1
    found = kept(replace(found, conversation=_following(last, found.conversation)), last, member)
    if said and is_one_home:
        asked = interpret(said, found.conversation, appraiser.places)
        found = _with_words(found, answer(appraiser, asked, found.conversation, language, member))
    return found


def offers_comparables(appraiser: Appraiser, said: str, last: Conversation) -> bool:
    """Whether what comes with these words is evidence for the current home."""
    if not (said and last.home):
        return last.awaits_comparables
    commands = interpret(said, last, appraiser.places).commands
    topics = {command.topic for command in commands if isinstance(command, c.AskOfHome)}
    return "send_comparables" in topics or (last.awaits_comparables and not topics and "?" not in said)


def _as_a_comparable(
    appraiser: Appraiser, ad: str, said: str, last: Conversation, language: Language, member: "Member | None"
) -> Answer:
    commands = pasted_commands(f"{said}:\n{ad}" if said else ad, last, appraiser.places)
    return answer(appraiser, Interpretation(tuple(commands)), last, language, member)


def _with_words(of_the_ad: Answer, of_the_words: Answer) -> Answer:
    """Words that ask nothing, such as "olha isso", leave the ad's own answer."""
    if of_the_words.conversation.subject != of_the_ad.conversation.subject:
        return of_the_words
    asked = of_the_words.conversation.asked
    if of_the_ad.result and (of_the_words.result or (asked and asked.field != "choice")):
        return of_the_words.warning_of(*of_the_ad.card.warnings)
    return of_the_ad


def _following(last: Conversation, now: Conversation) -> Conversation:
    """The earlier homes stay, to compare with or go back to. A list of ads has its own numbers."""
    if len(now.homes) > 1:
        return now
    if not now.homes:
        return last.but(asked=None)
    homes = (*last.numbered_homes, now.subject)[-MOST_HOMES:]
    return now.but(homes=homes, current=len(homes) - 1, is_of_an_office=last.is_of_an_office).after(last)
