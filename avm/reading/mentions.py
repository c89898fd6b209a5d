"""The names of places in a text, each with the evidence that it is where the home is."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from avm.base.folding import words
from avm.places import census, everyday, gazetteer
from avm.places.book import PlaceBook
from avm.places.names import name_key
from avm.reading.claims import Sheet, is_denied
from avm.reading.stop_words import COMMON_NAMES
from avm.reading.terms import BREAKS, Term

LONGEST_NAME = 7  # in terms
# Each try compares a phrase with every well-known name, and prose is full of unknown words.
TYPO_TRIES = 40
# A town this large is a city whose name needs no state beside it.
MAJOR_RESIDENTS = 100_000
_NOT_IN_A_NAME = BREAKS | {
    "unit",
    "currency",
    "place",
    "colon",
    "code",
    "cep",
    "room",
    "sides",
    "month",
    "point",
    "more",
    "deal",
}
_NOT_AT_AN_END = frozenset(
    {"of", "in", "and", "or", "to", "by", "article", "hood_label", "city_label", "hedge", "not"}
)
_COUNTED = ("unit", "room", "years", "storeys", "floor", "vehicle", "praise")
# Before a known name, one of these makes another name: Nova Moema is not Moema.
_PREFIXES = frozenset(
    "vila vl jardim jd nova novo alto altos santa santo sao chacara recanto portal morada barra".split()
)


@dataclass(eq=False)
class Mention:
    first: Term
    last: Term
    text: str
    book: PlaceBook
    key: str  # of the name that it stands for, which differs from its text's if that is misspelt
    is_sure: bool = True  # unless misspelt, cut short, or known only to the census
    is_in_prose: bool = False

    @cached_property
    def terms(self) -> list[Term]:
        return self.first.through(self.last)

    @cached_property
    def city_key(self) -> str:
        return self.book.city_key(self.text if self.is_sure else self.key)

    @property
    def towns(self) -> dict[str, str]:
        """The states that have a town of this name."""
        covered = {city.state: city.name for city in self.book.by_city.get(self.city_key, ())}
        return covered | gazetteer.cities().get(self.city_key, {})

    @cached_property
    def is_major_city(self) -> bool:
        if self.city_key in self.book.by_city or self.city_key in gazetteer.CAPITALS:
            return True
        return any(town.residents >= MAJOR_RESIDENTS for town in census.municipalities_named(self.city_key))

    @cached_property
    def is_well_known(self) -> bool:
        return self.book.is_well_known(self.key) or self.is_major_city or self.is_zone

    @cached_property
    def is_zone(self) -> bool:
        return everyday.is_zone(self.text)

    @property
    def is_vocabulary(self) -> bool:
        """Made only of words that say something else of a home: "casa nova", "praia"."""
        return all(term.tag != "word" for term in self.terms) and self.first.tag != "number"

    @property
    def is_common(self) -> bool:
        return self.is_vocabulary or words(self.text) in COMMON_NAMES

    @property
    def is_labelled(self) -> bool:
        return self.first.previous({"of", "colon", "praise"}).plain in (
            "bairro",
            "neighborhood",
            "neighbourhood",
        )

    @property
    def is_led(self) -> bool:
        lead = self.first.previous({"praise", "colon", "article"})
        is_a_material = lead.before.tag in ("floor", "part", "word") and not (
            self.first.is_capitalised or self.is_well_known
        )
        return (lead.tag in ("in", "hood_label", "city_label") and not is_a_material) or self.is_labelled

    @property
    def is_in_a_longer_name(self) -> bool:
        """As in "Copacabana Palace" and "Imobiliária Tijuca"."""
        return any(
            term.tag == "word" and term.written.istitle() for term in (self.first.before, self.last.after)
        )

    @property
    def stands_alone(self) -> bool:
        """Between marks or understood words, and so no part of a phrase that was not understood."""
        before = self.first.before.before if self.first.before.tag == "of" else self.first.before
        after = self.last.after.after if self.last.after.tag == "of" else self.last.after
        return "word" not in (before.tag, after.tag)

    @cached_property
    def role(self) -> str:
        """ "home", or "near", "building", "elsewhere" and "denied" for a place that the home is not in."""
        before = self.first.previous({"of"})
        if (
            is_denied(self.first.before if self.first.before.tag == "in" else self.first)
            and self.first.before.plain != "no"
        ):
            return "denied"
        if _names_a_building(before):
            return "building"
        if any(term.tag == "elsewhere" for term in islice(self.first.clause_before(), 3)):
            return "elsewhere"
        is_a_landmark = (
            self.first.before.tag == "landmark"
            and not self.is_major_city
            and before.plain not in ("praia", "mar")
        )
        return "near" if is_a_landmark or self._is_near() else "home"

    def _is_near(self) -> bool:
        for term in self.first.leftwards(20):
            if term.tag in BREAKS and not self._is_listed_after(term):
                return False
            if term.tag == "near" or (
                term.after.tag in ("to", "of") and term.tag == "unit" and term.meaning == "m"
            ):
                return True
            if term.meaning == "view" and term.after.tag in ("to", "of"):
                return True
            is_the_object = term.tag in ("landmark", "shop") and self.is_major_city
            if is_the_object or term.tag in ("in", "with", "home", "room", "number", "hood_label", "unit"):
                return False
        return False

    def _is_listed_after(self, comma: Term) -> bool:
        """An ad's list of what is near runs on over its commas: "perto do Parcão, Moinhos de Vento e PUC"."""
        goes_on = self.last.after.tag in ("and", "of", "word") or (
            self.last.after.plain == "," and self.last.after.after.tag in ("word", "shop", "landmark")
        )
        return (
            comma.plain == ","
            and self.is_in_prose
            and not self.is_major_city
            and (goes_on or comma.after is not self.first)
        )


def _names_a_building(term: Term) -> bool:
    if term.after.tag == "of" and term.plain in ("predio", "edificio", "condominio", "building"):
        return False
    if term.plain == "parque" and term.is_capitalised and term.after.tag != "of":
        return True
    if term.tag == "building":
        return term.before.tag != "home"  # "apartamento residencial"
    return term.plain in ("condominio", "cond") and term.before.plain not in ("em", "de")


def find(sheet: Sheet, book: PlaceBook) -> list[Mention]:
    """The longest name wins, so that Praia do Canto is not Canto."""
    found: list[Mention] = []
    tries = iter(range(TYPO_TRIES))
    for first in sheet.terms:
        if found and first.start < found[-1].last.end:
            continue
        spans = list(_spans(first))[::-1]
        mention = next(filter(None, (_known(sheet, book, span) for span in spans)), None)
        longer = [span for span in spans if not mention or span[-1].end > mention.last.end]
        if mention := _misspelt(sheet, book, longer, tries) or mention:
            mention = _with_suffix(sheet, _with_prefix(sheet, mention, found))
            mention.is_in_prose = sheet.is_prose
            found.append(mention)
    return found


def _spans(first: Term) -> Iterator[list[Term]]:
    if first.tag in _NOT_AT_AN_END or (first.tag == "with" and first.plain != "sao"):
        return
    span: list[Term] = []
    for term in (first, *first.rightwards(LONGEST_NAME - 1)):
        if span and term.plain == "(" and term.after.after.plain == ")":  # "Freguesia (Jacarepaguá)"
            yield [*span, term, term.after, term.after.after]
        if term.used or term.tag in _NOT_IN_A_NAME or (term.tag == "number" and term.after.tag in _COUNTED):
            return
        span.append(term)
        if term.tag not in _NOT_AT_AN_END and not (len(span) == 1 and term.tag == "number"):
            yield list(span)


def _plain(span: list[Term]) -> str:
    plain = " ".join(term.plain for term in span)
    return f"vila {plain[2:]}" if plain.startswith("v ") else plain


def _known(sheet: Sheet, book: PlaceBook, span: list[Term]) -> Mention | None:
    plain = _plain(span)
    key, has_word = name_key(plain), any(term.tag == "word" for term in span)
    is_sure = bool(
        book.everywhere.called(key)
        or key in everyday.names()
        or everyday.is_zone(plain)
        or everyday.superblock(plain)
        or (len(plain) > 2 and gazetteer.state_code(plain))
        or (book.city_key(plain) in book.by_city and plain not in ("sp", "rj"))
        or (plain in gazetteer.NICKNAMES and plain not in ("sp", "rj"))
        or ((has_word or span[0].is_capitalised) and plain in gazetteer.cities())
    )
    could_be_one = len(key) > 3 and (has_word or (len(span) > 1 and span[-1].is_capitalised))
    if is_sure or (
        could_be_one
        and (
            census.quarters_named(plain)
            or (span[0].tag != "money" and book.everywhere.called(key, shortened=True))
        )
    ):
        text = sheet.quote(span[0], span[-1])
        if span[0].plain == "v":
            text = f"Vila {sheet.quote(span[1], span[-1])}" if span[1:] else text
        return Mention(span[0], span[-1], text, book, key if is_sure else plain, is_sure)
    return None


def _misspelt(sheet: Sheet, book: PlaceBook, spans: list[list[Term]], tries: Iterator[int]) -> Mention | None:
    for span in spans:
        is_name_like = span[0].tag in ("word", "part", "with", "landmark", "praise") and (
            not sheet.is_prose or span[0].is_capitalised
        )
        key = name_key(_plain(span))
        if is_name_like and len(key) > 5 and len(span) < 5 and any(term.tag == "word" for term in span):
            if next(tries, None) is None:
                return None
            meant = book.everywhere.well_known.meant(key) or book.main_cities.meant(_plain(span))
            # "Moema e" and "Mooca 2" are no slips for Moema and Mooca.
            if meant and len(meant.split()) >= len(key.split()):
                return Mention(span[0], span[-1], sheet.quote(span[0], span[-1]), book, meant, is_sure=False)
    return None


def _with_prefix(sheet: Sheet, mention: Mention, earlier: list[Mention]) -> Mention:
    prefix = mention.first.previous({"of"})
    if prefix.plain not in _PREFIXES or mention.is_major_city or mention.is_zone:
        return mention
    describes_the_home = prefix.tag != "word" and (
        not prefix.is_capitalised or prefix.before.tag in ("home", "with", "and", "building")
    )
    if describes_the_home or (earlier and earlier[-1].last is prefix and earlier[-1].first is not prefix):
        return mention
    if earlier and earlier[-1].first is prefix:
        earlier.pop()
    text = sheet.quote(prefix, mention.last)
    return Mention(prefix, mention.last, text, mention.book, words(text), is_sure=False)


def _with_suffix(sheet: Sheet, mention: Mention) -> Mention:
    """Gávea Sul is not Gávea."""
    suffix = mention.last.after
    if (
        suffix.plain not in ("norte", "sul", "leste", "oeste")
        or not suffix.is_capitalised
        or mention.is_major_city
    ):
        return mention
    text = sheet.quote(mention.first, suffix)
    return Mention(mention.first, suffix, text, mention.book, words(text), is_sure=False)
