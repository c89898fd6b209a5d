"""`avm listing` and `avm collect`."""

import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from avm import Appraiser, AvmError, InputError, PricedHome
from avm.base import Language, Message, files, limits, month_number, month_text, say
from avm.cli import handover, options as o, own
from avm.cli.console import note, show
from avm.valuation import DEFAULT_LEVEL


def listing(
    source: Annotated[
        str, Argument(metavar="URL|FILE|-", help="A listing's URL, a saved page or its text, or stdin.")
    ],
    comparables: own.Comparables = None,
    columns: o.Columns = None,
    decimal: o.Decimal = None,
    date_order: o.DateOrder = None,
    ignore: o.Ignore = None,
    scale: o.Scale = None,
    adjust: own.Adjust = None,
    city_wide: o.CityWide = False,
    model: o.ModelFile = None,
    office: o.OfficeFolder = None,
    level: o.Level = DEFAULT_LEVEL,
    as_of: o.AsOf = None,
    index: o.Index = None,
    lang: Annotated[
        Language | None,
        Option("--lang", "--language", help="Default: a text's own; English for a page, and with --json."),
    ] = None,
    report: handover.File = None,
    agency: handover.AgencyName = None,
    creci: handover.Creci = None,
    logo: handover.Logo = None,
    client: handover.Client = None,
    photo: handover.Photo = None,
    as_json: o.Json = False,
) -> None:
    """Judge a listing's price or rent: its percentile among homes like it, in five grades."""
    from avm.listings import Judge
    from avm.views import judgement_card

    model = o.model_of(model, office)
    language, url = lang or "en", _url_in(source)
    inputs = [None if url else Path(source), model, index, comparables]
    try:
        paper = handover.requested(report, inputs, agency, creci, logo, client, photo)
        saved = None if url else _saved(source)
        language = lang or _default_language(saved, as_json)
        priced: tuple[PricedHome, ...] = ()
        if comparables:
            hints = o.hints_of(columns, None, None, decimal, date_order, ignore=ignore, scale=scale)
            priced = own.comparables_in(comparables, hints, language)
        adjustments = own.adjustments_in(adjust)
        judge = Judge(Appraiser(model, index), language, level, as_of, priced, adjustments, city_wide)
        judgement = judge.saved(*saved) if saved else judge.url(url)
        if paper:
            paper.write(judge.appraiser, judgement)
    except AvmError as error:
        raise InputError(error.text(language)) from error
    o.keep(o.member_of(office), judgement.judged())
    show(judgement, judgement_card(judgement), as_json)


def _saved(source: str) -> tuple[bytes, str]:
    """Its content and its name."""
    if source == "-":
        return files.read_stream(sys.stdin.buffer, "The input", limits.PAGE_BYTES), "The input"
    return files.read_bytes(Path(source), limits.PAGE_BYTES), source


def _default_language(saved: tuple[bytes, str] | None, as_json: bool) -> Language:
    """A text's own. A page's markup tells nothing of its reader."""
    if as_json or not saved:
        return "en"
    from avm.chat import language_for

    text = files.decode(*saved)
    return "en" if text.lstrip().startswith(("<", "{")) else language_for(text, "en")


def _url_in(source: str) -> str:
    """Empty for a file."""
    if "://" in source:
        return source
    return f"https://{source}" if source.startswith("www.") else ""


def collect(
    source: Annotated[str, Argument(metavar="SEARCH_URL|FEED|FOLDER")],
    output: o.Output,
    delay: Annotated[float, Option(min=0, max=600, help="Seconds between requests.")] = 1.0,
    pages: Annotated[int, Option(min=1, help="The most result pages to walk.")] = 100,
    date: Annotated[
        str | None, Option(metavar="YYYY-MM", help="Default: the day fetched, or a file's own.")
    ] = None,
    language: Annotated[Language, Option("--lang", "--language", help="The language of the notes.")] = "en",
) -> None:
    """Collect listings into a table that `avm train` takes. Run it again to resume, or to update a feed."""
    from avm.listings import Collector, open_store

    files.check_output(output, [] if "://" in source else [Path(source)])
    month = date and month_text(month_number(date))
    with open_store(output) as store:
        try:
            Collector(store, note, delay, pages, month, language).collect(source)
        finally:
            if summary := store.summary(language):
                note(summary)
    if not store.ids:
        raise InputError(Message("collect_nothing", name=source))
    note(say("wrote", language, name=str(output)))
