"""A home's grades and amenities, and the features that a text names and no model sees."""

from bisect import bisect_right
from itertools import accumulate

from avm.base.folding import fold
from avm.base.message import Message
from avm.home.vocabulary import AMENITIES
from avm.reading.claims import Sheet, is_denied
from avm.reading.grades import grades_of, statements_in
from avm.reading.kinds import is_nearby
from avm.reading.terms import Term

_UNSEEN = {
    "condition": Message("unseen_condition"),
    "view": Message("unseen_view"),
    "sun": Message("unseen_sun"),
    "finish": Message("unseen_finish"),
    "surroundings": Message("unseen_surroundings"),
    "position": Message("unseen_position"),
}


def settle_grades(sheet: Sheet) -> None:
    letters = list(fold(sheet.text))
    for term in sheet.terms:
        if term.tag == "place":
            letters[term.start : term.end] = "#" * (term.end - term.start)
    statements = statements_in("".join(letters))
    sheet.facts |= grades_of(statements)
    sheet.denied += [one.fact for one in statements if one.is_denied]
    stating = {at for one in statements for at in range(one.start, one.end)}
    for term in sheet.terms:
        # The "casa" of "casa simples" is still the home's type.
        if term.tag != "home" and term.end - 1 in stating:
            term.used = True


def amenities(sheet: Sheet) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """Those that the home has, and those that it lacks."""
    has: dict[str, bool] = {}
    denied_to: Term | None = None
    for name, first, last in _mentions(sheet):
        lacks = _is_lacking(sheet, first, last) or _continues(first, denied_to)
        denied_to = last if lacks and last.after.tag != "colon" else None
        if not is_nearby(first):
            has[name] = not lacks
        sheet.take(first, last)
    if has.get("furnished") and not sheet.facts.get("furnished"):  # "semi-mobiliado", "cozinha mobiliada"
        del has["furnished"]
    found = [name for name in AMENITIES if name in has]
    return tuple(name for name in found if has[name]), tuple(name for name in found if not has[name])


def unseen(sheet: Sheet) -> tuple[Message, ...]:
    named = {term.meaning for term in sheet.tagged("unseen")}
    if sheet.last is not None and any(map(is_nearby, sheet.tagged("landmark", "shop"))):
        named.add("surroundings")  # worth saying only to someone who asks what it would change
    return tuple(words for name, words in _UNSEEN.items() if name in named)


def _mentions(sheet: Sheet) -> list[tuple[str, Term, Term]]:
    plains = [
        "|" if term.tag == "place" or (term.used and term.tag == "money") else term.plain
        for term in sheet.terms
    ]
    line, starts = " ".join(plains), [0, *accumulate(len(plain) + 1 for plain in plains)]
    found = sorted(
        (m.start(), m.end(), name) for name, pattern in AMENITIES.items() for m in pattern.finditer(line)
    )
    return [
        (name, sheet.terms[bisect_right(starts, start) - 1], sheet.terms[bisect_right(starts, end - 1) - 1])
        for start, end, name in found
    ]


def _is_lacking(sheet: Sheet, first: Term, last: Term) -> bool:
    before = first.before
    says_no = before.plain == "no" and sheet.language != "pt"
    answer = last.after.after
    is_refused = (
        last.after.plain in (":", "?", "-") and answer.plain in ("nao", "no") and answer.after.tag != "word"
    )
    return says_no or is_refused or is_denied(before if before.plain == "a" else first)


def _continues(first: Term, denied_to: Term | None) -> bool:
    """One "sem" covers its list: "sem piscina, academia e sauna"."""
    link = first.before
    return link.before is denied_to and (link.tag in ("and", "or") or link.plain in (",", "/"))
