"""Options that several commands share."""

import os
from collections.abc import Callable, Sequence
from contextlib import suppress
from inspect import Parameter, Signature, signature
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

from typer import Option

from avm import Appraisal, AvmError, InputError
from avm.base import Language, Message
from avm.cli.console import note
from avm.home import FACTS, Facts

if TYPE_CHECKING:
    from avm.data import Hints, Table
    from avm.office import Member

ModelFile = Annotated[
    Path | None,
    Option("--model", help="A model file. Default: the office's, then AVM_MODEL, then the starter."),
]
OfficeFolder = Annotated[
    Path | None,
    Option(
        "--office",
        envvar="AVM_OFFICE",
        help="An office's folder: its model, its homes by code, and its history. --model replaces only the "
        "model.",
    ),
]
Index = Annotated[
    Path | None, Option(envvar="AVM_INDEX", help="Fipe's workbook, or a table of city, date and index.")
]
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
Neighborhood = Annotated[str | None, Option(help="The neighbourhood of rows that name none.")]
State = Annotated[str | None, Option(help="The state of rows that name none.")]
Date = Annotated[str | None, Option(metavar="YYYY-MM", help="The month of rows that have no date.")]
Decimal = Annotated[Literal[".", ","] | None, Option(help="The decimal mark, if the file leaves it open.")]
DateOrder = Annotated[
    Literal["day-first", "month-first"] | None, Option(help="If the file's dates leave it open.")
]
Ignore = Annotated[list[str] | None, Option("--ignore", metavar="HEADER", help="A column not to read.")]
Scale = Annotated[
    list[str] | None,
    Option("--scale", metavar="FIELD=FACTOR", help="The unit of price, loan or area_m2, as in price=1000."),
]
HomeType = Annotated[str | None, Option("--type", help="The type of rows that name none, such as apartment.")]
CityWide = Annotated[
    bool, Option("--city-wide", help="Give a home whose neighbourhood is unknown its city's figure.")
]
TableOperation = Annotated[
    Literal["sale", "rent"] | None, Option("--operation", help="Sale prices or monthly rents.")
]


def model_of(model: Path | None, office: Path | None) -> Path | None:
    """The file that a command values with. None is the starter."""
    if office:
        from avm.office import Office, model_file

        return model_file(model, Office(office))
    named = model or os.environ.get("AVM_MODEL")
    return Path(named) if named else None


def member_of(office: Path | None) -> "Member | None":
    """A terminal has no asker, so nothing that it keeps is private."""
    if not office:
        return None
    from avm.office import Member, Office

    return Member(Office(office))


def keep(member: "Member | None", appraisal: Appraisal | None, code: str | None = None) -> None:
    """A value that cannot be kept is still shown."""
    if not (member and appraisal):
        return
    from avm.office import keep_appraisal

    try:
        keep_appraisal(member, appraisal, code)
    except AvmError as error:
        note(error.text(appraisal.language))


def with_fact_flags(command: Callable[..., None]) -> Callable[..., None]:
    """Shows typer a flag for each fact, after the command's argument and in place of its `**facts`."""
    argument, *options, _ = signature(command).parameters.values()
    command.__signature__ = Signature([argument, *map(_fact_flag, Facts.model_fields), *options])  # type: ignore[attr-defined]
    return command


def _fact_flag(name: str) -> Parameter:
    """It takes text, since people write "1.200" or "64,5 m²". The date's own flag is `--as-of`."""
    fact, flag = FACTS[name], "--" + name.replace("_", "-")
    if fact.value_type is bool:
        switch = Option(f"{flag}/--no-{flag[2:]}", help=fact.help, show_default=False)
        return _parameter(name, Annotated[bool | None, switch])
    flags = [flag, fact.short_flag] if fact.short_flag else [flag]
    told = f"{', '.join(map(str, fact.grades))}. {fact.help}" if fact.grades else fact.help
    option = Option(*flags, help=told, metavar="|".join(fact.choices) or None, hidden=name == "date")
    return _parameter(name, Annotated[str | None, option])


def _parameter(name: str, annotation: object) -> Parameter:
    return Parameter(name, Parameter.POSITIONAL_OR_KEYWORD, default=None, annotation=annotation)


def hints_of(
    columns: list[str] | None,
    city: str | None,
    state: str | None,
    decimal: Literal[".", ","] | None,
    date_order: Literal["day-first", "month-first"] | None,
    date: str | None = None,
    *,
    home_type: str | None = None,
    operation: Literal["sale", "rent"] | None = None,
    ignore: list[str] | None = None,
    scale: list[str] | None = None,
    neighborhood: str | None = None,
) -> "Hints":
    from avm.data import Hints

    chosen = _pairs(columns, "--column", "FIELD=HEADER, such as --column price=Valor")
    factors = _pairs(scale, "--scale", "FIELD=FACTOR, such as --scale price=1000")
    scales = {field: _factor(field, text) for field, text in factors.items()}
    return Hints(
        chosen,
        city,
        state,
        date,
        decimal,
        date_order,
        home_type,
        operation,
        ignore or (),
        scales,
        neighborhood,
    )


def _pairs(given: list[str] | None, option: str, form: str) -> dict[str, str]:
    if bad := [pair for pair in given or () if "=" not in pair]:
        raise InputError(f'{option} "{bad[0]}" needs the form {form}.')
    return {pair.partition("=")[0].strip(): pair.partition("=")[2] for pair in given or ()}


def _factor(field: str, text: str) -> float:
    from avm.data import is_a_scale

    with suppress(ValueError):
        if is_a_scale(field, factor := float(text.replace(",", "."))):
            return factor
    raise InputError(Message("bad_scale"))


def read_aloud(path: Path, hints: "Hints", skip: Sequence[str] = (), language: Language = "en") -> "Table":
    """Reads a table, and says how."""
    from avm.data import read_table

    table = read_table(path, hints, skip)
    for line in table.account:
        note(f"{path.name}: {line.text(language)}")
    for notice in table.notices:
        note(notice.text(language))
    return table
