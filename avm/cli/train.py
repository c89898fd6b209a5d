"""`avm train`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from avm.base import files, say
from avm.cli import options as o
from avm.cli.console import note, out
from avm.home import Basis


def train(
    data: Annotated[list[Path], Argument(help="Listings: CSV, Excel or Parquet.")],
    output: o.Output,
    shareable: Annotated[bool, Option("--shareable", help="Keep no listing in the model.")] = False,
    basis: Annotated[
        Basis | None, Option(help="Default: asking, unless the price's header says otherwise.")
    ] = None,
    seed: o.Seed = 0,
    date: o.Date = None,
    index: Annotated[
        Path | None, Option(help="A price index table that brings listings to one date.")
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
    from avm.data import basis_of, clean, listings_of, read_index
    from avm.training import Recipe, fit_model, save, workers
    from avm.valuation import segment_metrics
    from avm.views import metrics_card

    files.check_output(output, [*data, index])
    series = read_index(index) if index else {}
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
    rows, tally = clean(sources, repeats=basis != "asking")
    del sources
    note("\n".join(tally.lines()))
    undated = int(rows["month"].isna().sum())
    if undated:
        taken = (
            "the model is undated" if undated == len(rows) else "they count as of the others' median month"
        )
        note(f"{undated:,} rows have no date, so {taken}; --date YYYY-MM sets it")
    note(f"basis: {say(basis, 'en')}")
    recipe = Recipe(basis, shareable, seed, series, index.stem if index else None)
    with workers(scheduler):
        model = fit_model(rows, recipe, note)
    save(model, output)
    out(metrics_card(segment_metrics(Appraiser(model)), "en").text())
    note(
        f"wrote {output}" + ("" if shareable else ", which holds your listings; --shareable leaves them out")
    )
