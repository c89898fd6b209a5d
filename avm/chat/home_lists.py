"""A message that lists several homes: where each one's words are, and the commands that they make."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import combinations
from typing import Any, NamedTuple

from avm.base.errors import AvmError
from avm.base.folding import words
from avm.chat import home_commands
from avm.chat.commands import AskOfHome, Command, Facts, NewHome, ReadListing, Remove, SetOperation, SetPrice
from avm.chat.conversation import Conversation, Subject
from avm.chat.intents import Intent
from avm.chat.interpretation import Interpretation
from avm.chat.links import URL, addresses_in, is_of_a_page
from avm.chat.utterance import NAMED, TYPED_CHARS, Utterance
from avm.listings.shortlist import check_count, unsure_price
from avm.places.resolver import Clues, PlaceResolver

_SIZE = re.compile(r"(?i)\d ?(?:m²|m2|m\b|mts|metros|sqm|sq ?ft)")
_NUMBER = re.compile(
    r"(?im)\b(?:op[cç][aã]o|im[oó]vel|option|home) (\d\d?) ?[-–:).]|(?<!\S)\(?(\d\d?)\)|^ *(\d\d?) ?[-–:.] "
)
_ANOTHER = r"(?:uma?|outr[oa]|[oa] de|ap\w{0,9}|casa|one|an?|another|\d+ ?m[²2])\b"
# Paragraphs, lines, and the clauses of "um de 70 m² e um de 80 m²".
_SEPARATORS = (r"\n\s*\n", r"[\n;]", rf"(?i)(?:,? (?:e|ou|x|vs\.?|versus|and|or)|,) (?={_ANOTHER})")
_HEADING = re.compile(r"[^\d:?]{1,200}(?::(?!//)|\?)")
_QUESTION = re.compile(r"(?i)[,.;\s]+(?:e )?(?:qual|quais|which)\b[^\d\n]{0,200}$")
_CHOOSING = re.compile(
    r"\b(?:qual|melhor|compensa|entre um\w?|which|best|better|compar[ae](?! com| with| to))\b"
)
_OF_EVIDENCE = re.compile(r"\b(?:vend(?:eu|eram|id\w+)|vizinh\w+|comparave\w+|mesmo predio|sold|comps)\b")
_ADDING = re.compile(r"\b(?:tambem|mais (?:ess|est|dois|tres)\w*|inclu\w+|adicion\w+|also|add|too)\b")
_WHICH_RENTS = re.compile(r"\b(?:qual|which)(?: deles| d[oa]s \w+| one)? (?:aluga|rende|rents|yields)\b")
_A_NEW_HOME = Intent("new_home", 1, {})


class HomeList(NamedTuple):
    items: list[str]  # each a link, or the words of one home
    frame: str  # the words before and after them
    first_number: int | None = None  # if the user numbered them

    @property
    def asks_to_choose(self) -> bool:
        """An ad's own "melhor preço" asks nothing."""
        frame = words(f"{self.frame} {self.items[0][:20]}")
        return bool(_CHOOSING.search(frame)) and not _OF_EVIDENCE.search(frame)


def home_list_in(text: str, places: PlaceResolver) -> HomeList | None:
    if len(_SIZE.findall(URL.sub("", text))) + len(_pages(text)) < 2:
        return None
    return next((listed for listed in _splits(text) if _is_of_several_homes(listed, places)), None)


def list_commands(listed: HomeList, last: Conversation, places: PlaceResolver) -> Interpretation:
    check_count(len(listed.items))
    frame = Utterance(listed.frame, Conversation(), places)
    commands: list[Command] = [Remove(what="home") for _ in last.homes if _is_a_new_list(listed)]
    named = [_place(_alone(item, places)) for item in listed.items]
    near = _first_city([_place(frame), *named, *last.places], places)
    # After "para alugar:", a small bare sum is a rent.
    context = Conversation(homes=(Subject(operation="rent"),)) if _is_let(frame) else Conversation()
    for item in listed.items:
        commands += _home_commands(item, Utterance(URL.sub("", item), context, places, near), frame)
    return Interpretation((*commands, AskOfHome(topic="compare_homes", by=_order(frame))))


def asks_which_rents_best(said: Utterance) -> Interpretation | None:
    """Among several homes, "e qual aluga melhor?" can mean nothing else."""
    last = said.conversation
    if len(last.homes) < 2 or last.market or said.places or not _WHICH_RENTS.search(said.plain):
        return None
    return Interpretation((AskOfHome(topic="compare_homes", by=_order(said)),))


def _first_city(named: list[Facts], places: PlaceResolver) -> Facts | None:
    """Homes of one list are most often of one city, which may settle a name such as "Centro"."""
    for place in filter(None, named):
        with suppress(AvmError):
            city = places.identify(Clues(*(place.get(name) for name in NAMED))).city
            return {"state": city.state, "city": city.name}
    return None


def _splits(text: str) -> Iterator[HomeList]:
    question = _QUESTION.search(text[-TYPED_CHARS:])
    ending = question[0] if question else ""
    body = text.removesuffix(ending)
    if numbered := _numbered(body, ending):
        yield numbered
    for separator in _SEPARATORS:
        yield _separated(body, ending, separator)
    if not _SIZE.search(URL.sub("", text)):
        yield HomeList(_pages(text), URL.sub("", text))


def _numbered(body: str, ending: str) -> HomeList | None:
    numbers = [int(mark[mark.lastindex or 0]) for mark in _NUMBER.finditer(body)]
    if len(numbers) < 2 or numbers != list(range(numbers[0], numbers[0] + len(numbers))):
        return None
    heading, *items = _NUMBER.split(body)[:: _NUMBER.groups + 1]
    return HomeList([item.strip(" \n;,") for item in items], heading + ending, numbers[0])


def _separated(body: str, ending: str, separator: str) -> HomeList:
    found = _HEADING.match(body)
    heading = found[0] if found and not URL.search(found[0]) else ""
    parts = [part.strip(" \n-*•") for part in re.split(separator, body.removeprefix(heading))]
    aside = [part for part in parts if not re.search(r"\d", part) and not _pages(part)]
    return HomeList([part for part in parts if part not in aside], " ".join([heading, *aside, ending]))


def _is_of_several_homes(listed: HomeList, places: PlaceResolver) -> bool:
    """And not one ad, which may give several areas and links, nor a home and its evidence."""
    if len(listed.frame.strip()) > TYPED_CHARS or _SIZE.search(listed.frame):
        return False
    if len(listed.items) < 2 or not all(map(_may_be_an_item, listed.items)):
        return False
    homes = [_alone(item, places) for item in listed.items if not _pages(item)]
    without_area = [home for home in homes if not home.has_area]
    if len(listed.items) - len(without_area) < 2:
        return False
    return bool(listed.first_number) or _stand_alone(homes, listed, places)


def _may_be_an_item(item: str) -> bool:
    """It has at most one link, and is not the user's word of a deal nearby."""
    if pages := _pages(item):
        return len(pages) == 1
    return len(item) > TYPED_CHARS or not _OF_EVIDENCE.search(words(item))


def _stand_alone(homes: list[Utterance], listed: HomeList, places: PlaceResolver) -> bool:
    if any(_may_be_one_home(*pair) for pair in combinations(homes, 2)):
        return False
    if all(map(_is_a_home_by_itself, homes)):
        return True
    is_framed = listed.asks_to_choose or _alone(listed.frame, places).has_place
    return is_framed and all(home.has_area and _price(home) for home in homes)


def _is_a_home_by_itself(home: Utterance) -> bool:
    if _price(home):
        return home.has_place
    return home.is_whole_home and not home.is_ad  # a long text with no price is part of an ad


def _may_be_one_home(one: Utterance, other: Utterance) -> bool:
    """An ad's title and its description tell of the same home, and disagree on none of these."""
    told = [
        (home.reading.facts.get("area_m2"), home.reading.facts.get("neighborhood"), _price(home))
        for home in (one, other)
    ]
    return not any(mine and theirs and mine != theirs for mine, theirs in zip(*told, strict=True))


def _is_a_new_list(listed: HomeList) -> bool:
    """Then "o primeiro" is this message's first. Otherwise its homes join the earlier ones."""
    if listed.first_number:
        return listed.first_number == 1
    return listed.asks_to_choose and not _ADDING.search(words(listed.frame))


def _home_commands(item: str, said: Utterance, frame: Utterance) -> list[Command]:
    """What the frame says holds for each home: "para alugar em Moema: …"."""
    facts = frame.reading.facts
    if said.has_place:
        facts = {name: value for name, value in facts.items() if name not in NAMED}
    told: list[Command] = [SetOperation(operation="rent")] if _is_let(frame) else []
    first, *rest = home_commands.stated(said, _A_NEW_HOME)
    if isinstance(first, NewHome):
        told = [first.model_copy(update={"facts": facts | first.facts}), *told, *rest]
    told += _price_without_area(said, frame)
    kept = tuple(one for one in told if isinstance(one, NewHome | SetPrice | SetOperation))
    if _pages(item) and not said.is_ad:
        return [ReadListing(url=_pages(item)[0], otherwise=kept if said.is_whole_home else ())]
    if said.reading.doubts:  # the listing's reader raises the doubt, which becomes the reason in its row
        return [ReadListing(content=item, otherwise=kept)]
    return told


def _price_without_area(said: Utterance, frame: Utterance) -> list[Command]:
    price = None if _is_let(frame) else unsure_price(said.reading)
    return [SetPrice(amount=price, operation="sale")] if price else []


def _is_let(frame: Utterance) -> bool:
    return frame.reading.operation == "rent" and _order(frame) == "price"


def _order(frame: Utterance) -> Any:
    if re.search(r"\b(?:rende\w*|rentab\w+|yields?)\b", frame.plain):
        return "yield"
    return "rent" if re.search(r"\b(?:aluga|rents)\b", frame.plain) else "price"


def _alone(item: str, places: PlaceResolver) -> Utterance:
    return Utterance(URL.sub("", item), Conversation(), places)


def _place(said: Utterance) -> Facts:
    return {name: value for name, value in said.reading.facts.items() if name in NAMED}


def _price(said: Utterance) -> float | None:
    return said.reading.price or said.reading.rent


def _pages(text: str) -> list[str]:
    return [link for link in addresses_in(text) if is_of_a_page(link)]
