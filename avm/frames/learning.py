"""`avm train` and `avm evaluate`, for DataFrames or files."""

from collections.abc import Callable, Sequence
from os import PathLike
from pathlib import Path
from typing import get_args

import pandas as pd

from avm.base.errors import InputError
from avm.base.message import Language
from avm.data.cleaning import listings_of
from avm.data.table import Hints
from avm.frames.reading import NAME, Source, check_options, checked, questions_in_python, table_of
from avm.home.property import Basis
from avm.home.vocabulary import Operation
from avm.measures.scorecard import By
from avm.model import file
from avm.model.ranges import DEFAULT_LEVEL
from avm.studies.evaluation import Evaluation, of_estimates, of_model
from avm.training.pipeline import Training, train_model
from avm.training.recipe import Recipe
from avm.valuation.appraiser import Appraiser
from avm.views.training_cards import trained_cards


def train(
    data: Source | Sequence[Source],
    *,
    hints: Hints | None = None,
    alone: bool = False,
    shareable: bool = False,
    basis: Basis | None = None,
    operation: Operation | None = None,
    index: str | PathLike[str] | None = None,
    seed: int = 0,
    language: Language = "en",
    tell: Callable[[str], None] = print,
) -> Appraiser:
    """Refines the starter with your listings and deals, or learns from them `alone`, as `avm train` does.

    `tell` hears how the columns were read, which rows were left out, and the test's results.
    Unless it is `shareable`, the model holds the listings. The result's `save` writes it.
    """
    check_options(language=language, operation=operation)
    given = [data] if isinstance(data, pd.DataFrame | str | PathLike) else list(data)
    if not given:
        raise InputError("Give a DataFrame or a file to train on.", "data")
    hints, sources = checked(hints, operation), []
    with questions_in_python():
        for number, source in enumerate(given, 1):
            table = table_of(source, hints, name=f"{NAME} {number}" if len(given) > 1 else NAME)
            for line in (*table.account, *table.notices):
                tell(f"{table.name}: {line.text(language)}")
            sources.append(listings_of(table, basis))
            table.settle("operation")
        recipe, series = Recipe(shareable=shareable, seed=seed), Path(index) if index else None
        trained = train_model(sources, Training(recipe, alone, hints.operation, series, language, tell))
    for card in trained_cards(trained, language):
        tell(card.text())
    return Appraiser(file.unpacked(file.packed(trained.model), NAME))  # so its hash is its file's


def evaluate(
    data: Source,
    appraiser: Appraiser | None = None,
    *,
    hints: Hints | None = None,
    level: float = DEFAULT_LEVEL,
    operation: Operation | None = None,
    by: By | None = None,
) -> Evaluation:
    """Measures an `appraiser` against the rows' prices, as `avm evaluate` does.

    With none, it measures the rows' own `estimate`, and their `low` and `high` if they have them.
    `by` adds the `segments` of one kind, such as "city".
    """
    check_options(appraiser, operation=operation)
    if by not in (None, *get_args(By)):
        raise InputError(f"Give by as one of {', '.join(get_args(By))}.", "by")
    hints = checked(hints, operation)
    with questions_in_python():
        if appraiser:
            return of_model(appraiser, table_of(data, hints, ("loan",)), level, hints.operation, by)
        unread = () if by == "period" else ("date", "listed")
        return of_estimates(table_of(data, hints, unread), hints.operation, by)
