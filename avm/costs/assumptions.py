"""What the costs assume. Each default has its date and source, and the user can change each."""

import re
from typing import Annotated, Literal

from pydantic import ConfigDict, Field, ValidationInfo, field_validator

from avm.base.errors import InputError
from avm.base.folding import fold
from avm.base.message import Message
from avm.base.result import Result
from avm.costs import rates, typed

# `usual` is common practice, from second-hand reports and not from the law. `ours` has no source.
Source = Literal["given", "usual", "city", "ours", "central_bank", "cdi", "ipca"]
SURVEYED = "2026"
CITY_ITBI = {"brasilia": 2.0, "curitiba": 2.7, "fortaleza": 4.0}
USUAL = {
    "itbi_percent": 3.0,
    "registry_percent": 1.5,  # the middle of 1 to 2
    "sac_limit_percent": 80.0,
    "price_limit_percent": 70.0,
    "income_share_percent": 30.0,
    "commission_percent": 6.0,  # 5 to 6
    "management_percent": 8.0,  # the middle of 6 to 10
}
OURS = {"months": 360.0, "vacancy_percent": 8.0, "upkeep_percent": 0.5, "years": 10.0}
BOUNDS = {
    "rate_percent": (0, 300),
    "months": (1, 600),
    "itbi_percent": (0, 10),
    "registry_percent": (0, 10),
    "sac_limit_percent": (10, 100),
    "price_limit_percent": (10, 100),
    "income_share_percent": (5, 100),
    "commission_percent": (0, 20),
    "management_percent": (0, 50),
    "vacancy_percent": (0, 100),
    "upkeep_percent": (0, 10),
    "cdi_percent": (0, 100),
    "appreciation_percent": (-50, 100),
    "years": (1, 100),
}
# No housing loan costs so little a year: a rate under this is a month's, or a fraction.
LEAST_YEARLY_RATE = 2


class Assumptions(Result):
    """What is left out takes its default."""

    model_config = ConfigDict(extra="forbid")

    rate_percent: Annotated[float | None, Field(description="The loan's effective interest a year")] = None
    months: Annotated[int | None, Field(description="The loan's term")] = None
    itbi_percent: Annotated[float | None, Field(description="Transfer tax, of the price")] = None
    registry_percent: Annotated[float | None, Field(description="Deed and registry, of the price")] = None
    sac_limit_percent: Annotated[float | None, Field(description="The most lent under SAC")] = None
    price_limit_percent: Annotated[float | None, Field(description="The most lent under Price")] = None
    income_share_percent: Annotated[float | None, Field(description="First payment over income")] = None
    commission_percent: Annotated[float | None, Field(description="The broker's, of a sale")] = None
    management_percent: Annotated[float | None, Field(description="The manager's, of the rent")] = None
    vacancy_percent: Annotated[float | None, Field(description="The time with no tenant")] = None
    upkeep_percent: Annotated[float | None, Field(description="Repairs a year, of the price")] = None
    cdi_percent: Annotated[float | None, Field(description="What money earns a year")] = None
    appreciation_percent: Annotated[float | None, Field(description="The home's rise a year")] = None
    years: Annotated[int | None, Field(description="How long a buyer keeps the home")] = None

    @field_validator("*", mode="before")
    @classmethod
    def _read(cls, given: object, info: ValidationInfo) -> float | None:
        if given is None:
            return None
        name = str(info.field_name)
        value = typed.percent(name, given if isinstance(given, int | float) else str(given))
        label, (low, high) = Message(f"cost_{name}"), BOUNDS[name]
        if not low <= value <= high:
            raise InputError(Message("cost_bad_assumption", name=label, low=low, high=high), name)
        if name in ("months", "years") and value % 1:
            raise InputError(Message("cost_not_whole", name=label), name)
        if name == "rate_percent" and 0 < value < LEAST_YEARLY_RATE:
            yearly = 100 * ((1 + value / 100) ** 12 - 1)
            raise InputError(Message("cost_rate_is_monthly", rate=value, yearly=yearly), name)
        return value


class Assumption(Result):
    value: float
    source: Source
    date: str | None = Field(default=None, description="A year or a month; null when the user gave it")


def settled(given: Assumptions, city: str | None) -> dict[str, Assumption]:
    """Every assumption: the user's, or else the default."""
    found = {name: Assumption(value=value, source="usual", date=SURVEYED) for name, value in USUAL.items()}
    found |= {name: Assumption(value=value, source="ours", date=SURVEYED) for name, value in OURS.items()}
    official: dict[str, tuple[Source, tuple[float, str]]] = {
        "rate_percent": ("central_bank", rates.latest_loan_rate()),
        "cdi_percent": ("cdi", rates.last_year("cdi")),
        "appreciation_percent": ("ipca", rates.last_year("ipca")),
    }
    for name, (source, (value, month)) in official.items():
        found[name] = Assumption(value=value, source=source, date=month)
    if itbi := CITY_ITBI.get(_without_state(city or "")):
        found["itbi_percent"] = Assumption(value=itbi, source="city", date=SURVEYED)
    for name, value in given.model_dump(exclude_none=True).items():
        found[name] = Assumption(value=value, source="given")
    return found


def _without_state(city: str) -> str:
    return re.sub(r"\W+[a-z]{2}\W*$", "", fold(city).strip())
