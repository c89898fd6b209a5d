"""One name of a place in a text: what it could be, and what the words around it say."""

from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from avm.base.folding import words
from avm.places import census, gazetteer, regions, zones
from avm.places.candidates import clear_winner, outweighs, weighed
from avm.places.names import name_key
from avm.places.records import Place
from avm.places.resolver import PlaceResolver
from avm.reading.claims import Sheet, is_denied
from avm.reading.stop_words import COMMON_NAMES
from avm.reading.terms import BREAKS, Term

# A town this large is a city whose name needs no state beside it.
MAJOR_RESIDENTS = 100_000
# Past one of these, "perto de" no longer governs a name.
_ENDS_NEARNESS = ("in", "with", "home", "room", "number", "colon", "unit")


@dataclass(eq=False)
class Mention:
    sheet: Sheet
    book: PlaceResolver
    first: Term
    last: Term
    meant: str = ""  # the name that it stands for, if its own is misspelt or cut short
    is_sure: bool = True  # unless misspelt, a part of a name, or known only to the census

    @cached_property
    def terms(self) -> list[Term]:
        return self.first.through(self.last)

    @cached_property
    def text(self) -> str:
        if self.first.plain == "v" and self.first is not self.last:
            return f"Vila {self.sheet.quote(self.first.after, self.last)}"
        return self.sheet.quote(self.first, self.last)

    @property
    def name(self) -> str:
        return self.meant or self.text

    @cached_property
    def city_key(self) -> str:
        return self.book.city_key(self.name)

    @cached_property
    def towns(self) -> dict[str, str]:
        """The states that have a town of this name."""
        covered = {city.state: city.name for city in self.book.by_city.get(self.city_key, ())}
        return covered | gazetteer.cities().get(self.city_key, {})

    @cached_property
    def hoods(self) -> list[Place]:
        """The model's neighbourhoods of this name that have listings."""
        return [place for place in self.book.called(self.name) if place.neighborhood and place.listings]

    @cached_property
    def is_major_city(self) -> bool:
        if self.city_key in self.book.by_city or self.city_key in gazetteer.CAPITALS:
            return True
        return any(town.residents >= MAJOR_RESIDENTS for town in census.municipalities_named(self.city_key))

    @cached_property
    def is_mainly_a_city(self) -> bool:
        """Belo Horizonte has a neighbourhood called São Paulo. But Campo Grande is as likely to be one."""
        is_shared = any(words(place.city.name) != self.city_key for place in self.hoods)
        if not (self.is_major_city and is_shared):
            return self.is_major_city
        winner = clear_winner(self.book.namesakes(self.city_key))
        return bool(winner and not winner.neighborhood)

    @property
    def is_one_neighborhood(self) -> bool:
        """Portals give the region Vicente Pires a neighbourhood of its own name, most of it."""
        own = (one for one in self.hoods if one.city.is_region and words(one.city.name) == self.city_key)
        return any(outweighs(one.listings, one.city.listings - one.listings) for one in own)

    @cached_property
    def longer_names(self) -> list[Place]:
        """The neighbourhood that it is clearly short for, if there is one."""
        winner = clear_winner(weighed(self.book.everywhere.shortened_to(name_key(self.name))))
        return [winner] if winner else []

    def region_state(self, whole: "Mention") -> str | None:
        """Its state, if it is a region of that municipality."""
        states = (state for state, name in self.towns.items() if regions.is_region(name, state))
        return next(
            (one for one in states if words(regions.municipality_of(self.name, one)) == whole.city_key), None
        )

    @cached_property
    def is_well_known(self) -> bool:
        return self.book.is_well_known(self.name) or self.is_major_city or self.is_zone

    @cached_property
    def is_zone(self) -> bool:
        return zones.is_zone(self.text)

    @cached_property
    def is_vocabulary(self) -> bool:
        """Made only of words that say something else of a home: "casa nova", "praia"."""
        return all(term.tag != "word" for term in self.terms) and self.first.tag != "number"

    @cached_property
    def is_common(self) -> bool:
        return self.is_vocabulary or words(self.text) in COMMON_NAMES

    @property
    def is_distinct(self) -> bool:
        """A name that can hardly be anything but the place."""
        return self.is_well_known and not self.is_common

    @cached_property
    def is_labelled(self) -> bool:
        label = self.first.previous({"of", "colon", "praise"})
        return label.plain in ("bairro", "neighborhood", "neighbourhood") and label.before.plain != "mesmo"

    @cached_property
    def is_led(self) -> bool:
        lead = self.first.previous({"praise", "colon", "article"})
        is_a_proper_name = self.first.is_capitalised or self.is_well_known
        is_a_material = lead.before.tag in ("floor", "part", "word") and not is_a_proper_name  # "piso em"
        return (lead.tag in ("in", "hood_label", "city_label") and not is_a_material) or self.is_labelled

    @property
    def is_in_a_longer_name(self) -> bool:
        """As in "Copacabana Palace" and "Imobiliária Tijuca"."""
        return any(t.tag == "word" and t.written.istitle() for t in (self.first.before, self.last.after))

    @cached_property
    def role(self) -> str:
        """ "home"; or "near", "building", "elsewhere" or "denied", for a place that the home is not in."""
        before = self.first.before
        if is_denied(before if before.tag == "in" else self.first):
            return "denied"
        if _names_a_building(self.first.previous({"of"})):
            return "building"
        if any(term.tag == "elsewhere" for term in islice(self.first.clause_before(), 3)):
            return "elsewhere"
        is_a_landmark = before.tag == "landmark" and before.plain not in ("praia", "mar")  # "metrô Paraíso"
        return "near" if (is_a_landmark and not self.is_major_city) or self._is_near() else "home"

    def mark(self) -> None:
        """Keeps the other rules off its words."""
        for term in self.terms:
            term.tag, term.meaning, term.used = "place", "", True

    def _is_near(self) -> bool:
        for term in self.first.leftwards(20):
            is_a_measure = term.meaning in ("m", "view") and term.after.tag in ("to", "of")
            if term.tag == "near" or is_a_measure:
                return True
            if self._ends_nearness(term):
                return False
        return False

    def _ends_nearness(self, term: Term) -> bool:
        if term.tag in BREAKS and not self._is_listed_after(term):
            return True
        if term.tag in ("landmark", "shop") and self.is_major_city:
            return True  # in "perto da praia Florianópolis" the beach is what is near
        return term.tag in _ENDS_NEARNESS or not term.plain.isascii()

    def _is_listed_after(self, comma: Term) -> bool:
        """An ad's list of what is near runs on over its commas: "perto do Parcão, Moinhos de Vento e PUC"."""
        after = self.last.after
        is_in_a_list = after.plain == "," and after.after.tag in ("word", "shop", "landmark")
        goes_on = after.tag in ("and", "of", "word") or is_in_a_list or comma.after is not self.first
        return comma.plain == "," and self.sheet.is_prose and not self.is_major_city and goes_on


def _names_a_building(term: Term) -> bool:
    if term.after.tag == "of" and term.plain in ("predio", "edificio", "condominio", "building", "parque"):
        return False
    if term.tag == "building":
        return term.before.tag != "home"  # "apartamento residencial"
    if term.plain == "parque":
        return term.is_capitalised
    return term.plain in ("condominio", "cond") and term.before.plain not in ("em", "de")
