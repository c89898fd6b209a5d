"""`avm train`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from avm import InputError
from avm.base import files, say
from avm.cli import options as o
from avm.cli.console import note, out
from avm.home import Basis, Operation

if TYPE_CHECKING:
    from pandas import DataFrame


def train(
    data: Annotated[list[Path], Argument(help="Listings: CSV, Excel, JSON or Parquet.")],
    output: o.Output,
    shareable: Annotated[bool, Option("--shareable", help="Keep no listing in the model.")] = False,
    basis: Annotated[
        Basis | None, Option(help="Default: asking, unless the price's header says otherwise.")
    ] = None,
    seed: o.Seed = 0,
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
    """Train and test a model on your own listings."""
    from avm import Appraiser
    from avm.data import basis_of, by_operation, listings_of, read_index
    from avm.training import Recipe, fit_model, save, workers
    from avm.valuation import segment_metrics
    from avm.views import metrics_card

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
    sources, hinted = [], {}
    for path in data:
        table = o.read_aloud(path, hints)
        sources.append(listings_of(table))
        table.settle("operation")
        hinted[path.name] = table.basis
        del table
    basis = basis_of(hinted, basis)
    tables = _cleaned(by_operation(sources, operation), repeats=basis != "asking")
    del sources
    note(f"basis: {say(basis, 'en')}")
    series = {name: read_index(index, name, unmarked=next(iter(tables))) for name in tables if index}
    if index and not any(series.values()):
        raise InputError(f"{index.name} has no index for {' or '.join(tables)}. Give one that has, or none.")
    recipe = Recipe(
        basis, shareable, seed, series.get("sale", {}), index.stem if index else None, series.get("rent", {})
    )
    with workers(scheduler):
        model = fit_model(tables, recipe, note)
    save(model, output)
    appraiser = Appraiser(model)
    out("\n\n".join(metrics_card(segment_metrics(appraiser, operation=name), "en").text() for name in tables))
    note(
        f"wrote {output}" + ("" if shareable else ", which holds your listings; --shareable leaves them out")
    )


def _cleaned(sources: "dict[Operation, list[DataFrame]]", repeats: bool) -> "dict[Operation, DataFrame]":
    """An operation with too few rows is left out, unless none has enough."""
    from avm.data import clean
    from avm.training import MIN_ROWS

    tables = {}
    for operation, parts in sources.items():
        rows, tally = clean(parts, repeats, operation)
        prefix = f"{operation}: " if len(sources) > 1 else ""
        note("\n".join(prefix + line for line in (*tally.lines(), *_on_dates(rows))))
        tables[operation] = rows
    enough = {operation: rows for operation, rows in tables.items() if len(rows) >= MIN_ROWS}
    for operation in tables.keys() - enough.keys() if enough else ():
        note(f"{operation}: left out, since a model needs {MIN_ROWS} usable rows")
    return enough or tables


def _on_dates(rows: "DataFrame") -> list[str]:
    undated = int(rows["month"].isna().sum())
    taken = "the model is undated" if undated == len(rows) else "they count as of the others' median month"
    return (
        [f"{undated:,} rows have no date, so {taken}; --date YYYY-MM or --column date=HEADER sets it"]
        if undated
        else []
    )
