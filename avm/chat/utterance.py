"""One message, read once, in its conversation."""

import re
from dataclasses import dataclass, replace
from functools import cached_property

from avm.base.errors import AvmError
from avm.base.folding import fold, words
from avm.base.message import Message
from avm.chat.commands import Facts
from avm.chat.conversation import Conversation
from avm.home.appraisal import Adjustment
from avm.home.facts import PLACE_FACTS
from avm.places import postal
from avm.places.gazetteer import CAPITALS
from avm.places.resolver import PlaceResolver
from avm.reading.figures import Number
from avm.reading.free_text import NamedPlace, Reading, find_places, read
from avm.valuation.adjustments import split_adjustments

# A longer text about a home is an ad, and only its sentences that end in "?" ask anything.
TYPED_CHARS = 240
NAMED = ("state", "city", "neighborhood")


@dataclass(frozen=True, eq=False)
class Utterance:
    text: str
    conversation: Conversation
    book: PlaceResolver
    near: Facts | None = None  # for one home of a list: the place of the others, near which its own is sought

    @cached_property
    def reading(self) -> Reading:
        last = self.conversation
        let = "rent" if last.operation == "rent" else None
        reading = self._read(last, last.asked.field if last.asked else let)
        if self.near and self._names_a_place(reading):
            return _placed_as(reading, read(self.text, self.book, self.near))
        if not (last.home and "area_m2" in reading.facts and reading.starts_anew(last.home)):
            return reading
        # Another home's numbers are read as a first message's are. Only its place is sought near the last.
        fresh = self._read(Conversation(), let)
        if let and not fresh.rent:
            fresh = self._read(Conversation(), None)
        return _placed_as(fresh, reading)

    @cached_property
    def signed_adjustments(self) -> tuple[Adjustment, ...]:
        """Such as "+8% pela reforma", which need no classifier."""
        return split_adjustments(self.text)[1]

    @cached_property
    def plain(self) -> str:
        return words(self.reading.text)

    @cached_property
    def is_ad(self) -> bool:
        is_long = len(self.text) > TYPED_CHARS or self.text.strip().count("\n") > 2
        return is_long and self.has_area

    @property
    def has_area(self) -> bool:
        return "area_m2" in self.reading.facts or self._doubts("area_m2")

    @property
    def has_place(self) -> bool:
        return self._names_a_place(self.reading)

    @property
    def is_whole_home(self) -> bool:
        return self.has_area and self.has_place

    @cached_property
    def named_places(self) -> list[NamedPlace]:
        if self.is_ad:
            return []
        named = find_places(self.text, self.book, next(iter(self.conversation.places), None))
        # Somewhere in Brazil there is a Boa Hora and an Alto. Beside a real place, such words are prose.
        return [one for one in named if not self._is_prose(one)] or named

    @cached_property
    def places(self) -> tuple[Facts, ...]:
        """Every place that the message names, or else that of its CEP."""
        facts = self.reading.facts
        if self.named_places:
            return tuple(dict(place.facts) for place in self.named_places)
        if "cep" in facts and (found := postal.locate(facts["cep"].replace("-", ""))):
            return ({"state": found.state, "city": found.city, "neighborhood": found.neighborhood},)
        place = {name: facts[name] for name in NAMED if name in facts}
        return (place,) if place else ()

    def number(self, *roles: str) -> Number | None:
        """The first that surely has one of these roles.

        A command that needs such a number also settles the role of the only one that most likely has it.
        """
        numbers = self.reading.numbers
        for role in roles:
            if sure := [number for number in numbers if number.role == role]:
                return sure[0]
        likely = [number for number in numbers if set(number.candidates[:1]) & set(roles)]
        return likely[0] if len(likely) == 1 else None

    def value(self, *roles: str) -> float | None:
        number = self.number(*roles)
        return number.value if number else None

    @property
    def position(self) -> int | None:
        if value := self.value("position"):
            return int(value)
        return -1 if re.search(r"\b(?:ultim[oa]|last|latest)\b", self.plain) else None

    def quote(self, number: Number) -> str:
        return self.reading.text[slice(*number.span)]

    def words_after(self, number: Number) -> str:
        return fold(self.reading.text[number.span[1] :]).strip()

    def _read(self, last: Conversation, asked: str | None) -> Reading:
        price = last.subject.asking_price(last.operation or "sale")
        reading = read(self.text, self.book, last.home or None, asked, last.context, price)
        if len(self.text) <= TYPED_CHARS / 2 or reading.iptu_period or "iptu" not in reading.facts:
            return reading
        # An ad gives a month's IPTU as often as a year's.
        facts = {name: value for name, value in reading.facts.items() if name != "iptu"}
        return replace(reading, facts=facts, notes=(*reading.notes, Message("iptu_period_unknown")))

    def _names_a_place(self, reading: Reading) -> bool:
        in_doubt = any(getattr(doubt, "field", None) == "place" for doubt in reading.doubts)
        return in_doubt or bool(set(PLACE_FACTS) & set(reading.facts))

    def _doubts(self, field: str) -> bool:
        return any(getattr(doubt, "field", None) == field for doubt in self.reading.doubts)

    def _is_prose(self, named: NamedPlace) -> bool:
        if not named.text.islower() or words(named.text) in CAPITALS:
            return False
        try:
            self.book.resolve(*(named.facts.get(name) for name in NAMED))
        except AvmError:
            return not re.search(rf"\b(?:ou|or|e|and|com|x|vs) {re.escape(named.text)}\W*$", self.text)
        return False


def _placed_as(reading: Reading, other: Reading) -> Reading:
    facts = {name: value for name, value in reading.facts.items() if name not in PLACE_FACTS}
    facts |= {name: value for name, value in other.facts.items() if name in PLACE_FACTS}
    doubts = [doubt for doubt in other.doubts if getattr(doubt, "field", None) == "place"]
    doubts += [doubt for doubt in reading.doubts if getattr(doubt, "field", None) != "place"]
    return replace(reading, facts=facts, doubts=tuple(doubts))
