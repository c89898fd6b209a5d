"""The address, neighbourhood, city and state in a description."""

import re
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

from avm.base.errors import AmbiguousPlace
from avm.base.folding import words
from avm.home.vocabulary import AMENITIES, TYPES
from avm.places import gazetteer
from avm.places.book import PlaceBook, typo_of
from avm.places.names import FILLERS, SECTOR, name_key
from avm.reading.scanner import TAKEN, Scanner
from avm.reading.stop_words import DESCRIPTIVE, STOP_WORDS

LONGEST_NAME = 7
# More unknown phrases than this is prose, and not worth searching for misspelt places.
TYPO_TRIES = 8
_STREET = re.compile(
    r"\b(?:(?:rua|avenida|alameda|travessa|rodovia|estrada|praca|servidao|largo|av)\b\.?|"
    r"(?:r|al|tv|trav|rod|estr?)\.) ?"
    r"(?P<name>(?!(?:no|na|em|in)\b)[^\W_]+"
    r"(?:[ .'-]{1,2}(?!(?:no|na|em|in|com|with|bairro)\b)(?<! - )[^\W_]+){0,9})"
    r"(?P<number>, ?(?:n[oº.]{0,2} ?)?\d{1,5}\b(?![.,]\d))?"
)
_ONLY_DESCRIBED = re.compile(
    r"rua (?:muito )?(?:tranquila|calma|silenciosa|arborizada|movimentada|residencial|asfaltada|sem saida)\b"
)
_SECTOR = re.compile(
    rf"\b(?!(?:sem|seu|que|qual|quer|ser|sera|sqm|sqft)\b)(?:{SECTOR}|(?:quadra|qd)\.? ?\d{{1,4}})\b"
    r"(?:,? (?:bloco|bl|conjunto|conj|cj|lote|lt)\.? \w{1,3}\b){0,3}"
)
_WORD = re.compile(r"[^\W_]+")
_ALSO_WORDS = ("se", "to", "ap", "am", "pa")
_LEADS = re.compile(r"\b(?:em|no|na|nos|nas|in|at|bairro:?) $")
_PREFIXES = set("vila vl jardim jd parque nova novo alto cidade santa santo sao barra".split())


@dataclass
class Name:
    start: int
    end: int
    text: str
    known: bool = True


def _is_ordinary(word: str) -> bool:
    patterns = (*TYPES.values(), *AMENITIES.values())
    return word in STOP_WORDS or word in DESCRIPTIVE or any(pattern.fullmatch(word) for pattern in patterns)


class PlaceReader:
    """Known names go first, since "Casa Verde" is no house; unknown ones last, from the words left over."""

    def __init__(self, scan: Scanner, book: PlaceBook) -> None:
        self.scan, self.book = scan, book
        self.plain = scan.rest
        self.unused: list[str] = []
        self.address = self._take_address()
        self.names = self._take_known(0, len(scan.rest))
        if self.address and not any(
            self._is_hood(name) and not self._is_covered(name) for name in self.names
        ):
            self._split_address(self.address)

    def finish(self) -> dict[str, str | None]:
        state = self._take_state()
        self._take_unknown()
        names = sorted(self.names, key=lambda name: name.start)
        if len(names) > 1 and self._ends_in_state(names):
            state = gazetteer.state_code(names.pop().text)
        names = list({name_key(self._city_key(name)): name for name in names}.values())
        if len(names) == 1 and not state and self._is_only_a_state(names[0]):
            state = gazetteer.state_code(names.pop().text)
        city = self._city(names)
        hoods = [name for name in names if name is not city]
        # In "Norte, Águas Claras, Brasília" the region is the city.
        if len(hoods) == 2 and self._is_covered(hoods[1]):
            city = hoods.pop()
        local = [name for name in hoods if self._is_hood(name) and (not city or self._holds(city, name))]
        if len(local) > 1:
            raise AmbiguousPlace(
                " / ".join(n.text for n in local),
                [f"{n.text}, {city.text}" if city else n.text for n in local],
            )
        if not local and len(hoods) == 2 and hoods[0].end + 1 == hoods[1].start:  # "Vila Nova" "Esperança"
            hoods = [self._joined(*hoods)]
        hood = (local or hoods)[0] if hoods else None
        self.unused += [name.text for name in hoods if name is not hood]
        found = {"address": self.address, "neighborhood": hood, "city": city}
        return {key: name.text if name else None for key, name in found.items()} | {"state": state}

    def _take_address(self) -> Name | None:
        matches = [m for pattern in (_SECTOR, _STREET) for m in pattern.finditer(self.scan.rest)]
        for match in sorted(matches, key=lambda m: m.start()):
            if _ONLY_DESCRIBED.match(match[0]):
                continue
            openings = (name_key(" ".join(match[0].split()[:n])) for n in range(2, 5))
            # "Praça Seca" is a neighbourhood.
            if match.re is _SECTOR or not any(key in self.book.by_name for key in openings):
                return Name(*match.span(), self.scan.take(*match.span()))
        return None

    def _split_address(self, address: Name) -> None:
        """With no comma, a street runs on into its place: "Rua Augusta Consolação São Paulo"."""
        tokens = list(re.compile(r"\S+").finditer(self.plain, address.start, address.end))
        for before, token in pairwise(tokens[1:]):
            tail = self._name(token.start(), address.end)
            named = len(tail.text) > 5 and (self._is_hood(tail) or self._is_main_city(tail))
            if named and not FILLERS & {before[0], token[0]}:
                self.names.append(tail)
                self.address = self._name(address.start, before.end())
                return self._split_address(self.address)
        return None

    def _name(self, start: int, end: int) -> Name:
        return Name(start, end, self.scan.text[start:end])

    def _is_main_city(self, name: Name) -> bool:
        return self._is_covered(name) or self._city_key(name) in gazetteer.CAPITALS

    def _take_known(self, start: int, end: int) -> list[Name]:
        tokens = list(_WORD.finditer(self.scan.rest, start, end))
        found, at = [], 0
        while at < len(tokens):
            size = 1
            for last in reversed(range(at, min(at + LONGEST_NAME, len(tokens)))):
                span = tokens[at].start(), tokens[last].end()
                plain = self.scan.rest[slice(*span)]
                if not re.search(rf"[,;/()?!{TAKEN}]| - ", plain) and self._is_name(
                    plain, self.scan.text[slice(*span)]
                ):
                    found.append(Name(*span, self.scan.take(*span)))
                    size = last - at + 1
                    break
            at += size
        return found

    def _is_name(self, plain: str, written: str) -> bool:
        plain = words(plain)
        tokens = plain.split() or [""]
        is_hood = name_key(plain) in self.book.by_name
        is_city = any(
            plain in names for names in (self.book.by_city, gazetteer.NICKNAMES, gazetteer.cities())
        )
        is_state = bool(gazetteer.state_code(plain))
        ragged = tokens[0] in FILLERS - {"setor"} or tokens[-1] in FILLERS
        if ragged or (is_state and len(plain) == 2) or not (is_hood or is_city or is_state):
            return False
        # "Casa nova" is a new house before it is a town in Bahia.
        titled = len(tokens) > 1 and written.istitle() and (is_hood or plain in gazetteer.CAPITALS)
        return titled or not all(map(_is_ordinary, tokens))

    def _take_state(self) -> str | None:
        """Two letters are a state only beside a place, or when marked: "se" and "to" are words too."""
        for match in re.finditer(r"(?<![^\W_])[a-z]{2}(?![^\W_])", self.plain):
            (start, end), code = match.span(), gazetteer.state_code(match[0])
            if not code or any(
                name and name.start <= start < name.end for name in (*self.names, self.address)
            ):
                continue
            capitals = self.scan.text[start:end].isupper()
            marked = capitals and re.search(r"[-/,] ?$", self.plain[:start])
            gaps = (self.plain[name.end : start] for name in self.names if name.end <= start)
            beside = any(re.fullmatch(r" ?[-/,(]? ?", gap) for gap in gaps)
            if match[0] in _ALSO_WORDS:
                beside = beside and capitals and end == len(self.plain)
            if marked or beside or code in ("SP", "RJ", "DF"):
                self.scan.take(start, end)
                return code
        return None

    def _take_unknown(self) -> None:
        phrases = [
            span for span in self.scan.phrases() if not re.search(r"\d\d", self.scan.rest[slice(*span)])
        ]
        for span in phrases[:TYPO_TRIES]:
            if name := self._trimmed(*span):
                self._place_unknown(name)

    def _trimmed(self, start: int, end: int) -> Name | None:
        """The part of a phrase that could be a name: its first unusual word, and those that go with it."""
        tokens = list(_WORD.finditer(self.scan.rest, start, end))
        unusual = [i for i, token in enumerate(tokens) if not (_is_ordinary(token[0]) or token[0].isdigit())]

        def titled(i: int) -> bool:
            return self.scan.text[tokens[i].start()].isupper() and tokens[i][0] not in STOP_WORDS

        if not unusual:  # as the "Nova" of "Nova Ipanema"
            return (
                self._name(*tokens[-1].span())
                if tokens[-1][0] in _PREFIXES and titled(-1) and self._touching(*tokens[-1].span())
                else None
            )
        first = last = unusual[0]
        while last + 1 < len(tokens) and tokens[last + 1][0] not in STOP_WORDS - FILLERS:
            last += 1
        while last not in unusual and not titled(last):
            last -= 1
        while first and (tokens[first - 1][0] in _PREFIXES or titled(first - 1)):
            first -= 1
        return self._name(tokens[first].start(), tokens[last].end())

    def _touching(self, start: int, end: int) -> Name | None:
        for name in self.names:
            between = self.plain[name.end : start] if name.end <= start else self.plain[end : name.start]
            if re.fullmatch(r" (?:d[aeo]s? )?", between):
                return name
        return None

    def _place_unknown(self, name: Name) -> None:
        other = self._touching(name.start, name.end)
        if other and self._are_one_name(name, other):
            self.names.remove(other)
            self._accept(self._joined(name, other))
            return
        tokens = list(_WORD.finditer(self.plain, name.start, name.end))[:LONGEST_NAME]
        parts = (self._name(name.start, last.end()) for last in reversed(tokens))
        # A phrase may be two misspelt names, as in "asa nrote brasila".
        if len(self.names) < 2 and (part := next(filter(self._is_typo, parts), None)):
            self._accept(part)
            if part.end < name.end and (rest := self._trimmed(part.end, name.end)):
                self._place_unknown(rest)
        elif self._stands_as_place(name):
            self._accept(name)

    def _are_one_name(self, unknown: Name, known: Name) -> bool:
        prefix = unknown.start < known.start and words(unknown.text).rpartition(" ")[2] in _PREFIXES
        proper = unknown.text.istitle() and not self._is_main_city(known) and not self._is_typo(unknown)
        return prefix or proper or self._is_typo(self._joined(unknown, known))

    def _joined(self, one: Name, other: Name) -> Name:
        return self._name(min(one.start, other.start), max(one.end, other.end))

    @cached_property
    def _known_keys(self) -> set[str]:
        return {*self.book.by_name, *self.book.by_city, *gazetteer.CAPITALS}

    def _is_typo(self, name: Name) -> bool:
        return bool(typo_of(name_key(name.text), self._known_keys))

    def _stands_as_place(self, name: Name) -> bool:
        led = bool(_LEADS.search(self.plain[max(name.start - 9, 0) : name.start]))
        if len(self.names) != 1:
            return not self.names and (led or not self.address)
        (other,) = self.names
        between = (
            self.plain[name.end : other.start]
            if name.start < other.start
            else self.plain[other.end : name.start]
        )
        beside = bool(re.fullmatch(r" ?[-,/(]? ?(?:(?:em|in|de) )?", between))
        if self._is_covered(other) or not self._is_hood(other):  # a neighbourhood that the model lacks
            return led or (beside and (name.start < other.start or name.text[0].isupper()))
        return name.start > other.start and beside and (led or name.text.istitle())  # a city that it lacks

    def _accept(self, name: Name) -> None:
        self.scan.take(name.start, name.end)
        self.names.append(replace(name, known=False))

    def _city_key(self, name: Name) -> str:
        return gazetteer.NICKNAMES.get(words(name.text), words(name.text))

    def _is_hood(self, name: Name) -> bool:
        return name_key(name.text) in self.book.by_name

    def _is_covered(self, name: Name) -> bool:
        return self._city_key(name) in self.book.by_city

    def _holds(self, city: Name, hood: Name) -> bool:
        cities = self.book.by_city.get(self._city_key(city), [])
        places = self.book.by_name.get(name_key(hood.text), [])
        return any(p.city is c or p.city.state == c.state == "DF" for p in places for c in cities)

    def _are_neighbours(self, names: list[Name]) -> bool:
        """Whether one city has them all as neighbourhoods."""
        cities = ({p.city.id for p in self.book.by_name.get(name_key(name.text), [])} for name in names)
        return bool(set.intersection(*cities))

    def _is_only_a_state(self, name: Name) -> bool:
        return (
            bool(gazetteer.state_code(name.text))
            and not self._is_hood(name)
            and words(name.text) not in gazetteer.CAPITALS
        )

    def _ends_in_state(self, names: list[Name]) -> bool:
        """ "Niterói, Rio de Janeiro" names a state; "Copacabana, Rio de Janeiro" a city."""
        code = gazetteer.state_code(names[-1].text)
        if not code or words(names[-1].text) not in gazetteer.CAPITALS:
            return bool(code)
        in_state = code in gazetteer.cities().get(self._city_key(names[-2]), {})
        return in_state and not self._holds(names[-1], names[-2])

    def _city(self, names: list[Name]) -> Name | None:
        if len(names) < 2:
            lone = names[0] if names else None
            is_city = lone and (
                self._is_covered(lone)
                or (self._city_key(lone) in gazetteer.cities() and not self._is_hood(lone))
            )
            return lone if is_city else None

        def fitness(name: Name) -> tuple[bool, ...]:
            holds = any(self._holds(name, other) for other in names if other is not name)
            key = self._city_key(name)
            return (
                holds,
                key in gazetteer.CAPITALS,
                self._is_covered(name),
                key in gazetteer.cities() or not name.known,
            )

        best = max(reversed(names), key=fitness)
        if not any(fitness(best)) or (not any(fitness(best)[:3]) and self._are_neighbours(names)):
            return None
        return (
            best
            if best.known or best is names[-1] or typo_of(words(best.text), self.book.by_city)
            else names[-1]
        )
