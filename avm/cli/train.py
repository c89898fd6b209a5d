"""`avm train`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from avm.base import files, say
from avm.cli import options as o
from avm.cli.console import note, out
from avm.home import Basis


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
    from avm.data import listings_of
    from avm.training import Recipe, Training, save, train_model, workers
    from avm.views import trained_cards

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
    training = Training(Recipe(shareable=shareable, seed=seed), alone, operation, index, language, note)
    with workers(scheduler):
        trained = train_model(sources, training)
    cards = trained_cards(trained, language)
    save(trained.model, output)
    out("\n\n".join(card.text() for card in cards))
    note(say("wrote" if shareable else "wrote_with_listings", language, name=output))
