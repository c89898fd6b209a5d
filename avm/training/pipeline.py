"""From the user's tables to a model. `avm train` and an office take the same steps."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import pandas as pd

from avm.base.errors import InputError
from avm.base.message import Language, Message, say
from avm.data.cleaning import basis_of, by_operation, clean, on_one_basis
from avm.data.index_file import read_index
from avm.home.vocabulary import Operation
from avm.model.model import Model
from avm.training.fit import MIN_ROWS, fit_model
from avm.training.recipe import Progress, Recipe
from avm.training.refinement import OwnOutcome, needs_own_model, refine

Tables = dict[Operation, pd.DataFrame]


@dataclass(frozen=True)
class Training:
    recipe: Recipe  # its basis and its indexes are filled in from the rows and from `index`
    alone: bool = False  # learn from the rows only, without the starter
    operation: Operation | None = None  # of every row; with none, each row says its own
    index: Path | None = None
    language: Language = "en"
    progress: Progress = lambda step: None

    def tell(self, key: str, /, **values: object) -> None:
        self.progress(say(key, self.language, **values))


@dataclass(frozen=True)
class Trained:
    model: Model
    outcomes: dict[Operation, OwnOutcome]  # none for a model that stands alone


def train_model(sources: Sequence[pd.DataFrame], training: Training) -> Trained:
    """Each of `sources` is a table's rows, as `listings_of` gives them."""
    if not training.alone and (unlike := needs_own_model(sources)):
        training.tell("train_unlike", unlike=unlike)
        training = replace(training, alone=True)
    recipe = replace(training.recipe, basis=basis_of(sources) if training.alone else "asking")
    tables = _cleaned(sources, training, repeats=recipe.basis != "asking")
    if training.index:
        recipe = _with_index(recipe, training.index, list(tables))
    return _alone(tables, recipe, training) if training.alone else _refined(tables, recipe, training)


def _alone(tables: Tables, recipe: Recipe, training: Training) -> Trained:
    training.tell("train_basis", basis=Message(recipe.basis))
    if "sale" in tables and (others := int((tables["sale"]["basis"] != recipe.basis).sum())):
        training.tell("train_other_basis", count=others)
        tables = {**tables, "sale": on_one_basis(tables["sale"], recipe.basis)}
    for rows in tables.values():
        is_dated = rows["month"].notna().any()
        _tell_undated(rows, Message("undated_as_median" if is_dated else "undated_throughout"), training)
    return Trained(fit_model(tables, recipe, training.progress), {})


def _refined(tables: Tables, recipe: Recipe, training: Training) -> Trained:
    for rows in tables.values():
        counts = [
            say("train_rows_of", training.language, count=count, basis=Message(name))
            for name, count in rows["basis"].value_counts().items()
        ]
        training.progress(", ".join(counts))
        _tell_undated(rows, Message("undated_as_current"), training)
    refined = refine(tables, recipe, training.progress)
    return Trained(refined.model, refined.outcomes)


def _with_index(recipe: Recipe, path: Path, operations: list[Operation]) -> Recipe:
    if recipe.main_operation:  # such a model answers for both operations, whichever its rows are of
        operations = [recipe.main_operation, "rent" if recipe.main_operation == "sale" else "sale"]
    series = {name: read_index(path, name, unmarked=operations[0]) for name in operations}
    if not any(series.values()):
        named = Message(f"training_{operations[0]}")
        raise InputError(Message("index_lacks_operation", name=path.name, operation=named))
    return replace(
        recipe, index=series.get("sale", {}), rent_index=series.get("rent", {}), index_name=path.stem
    )


def _cleaned(sources: Sequence[pd.DataFrame], training: Training, repeats: bool) -> Tables:
    """An operation with too few rows is left out, unless none has enough."""
    parts, language, tables = by_operation(sources, training.operation), training.language, {}
    for operation in parts:
        tables[operation], tally = clean(parts[operation], repeats, operation, training.alone)
        prefix = f"{say(f'training_{operation}', language)}: " if len(parts) > 1 else ""
        training.progress("\n".join(prefix + line for line in tally.lines(language)))
    fewest = MIN_ROWS if training.alone else training.recipe.fewest_homes
    enough = {operation: rows for operation, rows in tables.items() if len(rows) >= fewest}
    if not enough:
        return tables
    for operation in tables.keys() - enough.keys():
        training.tell("train_left_out", operation=Message(f"training_{operation}"), least=fewest)
    return enough


def _tell_undated(rows: pd.DataFrame, taken: Message, training: Training) -> None:
    if undated := int(rows["month"].isna().sum()):
        training.tell("train_undated", count=undated, taken=taken)
