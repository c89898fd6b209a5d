"""Which of the places that a text names is the home's: its neighbourhood, its city and its state."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from avm.base.errors import AmbiguousPlace, AvmError, Doubt, MissingFact
from avm.base.folding import words
from avm.base.message import Message
from avm.places import everyday, gazetteer
from avm.places.book import CANDIDATES, PlaceBook
from avm.places.names import name_key
from avm.reading import mentions
from avm.reading.claims import Sheet
from avm.reading.mentions import Mention
from avm.reading.terms import BREAKS, Term

# The evidence that makes a name the home's place, and the lead that settles two rivals.
ENOUGH = 2
# More names than this are a menu or a list of the places that an agency serves.
MOST_MENTIONS = 40
# A text longer than this is an advertiser's, who writes for people in the same city. Its lone name is then no
# sign that the best known place is meant, and stands only if no namesake has this share of its weight.
AD_TERMS = 28
LOCAL_SHARE = 1 / 40
_SEPARATORS = frozenset({"comma", "of", "in", "city_label", "praise", "colon", "hood_label"})
# These states' letters are also words or an ad's abbreviations, such as "AC" for "aceita".
_ALSO_WORDS = ("AC", "AP", "AL", "AM", "SE", "TO", "PA", "MT")


class NamedPlace(NamedTuple):
    text: str
    facts: dict[str, str | None]  # state, city and neighborhood


class PlaceReader:
    def __init__(self, sheet: Sheet, book: PlaceBook) -> None:
        self.sheet, self.book = sheet, book
        self.is_an_ad = len(sheet.terms) > AD_TERMS
        self._is_carefully_written = self.is_an_ad and not sheet.text.islower()
        found = mentions.find(sheet, book)
        found = [one for one in found if not one.is_vocabulary or _could_be_a_name(one)]
        if len(found) > MOST_MENTIONS:
            found = [one for one in found if not one.first.before.tag == one.last.after.tag == "line"]
        self.mentions = found[:MOST_MENTIONS]
        self._starting_at = {mention.first: mention for mention in self.mentions}
        self._tags = {term: term.tag for mention in self.mentions for term in mention.terms}
        self.states = self._states()
        # Names side by side are no unknown words to each other.
        for term in self._tags:
            term.tag = "place" if term.tag == "word" and self._is_firm(term) else term.tag
        self._alone = {mention: mention.stands_alone for mention in self.mentions}
        for term, tag in self._tags.items():
            term.tag = tag if not term.used else term.tag
        self.cities = [mention for mention in self.mentions if self._is_a_city(mention)]

    def settle(self) -> None:
        """Sets the place's facts, or a doubt about it."""
        own = [mention for mention in self.mentions if mention.role == "home"]
        if not any(self._evidence(mention) >= ENOUGH for mention in own):
            own += [mention for mention in self.mentions if mention.role == "elsewhere"]
        try:
            facts = self._facts(own)
        except (Doubt, MissingFact) as doubt:
            self.sheet.doubts.append(doubt)
            facts = {}
        self.sheet.facts |= {name: value for name, value in facts.items() if value}
        for mention in self.mentions:
            if mention in self.cities or self._evidence(mention) >= ENOUGH or mention.text in facts.values():
                _mark(mention.first, mention.last)

    def every_place(self) -> list[NamedPlace]:
        named = [
            one
            for one in self.mentions
            if one in self.cities or self._evidence(one) >= ENOUGH - (not one.is_common)
        ]
        cities = [one for one in named if one in self.cities]
        state = next(iter(self.states.values()), None)
        homes = {one: self._city_among(one, cities) for one in named if one not in cities}
        found = []
        for one in named:
            city = one if one in cities else homes[one]
            if one not in homes.values():
                hood = None if city is one else one.text
                facts = {
                    "state": self.states.get(city or one),
                    "city": city.text if city else None,
                    "neighborhood": hood,
                }
                found.append(
                    NamedPlace(
                        one.text, self._in_context(facts | {"state": facts["state"] or self.states.get(None)})
                    )
                )
        if not found and state:
            found.append(NamedPlace(state, {"state": state, "city": None, "neighborhood": None}))
        return found

    def _city_among(self, hood: Mention, cities: list[Mention]) -> Mention | None:
        ordered = sorted(
            cities,
            key=lambda city: (city.first.start < hood.first.start, abs(city.first.start - hood.first.start)),
        )
        return next(
            (
                city
                for city in ordered
                if self._holds(city, hood) or (self._following(hood) is city and not hood.is_well_known)
            ),
            None,
        )

    def _is_firm(self, term: Term) -> bool:
        return any(
            term in one.terms and (one.is_sure or one.is_well_known)
            for one in self.mentions
            if one.first.start <= term.start < one.last.end
        )

    def _following(self, mention: Mention) -> Mention | None:
        """The name right after, as a city is after its neighbourhood."""
        for term in mention.last.rightwards(4):
            if term in self._starting_at:
                return self._starting_at[term]
            if term.tag not in _SEPARATORS and term.plain not in ("|", "·", "•"):
                break
        return None

    def _states(self) -> dict[Mention | None, str]:
        """Each state in the text, by the name that it follows. States' own names then leave the mentions."""
        found: dict[Mention | None, str] = {}
        for mention in list(self.mentions):
            following = self._following(mention)
            if following and mention in self.mentions and (code := self._state_named(following, mention)):
                found[mention] = code
                self.mentions.remove(following)
                del self._starting_at[following.first]
                _mark(following.first, following.last)
        ends = {mention.last: mention for mention in self.mentions}
        for term in self.sheet.terms:
            if (
                len(term.plain) == 2
                and not term.used
                and term not in self._tags
                and (code := gazetteer.state_code(term.plain))
            ):
                name = ends.get(term.previous({"comma", "of", "in"}))
                if self._is_a_state(term, code, name):
                    found.setdefault(name, code)
                    _mark(term, term)
        for mention in [one for one in self.mentions if self._is_only_a_state(one)]:
            if mention.role == "home" and (mention.first.is_capitalised or mention.is_led):
                found.setdefault(None, gazetteer.state_code(mention.text) or "")
            self.mentions.remove(mention)
        return found

    def _is_only_a_state(self, mention: Mention) -> bool:
        is_a_state = bool(gazetteer.state_code(mention.text)) and not mention.is_major_city
        following = self._following(mention)
        return (
            is_a_state
            and not mention.is_labelled
            and not (following and following.is_major_city and self._holds(following, mention))
        )

    def _state_named(self, name: Mention, before: Mention) -> str | None:
        """ "Niterói, Rio de Janeiro" ends in a state, and "Copacabana, Rio de Janeiro" in a city."""
        code = gazetteer.state_code(name.text)
        if not code or not name.is_major_city:
            return code
        is_a_town_there = code in before.towns and not before.is_labelled
        is_a_known_hood = any(
            words(p.city.name) == name.city_key and p.listings
            for p in self.book.everywhere.called(before.key)
        )
        is_larger = before.is_major_city or not self._holds(name, before)
        return code if is_a_town_there and is_larger and not is_a_known_hood else None

    def _is_a_state(self, term: Term, code: str, name: Mention | None) -> bool:
        if code in ("SP", "RJ", "DF"):
            return term.before.plain != "creci"
        if name and (
            code in name.towns or (code not in _ALSO_WORDS and self.book.namesakes(name.text, code))
        ):
            return term.after.tag != "number" or term.tag == "word" or code in name.towns
        is_set_apart = (
            term.before.plain in ("-", "/", ",", "em", "no", "na", "in") and term.after.tag in BREAKS
        )
        return is_set_apart and term.written.isupper() and code not in _ALSO_WORDS

    def _holds(self, city: Mention, hood: Mention) -> bool:
        if city is hood or not city.towns or city.city_key == hood.city_key:
            return False
        if everyday.superblock(hood.text):
            return city.city_key == "brasilia"
        return hood.is_zone or self.book.holds(city.city_key, hood.key)

    def _is_a_city(self, name: Mention) -> bool:
        if not name.towns or name.is_labelled:
            return False
        if self.states.get(name) in name.towns and not self._is_a_hood_there(name):
            return True
        if name.first.before.tag == "city_label":
            return True
        others = [one for one in self.mentions if one is not name and one.role == "home"]
        if any(self._is_inside(name, other) for other in others):
            return False
        before = next((one for one in others if self._following(one) is name), None)
        if before and self._holds(name, before):
            return True
        if name.is_major_city:
            is_plain = not name.is_common or name.is_led or (name.first.is_capitalised and self._alone[name])
            return (
                is_plain
                and (self._alone[name] or name.is_led or bool(before))
                and not self._is_also_a_hood(name, others)
            )
        ends_a_line = name.last.after.tag in BREAKS and name.first.before.tag in ("comma", "in")
        is_a_hood_too = bool(self.book.everywhere.called(name.key))
        if not before or self._cut_city(before, name.city_key):
            return False
        return ends_a_line and not name.is_common and not is_a_hood_too

    def _cut_city(self, hood: Mention, start: str) -> str | None:
        """Portals cut titles short: "Coqueiros - Floriano" is in Florianópolis."""
        cities = [one.city for one in self.book.namesakes(hood.key) if one.neighborhood]
        return next((city for city in cities if words(city).startswith(start)), None)

    def _is_a_hood_there(self, name: Mention) -> bool:
        """ "Paraíso, SP" is a neighbourhood of the capital before it is a village in that state."""
        places = self.book.everywhere.called(name.key)
        is_one = any(
            place.neighborhood and place.listings and place.city.state == self.states[name]
            for place in places
        )
        is_after_a_hood = any(
            self._following(one) is name and self._holds(name, one) for one in self.mentions
        )
        return is_one and not name.is_major_city and not is_after_a_hood

    def _is_inside(self, name: Mention, other: Mention) -> bool:
        """Águas Claras is a city, but not in "Águas Claras, Salvador"."""
        if "DF" in name.towns and other.city_key == "brasilia":
            return False
        is_beside = self._following(name) is other
        is_mutual = self._holds(name, other) and not is_beside
        return (other.is_major_city or is_beside) and self._holds(other, name) and not is_mutual

    def _is_also_a_hood(self, name: Mention, others: list[Mention]) -> bool:
        """Alone, Campo Grande or Santana may be either, and the book decides."""
        if any(
            self._holds(name, other)
            for other in others
            if not other.is_common or self._evidence(other) >= ENOUGH
        ):
            return False
        places = self.book.everywhere.called(name.key)
        return any(
            place.neighborhood and place.listings and words(place.city.name) != name.city_key
            for place in places
        )

    def _evidence(self, name: Mention, cities: tuple[Mention, ...] = ()) -> int:
        following = self._following(name)
        is_paired = any(
            self._holds(city, name)
            and (
                following is city
                or self._following(city) is name
                or (following and self._following(following) is city)
            )
            for city in cities
        )
        is_held = any(self._holds(city, name) for city in cities)
        is_vague = (
            name.first.previous({"of"}).tag == "region"
            or name.first.previous({"of", "praise"}).tag == "inland"
        )
        return sum(
            (
                5 * name.is_labelled or 2 * name.is_led,
                3 * (is_paired or name in self.states) or is_held,
                self._alone[name],
                (name.first.is_capitalised and name.last.written[-1:].islower())
                or (not self.sheet.is_prose and name.first.is_capitalised),
                name.is_well_known,
                -(name.is_common + name.is_vocabulary),
                -(not name.is_sure and not is_held),
                -2 * is_vague,
                -(name.is_in_a_longer_name and not name.is_led and not following),
                -2
                * (
                    not name.first.is_capitalised
                    and self._is_carefully_written
                    and not (name.is_well_known and not name.is_common)
                ),
                -2 * (name.is_common and not name.is_led and not is_held and self.is_an_ad),
            )
        )

    def _facts(self, own: list[Mention]) -> dict[str, str | None]:
        city = self._city([mention for mention in own if mention in self.cities])
        state = self.states.get(city) or next(iter(self.states.values()), None)
        names = [
            one for one in own if one not in self.cities and not (city and one.city_key == city.city_key)
        ]
        hood = self._neighborhood(names, city)
        facts = {
            "state": state,
            "city": city.text if city else None,
            "neighborhood": hood.text if hood else None,
        }
        if (
            city
            and "DF" in city.towns
            and any(one.city_key == "brasilia" != city.city_key for one in self.cities)
        ):
            facts["state"] = "DF"
        if hood:
            _mark(hood.first, hood.last)
        if hood and (block := everyday.superblock(hood.text)) and (not city or city.city_key == "brasilia"):
            return {
                "city": "Brasília",
                "state": "DF",
                "neighborhood": block[0],
                "address": self.sheet.facts.get("address") or block[1],
            }
        if hood and not city:
            facts["city"] = self._city_after(hood)
        if hood and (city or not facts["city"]):
            self._check(hood, city)
        elif not hood:
            facts["neighborhood"] = self._unknown_name(city)
        if not facts["neighborhood"]:
            self._check_nothing_is_missing(city)
        return self._in_context(facts)

    def _city(self, cities: list[Mention]) -> Mention | None:
        if any("DF" in one.towns and one.city_key != "brasilia" for one in cities):
            cities = [one for one in cities if one.city_key != "brasilia"]

        def evidence(city: Mention) -> int:
            holds = any(self._following(one) is city and self._holds(city, one) for one in self.mentions)
            return self._evidence(city) + 3 * holds

        return self._winner({city: evidence(city) for city in cities}, None)

    def _neighborhood(self, names: list[Mention], city: Mention | None) -> Mention | None:
        evidence = {name: self._evidence(name, (city,) if city else ()) for name in names}
        if city:  # a name that the city has beats any that it lacks
            held = {
                name: points
                for name, points in evidence.items()
                if self._holds(city, name) and not name.is_zone
            }
            evidence = held if max(held.values(), default=0) >= ENOUGH else evidence
        strong = {name: points for name, points in evidence.items() if points >= ENOUGH}
        if not strong and not self.sheet.is_prose and not self._is_located():
            is_lenient = self.sheet.last is None or self.sheet.asked == "place"
            strong = {
                n: p
                for n, p in evidence.items()
                if self._alone[n]
                and n.first.before.tag != "with"
                and ((p >= 1 and n.is_sure) or (is_lenient and p >= 0 and not n.is_common))
            }
        exact = {name: points for name, points in strong.items() if not name.is_zone}
        return self._winner(exact or ({} if self._is_located() else strong), city)

    def _is_located(self) -> bool:
        return bool({"address", "cep", "latitude"} & set(self.sheet.facts))

    def _winner(self, evidence: dict[Mention, int], city: Mention | None) -> Mention | None:
        if not evidence:
            return None
        best = max(evidence, key=lambda name: (evidence[name], name.is_sure))
        rivals = {self._identity(best, city): best}
        for name, points in evidence.items():
            is_listed = any(self._are_listed(name, other) for other in evidence if other is not name)
            is_obscure = (
                best.is_well_known and (not name.is_well_known or name.is_common) and points <= evidence[best]
            )
            if (points > evidence[best] - ENOUGH and not is_obscure) or (is_listed and not name.is_common):
                rivals.setdefault(self._identity(name, city), name)
        if len(rivals) == 1:
            return best
        names = sorted(rivals.values(), key=lambda name: name.first.start)[:CANDIDATES]
        raise AmbiguousPlace(
            " / ".join(n.text for n in names), [f"{n.text}, {city.text}" if city else n.text for n in names]
        )

    @staticmethod
    def _are_listed(one: Mention, other: Mention) -> bool:
        first, second = sorted((one, other), key=lambda name: name.first.start)
        return first.last.after.tag in ("or", "and") and first.last.after.next({"in"}) is second.first

    def _identity(self, name: Mention, city: Mention | None) -> str:
        """The same for two names of one place, such as Barra and Barra da Tijuca."""
        places = self.book.everywhere.called(name_key(name.key), shortened=True)
        if name in self.cities:
            return name.city_key
        places = [place for place in places if not city or words(place.city.name) == city.city_key]
        return everyday.without_generic(name_key(places[0].name if places else name.key))

    def _city_after(self, hood: Mention) -> str | None:
        """A city's name that was cut short, or one that Brazil lacks after a name that could be anywhere."""
        first = hood.last.next({"comma"})
        run = _name_from(first) if hood.last.after.tag == "comma" else []
        if not run or run[-1].after.tag not in BREAKS:
            return None
        plain = " ".join(term.plain for term in run)
        if (run[-1].after.is_edge or len(plain) > 3) and (city := self._cut_city(hood, plain)):
            _mark(run[0], run[-1])
            return city
        if hood.is_common and first.written.istitle() and not self.sheet.is_prose and first.tag == "word":
            _mark(run[0], run[-1])
            return self.sheet.quote(run[0], run[-1])
        return None

    def _check(self, hood: Mention, city: Mention | None) -> None:
        """Asks when the text calls a city's name a neighbourhood, or puts a famous one in a city that lacks
        it.
        """
        if (
            not city
            and not self.states
            and self.sheet.last is None
            and self.book.is_national
            and not {"cep", "latitude"} & set(self.sheet.facts)
        ):
            self._check_lone_name(hood)
        is_covered = city and city.city_key in self.book.by_city
        if city and is_covered and hood.is_well_known and not hood.is_common and not self._holds(city, hood):
            places = [place.label for place in self.book.everywhere.called(hood.key)[:1]]
            if places and self._following(hood) is not city:
                raise AmbiguousPlace(f"{hood.text} / {city.text}", [*places, city.text])

    def _check_lone_name(self, hood: Mention) -> None:
        ranked = self.book.namesakes(hood.text)
        hoods = [one for one in ranked if one.neighborhood or one.state == "DF"]
        is_a_town_first = bool(hoods) and hoods[0] is not ranked[0]
        is_a_nickname = bool(hoods) and name_key(hoods[0].neighborhood or hoods[0].city) != name_key(
            hood.text
        )
        has_rival = len(hoods) > 1 and hoods[1].weight > LOCAL_SHARE * hoods[0].weight
        if (hood.is_labelled and is_a_town_first) or (
            has_rival and (self.is_an_ad or (hood.is_labelled and is_a_nickname))
        ):
            raise AmbiguousPlace(hood.text, [one.label for one in hoods[:CANDIDATES]])

    def _check_nothing_is_missing(self, city: Mention | None) -> None:
        for term in self.sheet.tagged("inland"):
            named = term.next({"of"})
            if named.tag == "place" or (city and named is city.first):
                raise MissingFact(
                    Message("which_town", said=self.sheet.quote(term, city.last if city else named)), "place"
                )
        near = [
            one for one in self.mentions if one.role == "near" and one.is_well_known and not one.is_common
        ]
        if near and not self._is_located() and not self.sheet.is_prose and self.sheet.last is None:
            names = [f"{one.text}, {city.text}" if city else one.text for one in near[:CANDIDATES]]
            raise Doubt(Message("near_is_not_in", said=near[0].text), "place", names)

    def _unknown_name(self, city: Mention | None) -> str | None:
        """A name that no table has is the neighbourhood only where the text says or shows that it is one."""
        for first in self.sheet.terms:
            lead = first.previous({"of", "colon"})
            is_labelled = lead.plain == "bairro" and (
                first.is_capitalised or (first.tag == "word" and not self.sheet.is_prose)
            )
            could_start = first.tag == "word" or first.plain in ("jardim", "parque", "sao", "nova", "novo")
            run = _name_from(first) if (could_start or is_labelled) and first.before.tag != "word" else []
            run = (
                [term for term in run if not city or not city.first.start <= term.start]
                if city and first.start < city.first.start
                else run
            )
            if (
                not run
                or (city and first in city.terms)
                or any(one.role != "home" and one.first in run for one in self.mentions)
            ):
                continue
            while run[-1].tag == "of":
                run.pop()
            name = Mention(run[0], run[-1], self.sheet.quote(run[0], run[-1]), self.book, "", is_sure=False)
            if is_labelled or (name.role == "home" and self._stands_as_a_place(name, city)):
                _mark(name.first, name.last)
                return name.text
        return None

    def _stands_as_a_place(self, name: Mention, city: Mention | None) -> bool:
        is_titled = name.first.written.istitle() and not name.is_vocabulary
        if self._is_located() or name.is_common:
            return False
        if city:
            is_before = name.last.next({"comma", "in"}) is city.first and name.first.before.tag != "of"
            return is_before and (is_titled or (name.last.after.tag == "comma" and not self.sheet.is_prose))
        if self.sheet.asked == "place" and len(name.terms) == len(self.sheet.terms):
            return True
        is_led = name.first.before.tag == "in" and not self.sheet.is_prose
        return is_led and (
            is_titled or (self.sheet.last is None and name.last.after.tag in BREAKS | {"number"})
        )

    def _in_context(self, facts: dict[str, str | None]) -> dict[str, str | None]:
        """A follow-up's neighbourhood is first looked for in the last home's city; a city may answer
        "which?".
        """
        last, hood = self.sheet.last, facts["neighborhood"]
        if not last or not any(facts.values()):
            return facts
        before = _city_of(last, self.book)
        if not hood:
            is_an_answer = not before and not last.get("city")
            return facts | {
                name: last.get(name)
                for name in ("neighborhood", "address")
                if is_an_answer and name not in self.sheet.facts
            }
        if not before or facts["city"] or facts["state"] not in (None, before["state"]):
            return facts
        return facts | before if self.book.could_mean(hood, before["city"] or "") else facts


def _city_of(facts: Mapping[str, Any], book: PlaceBook) -> dict[str, str | None] | None:
    with suppress(AvmError):  # that home's place was refused in its own turn
        city = book.resolve(facts.get("state"), facts.get("city"), facts.get("neighborhood")).city
        return {"state": city.state or None, "city": city.name}
    return {"state": facts.get("state"), "city": facts["city"]} if facts.get("city") else None


def _could_be_a_name(mention: Mention) -> bool:
    """ "Bela Vista" and "Jardim" may be places. "Casa nova" and "na praia" are not, unless labelled."""
    is_plain = len(mention.terms) > 1 and mention.first.tag != "home" and mention.is_well_known
    is_set_apart = mention.first.is_capitalised and mention.last.next({"comma"}).is_capitalised
    return (
        mention.is_labelled
        or is_plain
        or mention.is_zone
        or (is_set_apart and mention.first.tag not in ("home", "shop", "building", "money"))
    )


def _name_from(first: Term) -> list[Term]:
    """The run of words that could be one name: unknown ones, and those in capitals beside them."""
    run: list[Term] = []
    for term in (first, *first.rightwards(mentions.LONGEST_NAME - 1)):
        is_titled = term.written.istitle() and term.tag not in (
            "home",
            "room",
            "deal",
            "with",
            "in",
            "money",
            "unseen",
        )
        fits = term.tag == "word" and (term.is_capitalised or not first.written.istitle())
        if term.used or not (
            fits
            or is_titled
            or (term is first and term.plain.isalpha())
            or (term.tag == "of" and term.after.tag == "word")
        ):
            break
        run.append(term)
    return run


def _mark(first: Term, last: Term) -> None:
    for term in first.through(last):
        term.tag, term.meaning, term.used = "place", "", True
