"""A text as a chain of terms: each a known phrase, a number, a mark, or a word that is not known."""

import re
from collections.abc import Container, Iterator
from dataclasses import dataclass, field

from avm.base.folding import fold
from avm.base.numbers import NUMBER
from avm.reading import lexicon
from avm.reading.stop_words import STOP_WORDS

BREAKS = frozenset({"line", "stop", "comma"})
_TOKEN = re.compile(
    r"(?P<point>(?<![\d.])-?\d\d?\.\d{2,20}[,; ] ?(?:lon[a-z]{0,6}:? )?-\d\d\.\d{2,20})"
    r"|(?P<cep>\b\d\d?\.?\d{3}-\d{3}\b)"
    r"|(?P<month>\b(?:(?:19|20)\d\d-(?:0[1-9]|1[0-2])(?:-\d\d)?|(?:\d\d?/)?(?:0?[1-9]|1[0-2])/(?:19|20)\d\d)\b)"
    r"|(?P<sides>\b\d{1,3}(?:[.,]\d\d?)? ?m? ?x ?\d{1,5}(?:[.,]\d\d?)?(?![\d.,]*\d)(?: ?m2?\b)?)"
    r"|(?P<sign>\b(?:r|us|u) ?\$)"
    r"|(?P<number>(?:(?<=\$ )|(?<=\$))\d{1,3}(?: \d{3})+\b(?! ?(?:m|sq))|\b\d{1,3}(?: \d{3})? 000\b)"
    r"|(?P<chunk>(?:[^\W_]|(?<=\d)(?<!m2)[.,](?=\d))+)"
    r"|(?P<mark>\s*\n\s*|\S)"
)
_RUN = re.compile(rf"(?:mt?s?|ft)2(?!\d)|{NUMBER}|[^\W\d_]+")
_MARKS = {
    ",": "comma", "(": "comma", ")": "comma", "/": "comma", "-": "comma", ":": "colon", "=": "colon",
    "+": "more", "~": "hedge", "%": "percent",
}  # fmt: skip
# A full stop after one of these ends no sentence.
_ABBREVIATIONS = frozenset(
    """cond av r al tv trav rod estr aprox ed edf edif res jd vl v pq sta sto s dr prof cel gal eng pres sra n
    cod ref prox sq tel qd bl lt st priv const constr a min apt ap""".split()
)
_PAIRED_AREAS = {"AC": "built", "AT": "lot"}
_SLASHED = {"c": "com", "s": "sem", "p": "para", "w": "with"}
# Letters that may follow a number with no space, besides the known words.
_SUFFIXES = frozenset("q d v s b k mi mil mm milhao milhoes º o st nd rd th h hs hrs x ba".split())


@dataclass(eq=False, slots=True)
class Term:
    plain: str  # folded
    start: int
    end: int
    tag: str = "word"
    meaning: str = ""
    written: str = ""
    value: float = 0  # of a number
    used: bool = False
    claimed: str = ""  # what a rule took a number for
    before: "Term" = field(init=False, repr=False)
    after: "Term" = field(init=False, repr=False)

    @property
    def is_edge(self) -> bool:
        return not self.plain

    @property
    def is_glued(self) -> bool:
        return self.before.end == self.start and not self.before.is_edge

    @property
    def is_capitalised(self) -> bool:
        return self.written[:1].isupper()

    def previous(self, skipping: Container[str]) -> "Term":
        """The term before, passing over those with these tags."""
        return next((term for term in self.leftwards() if term.tag not in skipping), self.before)

    def next(self, skipping: Container[str]) -> "Term":
        return next((term for term in self.rightwards() if term.tag not in skipping), self.after)

    def leftwards(self, most: int = 12) -> Iterator["Term"]:
        """Rules look only so far, which keeps the time linear."""
        term = self
        for _ in range(most):
            term = term.before
            yield term
            if term.is_edge:
                return

    def rightwards(self, most: int = 12) -> Iterator["Term"]:
        term = self
        for _ in range(most):
            term = term.after
            yield term
            if term.is_edge:
                return

    def clause_before(self) -> Iterator["Term"]:
        """Nearest first."""
        for term in self.leftwards():
            if term.tag in BREAKS:
                return
            yield term

    def through(self, last: "Term") -> list["Term"]:
        span = [self]
        while span[-1] is not last and not span[-1].is_edge:
            span.append(span[-1].after)
        return span


def chained(terms: list[Term]) -> list[Term]:
    """Links each term to its neighbours. Beyond both ends is an empty line, which leads only to itself."""
    edge = Term("", 0, 0, "line")
    edge.before = edge.after = edge
    for at, term in enumerate(terms):
        term.before = terms[at - 1] if at else edge
        term.after = terms[at + 1] if at + 1 < len(terms) else edge
    return terms


def split(text: str) -> list[Term]:
    tokens = _without_joiners(chained(list(_tokens(fold(text)))))
    terms, at = [], 0
    while at < len(tokens):
        term, size = _phrase_at(tokens, at)
        term.written = text[term.start : term.end]
        terms.append(term)
        at += size
    # Alone, each of these is something else: Acre, air conditioning, the English "at".
    if set(_PAIRED_AREAS) <= {term.written for term in terms}:
        for term in terms:
            if term.written in _PAIRED_AREAS:
                term.tag, term.meaning = "area", _PAIRED_AREAS[term.written]
    return terms


def _tokens(folded: str) -> Iterator[Term]:
    for match in _TOKEN.finditer(folded):
        kind, plain = match.lastgroup or "", match[0]
        if kind == "chunk":
            yield from _runs(plain, match.start())
        elif kind == "mark":
            tag = "line" if "\n" in plain else _MARKS.get(plain, "stop")
            yield Term("\n" if tag == "line" else plain, *match.span(), tag)
        else:
            yield Term(plain if kind == "point" else plain.replace(" ", ""), *match.span(), kind)


def _runs(chunk: str, start: int) -> list[Term]:
    """ "3q2v110m2" is six terms, but "AB12CD14V" is a code."""
    if chunk.isalpha():
        return [Term(chunk, start, start + len(chunk))]
    runs = [
        Term(run[0], start + run.start(), start + run.end(), "number" if run[0][0].isdigit() else "word")
        for run in _RUN.finditer(chunk)
    ]
    odd = [
        run
        for run in runs
        if run.tag == "word"
        and len(run.plain) < 5
        and run.plain not in _SUFFIXES | {"m"}
        and run.plain not in lexicon.phrases()
    ]
    is_exponent = re.match(r"\d+e\d", chunk)
    if is_exponent or (odd and (len(runs) > 2 or odd[0] is runs[0])) or re.match(r"[a-z]{1,2}\d{3}", chunk):
        return [Term(chunk, start, start + len(chunk), "code")]
    return runs


def _without_joiners(tokens: list[Term]) -> list[Term]:
    """Drops the marks inside "vende-se", "2-bedroom", "d'Água", "Av. Brasil" and "c/ vaga"."""
    kept = []
    for token in tokens:
        before, after = token.before, token.after
        if token.plain == "/" and token.is_glued and before.plain in _SLASHED and not before.is_glued:
            before.plain = _SLASHED[before.plain]
        elif token.plain in "-'" and token.is_glued and after.is_glued and after.tag == "word":
            continue
        elif not (token.plain == "." and token.is_glued and before.plain in _ABBREVIATIONS):
            kept.append(token)
    return kept


def _phrase_at(tokens: list[Term], at: int) -> tuple[Term, int]:
    """The longest known phrase that starts here, and how many tokens it takes."""
    known, first = lexicon.phrases(), tokens[at]
    phrase, best, size = first.plain, first.plain, 1
    for count, token in enumerate(tokens[at + 1 : at + 6], 2):
        if phrase not in lexicon.openings():
            break
        phrase = f"{phrase} {token.plain}"
        if phrase in known:
            best, size = phrase, count
    tag, meaning = known.get(best, ("filler" if best in STOP_WORDS else first.tag, ""))
    return Term(best, first.start, tokens[at + size - 1].end, tag, meaning), size
