"""The commands. Each imports what it needs when it runs, so that `avm appraise` starts without pandas."""

from collections.abc import Callable, Sequence
from typing import Annotated

import typer

from avm import __version__
from avm.cli import (
    audit,
    batch,
    costs,
    evaluate,
    listings,
    market,
    office,
    office_history,
    office_review,
    questions,
    shortlist,
    train,
    value,
)

COMMANDS = (
    value.appraise,
    batch.batch,
    listings.listing,
    shortlist.shortlist,
    costs.costs,
    questions.ask,
    questions.places,
    questions.metrics,
    questions.explain,
    questions.card,
    train.train,
    listings.collect,
    evaluate.evaluate,
    evaluate.report,
    evaluate.compare,
    audit.audit,
)
OFFICE_COMMANDS: tuple[Callable[..., None], ...] = (
    office.add,
    office.update,
    office.forget,
    # Those that read its stock.
    office_review.review,
    office_review.status,
    # Those that read its appraisals.
    office_history.history,
)


def _tell_version(is_asked: bool) -> None:
    if is_asked:
        print(f"avm {__version__}")
        raise typer.Exit


def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_tell_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Those that come before a command."""


def app_for(arguments: Sequence[str]) -> typer.Typer:
    """Typer builds the options of all its commands, so it is given only the one that is named, if any."""
    app = typer.Typer(
        help='What is this Brazilian home worth? Start with: avm appraise "3 quartos 98m2 Águas Claras"',
        callback=_options,  # with one, a lone command is still called by its name
        add_completion=False,
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
    )
    named = [command for command in COMMANDS if command.__name__ in arguments[:1]]
    for command in named or COMMANDS:
        app.command()(command)
    if not named:
        app.add_typer(market.app, name="market")
        app.add_typer(_office_app(), name="office")
    return app


def _office_app() -> typer.Typer:
    app = typer.Typer(
        help="An agency's stock, deals and appraisals, kept current.",
        no_args_is_help=True,
        rich_markup_mode=None,
    )
    for command in OFFICE_COMMANDS:
        app.command()(command)
    return app


app = app_for([])
