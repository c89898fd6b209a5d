"""`estimate_costs`."""

from typing import Any, Self

from pydantic import Field, create_model, model_validator

from avm import Appraiser, Assumptions, costs_of
from avm.base import limits
from avm.costs import CostTopic
from avm.valuation import described_costs
from avm.views import costs_card
from avm_mcp.arguments import WithLanguage
from avm_mcp.results import Reply
from avm_mcp.schemas import Arguments, Number

DESCRIPTION = (
    "Use when asked what it costs to buy, finance, sell or let: ITBI and registry, SAC and Price "
    "instalments, what an income buys, proceeds, net yield, or renting against buying. Needs `price`, "
    "`description` or `income`, in reais. Send only the assumptions that the user stated, and quote those "
    'used. No subsidies or income tax. Example: {"price": 500000, "down_payment": 100000, "months": 360}'
)
# The schema asks for a number, but the core also reads "500 mil".
Sum = Number | str | None
_ASSUMED: dict[str, Any] = {
    name: (Number | None, Field(None, description=field.description))
    for name, field in Assumptions.model_fields.items()
}
Assumed = create_model("Assumed", __base__=Arguments, **_ASSUMED)


class EstimateCosts(Assumed, WithLanguage):
    price: Sum = None
    down_payment: Sum = None
    rent: Sum = Field(None, description="A month's")
    income: Sum = Field(None, description="The household's, a month")
    savings: Sum = Field(
        None,
        description="For what `income` buys: all the cash, which also pays the ITBI and registry",
    )
    debt: Sum = Field(None, description="Still owed on a home to be sold. It comes off the proceeds")
    condo_fee: Sum = Field(None, description="A month's")
    iptu: Sum = Field(None, description="A year's")
    city: str | None = Field(None, max_length=limits.NAME_CHARS, description="For its ITBI")
    description: str | None = Field(None, description="A home. It supplies the price, rent and city left out")
    topic: CostTopic | None = Field(None, description="Word only this part")

    @model_validator(mode="after")
    def _no_sum_goes_unused(self) -> Self:
        if self.savings and not self.income:
            raise ValueError("savings limit what an income buys: give income too, or a down_payment instead")
        if self.debt and not (self.price or self.description):
            raise ValueError("a debt comes off a sale's proceeds: give the price or description too")
        return self

    @property
    def words(self) -> str:
        return self.description or ""


def estimate_costs(appraiser: Appraiser, asked: EstimateCosts) -> Reply:
    given = asked.model_dump(exclude={*_ASSUMED, "description", "topic", "language"})
    given["assumptions"] = Assumptions(**asked.model_dump(include=set(_ASSUMED)))
    found = described_costs(appraiser, asked.words, **given) if asked.words else costs_of(**given)
    return Reply(found, costs_card(found, asked.spoken, asked.topic))
