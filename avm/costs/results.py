"""What the costs come to. Sums are in reais."""

from typing import Literal

from pydantic import Field

from avm.base.result import Result
from avm.costs.assumptions import Assumption

CostTopic = Literal["instalment", "purchase", "afford", "proceeds", "net_yield", "rent_or_buy"]
System = Literal["sac", "price_table"]


class CashNeeded(Result):
    down_payment: float
    itbi: float
    registry: float
    total: float


class Loan(Result):
    """Before insurance, the bank's fees and TR."""

    amount: float
    first_payment: float
    last_payment: float
    total_interest: float
    income_needed: float = Field(description="A month, before tax")
    least_down_payment: float = Field(description="What banks usually ask for under this system")
    down_payment_is_enough: bool


class Reach(Result):
    """The dearest home that an income buys under one system."""

    price: float
    loan: float
    first_payment: float
    cash: CashNeeded
    limited_by: Literal["income", "down_payment"]


class Proceeds(Result):
    commission: float
    debt: float = Field(description="Owed on the home, as given")
    net: float = Field(description="Before income tax")


class RentalYield(Result):
    gross_percent: float = Field(description="A year's rent over the price")
    net_monthly: float = Field(description="After vacancy, management and upkeep; before income tax")
    outlay: float = Field(description="The price, ITBI and registry")
    net_percent: float = Field(description="A year's net rent over `outlay`")
    payback_years: float | None = Field(description="Null when the net rent is not above zero")


class RentOrBuy(Result):
    """A month of owning, at today's sums, to set beside the rent. Paying off a loan is saving, not a cost."""

    forgone_interest: float = Field(description="What the buyer's own money would earn at the CDI")
    loan_interest: float = Field(description="Zero unless a down payment was given")
    upkeep: float
    fees: float = Field(description="ITBI, registry and the commission on reselling, spread over the years")
    appreciation: float
    owning: float = Field(description="The four costs, less the appreciation")
    cheaper: Literal["renting", "buying"]
    break_even_percent: float = Field(description="The appreciation a year at which the two tie")


class Costs(Result):
    """A part is null when its inputs were not given. Subsidies and income tax are left out."""

    price: float | None
    down_payment: float | None = Field(description="As given. With none, the loans take SAC's least")
    rent: float | None
    income: float | None
    condo_fee: float | None
    iptu: float | None
    savings: float | None = Field(description="All the buyer's cash: down payment, ITBI and registry")
    debt: float | None
    city: str | None
    estimated: tuple[Literal["price", "rent"], ...] = Field(description="Those that the model supplied")
    cash: CashNeeded | None = None
    sac: Loan | None = None
    price_table: Loan | None = None
    affordable: dict[System, Reach] | None = None
    proceeds: Proceeds | None = None
    rental_yield: RentalYield | None = None
    rent_or_buy: RentOrBuy | None = None
    assumptions: dict[str, Assumption] = Field(default_factory=dict, description="Those that were used")

    def topics(self) -> list[CostTopic]:
        """Those that the inputs allow."""
        parts: dict[CostTopic, object] = {
            "purchase": self.cash,
            "instalment": self.sac,
            "afford": self.affordable,
            "net_yield": self.rental_yield,
            "rent_or_buy": self.rent_or_buy,
            "proceeds": self.proceeds,
        }
        return [topic for topic, part in parts.items() if part]

    def assumed_for(self, topics: list[CostTopic]) -> dict[str, Assumption]:
        names = [name for topic in topics for name in _USES[topic]]
        if "purchase" in topics and self.down_payment is None:
            names.append("sac_limit_percent")
        if "rent_or_buy" in topics and self.down_payment not in (None, self.price):
            names.append("rate_percent")
        return {name: self.assumptions[name] for name in names}


_FEES = ("itbi_percent", "registry_percent")
_LOAN = ("rate_percent", "months", "sac_limit_percent", "price_limit_percent", "income_share_percent")
_USES: dict[CostTopic, tuple[str, ...]] = {
    "purchase": _FEES,
    "instalment": _LOAN,
    "afford": (*_LOAN, *_FEES),
    "proceeds": ("commission_percent",),
    "net_yield": ("vacancy_percent", "management_percent", "upkeep_percent", *_FEES, "cdi_percent"),
    "rent_or_buy": (
        "cdi_percent", "appreciation_percent", "upkeep_percent", *_FEES, "commission_percent", "years",
    ),
}  # fmt: skip
