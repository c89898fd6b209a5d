"""Finds every run of words that is the name of some place in Brazil, or a slip away from a well-known one."""

from collections.abc import Iterator

from avm.base.folding import words
from avm.places import aliases, census, gazetteer, zones
from avm.places.names import name_key
from avm.places.resolver import PlaceResolver
from avm.reading.claims import Sheet
from avm.reading.mentions import Mention
from avm.reading.terms import BREAKS, Term
from avm.reading.times import is_a_month

LONGEST_NAME = 7  # in terms
# Each try compares a phrase with every well-known name, and prose is full of unknown words.
TYPO_TRIES = 40
# More names than this are a page's menu, or the places that an agency serves.
MOST_MENTIONS = 40
_NOT_IN_A_NAME = BREAKS | set("unit currency place colon code cep room sides month point more deal".split())
_NOT_AT_AN_END = frozenset("of in and or to by article hood_label city_label hedge not".split())
_COUNTED = ("unit", "room", "years", "counted", "floor", "vehicle", "praise")
# With one of these, a known name is another name: Nova Moema is not Moema, nor Gávea Sul Gávea.
_PREFIXES = frozenset(
    "vila vl jardim jd nova novo alto altos santa santo sao chacara recanto portal morada barra".split()
)
_OPEN_A_NAME = ("sao", "santa", "santo")
_BEFORE_A_TOWN = ("home", "unit", "room")
_QUALIFIERS = ("novo", "nova", "velho", "velha")
_SUFFIXES = ("norte", "sul", "leste", "oeste")


def find(sheet: Sheet, book: PlaceResolver) -> list[Mention]:
    """The longest name wins, so that Praia do Canto is not Canto."""
    found: list[Mention] = []
    tries = iter(range(TYPO_TRIES))
    for first in sheet.terms:
        if found and first.start < found[-1].last.end:
            continue
        spans = [Mention(sheet, book, first, last) for last in _ends_from(first)][::-1]
        known = next(filter(_is_known, spans), None)
        longer = spans[: spans.index(known)] if known else spans
        if mention := _misspelt(longer, tries) or known:
            found.append(_with_suffix(_with_prefix(mention, found)))
    return _worth_weighing(_with_their_ends(found))


def _with_their_ends(found: list[Mention]) -> list[Mention]:
    # Some town has a neighbourhood called Nova or Cima, but such a word is likelier to end another name.
    starts = {one.first for one in found if one.hoods or one.towns or one.is_sure or one.terms[1:]}
    whole = [_with_its_end(mention, starts) for mention in found]
    ends = {one.last for one in whole if one.terms[1:]}
    return [one for one in whole if one.first not in ends]


def _with_its_end(mention: Mention, starts: set[Term]) -> Mention:
    """Santana do Riacho Velho is not Santana, nor is "Santana Nova, São Paulo"."""
    word = mention.last.next({"of"})
    if mention.is_major_city or not word.written.istitle():
        return mention
    is_spare = word.tag == "word" and word not in starts
    is_before_a_place = word.after.tag == "comma" and word.after.after in starts
    if is_before_a_place and not mention.sheet.is_an_ad:
        goes_on = is_spare or word.plain in _QUALIFIERS
    else:
        goes_on = is_spare and word.before.tag == "of"
    return Mention(mention.sheet, mention.book, mention.first, word, is_sure=False) if goes_on else mention


def _worth_weighing(found: list[Mention]) -> list[Mention]:
    found = [one for one in found if not one.is_vocabulary or _could_be_a_name(one)]
    found = [one for one in found if not _only_opens_a_name(one)]
    if len(found) > MOST_MENTIONS:  # a menu has a name to a line
        found = [one for one in found if not one.first.before.tag == one.last.after.tag == "line"]
    return found[:MOST_MENTIONS]


def _only_opens_a_name(mention: Mention) -> bool:
    """Some city has a neighbourhood called Vila, but "Vila Inexistente" is not it."""
    is_generic = mention.first is mention.last and mention.first.plain in _PREFIXES - {"barra"} | {
        "parque",
        "cidade",
    }
    return is_generic and mention.last.next({"of"}).tag == "word"


def _could_be_a_name(mention: Mention) -> bool:
    """ "Bela Vista" and "Jardim" may be places. "Casa nova" and "na praia" are not, unless labelled."""
    first = mention.first
    if mention.is_labelled or (first is not mention.last and first.tag != "home" and mention.is_well_known):
        return True
    if _is_a_homes_town(first):
        return True
    is_in_an_address = first.is_capitalised and mention.last.next({"comma"}).is_capitalised
    return is_in_an_address and first.tag not in ("home", "shop", "building", "money")


def _is_a_homes_town(first: Term) -> bool:
    """In "apartamento em gramado" the lawn is a town."""
    is_led = first.before.plain == "em" and first.before.before.tag in _BEFORE_A_TOWN
    return is_led and (first.tag == "part" or first.written.istitle()) and first.plain in gazetteer.cities()


def _may_start_a_name(first: Term) -> bool:
    if first.tag in _NOT_AT_AN_END or (first.tag == "with" and first.plain != "sao") or is_a_month(first):
        return False
    # In "casa em condomínio Alphaville" the name is Alphaville.
    return not (first.meaning == "condo_fee" and first.before.plain in ("em", "de"))


def _ends_from(first: Term) -> Iterator[Term]:
    if not _may_start_a_name(first):
        return
    for term in (first, *first.rightwards(LONGEST_NAME - 1)):
        if term is not first and term.plain == "(":  # "Freguesia (Jacarepaguá)"
            yield from (one for one in term.rightwards(LONGEST_NAME) if one.plain == ")")
        if _is_never_in_a_name(term):
            return
        if _may_end_a_name(term, first):
            yield term


def _is_never_in_a_name(term: Term) -> bool:
    is_a_figure = term.tag == "number" and term.after.tag in _COUNTED
    return term.used or term.tag in _NOT_IN_A_NAME or not term.plain[:1].isalnum() or is_a_figure


def _may_end_a_name(term: Term, first: Term) -> bool:
    is_a_lone_number = term is first and term.tag == "number"
    is_a_word = term.tag not in _NOT_AT_AN_END or (term.plain, term.before.plain) == (
        "o",
        "do",
    )  # Freguesia do Ó
    opens_another = term is not first and term.after.tag == "word" and _opens_a_name(term)
    return is_a_word and not opens_another and term.plain != "setor" and not is_a_lone_number


def _opens_a_name(term: Term) -> bool:
    """In "Vila da Serra Nova Lima" there is no Serra Nova."""
    if term.plain in ("nova", "novo"):
        return f"{term.plain} {term.after.plain}" in gazetteer.cities()
    return term.plain in _OPEN_A_NAME


def _is_known(span: Mention) -> bool:
    """Also marks a name that is known only in part, or only to the census, as unsure."""
    text, book = span.text, span.book
    if book.called(text) or aliases.of(text) or aliases.block(text) or zones.is_zone(text):
        return True
    return _is_a_city_or_state(span) or _is_known_in_part(span)


def _is_known_in_part(span: Mention) -> bool:
    text = span.text
    could_be_one = not span.is_vocabulary or span.last.is_capitalised
    if len(text) < 4 or not could_be_one or _ends_in_a_city(span):
        return False
    span.is_sure = False
    return bool(census.quarters_named(text) or (span.first.tag != "money" and span.longer_names))


def _is_a_city_or_state(span: Mention) -> bool:
    if len(span.text) == 2:  # a state's letters are read apart
        return span.text.lower() in gazetteer.NICKNAMES and not gazetteer.state_code(span.text)
    if (
        gazetteer.state_code(span.text)
        or span.city_key in span.book.by_city
        or words(span.text) in gazetteer.NICKNAMES
    ):
        return True
    could_be_one = not span.is_vocabulary or span.first.is_capitalised or _is_a_homes_town(span.first)
    return could_be_one and span.city_key in gazetteer.cities()


def _ends_in_a_city(span: Mention) -> bool:
    """ "Centro de Vila Velha" and "o mais alto de Brasília" end in a city, whatever the census has."""
    tails = (
        Mention(span.sheet, span.book, term, span.last) for term in span.terms[1:] if term.before.tag == "of"
    )
    return (span.first.plain == "centro" or not span.first.is_capitalised) and any(
        t.is_major_city for t in tails
    )


def _misspelt(spans: list[Mention], tries: Iterator[int]) -> Mention | None:
    for span in filter(_could_be_misspelt, spans):
        if next(tries, None) is None:
            break
        key, book = name_key(span.text), span.book
        meant = book.everywhere.well_known.meant(key) or book.main_cities.meant(span.city_key)
        # "Moema e" and "Mooca 2" are no slips for Moema and Mooca.
        if meant and len(meant.split()) >= len(key.split()) and not _is_a_word_instead(span, key, meant):
            return Mention(span.sheet, book, span.first, span.last, meant, is_sure=False)
    return None


def _is_a_word_instead(span: Mention, key: str, meant: str) -> bool:
    """ "estado" is no slip for Estados, nor "maciça" for Maricá."""
    if span.first.is_capitalised or span.first is not span.last:
        return False
    is_inflected = key.rstrip("s")[:-1] == meant.rstrip("s")[:-1]
    return is_inflected or len(key) < 7 or "word" in (span.first.before.tag, span.last.after.tag)


def _could_be_misspelt(span: Mention) -> bool:
    if span.is_vocabulary or span.is_common or len(span.text) < 6 or len(span.terms) > 4:
        return False
    if len(span.last.plain) == 2 and gazetteer.state_code(span.last.plain):
        return False  # a state's letters are no slip for a name's last word
    is_name_like = span.first.tag in ("word", "part", "with", "landmark", "praise")
    return is_name_like and (span.first.is_capitalised or not span.sheet.is_an_ad)


def _with_prefix(mention: Mention, earlier: list[Mention]) -> Mention:
    prefix = mention.first.previous({"of"})
    if prefix.plain not in _PREFIXES or mention.is_major_city or mention.is_zone or _is_an_adjective(prefix):
        return mention
    if earlier and earlier[-1].last is prefix:
        if earlier[-1].first is not prefix:
            return mention
        earlier.pop()
    return Mention(mention.sheet, mention.book, prefix, mention.last, is_sure=False)


def _is_an_adjective(prefix: Term) -> bool:
    """As in "apto novo Moema" and "com jardim Moema"."""
    if prefix.tag == "word":
        return (
            prefix.plain == "vila"
            and prefix.before.plain in ("de", "em")
            and prefix.before.before.tag == "home"
            and not prefix.is_capitalised
        )
    return not prefix.is_capitalised or prefix.before.tag in ("home", "with", "and", "building")


def _with_suffix(mention: Mention) -> Mention:
    suffix = mention.last.after
    if suffix.plain not in _SUFFIXES or not suffix.is_capitalised or mention.is_major_city:
        return mention
    return Mention(mention.sheet, mention.book, mention.first, suffix, is_sure=False)
