"""Options that several commands share."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

from typer import Option

from avm import InputError
from avm.base import Language
from avm.cli.console import note

if TYPE_CHECKING:
    from avm.data import Table

ModelFile = Annotated[
    Path | None, Option("--model", envvar="AVM_MODEL", help="A model file. Default: the starter.")
]
Index = Annotated[Path | None, Option(envvar="AVM_INDEX", help="A price index table: city, date and index.")]
Level = Annotated[float, Option(help="The share of prices that the range holds, 0.5 to 0.95.")]
AsOf = Annotated[str | None, Option(metavar="YYYY-MM", help="The month of the values.")]
Json = Annotated[bool, Option("--json", help="Print one JSON object, unrounded.")]
Lang = Annotated[
    Language | None, Option("--lang", "--language", help="Default: the question's language, or English.")
]
Output = Annotated[Path, Option("--output", "-o", help="The file to write.")]
Seed = Annotated[int, Option(min=0, max=2**31, help="The same seed gives the same result.")]
Scheduler = Annotated[str | None, Option(metavar="ADDRESS", help="Run the folds on this Dask cluster.")]

Columns = Annotated[
    list[str] | None, Option("--column", metavar="FIELD=HEADER", help="Which column holds a field.")
]
City = Annotated[str | None, Option(help="The city of rows that name none.")]
State = Annotated[str | None, Option(help="The state of rows that name none.")]
Date = Annotated[str | None, Option(metavar="YYYY-MM", help="The month of rows that have no date.")]
Decimal = Annotated[Literal[".", ","] | None, Option(help="The decimal mark, if the file leaves it open.")]
DateOrder = Annotated[
    Literal["day-first", "month-first"] | None, Option(help="If the file's dates leave it open.")
]


def load_table(
    path: Path,
    columns: list[str] | None,
    city: str | None,
    state: str | None,
    decimal: Literal[".", ","] | None,
    date_order: Literal["day-first", "month-first"] | None,
    date: str | None = None,
    skip: Sequence[str] = (),
) -> "Table":
    """Reads a table, and says how."""
    from avm.data import Hints, read_table

    if bad := [pair for pair in columns or () if "=" not in pair]:
        raise InputError(f'--column "{bad[0]}" needs the form FIELD=HEADER, such as --column price=Valor.')
    chosen = {pair.partition("=")[0].strip(): pair.partition("=")[2] for pair in columns or ()}
    table = read_table(path, Hints(chosen, city, state, date, decimal, date_order), skip)
    for line in table.account:
        note(f"{path.name}: {line}")
    return table
