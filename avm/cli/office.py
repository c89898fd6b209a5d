"""`avm office`: the commands that change an office. Those that read it are in files of their own."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Exit, Option

from avm import InputError
from avm.base import Message
from avm.cli import options as o
from avm.cli.console import note, show
from avm.home import Basis

if TYPE_CHECKING:
    from avm.office import Office

Folder = Annotated[Path | None, Option("--office", envvar="AVM_OFFICE", help="The office's folder.")]
IndexSource = Annotated[
    str | None,
    Option("--index", metavar="fipe|FILE|URL|none", help="A price index, read again at every update."),
]
AcceptShrink = Annotated[
    bool, Option("--accept-shrink", help="Take a source that has lost half its listings.")
]
AcceptOlder = Annotated[bool, Option("--accept-older", help="Take an export that seems older than the last.")]


def opened(folder: Path | None) -> "Office":
    from avm.office import Office

    if folder is None:
        raise InputError(Message("office_unnamed"))
    return Office(folder)


def add(
    source: Annotated[str, Argument(help="A table, a feed, or a feed's URL.")],
    folder: Folder = None,
    basis: Annotated[
        Basis | None, Option(help="Of rows whose heading and status say nothing. Default: asking.")
    ] = None,
    name: Annotated[
        str | None, Option(help="Its name in the office. Give an old source's, if this is its next export.")
    ] = None,
    index: IndexSource = None,
    accept_shrink: AcceptShrink = False,
    accept_older: AcceptOlder = False,
    as_json: o.Json = False,
    lang: o.Lang = None,
    date: o.Date = None,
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
    """Remember a source of listings or deals, and refit. It makes the office if need be."""
    from avm import office
    from avm.views import update_card

    if folder is None:
        raise InputError(Message("office_unnamed"))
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
    result = office.add(
        office.Office.create(folder),
        source,
        name=name,
        basis=basis,
        hints=hints,
        index=index,
        accept_shrink=accept_shrink,
        accept_older=accept_older,
        language=language,
        note=note,
    )
    show(result, update_card(result, language), as_json)


def update(
    folder: Folder = None,
    index: IndexSource = None,
    accept_shrink: AcceptShrink = False,
    as_json: o.Json = False,
    lang: o.Lang = None,
) -> None:
    """Read every source again, refit, and say what changed. Exit 2 if one could not be taken."""
    from avm import office
    from avm.views import update_card

    language = lang or "en"
    result = office.update(opened(folder), index=index, accept_shrink=accept_shrink, language=language)
    show(result, update_card(result, language), as_json)
    if result.has_problem:  # so that a timer reports it
        raise Exit(2)


def forget(
    folder: Folder = None,
    source: Annotated[str | None, Option(help="A source's name, file or URL.")] = None,
    home: Annotated[str | None, Option(metavar="CODE", help="A home. No update brings it back.")] = None,
    person: Annotated[str | None, Option(metavar="ID", help="A Slack member, whose history goes.")] = None,
    as_json: o.Json = False,
    lang: o.Lang = None,
) -> None:
    """Remove a source, a home or a person's history, from the model too."""
    from avm import office
    from avm.views import forgotten_card

    result = office.forget(opened(folder), source=source, home=home, person=person)
    show(result, forgotten_card(result, lang or "en"), as_json)
