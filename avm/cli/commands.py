"""The commands. Each imports what it needs when it runs, so that `avm appraise` starts without pandas."""

import typer

from avm.cli import batch, evaluate, listings, market, questions, train, value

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
