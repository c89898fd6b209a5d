"""What the rules propose, and how rival proposals are settled."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from avm.base.errors import InputError, NotCovered
from avm.base.message import Language, Message
from avm.home.facts import BOUNDS, label
from avm.reading import layout, numerals, slips
from avm.reading.markup import without_markup
from avm.reading.stop_words import language_of
from avm.reading.terms import BREAKS, Term, split

Deal = Literal["sale", "rent", "daily"]
# A text of more terms than this is an advertiser's prose, which says many things that are not its home's
# facts.
TYPED_TERMS = 45
# From this many, it is already an advertiser's, who capitalises names and writes for people of one city.
AD_TERMS = 28
MOST_RIVALS = 8
# Words that stand between a label and its figure.
LINKS = frozenset({"of", "colon", "with", "hedge", "praise", "article", "filler", "currency", "period", "by"})
_BEFORE_A_FIGURE = frozenset({"with", "filler", "hedge", "article", "and", "of", "currency"})


class Claim(NamedTuple):
    value: float
    rank: int  # how well its words support it
    first: Term
    last: Term


@dataclass
class Sheet:
    """One text's terms, and what has been made of them so far."""

    text: str
    terms: list[Term]
    last: Mapping[str, Any] | None = None  # the home that the text follows
    asked: str | None = None  # the fact that the text was asked for
    language: Language | None = None
    numerals: list[Term] = field(default_factory=list)  # though a rule may give them other tags
    deal: Deal | None = None  # by its words
    in_names: set[int] = field(default_factory=set)  # where the numbers of addresses and places start
    claims: dict[str, list[Claim]] = field(default_factory=dict)
    facts: dict[str, Any] = field(default_factory=dict)
    changes: dict[str, float] = field(default_factory=dict)
    denied: list[str] = field(default_factory=list)
    doubts: list[InputError | NotCovered] = field(default_factory=list)
    notes: list[Message] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)  # figures that played no part, in the text's words

    @classmethod
    def of(cls, text: str, last: Mapping[str, Any] | None = None, asked: str | None = None) -> "Sheet":
        text = without_markup(text)
        terms = layout.paired(slips.mended(numerals.joined(split(text), text)))
        figures = [t for t in terms if t.tag in ("number", "ordinal") or numerals.is_a_lone_ordinal(t)]
        return cls(text, terms, last, asked, language_of(text), figures)

    @property
    def is_prose(self) -> bool:
        return len(self.terms) > TYPED_TERMS

    @property
    def is_an_ad(self) -> bool:
        return len(self.terms) > AD_TERMS

    @property
    def is_located(self) -> bool:
        """By more than the names of places."""
        return bool({"address", "cep", "latitude"} & set(self.facts))

    def tagged(self, *tags: str) -> list[Term]:
        return [term for term in self.terms if term.tag in tags and not term.used]

    def quote(self, first: Term, last: Term) -> str:
        return " ".join(self.text[min(first.start, last.start) : max(first.end, last.end)].split())

    def take(self, first: Term, last: Term) -> None:
        for term in first.through(last):
            term.used = True

    def leave_out(self, first: Term, last: Term) -> None:
        self.take(first, last)
        self.left_out.append(self.quote(first, last))

    def note_rivals(self, fact: str, rivals: Sequence[Claim]) -> None:
        said = [self.quote(claim.first, claim.last) for claim in rivals]
        self.notes.append(Message("rivals_left_out", fact=label(fact), said=said))

    def claim(self, name: str, value: float, rank: int, first: Term, last: Term) -> None:
        """Unless the words around deny it, or make it a change to the last home."""
        if is_denied(first):
            self.denied.append(name)
        elif sign := self._direction(first, last):
            if self.last is not None and name in BOUNDS:
                self.changes[name] = self.changes.get(name, 0) + sign * value
            else:
                self.left_out.append(self.quote(first, last.after))
        else:
            is_correction = first.previous(_BEFORE_A_FIGURE | BREAKS).tag == "correction"
            self.claims.setdefault(name, []).append(Claim(value, rank + 10 * is_correction, first, last))
        for term in first.through(last):
            term.used, term.claimed = True, "" if is_denied(first) else name

    def _direction(self, first: Term, last: Term) -> int:
        """+1 for "mais uma vaga" and "10 m² a mais", −1 for their opposites, and 0 for a plain statement."""
        tags = {term.tag for term in first.through(last)} | {last.after.tag} - {"more", "less"}
        if last.after.tag in ("more", "less") and last.after.after.tag in BREAKS:  # "10 sqm less"
            tags.add(last.after.tag)
        # In "3 quartos + 1 vaga" the sign only joins a list.
        is_first = not any(term.tag == "number" and term.used for term in first.leftwards())
        if self.last is not None and (is_first or self.changes):
            tags.add(_sign_before(first))
        if tags & {"more", "more_after"}:
            return 1
        return -1 if tags & {"less", "less_after"} else 0


def _sign_before(figure: Term) -> str:
    """ "-10 m²", "mais uns 10 m²", "aumentar a área em 10 m²"."""
    if figure.before.plain == "-" and figure.is_glued:
        return "less"
    word = figure.previous({"article", "hedge"})
    return (word.previous({"area", "to"}) if word.plain in ("em", "by") else word).tag


def is_denied(term: Term) -> bool:
    """ "Sem fiador, 2 quartos" denies no bedroom; "não tem 2 vagas" and "não são 3 quartos" do."""
    return term.previous(_BEFORE_A_FIGURE).tag == "not"


def finalists(claims: Sequence[Claim], same: Callable[[float, float], bool] = float.__eq__) -> list[Claim]:
    """One claim for each value among the best supported. One finalist is a fact, and more are a doubt.

    A page repeats its own figures, so a value said more than twice as often as any other stands alone.
    """
    if not claims:
        return []
    top = max(claim.rank for claim in claims)
    distinct: list[Claim] = []
    for claim in claims:
        if (
            claim.rank == top
            and len(distinct) < MOST_RIVALS
            and not any(same(float(claim.value), float(c.value)) for c in distinct)
        ):
            distinct.append(claim)
    votes = [sum(same(float(claim.value), float(one.value)) for claim in claims) for one in distinct]
    return distinct[:1] if votes[0] > 2 * max(votes[1:], default=0) else distinct


def range_start(number: Term) -> Term | None:
    """The first number of "60 a 80 m²", "2 ou 3 quartos" or "2-3 beds"."""
    link, first = number.before, number.before.before
    joins = (
        link.tag in ("or", "and")
        or link.plain in ("a", "ate", "to")
        or (link.plain in ("-", "/") and link.is_glued)
    )
    is_free = (
        first.tag == "number"
        and not first.used
        and first.before.tag not in ("currency", "money", "room", "colon")
    )
    return first if joins and is_free and number.value / 4 <= first.value < number.value else None
