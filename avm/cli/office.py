"""`avm office`: the commands that change an office. Those that read it are in files of their own."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from avm import InputError
from avm.base import Message

if TYPE_CHECKING:
    from avm.office import Office

Folder = Annotated[Path | None, Option("--office", envvar="AVM_OFFICE", help="The office's folder.")]


def opened(folder: Path | None) -> "Office":
    from avm.office import Office

    if folder is None:
        raise InputError(Message("office_unnamed"))
    return Office(folder)
