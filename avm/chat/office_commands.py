"""What is asked of an office, known by rules. They run first, so no language model gets these messages."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING

from avm.base.errors import OfficeError
from avm.base.folding import words
from avm.base.message import Message
from avm.chat import commands as c
from avm.chat.conversation import Conversation, Subject
from avm.chat.deal_commands import deal_commands, reply_to_a_deal, tells_of_a_deal
from avm.chat.interpretation import Interpretation
from avm.chat.interpreter import interpret
from avm.chat.links import URL
from avm.chat.utterance import TYPED_CHARS, Utterance
from avm.places.resolver import PlaceResolver
from avm.reading.codes import Mention, mentions_in, without

if TYPE_CHECKING:
    from avm.office.history import Member

_STOCK = r"(?:carteira|estoque|portfolio|stock|nossos (?:imoveis|anuncios)|our (?:listings|homes))"
_OFF = r"(?:fora d[eo] (?:preco|mercado)|mal precificad\w+|mispriced|overpriced|underpriced)"
_REVIEW = re.compile(
    rf"\b(?:revis\w+|review)(?: \w+){{0,3}} {_STOCK}|{_STOCK} review\b"
    rf"|\b(?:imoveis|anuncios|listings|carteira)\b.* {_OFF}|\b{_OFF} listings"
    rf"|^(?:quais|which) (?:estao|tao|are) {_OFF}|^(?:o que|quais)(?: \w+){{1,2}} encalhad\w+"
    rf"|{_STOCK}.* (?:caros?|baratos?|acima|abaixo)\b"
    r"|\b(?:revisao (?:semanal|da semana|de segunda)|(?:monday|weekly) review)\b|^(?:revisao|review)$"
)
_HISTORY = re.compile(
    r"\b(?:(?:como|quanto|em quanto) (?:ficou|deu|foi) (?:mesmo )?"
    r"(?=aquel[ea] |a avaliacao d|[oa] d[aoe] |(?:o ap\w*|a casa|o imovel) d[ao] )"
    r"|(?:por|em) quanto avaliamos|historico d[ae]s? avaliacoes|^(?:o |meu )?historico$|^(?:my )?history$"
    r"|^(?:o que|quais)(?: eu| nos| ja)* avali(?:ei|amos)\b"
    r"|(?:ultimas|minhas|nossas) avaliacoes|avaliacoes anteriores|appraisal history"
    r"|(?:past|recent|my|our) appraisals|what did we (?:value|appraise)"
    r"|(?:how did|what was) (?=th(?:at|e) one (?:on|in|at) ))"
)
_NOT_OF_THE_HOME = re.compile(
    r"\b(?:come out|turn out|worth|valued|mesmo|hoje|today|ontem|semana passada|que avaliamos)\b"
)
# With only these beside it, a code asks for the home's value.
_PLAIN = re.compile(
    r"(?:(?:avali\w+|o|a|e|do|da|de|imovel|codigo|cod|ref|quanto|vale|valor|qual|por|favor|pra|mim|me|pode|"
    r"esta|ta|r|caro|barato|preco|bom|no|uma|olhad\w+|olha|ve|veja|esse|este|"
    r"for|value|appraise|listing|code|the|please|what|is|worth|how|much)\b ?)*"
)


def office_interpretation(
    text: str, last: Conversation, places: PlaceResolver, member: "Member | None"
) -> Interpretation | None:
    """None if the message asks nothing of an office."""
    if len(text) > TYPED_CHARS or URL.search(text):
        return None
    if member and (reply := reply_to_a_deal(text, last, places)):
        return reply
    mentions = _mentions(text, last, places, member)
    if question := _question(words(text), mentions, last, member):
        return Interpretation((question,))
    return _of_homes(text, mentions, last, places, member)


def _question(
    plain: str, mentions: list[Mention], last: Conversation, member: "Member | None"
) -> c.AskOfOffice | None:
    names_homes = mentions or re.search(r"\d ?m2?\b", plain)
    if _REVIEW.search(plain) and not names_homes:
        return c.AskOfOffice(topic="review")
    asked = _HISTORY.search(plain)
    if not asked:
        return None
    if not member and last.homes:  # it may be one of this conversation's
        return None
    named = mentions[0].code if mentions else _NOT_OF_THE_HOME.sub("", plain[asked.end() :])
    return c.AskOfOffice(topic="history", words=named)


def _of_homes(
    text: str, mentions: list[Mention], last: Conversation, places: PlaceResolver, member: "Member | None"
) -> Interpretation | None:
    opened = tuple(c.OpenListing(code=code) for code in dict.fromkeys(one.code for one in mentions))
    rest = without(text, mentions)
    if member and len(opened) < 2 and tells_of_a_deal(rest, last):
        return deal_commands(rest, opened, last, places, member.office.today())
    return _of_listings(rest, opened, places) if opened else None


def _mentions(text: str, last: Conversation, places: PlaceResolver, member: "Member | None") -> list[Mention]:
    if not re.search(r"\d", text):
        return []
    found = mentions_in(text, _finder(member))
    # A description with its own area and place is valued as it is, whatever code it carries.
    if found and Utterance(without(text, found), last, places).is_whole_home:
        return []
    return found


def _finder(member: "Member | None") -> Callable[[str], str | None]:
    if member:
        from avm.office.codes import Codes  # a start with no office loads no database

        with suppress(OfficeError):  # a message that needs nothing of the office still gets its answer
            return Codes(member.office).find
    return lambda typed: None


def _of_listings(rest: str, opened: tuple[c.OpenListing, ...], places: PlaceResolver) -> Interpretation:
    """What else the message says is read as a follow-up: "quanto aluga o AP0003?"."""
    if len(opened) > 1:
        return Interpretation((*opened, c.AskOfHome(topic="compare_homes")))
    if _PLAIN.fullmatch(words(rest)):
        return Interpretation(opened)
    after_a_home = Conversation(homes=(Subject(facts={"property_type": "apartment", "area_m2": 70}),))
    more = interpret(rest, after_a_home, places)
    leaves_it = (c.NewHome, c.PickHome, c.Undo, c.Remove, c.Choose, c.AskOfModel, c.AddComparable)
    is_unclear = more.doubt or not more.commands or c.Decline() in more.commands
    if is_unclear or any(isinstance(one, leaves_it) for one in more.commands):
        if price := _only_a_price(Utterance(rest, after_a_home, places)):
            return Interpretation((*opened, c.SetPrice(amount=price)))
        return Interpretation(opened, notes=(Message("listing_rest_unused"),))
    return replace(more, commands=(*opened, *more.commands))


def _only_a_price(said: Utterance) -> float | None:
    """As in "avalia o AP0003 por 900 mil"."""
    text, numbers = said.reading.text, said.reading.numbers
    if len(numbers) != 1:
        return None
    start, end = numbers[0].span
    is_plain = _PLAIN.fullmatch(words(f"{text[:start]} {text[end:]}"))
    return said.reading.unclaimed_price("sale") if is_plain else None
