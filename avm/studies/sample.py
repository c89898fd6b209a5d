"""An appraiser's sample, as the target and the predictors of a regression, and the homes to value with it."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Literal

import numpy as np
import pandas as pd

from avm.base import files
from avm.base.errors import InputError
from avm.base.folding import words
from avm.base.message import Message
from avm.base.numbers import Mark, typed_number
from avm.base.result import Result
from avm.data import cells, doubts, headers
from avm.data.meanings import meanings_of
from avm.data.sheets import Sheet, read_sheet, with_notices
from avm.data.unsettled import Unsettled
from avm.studies import sample_cells
from avm.studies.transforms import LOG, PLAIN, Transform, split_transform

MOST_ROWS = 20_000
MOST_LEVELS = 12
# More rows than this with no price are gaps in the data, not homes to value.
MOST_SUBJECTS = 10
# Whole numbers under such a heading are an appraiser's codes, such as 1, 2 and 3 for low, middle and high.
_CODED_HEADING = re.compile(r"\b(?:padrao|conservacao|acabamento|topografia|standard|condition|finish)\b")
# Such a column tells where a home was found, and not which home it is.
_SOURCE_HEADING = re.compile(
    r"\b(?:tel|(?:tele)?(?:f|ph)one|celular|whatsapp|contato|contact|e ?mail|link|url|site|portal|fonte|"
    r"source|informante|anunciante|corretora?|imobiliaria|broker|agent)s?\b"
)
_ADDRESS_HEADING = re.compile(r"\b(?:endereco|logradouro|address)\b")
Reason = Literal["summary", "repeat", "blank", "unreadable", "excluded"]


@dataclass(frozen=True)
class Specification:
    """The regression as the appraiser typed it."""

    target: str | None
    predictors: Sequence[str]
    log: bool = False
    subject: Mapping[str, str] = field(default_factory=dict)  # heading → typed value
    coded: Sequence[str] = ()
    excluded: Mapping[int, str] = field(default_factory=dict)  # row → the appraiser's reason, if any


@dataclass(frozen=True)
class Predictor:
    name: str  # as the user wrote it
    heading: str
    transform: Transform


@dataclass(frozen=True)
class Target:
    heading: str
    per: str | None  # the column that divides it, for a unit price
    transform: Transform

    @property
    def name(self) -> str:
        return f"{self.heading}/{self.per}" if self.per else self.heading


class LeftOut(Result):
    row: int
    reason: Reason
    name: str = ""
    column: str = ""  # of a cell that is blank or unreadable
    text: str = ""  # that cell, a summary's label, or the appraiser's reason
    same_as: int | None = None  # the row that it repeats


@dataclass(frozen=True)
class Sample:
    """The homes are indexed by their rows in the file, as a spreadsheet numbers them."""

    file: str
    file_sha256: str | None
    target: Target
    observed: pd.Series
    names: pd.Series
    sources: pd.Series  # each home's address and informant, as the file gives them
    terms: tuple[Predictor, ...]
    facts: pd.DataFrame  # the columns behind the terms and a unit price's area, untransformed
    numbers: pd.DataFrame  # every numeric column of the file
    categorical: tuple[str, ...]  # the headings that hold text, a dummy or codes
    subjects: pd.DataFrame  # the homes to value: like `facts`, and indexed by their names
    left_out: tuple[LeftOut, ...]
    notices: Sequence[Message] = ()  # of what in the file is missing or was not read

    def alike(self) -> dict[int, int]:
        """Each fitted row with the price and the predictors of an earlier one → that row."""
        return _earlier_twins(pd.concat([self.observed, self.facts], axis=1, ignore_index=True))

    def levels(self, heading: str) -> list[str]:
        """Of a column of text. The first is the base, which has no term."""
        return sorted(set(self.facts[heading]))

    def design(self, homes: pd.DataFrame) -> pd.DataFrame:
        """A column for each coefficient, under its name as typed and as an equation writes it."""
        columns = {}
        for term in self.terms:
            values = homes[term.heading]
            if term.heading in self.numbers:
                columns[term.name, term.transform.write(term.heading)] = term.transform.of(values)
                continue
            for level in self.levels(term.heading)[1:]:
                columns[f"{term.name}={level}", f"[{term.heading}={level}]"] = (values == level).to_numpy()
        return pd.DataFrame(columns, index=homes.index).astype(float)


def read_sample(path: Path, asked: Specification, mark: Mark | None = None) -> Sample:
    """The homes to value are the typed subject, or else the rows that have no price."""
    whole = _read(path, asked)
    summaries = whole.summaries()
    sheet = replace(whole, cells=whole.cells.drop(summaries))
    numbers = sample_cells.numeric_columns(sheet, mark)
    target = _target(sheet, asked, numbers)
    terms = tuple(_term(sheet, name, target, numbers) for name in dict.fromkeys(asked.predictors))
    headings = list(dict.fromkeys(filter(None, [*(term.heading for term in terms), target.per])))
    used = pd.DataFrame({name: _values(sheet, name, numbers) for name in (target.heading, *headings)})
    names = _names(sheet, used)

    left_out: dict[int, LeftOut] = {}
    for one in (
        *_summaries(whole, [*summaries, *sample_cells.computed_summaries(used[target.heading])]),
        *(LeftOut(row=row, reason="excluded", text=why) for row, why in asked.excluded.items()),
        *_unusable(sheet, used, target),
        *_repeats(sheet, numbers, used),
    ):
        left_out.setdefault(one.row, one.model_copy(update={"name": names.get(one.row, "")}))
    homes = used.index.difference(list(left_out))
    facts = used.loc[homes, headings]
    if asked.subject:
        subjects = _typed_subject(sheet, asked.subject, facts, numbers)
    else:
        rows = _unpriced_rows(used[headings], facts, left_out, target)
        subjects = used.loc[rows, headings].set_axis(names[rows])
        left_out = {row: one for row, one in left_out.items() if row not in rows}
    _check_values(terms, target, facts, subjects, numbers)

    observed = used.loc[homes, target.heading] / (facts[target.per] if target.per else 1)
    declared = {_heading(sheet, name) for name in asked.coded}
    categorical = [name for name in headings if name in declared or _is_categorical(facts[name], numbers)]
    return Sample(
        file=path.name,
        file_sha256=files.sha256_of(path),
        target=target,
        observed=observed,
        names=names[homes],
        sources=_sources(sheet)[homes],
        terms=terms,
        facts=facts,
        numbers=numbers.loc[homes],
        categorical=tuple(categorical),
        subjects=subjects,
        left_out=tuple(left_out[row] for row in sorted(left_out)),
        notices=sheet.notices,
    )


def _read(path: Path, asked: Specification) -> Sheet:
    sheet = read_sheet(path, headers.is_heading)
    rows = sheet.cells.index
    if len(rows) > MOST_ROWS:
        raise InputError(Message("sample_too_big", name=path.name, most=MOST_ROWS))
    if sheet.ragged:
        raise InputError(
            with_notices(Message("ragged_line", name=path.name, line=min(sheet.ragged)), sheet.notices)
        )
    for row in asked.excluded:
        if row not in rows:
            raise InputError(Message("no_row_to_exclude", row=row, first=rows[0], last=rows[-1]))
    return sheet


def _heading(sheet: Sheet, name: str) -> str:
    """By its heading, or else by the product's name for what it holds, such as area_m2."""
    column = None
    if not headers.columns_named(sheet, name):
        column = headers.match_columns(sheet, {}).get("usable_area" if name == "area_m2" else name)
        if name == "price" and column is not None:
            _ask_which_price(sheet)
    heading = sheet.header[headers.column_named(sheet, name) if column is None else column]
    if sheet.header.count(heading) > 1:
        raise InputError(Message("twin_columns", name=sheet.name, column=heading))
    return heading


def _ask_which_price(sheet: Sheet) -> None:
    layout = headers.lay_out(sheet, {})
    if "sold_price" in layout.found or doubts.about_price(sheet, layout):
        prices = [name for name in sheet.header if {"price", "sold_price"} & set(meanings_of(name))]
        options = [f'--target "{name}"' for name in prices] if len(prices) > 1 else ["--target HEADER"]
        raise Unsettled(Message("audit_which_price", name=sheet.name), options, Message("keep_one"))


def _split(sheet: Sheet, name: str) -> tuple[Transform, str]:
    return (PLAIN, name) if name in sheet.header else split_transform(name)


def _target(sheet: Sheet, asked: Specification, numbers: pd.DataFrame) -> Target:
    is_priced = asked.target or "price" in headers.match_columns(sheet, {})
    if not is_priced or not asked.predictors:
        raise InputError(
            Message("name_the_columns", name=sheet.name, header=list(filter(None, sheet.header)))
        )
    transform, name = _split(sheet, asked.target or "price")
    if asked.log and transform not in (PLAIN, LOG):
        raise InputError(Message("two_transforms", target=asked.target))
    price, slash, area = name.rpartition("/")
    if slash and not headers.columns_named(sheet, name):
        heading, per = _heading(sheet, price.strip()), _heading(sheet, area.strip())
    else:
        heading, per = _heading(sheet, name), None
    for column in filter(None, (heading, per)):
        if column not in numbers:
            raise InputError(Message("target_is_text", column=column))
    return Target(heading, per, LOG if asked.log else transform)


def _term(sheet: Sheet, name: str, target: Target, numbers: pd.DataFrame) -> Predictor:
    transform, variable = _split(sheet, name)
    heading = _heading(sheet, variable)
    if heading == target.heading:
        raise InputError(Message("target_as_predictor", column=heading))
    if (_cells(sheet, heading) == "").all():
        raise InputError(Message("empty_predictor", column=heading))
    is_text = heading not in numbers
    if is_text and (transform != PLAIN or _values(sheet, heading, numbers).nunique() > MOST_LEVELS):
        raise InputError(Message("predictor_is_text", column=heading, most=MOST_LEVELS))
    return Predictor(name, heading, transform)


def _cells(sheet: Sheet, heading: str) -> pd.Series:
    return sheet.cells[sheet.header.index(heading)]


def _values(sheet: Sheet, heading: str, numbers: pd.DataFrame) -> pd.Series:
    return numbers[heading] if heading in numbers else sample_cells.categories(_cells(sheet, heading))


def _names(sheet: Sheet, used: pd.DataFrame) -> pd.Series:
    """What the first column calls each home, if it holds texts or counts the rows."""
    first = sheet.cells[0].map(lambda cell: (cells.text_of(cell) or "")[:60])
    are_figures = first.str.fullmatch(r"[-R$\d.,\s]+").mean() > 0.5
    if sheet.header[0] in used or (are_figures and not _counts_rows(sheet)):
        return pd.Series("", first.index)
    return first


def _sources(sheet: Sheet) -> pd.Series:
    columns = [
        at
        for at, heading in enumerate(map(words, sheet.header))
        if _ADDRESS_HEADING.search(heading) or _SOURCE_HEADING.search(heading)
    ]
    texts = ("; ".join(filter(None, map(cells.text_of, row))) for row in sheet.cells[columns].to_numpy())
    return pd.Series(list(texts), sheet.cells.index, object)


def _counts_rows(sheet: Sheet) -> bool:
    return bool((pd.to_numeric(sheet.cells[0], errors="coerce").diff() == 1).mean() > 0.5)


def _summaries(sheet: Sheet, rows: Sequence[int]) -> Iterator[LeftOut]:
    for row in rows:
        filled = [str(cell) for cell in sheet.cells.loc[row] if cell != ""]
        label = next((cell for cell in filled if cell[0].isalpha()), filled[0])
        yield LeftOut(row=row, reason="summary", text=label)


def _unusable(sheet: Sheet, used: pd.DataFrame, target: Target) -> Iterator[LeftOut]:
    """The price comes last, so that it is the reason only for a home that is otherwise whole."""
    for heading in reversed(used.columns):
        values = used[heading]
        is_bad = values.isna() | (values == cells.UNREADABLE)
        if heading in (target.heading, target.per):
            is_bad |= values <= 0
        for row, cell in _cells(sheet, heading)[is_bad].items():
            reason: Reason = "blank" if cell == "" else "unreadable"
            yield LeftOut(row=row, reason=reason, column=heading, text=str(cell))


def _repeats(sheet: Sheet, numbers: pd.DataFrame, used: pd.DataFrame) -> Iterator[LeftOut]:
    """Rows alike in every cell, but for their sources and a first column that only counts them."""
    columns = [
        numbers[heading] if heading in numbers else sheet.cells[at].map(lambda cell: words(str(cell)))
        for at, heading in enumerate(sheet.header)
        if heading in used
        or not (_SOURCE_HEADING.search(words(heading)) or (at == 0 and _counts_rows(sheet)))
    ]
    for row, first in _earlier_twins(pd.concat(columns, axis=1, ignore_index=True)).items():
        yield LeftOut(row=row, reason="repeat", same_as=first)


def _earlier_twins(table: pd.DataFrame) -> dict[int, int]:
    """Each row that is equal to an earlier one → the first of them."""
    groups = table.groupby(list(table.columns), dropna=False).ngroup()
    first = table.index.to_series().groupby(groups).transform("first")
    return dict(first[first != first.index].items())


def _is_categorical(values: pd.Series, numbers: pd.DataFrame) -> bool:
    if values.name not in numbers or values.nunique() == 2:
        return True
    few_whole_numbers = values.nunique() <= MOST_LEVELS and (values % 1 == 0).all()
    return bool(few_whole_numbers and _CODED_HEADING.search(words(str(values.name))))


def _unpriced_rows(
    described: pd.DataFrame, sample: pd.DataFrame, left_out: Mapping[int, LeftOut], target: Target
) -> list[int]:
    """Appraisers put the home to value in the sample, with no price."""
    rows = [row for row, one in left_out.items() if (one.reason, one.column) == ("blank", target.heading)]
    if len(rows) > MOST_SUBJECTS:
        return []
    for heading in described.select_dtypes(exclude="number"):
        rows = [row for row in rows if described.at[row, heading] in set(sample[heading])]
    return rows


def _typed_subject(
    sheet: Sheet, typed: Mapping[str, str], sample: pd.DataFrame, numbers: pd.DataFrame
) -> pd.DataFrame:
    given = {_heading(sheet, name): text for name, text in typed.items()}
    if missing := [heading for heading in sample if heading not in given]:
        raise InputError(Message("subject_lacks", columns=missing, first=missing[0]))
    if unused := [heading for heading in given if heading not in sample]:
        raise InputError(Message("subject_unused", column=unused[0]))
    home = {
        heading: _typed_number(heading, given[heading])
        if heading in numbers
        else _typed_category(sample[heading], given[heading])
        for heading in sample
    }
    return pd.DataFrame([home], index=[""])


def _typed_number(heading: str, text: str) -> float:
    value = typed_number(text)
    if value is None or abs(value) > 1e15:
        raise InputError(Message("subject_not_a_number", column=heading, text=text))
    return value


def _typed_category(column: pd.Series, text: str) -> str:
    levels = sorted(set(column))
    key = sample_cells.category_key(levels)
    for level in levels:
        if key(level) == key(text):
            return level
    raise InputError(Message("subject_new_category", column=column.name, text=text, levels=levels))


def _check_values(
    terms: Sequence[Predictor],
    target: Target,
    facts: pd.DataFrame,
    subjects: pd.DataFrame,
    numbers: pd.DataFrame,
) -> None:
    for term in terms:
        values = facts[term.heading]
        if len(values) > 1 and values.nunique() == 1:
            raise InputError(Message("constant_predictor", column=term.heading))
        if term.heading not in numbers:
            continue
        if len(rows := values.index[term.transform.is_undefined_at(values)]):
            raise InputError(Message("undefined_at_row", name=term.name, column=term.heading, row=rows[0]))
        if np.any(term.transform.is_undefined_at(subjects[term.heading])):
            raise InputError(Message("undefined_at_subject", name=term.name, column=term.heading))
    if target.per and (subjects[target.per] <= 0).any():
        raise InputError(Message("undefined_at_subject", name=target.name, column=target.per))
