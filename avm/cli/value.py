"""`avm appraise`."""

from typing import TYPE_CHECKING, Annotated, Literal

from typer import Argument, Option

from avm import Appraisal, Appraiser, AvmError, InputError, PricedHome
from avm.base import Language
from avm.cli import handover, options as o, own
from avm.cli.console import show
from avm.home import typed_facts
from avm.valuation import DEFAULT_LEVEL, parse_price
from avm.views import appraisal_card

if TYPE_CHECKING:
    from avm.office import Listed


@o.with_fact_flags
def appraise(
    text: Annotated[
        list[str] | None,
        Argument(help="The home in Portuguese or English, or its code in the office. Flags override it."),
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
        str | None,
        Option(
            "--id", help="Your code for the home, so that its own row is no evidence. An office finds it."
        ),
    ] = None,
    city_wide: o.CityWide = False,
    model: o.ModelFile = None,
    office: o.OfficeFolder = None,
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
    model = o.model_of(model, office)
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
        member, adjustments, given = o.member_of(office), own.adjustments_in(adjust), typed_facts(facts)
        listed = None
        if member:
            from avm.listings import Judge
            from avm.office import judge_by_code

            language = _language(lang, description, "pt" if description else "en")
            judge = Judge(appraiser, language, level, as_of, priced, adjustments, city_wide)
            listed = judge_by_code(judge, member.office, description, id, operation, given, asked)
        if listed:
            appraisal, id, asked = listed.appraisal, listed.id, listed.judgement.listing.price
        else:
            appraisal = appraiser.appraise(
                description,
                operation=operation,
                level=level,
                as_of=as_of,
                language=lang,
                comparables=priced,
                adjustments=adjustments,
                asking_price=asked,
                id=id,
                city_wide=city_wide,
                **given,
            )
        if paper:
            paper.write(appraiser, appraisal, asked)
    except AvmError as error:
        raise InputError(error.text(_language(lang, description, "en"))) from error
    o.keep(member, appraisal, id)
    _show(appraisal, listed, as_json)


def _show(appraisal: Appraisal, listed: "Listed | None", as_json: bool) -> None:
    if not (listed and listed.standing):
        return show(appraisal, appraisal_card(appraisal).led_by(listed.off_market if listed else ""), as_json)
    from avm.views import judgement_card

    data = appraisal.model_dump(mode="json") | {"listing": listed.standing.model_dump()}
    return show(data, judgement_card(listed.judgement).led_by(listed.off_market), as_json)


def _language(chosen: Language | None, description: str, default: Language) -> Language:
    from avm.chat import language_for

    return chosen or language_for(description, default)
