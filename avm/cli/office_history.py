"""`avm office history`."""

from typing import Annotated

from typer import Argument, Option

from avm.cli import options as o
from avm.cli.console import show
from avm.cli.office import Folder, opened


def history(
    words: Annotated[list[str] | None, Argument(help="Of the street, neighbourhood, city or code.")] = None,
    person: Annotated[str | None, Option(help="Only this person's. A Slack id.")] = None,
    office: Folder = None,
    lang: o.Lang = None,
    as_json: o.Json = False,
) -> None:
    """Find the appraisals that the office has kept, newest first. None that was asked in private."""
    from avm.office import History, find_appraisals
    from avm.views import history_card

    found = find_appraisals(opened(office), " ".join(words or ()))
    kept = History(appraisals=tuple(one for one in found if person in (None, one.asker)))
    show(kept, history_card(kept, lang or "en"), as_json)
