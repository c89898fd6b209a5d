"""`avm appraise`."""

from typing import Annotated, Literal

from typer import Argument, Option

from avm import Appraiser, AvmError, InputError, PricedHome
from avm.base import Language
from avm.cli import handover, options as o, own
from avm.cli.console import show
from avm.home import typed_facts
from avm.valuation import DEFAULT_LEVEL, parse_price
from avm.views import appraisal_card


@o.with_fact_flags
def appraise(
    text: Annotated[
        list[str] | None, Argument(help="The home in Portuguese or English. Flags override it.")
    ] = None,
    operation: Annotated[
        Literal["sale", "rent"] | None, Option(help="Rent is R$ a month, without fees. Default: sale.")
    ] = None,
    comparables: own.Comparables = None,
    columns: o.Columns = None,
    decimal: o.Decimal = None,
    date_order: o.DateOrder = None,
    ignore: o.Ignore = None,
    scale: o.Scale = None,
    adjust: own.Adjust = None,
    id: Annotated[
        str | None, Option("--id", help="Your code for the home, so that its own row is no evidence for it.")
    ] = None,
    city_wide: o.CityWide = False,
    model: o.ModelFile = None,
    level: o.Level = DEFAULT_LEVEL,
    as_of: o.AsOf = None,
    index: o.Index = None,
    lang: o.Lang = None,
    report: handover.File = None,
    agency: handover.AgencyName = None,
    creci: handover.Creci = None,
    logo: handover.Logo = None,
    client: handover.Client = None,
    photo: handover.Photo = None,
    asking_price: handover.AskingPrice = None,
    as_json: o.Json = False,
    **facts: str | None,
) -> None:
    """Value one home. Only a place and the area are required."""
    description = " ".join(text or ())
    inputs = [model, index, comparables]
    try:
        paper = handover.requested(report, inputs, agency, creci, logo, client, photo, asking_price)
        appraiser, asked = Appraiser(model, index), parse_price(asking_price) if asking_price else None
        priced: tuple[PricedHome, ...] = ()
        if comparables:
            language = _language(lang, description, "pt" if description else "en")
            hints = o.hints_of(
                columns, facts["city"], facts["state"], decimal, date_order, ignore=ignore, scale=scale
            )
            priced = own.comparables_in(comparables, hints, language)
        appraisal = appraiser.appraise(
            description,
            operation=operation,
            level=level,
            as_of=as_of,
            language=lang,
            comparables=priced,
            adjustments=own.adjustments_in(adjust),
            asking_price=asked,
            id=id,
            city_wide=city_wide,
            **typed_facts(facts),
        )
        if paper:
            paper.write(appraiser, appraisal, asked)
    except AvmError as error:
        raise InputError(error.text(_language(lang, description, "en"))) from error
    show(appraisal, appraisal_card(appraisal), as_json)


def _language(chosen: Language | None, description: str, default: Language) -> Language:
    from avm.chat import language_for

    return chosen or language_for(description, default)
