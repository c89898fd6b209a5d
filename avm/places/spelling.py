"""One key for the many spellings of a neighbourhood or a street.

A shareable model holds hashes of its streets' keys and no text, so the tables that made the keys travel in
the file. Changing the tables in `avm.places.names` therefore changes new models only.
"""

import re
from dataclasses import dataclass
from typing import NamedTuple

from avm.base.folding import fold, words

_LETTER_THEN_DIGIT = re.compile(r"(?<=[a-z])(?=\d)")
_BUILDING_NUMBER = re.compile(r" ?(?:n[oº.]{0,2} ?)?\d{1,5} ?(?:$|,|- )")
_NAME_THEN_NUMBER = re.compile(r"(?<=. [a-z]{3})([a-z ]*) \d+$")


class AddressKeys(NamedTuple):
    """From wide to narrow. `building` is the street's key when nothing narrower is given."""

    sector: str
    street: str
    building: str


@dataclass(frozen=True, eq=False)
class Spelling:
    short_forms: dict[str, str]
    fillers: tuple[str, ...]  # words that a key leaves out
    ways: dict[str, str]  # a street's first word → its full form
    numbered_ways: tuple[str, ...]  # whose number is part of the name
    within_street: tuple[str, ...]  # words after which an address is narrower than its street
    units: tuple[str, ...]  # words before a flat's number

    def name_key(self, name: str) -> str:
        return " ".join(self._tokens(name))

    def address_keys(self, address: str) -> AddressKeys:
        head, _, tail = fold(address).partition(",")
        tokens = self._tokens(head)
        if not tokens:
            return AddressKeys("", "", "")
        tokens[0] = self.ways.get(tokens[0], tokens[0])
        street = " ".join(self._street_tokens(tokens))
        # "Rua Augusta 1200" ends in a building's number; "Rua 24", "Rua T 30" and "Rua Nova 3, 120" do not.
        named = tokens[0] in self.ways and tokens[0] not in self.numbered_ways
        if named and not _BUILDING_NUMBER.match(tail):
            street = _NAME_THEN_NUMBER.sub(r"\1", street)
        unit = rf"\b(?:{'|'.join(map(re.escape, self.units))}) \d+\w?"
        building = re.sub(unit, "", " ".join([*tokens, *self._tokens(tail)]))
        return AddressKeys(re.sub(r" \d.*", "", street), street, " ".join(building.split()))

    def _tokens(self, text: str) -> list[str]:
        tokens = []
        for word in _LETTER_THEN_DIGIT.sub(" ", words(text)).split():
            token = self.short_forms.get(word, word.lstrip("0") or "0")
            if token not in self.fillers:
                tokens.append(token)
        return tokens

    def _street_tokens(self, tokens: list[str]) -> list[str]:
        for at in range(1, len(tokens) - 1):
            if tokens[at] in self.within_street:
                return tokens[:at]
        return tokens
