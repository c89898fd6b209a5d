"""`avm batch`."""

from pathlib import Path
from typing import Annotated

from typer import Argument

from avm import Appraiser, InputError
from avm.base import files
from avm.cli import options as o
from avm.cli.console import note, progress_bar
from avm.valuation import DEFAULT_LEVEL


def batch(
    table: Annotated[Path, Argument(metavar="INPUT", help="CSV, Excel or Parquet.")],
    output: o.Output,
    model: o.ModelFile = None,
    level: o.Level = DEFAULT_LEVEL,
    as_of: o.AsOf = None,
    index: o.Index = None,
    lang: o.Lang = None,
    columns: o.Columns = None,
    city: o.City = None,
    state: o.State = None,
    decimal: o.Decimal = None,
    date_order: o.DateOrder = None,
) -> None:
    """Value every row of a table, and write it as CSV with the results."""
    from avm.valuation import UNREAD, Job, summary, write_batch

    files.check_output(output, [table, model, index])
    if output.suffix.lower() in (".xlsx", ".xls", ".parquet", ".ods"):
        raise InputError(f"The output is CSV, which Excel opens. Name it {output.with_suffix('.csv').name}.")
    appraiser = Appraiser(model, index)
    skip = (*UNREAD, *["date"] * bool(as_of))
    job = Job(
        o.load_table(table, columns, city, state, decimal, date_order, skip=skip), level, as_of, lang or "en"
    )
    with files.write_atomically(output) as file, progress_bar("valuing", len(job.table.rows)) as advance:
        valued = write_batch(appraiser, job, file, advance)
    note(f"{summary(appraiser, job, valued)}\nwrote {output}")
