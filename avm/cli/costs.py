"""`avm costs`."""

from collections.abc import Callable
from inspect import Parameter, Signature, signature
from typing import Annotated

from typer import Argument, Option

from avm import Appraiser, Assumptions, AvmError, InputError
from avm.cli import options as o
from avm.cli.console import show
from avm.costs import CostTopic


def _with_assumption_flags(command: Callable[..., None]) -> Callable[..., None]:
    """Shows typer a flag for each assumption, in place of the command's `**assumed`."""
    *parameters, _ = signature(command).parameters.values()
    for name, field in Assumptions.model_fields.items():
        flag = "--" + name.removesuffix("_percent").replace("_", "-")
        metavar = "PERCENT" if name.endswith("_percent") else "N"
        text = Annotated[str | None, Option(flag, metavar=metavar, help=f"{field.description}.")]
        parameters.append(Parameter(name, Parameter.POSITIONAL_OR_KEYWORD, default=None, annotation=text))
    command.__signature__ = Signature(parameters)  # type: ignore[attr-defined]
    return command


@_with_assumption_flags
def costs(
    text: Annotated[
        list[str] | None, Argument(help="A home, which supplies the price, rent and city that are not given.")
    ] = None,
    price: Annotated[str | None, Option(help='In reais: 500000, 500.000 or "500 mil".')] = None,
    down: Annotated[str | None, Option(help="The down payment: a sum, or a share such as 20%.")] = None,
    rent: Annotated[str | None, Option(help="A month's, for the yield and renting against buying.")] = None,
    income: Annotated[str | None, Option(help="A month's, to see what it buys.")] = None,
    condo_fee: Annotated[str | None, Option(help="A month's.")] = None,
    iptu: Annotated[str | None, Option(help="A year's.")] = None,
    city: Annotated[str | None, Option(help="For its ITBI.")] = None,
    topic: Annotated[CostTopic | None, Option(help="Show only this. Default: all.")] = None,
    model: o.ModelFile = None,
    office: o.OfficeFolder = None,
    index: o.Index = None,
    lang: o.Lang = None,
    as_json: o.Json = False,
    **assumed: str | None,
) -> None:
    """Work out the cash to buy, instalments, what an income buys, proceeds, net yield, and rent or buy."""
    from avm import costs_of
    from avm.chat import language_for
    from avm.valuation import described_costs
    from avm.views import costs_card

    model = o.model_of(model, office)
    description = " ".join(text or ())
    language = lang or language_for(description, "pt" if description else "en")
    sums = {"down_payment": down, "rent": rent, "income": income, "condo_fee": condo_fee, "iptu": iptu}
    try:
        assumptions = Assumptions.model_validate(assumed)
        if description:
            appraiser = Appraiser(model, index)
            found = described_costs(
                appraiser, description, price=price, city=city, assumptions=assumptions, **sums
            )
        else:
            found = costs_of(price, city=city, home=None, assumptions=assumptions, **sums)
        card = costs_card(found, language, topic)
    except AvmError as error:
        raise InputError(error.text(language)) from error
    show(found, card, as_json)
