"""The model-labelled messages that the classifiers learn from. Each file is one writer's.

A line is three cells with tabs between: the commands, the context, and the text, in which each number is
written `[620 mil|price]`.
"""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

OWN = Path(__file__).parent / "messages"
_MARK = re.compile(r"\[([^\[\]|]+)\|(\w+)\]")


class Mark(NamedTuple):
    start: int
    end: int
    role: str


class Labelled(NamedTuple):
    writer: str
    commands: tuple[tuple[str, tuple[str, ...]], ...]  # each with its tags, in the order said
    context: str
    text: str  # as it was typed, with no marks
    marks: tuple[Mark, ...]


def messages(folders: Iterable[Path]) -> list[Labelled]:
    return [message for folder in folders for path in sorted(folder.glob("*.tsv")) for message in _read(path)]


def _read(path: Path) -> list[Labelled]:
    found = []
    for at, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1):
        cells = line.split("\t")
        if len(cells) == 3:
            text, marks = unmarked(cells[2].replace("\\n", "\n"))
            found.append(Labelled(path.stem, _commands(cells[0]), cells[1], text, marks))
        elif line.strip():
            raise ValueError(f"{path}, line {at}: {len(cells)} cells, where there must be 3")
    return found


def _commands(labels: str) -> tuple[tuple[str, tuple[str, ...]], ...]:
    parts = (label.partition(":") for label in labels.split("+"))
    return tuple((name, tuple(tags.split(",")) if tags else ()) for name, _, tags in parts)


def unmarked(marked: str) -> tuple[str, tuple[Mark, ...]]:
    text, resume, marks = "", 0, []
    for mark in _MARK.finditer(marked):
        text += marked[resume : mark.start()]
        marks.append(Mark(len(text), len(text) + len(mark[1]), mark[2]))
        text += mark[1]
        resume = mark.end()
    return text + marked[resume:], tuple(marks)
