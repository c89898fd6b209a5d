"""`avm market`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer
from typer import Argument, Option

from avm import Appraiser, AvmError, InputError
from avm.base import Language, files
from avm.cli import options as o
from avm.cli.console import note, show
from avm.home import typed_facts

if TYPE_CHECKING:
    from collections.abc import Callable

    from avm import Markets, TypicalHome
    from avm.chat import Answer, MarketResult

app = typer.Typer(help="Prices, rents and trends of places.", no_args_is_help=True, rich_markup_mode=None)

Place = Annotated[list[str], Argument(help="A city or a neighbourhood, such as: Moema, São Paulo.")]
Kind = Annotated[str | None, Option("--type", "--property-type", help="apartment, house, penthouse…")]
Area = Annotated[str | None, Option("--area-m2", "--area", help="Default: the usual for its bedrooms.")]
Bedrooms = Annotated[str | None, Option(help="Default: 2, or 3 for a house.")]
Parking = Annotated[str | None, Option(help="Default: as is usual in each place.")]
Operation = Annotated[Literal["sale", "rent"], Option(help="Prices, or monthly rents.")]
Limit = Annotated[int, Option(min=1, help="The most rows to show.")]


@app.command()
def price(
    place: Place,
    property_type: Kind = None,
    area_m2: Area = None,
    bedrooms: Bedrooms = None,
    parking: Parking = None,
    nearby: Annotated[bool, Option("--nearby", help="Also the nearest neighbourhoods.")] = False,
    model: o.ModelFile = None,
    office: o.OfficeFolder = None,
    index: o.Index = None,
    lang: o.Lang = None,
    as_json: o.Json = False,
) -> None:
    """What a typical home sells and rents for in a place, in all and per m²."""
    model = o.model_of(model, office)
    home = _home(property_type, area_m2, bedrooms, parking)
    found = _markets(model, index)
    _show(lambda: (found.nearby if nearby else found.price)(" ".join(place), home), lang, as_json)


@app.command()
def rank(
    city: Annotated[list[str] | None, Argument(help="Default: rank the cities.")] = None,
    by: Literal["price", "rent", "yield"] = "price",
    lowest_first: Annotated[bool, Option("--lowest-first", "--cheapest", help="From the lowest.")] = False,
    limit: Limit = 10,
    property_type: Kind = None,
    area_m2: Area = None,
    bedrooms: Bedrooms = None,
    parking: Parking = None,
    model: o.ModelFile = None,
    office: o.OfficeFolder = None,
    index: o.Index = None,
    lang: o.Lang = None,
    as_json: o.Json = False,
) -> None:
    """Rank a city's neighbourhoods by the price, rent or yield of the same home."""
    model = o.model_of(model, office)
    home = _home(property_type, area_m2, bedrooms, parking)
    found = _markets(model, index)
    _show(lambda: found.rank(" ".join(city) if city else None, by, lowest_first, home, limit), lang, as_json)


@app.command()
def compare(
    places: Annotated[list[str], Argument(help='Each place is one argument: Moema "Vila Mariana".')],
    property_type: Kind = None,
    area_m2: Area = None,
    bedrooms: Bedrooms = None,
    parking: Parking = None,
    model: o.ModelFile = None,
    office: o.OfficeFolder = None,
    index: o.Index = None,
    lang: o.Lang = None,
    as_json: o.Json = False,
) -> None:
    """Put two or more places side by side, for the same home."""
    model = o.model_of(model, office)
    home = _home(property_type, area_m2, bedrooms, parking)
    found = _markets(model, index)
    _show(lambda: found.compare(places, home), lang, as_json)


@app.command()
def budget(
    amount: Annotated[str, Argument(help='In reais: 600000, 600.000 or "600 mil".')],
    place: Place,
    operation: Operation = "sale",
    limit: Limit = 10,
    property_type: Kind = None,
    area_m2: Annotated[str | None, Option("--area-m2", "--area", help="The least area wanted.")] = None,
    bedrooms: Annotated[str | None, Option(help="Default: any.")] = None,
    parking: Parking = None,
    model: o.ModelFile = None,
    office: o.OfficeFolder = None,
    index: o.Index = None,
    lang: o.Lang = None,
    as_json: o.Json = False,
) -> None:
    """Show what an amount buys or rents, and where."""
    model = o.model_of(model, office)
    home = _home(property_type, area_m2, bedrooms, parking)
    found = _markets(model, index)
    _show(lambda: found.budget(amount, " ".join(place), operation, home, limit), lang, as_json)


@app.command()
def trend(
    place: Place,
    operation: Operation = "sale",
    since: Annotated[str | None, Option(metavar="YYYY[-MM]", help="Default: five years ago.")] = None,
    until: Annotated[str | None, Option(metavar="YYYY[-MM]", help="Default: the latest month.")] = None,
    months: Annotated[int | None, Option(help="The last so many months, in place of --since.")] = None,
    paid: Annotated[str | None, Option(help="A price paid then, to bring up to date.")] = None,
    chart: Annotated[Path | None, Option(metavar="FILE.png", help="Also draw the index.")] = None,
    model: o.ModelFile = None,
    office: o.OfficeFolder = None,
    index: o.Index = None,
    lang: o.Lang = None,
    as_json: o.Json = False,
) -> None:
    """Show how a city's prices or rents moved, and what a past purchase is worth now."""
    model = o.model_of(model, office)
    if since and months is not None:
        raise InputError("Give --since or --months, not both.")
    if chart:
        if chart.suffix.lower() != ".png":
            raise InputError("The chart is a PNG. Give --chart a name that ends in .png.")
        files.check_output(chart, [model, index])
    found = _markets(model, index)
    answer = _show(lambda: found.trend(" ".join(place), operation, since, months, paid, until), lang, as_json)
    if chart:
        with files.write_atomically(chart) as file:
            file.write(answer.attachments[0].make())
        note(f"wrote {chart}")


def _markets(model: Path | None, index: Path | None) -> "Markets":
    from avm import Markets

    return Markets(Appraiser(model, index))


def _home(
    property_type: str | None, area_m2: str | None, bedrooms: str | None, parking: str | None
) -> "TypicalHome":
    from avm import TypicalHome

    flags = {"property_type": property_type, "area_m2": area_m2, "bedrooms": bedrooms, "parking": parking}
    return TypicalHome(**typed_facts({name: text for name, text in flags.items() if text}))


def _show(work: "Callable[[], MarketResult]", lang: Language | None, as_json: bool) -> "Answer":
    from avm.chat import market_answer

    try:
        result = work()
    except AvmError as error:
        raise InputError(error.text(lang or "en")) from error
    answer = market_answer(result, lang or "en")
    show(result, answer.card, as_json)
    return answer
