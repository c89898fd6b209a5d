"""One message in its conversation, and what can be told of it."""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from avm.base.errors import AvmError
from avm.base.folding import fold, words
from avm.base.message import Language
from avm.chat import cues
from avm.chat.conversation import Conversation
from avm.home.appraisal import Adjustment
from avm.home.facts import PLACE_FACTS
from avm.home.vocabulary import TYPES
from avm.places import postal
from avm.places.gazetteer import CAPITALS
from avm.reading.free_text import NamedPlace, Reading, find_places
from avm.reading.stop_words import STOP_WORDS
from avm.valuation.appraiser import Appraiser

# A longer text about a home is an ad, and only its sentences that end in "?" ask anything.
TYPED_CHARS = 240
NAMED = ("state", "city", "neighborhood")
# A clause asks if it has a question's mark or word, or starts as a request does.
_ASKS = re.compile(
    r"\?|\b(?:quanto|quantos|qual|quais|como|onde|quando|sera|devo|posso|vai|gostaria|queria|"
    r"how|what|which|where|when|will|should|i (?:want|need|would|d like))\b|"
    r"^\W*(?:me |por favor |please |os |the )?(?:mand|envi|ger[ae]|fa[zc]|mostr|compar|quero|preciso|list|"
    r"bairros|cidades|relatorio|tendencia|send|show|make|give|rank|top|cheapest|most|neighbo|report|trend)"
)


@dataclass(frozen=True, eq=False)
class Turn:
    appraiser: Appraiser
    text: str  # without the user's adjustments
    language: Language
    conversation: Conversation
    reading: Reading
    adjustments: tuple[Adjustment, ...] = ()

    def says(self, *names: str) -> bool:
        """Whether the message has any of these cues."""
        return any(cues.pattern(name).search(self.plain) for name in names)

    def asks(self, *names: str) -> bool:
        """As `says`, but beside one home's facts the cue must be in a clause that asks for something."""
        return self.says(*names) if self.places and not self.has_area else self.asks_outright(*names)

    def asks_outright(self, *names: str) -> bool:
        """For cues that a description uses as well, even one that lacks its area."""
        if not self.describes:
            return self.says(*names)
        return any(cues.pattern(name).search(clause) for name in names for clause in self.asking_clauses)

    @cached_property
    def places(self) -> tuple[dict[str, Any], ...]:
        """Every place that the message names."""
        if self._named_places or self.has_area or "cep" not in self.reading.facts:
            return tuple(dict(place.facts) for place in self._named_places)
        found = postal.locate(self.reading.facts["cep"].replace("-", ""))
        return (
            ({"state": found.state, "city": found.city, "neighborhood": found.neighborhood},) if found else ()
        )

    @cached_property
    def plain(self) -> str:
        return words(self._question)

    @cached_property
    def asking_clauses(self) -> list[str]:
        clauses = re.split(r"(?<=[?!\n;:])|(?<=[,.]) ", self._question)
        return [words(clause) for clause in clauses if _ASKS.search(clause)]

    @cached_property
    def strays(self) -> list[str]:
        """Words that are no place, type of home, cue or filler: they may ask for something else."""
        return self._words_beside(*cues.CUES)

    def says_only(self, *names: str) -> bool:
        """Whether it holds nothing but places, types of home, fillers, greetings and these cues."""
        return not self._words_beside(*names, "worth", "own", "what_if", "today", "help", "thanks")

    def _words_beside(self, *names: str) -> list[str]:
        rest = self.plain
        for pattern in (*map(cues.pattern, names), *TYPES.values()):
            for found in pattern.finditer(self.plain):
                rest = rest[: found.start()] + " " * len(found[0]) + rest[found.end() :]
        known = STOP_WORDS | cues.FILLERS
        return [word for word in rest.split() if word not in known and not word[0].isdigit()]

    @property
    def describes(self) -> bool:
        """Whether it states or changes more of a home than its place, type and date."""
        reading = self.reading
        facts = set(reading.facts) - {*NAMED, "property_type", "date"}
        return bool(facts or reading.changes or reading.without or reading.removed or self.has_area)

    @property
    def has_area(self) -> bool:
        return "area_m2" in self.reading.facts or self._doubts("area_m2")

    @property
    def has_place(self) -> bool:
        return bool(set(PLACE_FACTS) & set(self.reading.facts)) or self._doubts("place")

    @property
    def is_whole_home(self) -> bool:
        return self.has_area and self.has_place

    @property
    def has_home(self) -> bool:
        """Whether "it" has something to refer to."""
        return bool(self.conversation.home) or self.has_area

    @property
    def amount(self) -> float | None:
        """The sum that a question about a budget is of."""
        money = self.reading.money
        return next(
            (money[role] for role in ("budget", "price", "rent", "offer", "other") if role in money), None
        )

    @property
    def places_in_context(self) -> tuple[dict[str, Any], ...]:
        """Those of the last question about places, or else the last home's."""
        last = self.conversation
        if last.market and last.market.places:
            return last.market.places
        place = {name: last.home[name] for name in NAMED if last.home.get(name)}
        return (place,) if place else ()

    def _doubts(self, field: str) -> bool:
        return any(getattr(doubt, "field", None) == field for doubt in self.reading.doubts)

    @cached_property
    def _named_places(self) -> list[NamedPlace]:
        if self.is_ad and self.has_area:
            return []
        near = next(iter(self.places_in_context), None)
        named = find_places(self.text, self.appraiser.places, near)
        # Somewhere in Brazil there is a Boa Hora and an Alto. Beside a real place, such words are prose.
        return [one for one in named if not self._is_prose(one)] or named

    def _is_prose(self, named: NamedPlace) -> bool:
        if not named.text.islower() or words(named.text) in CAPITALS:
            return False
        try:
            self.appraiser.places.resolve(*(named.facts.get(name) for name in NAMED))
        except AvmError:
            return not re.search(rf"\b(?:ou|or|e|and|com|x|vs) {re.escape(named.text)}\W*$", self.text)
        return False

    @property
    def is_ad(self) -> bool:
        is_long = len(self.text) > TYPED_CHARS or self.text.strip().count("\n") > 2
        only_tells = len(self.text) > TYPED_CHARS / 2 and not _ASKS.search(fold(self.text))
        return (is_long or only_tells) and (self.describes or "property_type" in self.reading.facts)

    @cached_property
    def _question(self) -> str:
        """Folded, and without its places' names: Porto Seguro does not ask about safety."""
        text = fold(self.text)
        if self.is_ad:
            sentences = re.split(r"(?<=[?!\n])|(?<=\.) ", text)
            return " ".join(one for one in sentences if one.endswith("?"))[-TYPED_CHARS:]
        for place in self._named_places:
            for name in filter(None, (place.text, *place.facts.values())):
                text = re.sub(rf"\b{re.escape(fold(name))}\b", "0", text, count=1)
        return text
