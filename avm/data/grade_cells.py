"""A table's columns that grade its homes: "Conservação" with "Reformado", or "Vista mar" with "Sim"."""

import re
from collections.abc import Iterator
from typing import NamedTuple

import pandas as pd

from avm.base.folding import words
from avm.data import cells
from avm.data.cells import Objects
from avm.data.headers import Layout
from avm.home.facts import FACTS
from avm.home.grades import Grade, grade_named

_BEFORE = re.compile(r"^(?:(?:tem|has|is|e|com|fl|flag|ds|tp|tipo|nivel|descricao)(?: d[aeo])? )+")
_AFTER = re.compile(r"(?: (?:d[oa] )?(?:imovel|unidade|predio|edificio|s n|sim nao))+$")
# Alone, these head a column of some other thing's flags: a new ad, a high floor, a flat at the front.
_NO_FLAGS = re.compile(
    r"nov[oa]|new|bo[ma]|good|alt[oa]|high|baix[oa]|low|medi[oa]|medium|normal|frente|front|vista|view|"
    r"vazi[oa]|empty|simples?|.|\d+"
)


class GradeColumn(NamedTuple):
    at: int
    grades: Objects
    unknown: int  # cells whose words are no grade's


def grade_columns(layout: Layout, fact: str) -> Iterator[GradeColumn]:
    """The user's own choice; or those headed as the fact, and then those headed as one of its grades."""
    if fact in layout.chosen:
        yield _of_words(layout, fact, layout.found[fact][0])
        return
    headings = {at: _plain(layout.headings[at]) for at in layout.unread()}
    for at, heading in headings.items():
        if _names_the_fact(fact, heading):
            column = _of_words(layout, fact, at)
            if cells.is_given(column.grades).any():
                yield column
    for grade in FACTS[fact].grades:
        for at, heading in headings.items():
            if grade_named(fact, heading) == grade and not _NO_FLAGS.fullmatch(heading):
                yield from _of_flags(layout, at, grade)


def _plain(heading: str) -> str:
    spaced = words(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", heading))
    return _AFTER.sub("", _BEFORE.sub("", spaced))


def _names_the_fact(name: str, heading: str) -> bool:
    fact = FACTS[name]
    if heading in map(words, (name, *fact.words)):
        return True
    return bool(fact.headings and re.fullmatch(fact.headings, heading))


def _of_words(layout: Layout, fact: str, at: int) -> GradeColumn:
    texts = cells.each(layout.contents[at].column, cells.text_of)
    grades = cells.each_text(texts, lambda text: grade_named(fact, text))
    says_no = cells.each(texts, lambda text: isinstance(text, str) and words(text) in cells.NO, bool)
    unknown = cells.is_given(texts) & pd.isna(grades) & ~says_no
    return GradeColumn(at, grades, int(unknown.sum()))


def _of_flags(layout: Layout, at: int, grade: Grade) -> Iterator[GradeColumn]:
    """A "não" under "Reformado" says nothing of what the home is instead."""
    column = layout.contents[at].column
    is_so = cells.read_flags(column)
    if is_so is not None:
        yield GradeColumn(at, cells.only(cells.same(grade, len(column)), is_so), 0)
