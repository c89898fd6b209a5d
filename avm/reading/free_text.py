"""The one reader, for a typed description, a pasted ad, a page's text, a table's cell and a follow-up.

The text is split into terms once. Each rule then proposes claims, and the best supported claim is the fact.
In a typed message, a classifier has the last word on each number that no unit or label settles.
A doubtful fact is left out and named. A doubtful area, place, price or type becomes a question.
"""

from collections.abc import Mapping
from typing import Any

from avm.base import limits
from avm.base.errors import InputError, NotCovered
from avm.base.folding import fold
from avm.base.message import Message
from avm.home.facts import PLACE_FACTS
from avm.home.property import HOME_TYPES
from avm.places.resolver import PlaceResolver
from avm.reading import (
    addresses,
    answers,
    areas,
    counts,
    deals,
    features,
    fees,
    figures,
    kinds,
    learned_roles,
    lots,
    money,
    place_names,
    role_claims,
    times,
)
from avm.reading.claims import Sheet
from avm.reading.named_places import NamedPlace, every_place
from avm.reading.reading import Reading
from avm.reading.stop_words import language_of
from avm.reading.terms import Term
from avm.reading.titles import lacks_title

__all__ = [
    "NamedPlace",
    "Reading",
    "check_length",
    "find_places",
    "read",
    "read_ad",
    "read_cell",
    "read_home",
]

MOST_NOTES = 3
MOST_QUOTED = 4
# Questions are asked in this order, since one answer often settles the later ones.
_URGENCY = ("property_type", "place", "area_m2", "price")


def check_length(text: str) -> None:
    if len(text) > limits.TEXT_CHARS:
        raise InputError(Message("text_too_long", limit=limits.TEXT_CHARS))


def read(
    text: str,
    book: PlaceResolver,
    last: Mapping[str, Any] | None = None,
    asked: str | None = None,
    context: str | None = None,
    price: float | None = None,
) -> Reading:
    """`last` is the home that the text follows, and `asked` the fact that it answers. Doubts are carried.

    `context` is what came before, in the labelled messages' terms, and `price` the home's price or rent.
    """
    check_length(text)
    sheet = proposed(Sheet.of(text, last, asked), book)
    verdicts = {} if sheet.is_prose else learned_roles.verdicts(sheet, context, price)
    if overruled := learned_roles.overruled(sheet, verdicts):
        sheet = proposed(Sheet.of(text, last, asked), book, overruled)
    return _settled(sheet, verdicts)


def read_home(text: str, book: PlaceResolver) -> Reading:
    """Raises the first doubt."""
    return read(text, book).checked()


def read_ad(text: str, book: PlaceResolver | None) -> Reading:
    """An advertiser's text of any length. With no book, names of places are not looked for."""
    reading = _settled(proposed(Sheet.of(text), book), {})
    reading.facts.pop("date", None)  # an ad's dates are its own, and ask for no past value
    return reading


def read_cell(text: str) -> dict[str, Any]:
    """The sure facts of the home in a table's description, without its place or date."""
    facts = read_ad(text[: limits.TEXT_CHARS], None).facts
    return {name: value for name, value in facts.items() if name not in PLACE_FACTS}


def find_places(text: str, book: PlaceResolver, near: Mapping[str, Any] | None = None) -> list[NamedPlace]:
    """Every place that a sentence names, in order. `near` is a home whose city is searched first."""
    check_length(text)
    sheet = Sheet.of(text, near)
    addresses.propose(sheet, book)
    return every_place(sheet, book)


def proposed(
    sheet: Sheet, book: PlaceResolver | None, roles: Mapping[int, str | None] | None = None
) -> Sheet:
    """With the rules' claims. `roles` are those of the numbers that start there, whatever the rules say."""
    # Names go first, since Casa Verde is no house and Rua 25 no count.
    addresses.propose(sheet, book)
    if book:
        place_names.settle(sheet, book)
    sheet.in_names = {number.start for number in sheet.numerals if number.used}
    features.settle_grades(sheet)
    sheet.deal = deals.by_words(sheet)
    for number in sheet.numerals:
        if roles and number.start in roles:
            role_claims.propose(sheet, number, roles[number.start])
    money.propose_unit_prices(sheet)
    lots.propose(sheet)
    areas.propose(sheet)
    counts.propose(sheet)
    money.propose(sheet, sheet.deal)
    times.propose(sheet)
    answers.propose(sheet)
    return sheet


def _settled(sheet: Sheet, verdicts: Mapping[int, learned_roles.Verdict]) -> Reading:
    counts.settle(sheet)
    total = areas.settle(sheet)
    since = times.settle(sheet)
    sums = money.settle(sheet)
    iptu_period = fees.settle(sheet, sums.get("rent"))
    kinds.settle(sheet)
    lots.settle(sheet)
    has, lacks = features.amenities(sheet)
    if has:
        sheet.facts["amenities"] = has
    unseen = features.unseen(sheet)
    is_a_home = sheet.facts.get("property_type", HOME_TYPES[0]) in HOME_TYPES
    return Reading(
        facts=sheet.facts,
        language=language_of(" ".join(term.plain for term in sheet.terms if term.tag != "place")),
        notes=_notes(sheet, lacks, unseen),
        price=sums.get("price"),
        rent=sums.get("rent"),
        without=lacks,
        money=sums,
        operation=deals.by_sums(sheet, sums),
        doubts=tuple(sorted(sheet.doubts, key=_urgency)) if is_a_home else (),
        unseen=unseen,
        changes=sheet.changes,
        removed=tuple(dict.fromkeys(name for name in sheet.denied if name not in sheet.facts)),
        total_area_m2=total,
        iptu_period=iptu_period,
        since=since,
        rent_includes_fees="rent" in sums and deals.includes_fees(sheet, sums),
        unread=tuple(term.plain for term in sheet.tagged("word", "number") if term.meaning != "article"),
        text=sheet.text,
        numbers=tuple(_number(term, verdicts) for term in figures.number_terms(sheet)),
    )


def _number(term: Term, verdicts: Mapping[int, learned_roles.Verdict]) -> figures.Number:
    by_rules = learned_roles.Verdict(figures.claimed_role(term))
    return figures.number_of(term, *verdicts.get(term.start, by_rules))


def _urgency(doubt: InputError | NotCovered) -> int:
    return _URGENCY.index(doubt.field) if doubt.field in _URGENCY else len(_URGENCY)


def _notes(sheet: Sheet, lacks: tuple[str, ...], unseen: tuple[Message, ...]) -> tuple[Message, ...]:
    """The most useful first. Unknown words are not listed, and in an ad neither are stray numbers."""
    notes, left_out = list(sheet.notes), list(sheet.left_out)
    if lacks_title(fold(sheet.text)):
        notes.insert(0, Message("valued_as_titled"))
    for number in [] if sheet.is_prose else filter(_is_worth_naming, sheet.tagged("number")):
        left_out.append(sheet.quote(number, number.after if number.after.tag in ("word", "part") else number))
    if left_out:
        notes.append(Message("not_used", said=left_out[:MOST_QUOTED]))
    if unseen:
        notes.append(Message("unseen_features", names=list(unseen)))
    if lacks:
        notes.append(Message("lacks_amenities", names=[Message(name) for name in lacks]))
    return tuple(notes[:MOST_NOTES])


def _is_worth_naming(number: Term) -> bool:
    """Not an article, a code, the flat's own number, or the minutes to the beach."""
    is_a_code = number.previous({"colon", "word", "comma"}).tag == "code_label" or number.before.tag == "home"
    return number.meaning != "article" and not is_a_code and number.after.tag != "near"
