"""`avm batch`."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option

from avm import Appraiser, InputError
from avm.base import Message, files, say
from avm.cli import options as o
from avm.cli.console import note, progress_bar, show
from avm.valuation import DEFAULT_LEVEL


def batch(
    table: Annotated[Path, Argument(metavar="INPUT", help="CSV, Excel, JSON or Parquet.")],
    output: o.Output,
    model: o.ModelFile = None,
    office: o.OfficeFolder = None,
    level: o.Level = DEFAULT_LEVEL,
    as_of: Annotated[
        list[str] | None, Option(metavar="YYYY-MM", help="The month of the values. Repeat it for several.")
    ] = None,
    index: o.Index = None,
    lang: o.Lang = None,
    operation: o.TableOperation = None,
    comparables: Annotated[
        Path | None, Option(metavar="FILE", help="A table of other homes with prices.")
    ] = None,
    city_wide: o.CityWide = False,
    judge: Annotated[bool, Option("--judge", help="Grade each row's price, as `avm listing` does.")] = False,
    stress: Annotated[
        str | None, Option(metavar="PERCENT", help="Add the LTV after a fall in prices: --stress=-20.")
    ] = None,
    balances: Annotated[
        Literal["sum", "largest"] | None, Option(help="What a contract owes where its rows differ.")
    ] = None,
    as_json: Annotated[bool, Option("--json", help="Print the summary as one JSON object.")] = False,
    columns: o.Columns = None,
    ignore: o.Ignore = None,
    city: o.City = None,
    state: o.State = None,
    neighborhood: o.Neighborhood = None,
    home_type: o.HomeType = None,
    scale: o.Scale = None,
    decimal: o.Decimal = None,
    date_order: o.DateOrder = None,
) -> None:
    """Value every row of a table, and write it as CSV or .xlsx with the results."""
    from avm.data import language_of_file, read_table
    from avm.valuation import UNREAD, Job, parse_stress, read_comparables, summary_json, write_batch
    from avm.views import summary_card

    model = o.model_of(model, office)
    files.check_output(output, [table, model, index, comparables])
    if output.suffix.lower() in (".xls", ".xlsm", ".xlsb", ".parquet", ".ods", ".json"):
        raise InputError(Message("output_format", stem=output.stem))
    appraiser = Appraiser(model, index)
    hints = o.hints_of(
        columns,
        city,
        state,
        decimal,
        date_order,
        home_type=home_type,
        ignore=ignore,
        scale=scale,
        neighborhood=neighborhood,
    )
    try:
        homes = read_table(table, hints, (*UNREAD, "date") if as_of else UNREAD, appraiser.places)
    except InputError as error:
        raise InputError(error.text(lang or language_of_file(table))) from None
    language = lang or homes.language
    try:
        own = read_comparables(comparables, language, note) if comparables else ()
        fall = None if stress is None else parse_stress(stress)
        job = Job(
            homes,
            level,
            as_of,
            language,
            operation,
            own,
            city_wide,
            judge=judge,
            carry=True,
            balances=balances,
            stress=fall,
        )
        with (
            _rare_collections(),
            files.write_atomically(output) as file,
            progress_bar("valuing", len(homes) * max(len(job.months), 1)) as advance,
        ):
            summary = write_batch(appraiser, job, file, output.suffix.lower() == ".xlsx", advance)
    except InputError as error:
        raise InputError(error.text(language)) from None
    card = summary_card(summary)
    if as_json:
        show(summary_json(summary), card, as_json)
    else:
        note(f"{card.text()}\n")
    note(say("wrote", language, name=output))


@contextmanager
def _rare_collections() -> Iterator[None]:
    """Each spelling of a place leaves objects in a cache, and scanning those took a quarter of the time."""
    usual = gc.get_threshold()
    gc.set_threshold(100_000)
    try:
        yield
    finally:
        gc.set_threshold(*usual)
