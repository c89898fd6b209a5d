"""`avm market`."""

import typer

app = typer.Typer(help="Prices, rents and trends of places.", no_args_is_help=True, rich_markup_mode=None)
