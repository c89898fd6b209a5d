"""An ad that someone else wrote, and what the user says as they pass it on."""

import re
from dataclasses import replace
from typing import TYPE_CHECKING

from avm.base.errors import InputError
from avm.base.message import Language, Message, say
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

# Alone, "compara com este" may mean two things. With an ad in hand it offers that ad.
_COMPARE_WITH_IT = re.compile(r"(?i)\bcompar[ae]r? (?:com|with|to) (?:[ei]s[st][eao]s?|this|these)\b")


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
    homes = len(found.conversation.homes)
    found = kept(replace(found, conversation=_following(last, found.conversation)), last, member)
    if not (said and homes):
        return found
    asked = _as_corrections(interpret(said, found.conversation, appraiser.places))
    if homes > 1 and not _says_which(asked):
        is_answered = all(_topic(command) in ("value", "verdict") for command in asked.commands)
        return found if is_answered else found.warning_of(say("forward_which_home", language))
    return _with_words(found, answer(appraiser, asked, found.conversation, language, member))


def offers_comparables(appraiser: Appraiser, said: str, last: Conversation) -> bool:
    """Whether what comes with these words is evidence for the current home."""
    if not said:
        return last.awaits_comparables
    reading = interpret(said, last, appraiser.places)
    if not (last.home or _homes_in(reading)):
        return False
    topics = set(filter(None, map(_topic, reading.commands)))
    if "send_comparables" in topics or _COMPARE_WITH_IT.search(said):
        return True
    return last.awaits_comparables and not topics and "?" not in said


def _topic(command: c.Command) -> str | None:
    return command.topic if isinstance(command, c.AskOfHome) else None


def _homes_in(reading: Interpretation) -> list[c.Command]:
    """All that it tells of a home, if it brings one."""
    told = [command for command in reading.commands if not _topic(command)]
    return told if any(isinstance(command, c.NewHome) for command in told) else []


def _as_corrections(reading: Interpretation) -> Interpretation:
    """Beside an ad, words that most likely give a fact or a price do: "aceita 880 mil, vale a pena?"."""
    likeliest = reading.options[0].commands if reading.options and not reading.commands else ()
    tells = any(isinstance(command, c.ChangeFacts | c.SetPrice) for command in likeliest)
    return Interpretation(likeliest) if tells else reading


def _says_which(reading: Interpretation) -> bool:
    """Of several homes: it is about one that it names, or about them all."""
    return any(isinstance(one, c.PickHome) or _topic(one) == "compare_homes" for one in reading.commands)


def _as_a_comparable(
    appraiser: Appraiser, ad: str, said: str, last: Conversation, language: Language, member: "Member | None"
) -> Answer:
    """The words may bring the home that it is for. Otherwise they head the list: "venderam estes"."""
    reading = interpret(said, last, appraiser.places) if said else Interpretation()
    home = _homes_in(reading)
    pasted = pasted_commands(f"{said}:\n{ad}" if said and not home else ad, last, appraiser.places)
    whole = replace(reading, commands=(*home, *pasted)) if home else Interpretation(tuple(pasted))
    return answer(appraiser, whole, last, language, member)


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
