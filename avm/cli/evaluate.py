"""`avm evaluate`, `report` and `compare`."""

import os
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from avm import Appraiser, InputError
from avm.base import Message, files, say
from avm.cli import options as o
from avm.cli.console import note, progress_bar, show
from avm.measures import By
from avm.valuation import DEFAULT_LEVEL


def evaluate(
    table: Annotated[
        Path, Argument(metavar="FILE", help="Columns price and estimate, and optionally low and high.")
    ],
    model: Annotated[
        Path | None, Option(help="Test this model on the file's homes instead: a file, or starter.")
    ] = None,
    office: Annotated[Path | None, Option(help="Or that office's model. AVM_OFFICE is not read.")] = None,
    index: o.Index = None,
    by: Annotated[By | None, Option(help="Also give every measure for each such group.")] = None,
    report: Annotated[
        Path | None, Option(metavar="FILE", help="Write the validation document, as HTML.")
    ] = None,
    level: o.Level = DEFAULT_LEVEL,
    date: o.Date = None,
    lang: o.Lang = None,
    as_json: o.Json = False,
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
    """Measure any AVM's estimates against prices, or a model against new listings."""
    from avm.studies import of_pairs, pair_estimates, pair_model
    from avm.views import evaluation_card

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
    language = lang or "en"
    if report:
        if report.suffix.lower() not in (".html", ".htm"):
            raise InputError(Message("validation_is_html", name=report.name))
        files.check_output(report, [table, model, index])
    if index and not (model or office or os.environ.get("AVM_INDEX")):
        raise InputError(Message("index_needs_model"))
    if model or office:
        appraiser = Appraiser(o.model_of(model, office), index)
        pairs = pair_model(appraiser, o.read_aloud(table, hints, language=language), level, operation)
    else:  # a doubt about the dates must stop only a run that shows them
        unread = () if report or by == "period" else ("date", "listed")
        pairs = pair_estimates(o.read_aloud(table, hints, unread, language), operation)
    result = of_pairs(pairs, by, language)
    if report:
        from avm.views import validation_page

        files.write_text(report, validation_page(pairs, result, files.sha256_of(table), language))
        note(say("validation_written", language, path=report))
    data = result.metrics.model_dump() | result.model_dump(exclude={"metrics"})
    show(data, evaluation_card(result, language), as_json)


def report(
    output: o.Output = Path("report.html"),
    model: o.ModelFile = None,
    office: o.OfficeFolder = None,
    lang: o.Lang = None,
) -> None:
    """Write a model's test results as one HTML file."""
    from avm.views import model_page

    model = o.model_of(model, office)
    files.check_output(output, [model])
    files.write_text(output, model_page(Appraiser(model), lang or "en"))
    note(f"wrote {output}")


def compare(
    data: Annotated[Path, Argument(help="Listings: CSV, Excel or Parquet.")],
    folds: Annotated[int, Option(min=2, max=20)] = 10,
    quick: Annotated[bool, Option("--quick", help="One small setting for each algorithm.")] = False,
    pictures: Annotated[
        Path | None, Option(metavar="DIR", help="Test photos instead: a folder for each listing's id.")
    ] = None,
    rooms: Annotated[
        Path | None, Option(metavar="DIR", help="More labelled photos: a folder for each room.")
    ] = None,
    seed: o.Seed = 0,
    scheduler: o.Scheduler = None,
    as_json: o.Json = False,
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
    """Run the paper's tournament of algorithms, or its picture experiments, on your data."""
    from avm.data import clean, listings_of
    from avm.studies import require_extra, run_tournament
    from avm.training import workers
    from avm.views import pictures_card, tournament_card

    if rooms and not pictures:
        raise InputError("--rooms labels photos for --pictures. Add --pictures DIR.")
    if pictures:
        require_extra()
    hints = o.hints_of(
        columns,
        city,
        state,
        decimal,
        date_order,
        home_type=home_type,
        operation=operation,
        ignore=ignore,
        scale=scale,
    )
    table, operation = o.read_aloud(data, hints), operation or "sale"
    listings = listings_of(table)
    table.settle("operation")
    rows, tally = clean([listings], operation=operation)
    note("\n".join(tally.lines()))
    with workers(scheduler):
        if pictures:
            from avm.studies import run_experiment

            experiment = run_experiment(rows, pictures, rooms, folds, seed, progress_bar)
            return show(experiment, pictures_card(experiment), as_json)
        tournament = run_tournament(rows, folds, quick, seed, progress_bar, operation)
    return show(tournament, tournament_card(tournament), as_json)
