"""`avm office review` and `avm office status`."""

from pathlib import Path
from typing import Annotated

from typer import Option

from avm import InputError
from avm.base import files, say
from avm.cli import options as o
from avm.cli.console import note, show
from avm.cli.office import Folder, opened


def review(
    folder: Folder = None,
    output: Annotated[Path | None, Option("--output", "-o", help="An .xlsx of every listing.")] = None,
    top: Annotated[int, Option(min=1, help="How many to show of each kind.")] = 10,
    lang: o.Lang = None,
    as_json: o.Json = False,
) -> None:
    """Rank every active listing by its gap to a value that has not seen it."""
    from avm import office
    from avm.views import review_card, review_workbook

    language = lang or "en"
    if output and output.suffix.lower() != ".xlsx":
        raise InputError(say("review_not_xlsx", language))
    found = office.review(opened(folder))
    if output:
        files.check_output(output)
        with files.write_atomically(output) as file:
            file.write(review_workbook(found, language))
        note(say("wrote", language, name=output))
    show(found, review_card(found, language, top), as_json)


def status(folder: Folder = None, lang: o.Lang = None, as_json: o.Json = False) -> None:
    """Show the sources, their age and problems, and how the model did on homes that came after it."""
    from avm import office
    from avm.views import status_card

    found = office.status(opened(folder))
    show(found, status_card(found, lang or "en"), as_json)
