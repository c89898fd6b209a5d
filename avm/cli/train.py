"""`avm train`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from avm import InputError
from avm.base import Language, Message, files, say
from avm.cli import options as o
from avm.cli.console import note, out
from avm.home import Basis, Operation

if TYPE_CHECKING:
    from pandas import DataFrame

    from avm.base import Series
    from avm.training import Model, Recipe
    from avm.views import Card

    Tables = dict[Operation, DataFrame]


def train(
    data: Annotated[list[Path], Argument(help="Listings: CSV, Excel, JSON or Parquet.")],
    output: o.Output,
    alone: Annotated[
        bool, Option("--alone", help="Learn from these files only, without the starter.")
    ] = False,
    shareable: Annotated[bool, Option("--shareable", help="Keep no listing in the model.")] = False,
    basis: Annotated[
        Basis | None, Option(help="Of rows whose heading and status say nothing. Default: asking.")
    ] = None,
    seed: o.Seed = 0,
    lang: o.Lang = None,
    date: o.Date = None,
    index: Annotated[
        Path | None, Option(help="Fipe's workbook or an index table, to bring listings to one date.")
    ] = None,
    scheduler: o.Scheduler = None,
    operation: o.TableOperation = None,
    columns: o.Columns = None,
    ignore: o.Ignore = None,
    city: o.City = None,
    state: o.State = None,
    home_type: o.HomeType = None,
    scale: o.Scale = None,
    decimal: o.Decimal = None,
    date_order: o.DateOrder = None,
) -> None:
    """Refine the starter with your own listings and deals, and test the result."""
    from avm.data import basis_of, by_operation, listings_of
    from avm.training import Recipe, needs_own_model, save, workers

    files.check_output(output, [*data, index])
    hints = o.hints_of(
        columns,
        city,
        state,
        decimal,
        date_order,
        date,
        home_type=home_type,
        operation=operation,
        ignore=ignore,
        scale=scale,
    )
    sources, language = [], lang or "en"
    for path in data:
        table = o.read_aloud(path, hints, language=language)
        sources.append(listings_of(table, basis))
        table.settle("operation")
        del table
    if not alone and (unlike := needs_own_model(sources)):
        note(say("train_unlike", language, unlike=unlike))
        alone = True
    basis = basis_of(sources) if alone else "asking"
    tables = _cleaned(by_operation(sources, operation), basis != "asking", alone, language)
    del sources
    series = _indexes(index, list(tables))
    recipe = Recipe(
        basis, shareable, seed, series.get("sale", {}), index.stem if index else None, series.get("rent", {})
    )
    with workers(scheduler):
        model, cards = (_alone if alone else _refined)(tables, recipe, language)
    save(model, output)
    out("\n\n".join(card.text() for card in cards))
    note(say("wrote" if shareable else "wrote_with_listings", language, name=output))


def _alone(tables: "Tables", recipe: "Recipe", language: Language) -> "tuple[Model, list[Card]]":
    from avm import Appraiser
    from avm.data import on_one_basis
    from avm.training import fit_model
    from avm.valuation import segment_metrics
    from avm.views import metrics_card

    note(say("train_basis", language, basis=Message(recipe.basis)))
    if "sale" in tables and (others := int((tables["sale"]["basis"] != recipe.basis).sum())):
        note(say("train_other_basis", language, count=others))
        tables = {**tables, "sale": on_one_basis(tables["sale"], recipe.basis)}
    for rows in tables.values():
        is_dated = rows["month"].notna().any()
        _note_undated(rows, Message("undated_as_median" if is_dated else "undated_throughout"), language)
    model = fit_model(tables, recipe, note)
    return model, [
        metrics_card(segment_metrics(Appraiser(model), operation=name), language) for name in tables
    ]


def _refined(tables: "Tables", recipe: "Recipe", language: Language) -> "tuple[Model, list[Card]]":
    from avm.training import refine
    from avm.views import refinement_card

    for rows in tables.values():
        note(
            ", ".join(
                say("train_rows_of", language, count=count, basis=Message(name))
                for name, count in rows["basis"].value_counts().items()
            )
        )
        _note_undated(rows, Message("undated_as_current"), language)
    refined = refine(tables, recipe, note)
    return refined.model, [refinement_card(one, name, language) for name, one in refined.outcomes.items()]


def _indexes(path: Path | None, operations: list[Operation]) -> "dict[Operation, dict[str, Series]]":
    from avm.data import read_index

    if not path:
        return {}
    series = {name: read_index(path, name, unmarked=operations[0]) for name in operations}
    if not any(series.values()):
        named = Message(f"training_{operations[0]}")
        raise InputError(Message("index_lacks_operation", name=path.name, operation=named))
    return series


def _cleaned(
    sources: "dict[Operation, list[DataFrame]]", repeats: bool, alone: bool, language: Language
) -> "Tables":
    """An operation with too few rows is left out, unless none has enough."""
    from avm.data import clean
    from avm.training import FEWEST_HOMES, MIN_ROWS

    tables, fewest = {}, MIN_ROWS if alone else FEWEST_HOMES
    for operation, parts in sources.items():
        rows, tally = clean(parts, repeats, operation, alone)
        prefix = f"{say(f'training_{operation}', language)}: " if len(sources) > 1 else ""
        note("\n".join(prefix + line for line in tally.lines(language)))
        tables[operation] = rows
    enough = {operation: rows for operation, rows in tables.items() if len(rows) >= fewest}
    for operation in tables.keys() - enough.keys() if enough else ():
        note(say("train_left_out", language, operation=Message(f"training_{operation}"), least=fewest))
    return enough or tables


def _note_undated(rows: "DataFrame", taken: Message, language: Language) -> None:
    if undated := int(rows["month"].isna().sum()):
        note(say("train_undated", language, count=undated, taken=taken))
