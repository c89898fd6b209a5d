"""How a text's names of places bear on each other: which are states, which cities, and how well each is
shown.
"""

from avm.base.folding import words
from avm.places import aliases, gazetteer, regions
from avm.places.resolver import PlaceResolver
from avm.reading import spotting
from avm.reading.claims import Sheet
from avm.reading.mentions import Mention
from avm.reading.terms import BREAKS, Term

# The evidence that makes a name the home's place, and the lead that settles two rivals.
ENOUGH = 2
_SEPARATORS = frozenset({"comma", "of", "in", "city_label", "praise", "colon", "hood_label"})
# These states' letters are also words or an ad's abbreviations, such as "AC" for "aceita".
_ALSO_WORDS = ("AC", "AP", "AL", "AM", "SE", "TO", "PA", "MT")


class Survey:
    def __init__(self, sheet: Sheet, book: PlaceResolver) -> None:
        self.sheet, self.book = sheet, book
        self.mentions = spotting.find(sheet, book)
        self._starting_at = {mention.first: mention for mention in self.mentions}
        self._named = {term: mention for mention in self.mentions for term in mention.terms}
        self._held: dict[tuple[str, str], bool] = {}
        self.states: dict[Mention | None, str] = {}  # by the name that each follows
        self._take_states_after_names()
        self._take_states_by_letters()
        self._take_lone_states()
        self._drop_a_cut_city()
        self.cities = [mention for mention in self.mentions if self._is_a_city(mention)]

    def following(self, mention: Mention) -> Mention | None:
        """The name right after, as a city is after its neighbourhood."""
        for term in mention.last.rightwards(4):
            if term in self._starting_at:
                return self._starting_at[term]
            if term.tag not in _SEPARATORS and term.plain not in ("|", "·", "•"):
                break
        return None

    def holds(self, city: Mention, hood: Mention) -> bool:
        if not city.towns or city.city_key == hood.city_key:
            return False
        if block := aliases.block(hood.text):
            return city.city_key == words(block.city)
        pair = (city.city_key, hood.name)
        if pair not in self._held:
            self._held[pair] = hood.is_zone or self.book.holds(*pair)
        return self._held[pair]

    def stands_alone(self, name: Mention) -> bool:
        """Between marks, known words or other names, and so no part of an unknown phrase."""
        before, after = name.first.previous({"of"}), name.last.next({"of"})
        is_in_a_list = before.tag in ("part", "with", "shop") or (
            before.tag == "and" and not before.before.is_edge
        )
        if is_in_a_list and name.is_common and not name.first.is_capitalised:
            return False  # "cozinha americana", "com copa e jardins"
        return not any(term.tag == "word" and not self._is_a_firm_name(term) for term in (before, after))

    def evidence(self, name: Mention, city: Mention | None = None) -> int:
        """Points for being the home's place. A label beats an address line, which beats a lone word."""
        is_held = bool(city and self.holds(city, name))
        is_in_an_address = name in self.states or bool(city and is_held and self._are_together(name, city))
        points = 5 if name.is_labelled else 2 if name.is_led else 0
        points += 3 if is_in_an_address else is_held
        points += self.stands_alone(name) + self._is_written_as_a_name(name) + name.is_well_known
        return points + 2 * self._is_repeated(name) - self._misgivings(name, is_held)

    def cut_city(self, hood: Mention, start: str) -> str | None:
        """Portals cut titles short: "Coqueiros - Floriano" is in Florianópolis."""
        cities = [place.city.name for _, place in self.book.namesakes(hood.name) if place.neighborhood]
        return next((city for city in cities if words(city).startswith(start)), None)

    def _is_repeated(self, name: Mention) -> bool:
        return (
            self.sheet.is_an_ad
            and name.first.is_capitalised
            and not name.is_common
            and any(one.city_key == name.city_key for one in self._others(name))
        )

    def _is_a_firm_name(self, term: Term) -> bool:
        return term in self._named and (self._named[term].is_sure or self._named[term].is_well_known)

    def _are_together(self, name: Mention, city: Mention) -> bool:
        after = self.following(name)
        return after is city or self.following(city) is name or bool(after and self.following(after) is city)

    def _is_written_as_a_name(self, name: Mention) -> bool:
        return name.first.is_capitalised and not (self.sheet.is_prose and name.text.isupper())

    def _misgivings(self, name: Mention, is_held: bool) -> int:
        points = name.is_common + name.is_vocabulary + (not name.is_sure and not is_held)
        if name.first.previous({"of", "praise"}).tag in ("region", "inland"):
            points += 2
        if name.is_in_a_longer_name and not name.is_led and not self.following(name):
            points += 1
        if self.sheet.is_an_ad:
            points += self._misgivings_in_an_ad(name, is_held)
        return points + 4 * self._is_in_passing(name)

    def _misgivings_in_an_ad(self, name: Mention, is_held: bool) -> int:
        """Among so many words, some are the name of a place somewhere."""
        lacks_a_capital = not (name.first.is_capitalised or name.is_distinct or self.sheet.text.islower())
        is_a_stray_word = name.is_common and not (name.is_led or is_held)
        return 2 * [lacks_a_capital, is_a_stray_word, self._is_cut_off(name, is_held)].count(True)

    def _is_cut_off(self, name: Mention, is_held: bool) -> bool:
        is_obscure = not (is_held or name.is_well_known or name in self.states or self.following(name))
        is_a_line = name.first is not name.last and {name.first.before.tag, name.last.after.tag} <= BREAKS
        return is_obscure and (name.is_in_a_longer_name or not (name.is_led or is_a_line))

    def _is_in_passing(self, name: Mention) -> bool:
        """A follow-up moves the home only where it shows a place: not in "alugar compensa?"."""
        sheet = self.sheet
        if sheet.last is None or sheet.asked == "place" or name.is_led or name in self.states:
            return False
        if self._is_shown_as_a_place(name):
            return False
        describes_a_home = any(term.tag in ("home", "unit", "room") for term in sheet.terms)
        return name.is_common or not (name.first.is_capitalised or describes_a_home)

    def _take_states_after_names(self) -> None:
        for mention in list(self.mentions):
            after = self.following(mention)
            if after and mention in self.mentions and (code := self._state_named(after, mention)):
                self.states[mention] = code
                self.mentions.remove(after)
                del self._starting_at[after.first]
                after.mark()

    def _state_named(self, name: Mention, before: Mention) -> str | None:
        """ "Niterói, Rio de Janeiro" ends in a state, and "Copacabana, Rio de Janeiro" in a city."""
        code = gazetteer.state_code(name.text)
        if not code or not name.is_major_city:
            return code
        if code not in before.towns or before.is_labelled:
            return None
        is_its_hood = any(words(place.city.name) == name.city_key for place in before.hoods)
        return None if is_its_hood or (self.holds(name, before) and not before.is_major_city) else code

    def _take_states_by_letters(self) -> None:
        for term in self.sheet.terms:
            code = gazetteer.state_code(term.plain) if len(term.plain) == 2 and not term.used else None
            if not code or term in self._named:
                continue
            name = self._named.get(term.previous({"comma", "of", "in"}))
            if self._is_a_state(term, code, name):
                self.states.setdefault(name, code)
                Mention(self.sheet, self.book, term, term).mark()

    def _is_shown_as_a_place(self, name: Mention) -> bool:
        is_beside_a_name = self.following(name) or any(self.following(one) is name for one in self.mentions)
        is_a_correction = name.first.before.written == "é" and name.is_distinct
        return bool(is_beside_a_name or is_a_correction or _is_the_subject(name))

    def _is_a_state(self, term: Term, code: str, name: Mention | None) -> bool:
        if gazetteer.nicknamed(code) or regions.is_divided(code):  # these letters name a city too
            return term.previous({"comma"}).plain != "creci"
        if name and (code in name.towns or aliases.block(name.text, code)):
            return True
        if code in _ALSO_WORDS:
            return False
        if name and self.book.namesakes(name.text, code):
            return term.tag == "word" or term.after.tag != "number"  # "RS 500 mil" is money
        return _is_set_apart(term) and term.written.isupper()

    def _take_lone_states(self) -> None:
        for mention in list(self.mentions):
            code = gazetteer.state_code(mention.text)
            if not code or mention.is_major_city or self._is_named_as_a_neighborhood(mention):
                continue
            if mention.role == "home" and (mention.first.is_capitalised or mention.is_led):
                self.states.setdefault(None, code)
            self.mentions.remove(mention)

    def _drop_a_cut_city(self) -> None:
        """What is left of a city's name at the end of a title may be another place's whole name."""
        if len(self.mentions) < 2:
            return
        before, last = self.mentions[-2:]
        is_at_the_end = last.last.after.is_edge and self.following(before) is last
        if (
            is_at_the_end
            and not last.is_well_known
            and not self.holds(last, before)
            and self.cut_city(before, last.city_key)
        ):
            del self._starting_at[self.mentions.pop().first]

    def _is_named_as_a_neighborhood(self, name: Mention) -> bool:
        after = self.following(name)
        return name.is_labelled or bool(after and after.is_major_city and self.holds(after, name))

    def _is_a_city(self, name: Mention) -> bool:
        if not name.towns or name.is_labelled:
            return False
        others = self._others(name)
        before = next((one for one in others if self.following(one) is name), None)
        follows_its_hood = bool(before and self.holds(name, before))
        if name.first.before.tag == "city_label" or self._is_a_town_of_its_state(name, follows_its_hood):
            return True
        if any(self._is_inside(name, other) for other in others):
            return False
        return follows_its_hood or self._stands_as_a_city(name, others, before)

    def _stands_as_a_city(self, name: Mention, others: list[Mention], before: Mention | None) -> bool:
        if name.is_major_city:
            return self._is_a_major_city(name, others, bool(before))
        after = self.following(name)
        if name.is_led and after and after.city_key == "centro":  # every town has one
            return True
        return bool(before and self._ends_an_address(name, before))

    def _others(self, name: Mention) -> list[Mention]:
        return [one for one in self.mentions if one is not name and one.role == "home"]

    def _is_a_town_of_its_state(self, name: Mention, follows_its_hood: bool) -> bool:
        """ "Paraíso, SP" is a neighbourhood of the capital before it is a village in that state."""
        state = self.states.get(name)
        is_a_hood_there = any(place.city.state == state for place in name.hoods)
        return state in name.towns and (name.is_major_city or follows_its_hood or not is_a_hood_there)

    def _is_inside(self, name: Mention, other: Mention) -> bool:
        """Águas Claras is a city, but not in "Águas Claras, Salvador"."""
        if name.region_state(other):
            return False
        if self.following(name) is other:
            return self.holds(other, name)
        return other.is_major_city and self.holds(other, name) and not self.holds(name, other)

    def _is_a_major_city(self, name: Mention, others: list[Mention], follows_a_name: bool) -> bool:
        is_a_proper_name = name.first.is_capitalised or not name.is_common
        if any(self.holds(name, other) for other in others if not other.is_common or other.is_led):
            return is_a_proper_name or name.is_led
        if not name.is_mainly_a_city:
            return False  # the resolver decides
        if name.is_led or follows_a_name:
            return is_a_proper_name or name.last.after.tag != "word"
        return self._is_a_city_with_no_lead(name, others)

    def _is_a_city_with_no_lead(self, name: Mention, others: list[Mention]) -> bool:
        if name.is_common:
            return self.stands_alone(name) and not self._may_be_a_word(name, others)
        return self.stands_alone(name) or not (self.sheet.is_an_ad and name.is_in_a_longer_name)

    def _may_be_a_word(self, name: Mention, others: list[Mention]) -> bool:
        """Vitória and Natal are cities only where nothing else could be the place."""
        return (
            not name.first.is_capitalised
            or self._is_in_passing(name)
            or any(other.is_distinct for other in others)
        )

    def _ends_an_address(self, name: Mention, before: Mention) -> bool:
        """A small town after a neighbourhood that the tables lack there."""
        is_set_apart = name.last.after.tag in BREAKS and name.first.before.tag in ("comma", "in")
        is_another_name = (
            name.is_common or self.book.called(name.name) or self.cut_city(before, name.city_key)
        )
        return is_set_apart and not is_another_name


def _is_the_subject(name: Mention) -> bool:
    """ "moema", "e o centro?", "e copacabana, quanto fica?"; but not "e compensa?"."""
    opens_the_text = name.first.previous({"and", "article", "to"}).is_edge and name.last.after.tag in BREAKS
    is_a_noun = name.first.is_capitalised or not name.is_common or name.first.before.tag in ("article", "to")
    return opens_the_text and is_a_noun


def _is_set_apart(term: Term) -> bool:
    return term.before.plain in ("-", "/", ",", "em", "no", "na", "in") and term.after.tag in BREAKS
