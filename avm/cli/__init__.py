"""`avm`. Results go to stdout and notes to stderr. Exit 2 is bad input or a refusal.

Commands import what they need when they run, so that `avm appraise` starts without pandas.
"""

import gc
import io
import sys

import typer

from avm import AvmError
from avm.cli import batch, evaluate, listings, market, questions, train, value
from avm.cli.console import note

app = typer.Typer(
    help='What is this Brazilian home worth? Start with: avm appraise "3 quartos 98m2 Águas Claras"',
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for command in (
    value.appraise,
    batch.batch,
    listings.listing,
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
    evaluate.audit,
):
    app.command()(command)
app.add_typer(market.app, name="market")


def main() -> None:
    # Loading a model makes many small objects that all stay, so frequent collections only slow the start.
    gc.set_threshold(100_000)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    try:
        app()
    except AvmError as error:
        note(str(error))
        sys.exit(2)
