"""`costs_of`: every cost that its inputs allow."""

from typing import Any

from avm.base.errors import MissingFact
from avm.base.message import Message, rounded
from avm.costs import formulas
from avm.costs.assumptions import Assumptions, settled
from avm.costs.results import Costs, Reach, System
from avm.costs.typed import Typed, down_payment_of, reais
from avm.home.appraisal import Appraisal


def costs_of(
    price: Typed = None,
    *,
    down_payment: Typed = None,
    rent: Typed = None,
    income: Typed = None,
    condo_fee: Typed = None,
    iptu: Typed = None,
    savings: Typed = None,
    debt: Typed = None,
    city: str | None = None,
    home: Appraisal | None = None,
    assumptions: Assumptions | None = None,
) -> Costs:
    """Sums are numbers or text ("500 mil"). Rent, income and condo fee are a month's, and IPTU a year's.

    `home` supplies the price, rent, condo fee, IPTU and city that are not given. `savings`, in place of a
    down payment, limit what an income buys, and pay its fees too. `debt` comes off a seller's proceeds.
    """
    given = {"price": price, "rent": rent, "income": income, "condo_fee": condo_fee, "iptu": iptu}
    given |= {"savings": savings, "debt": debt}
    sums = {name: reais(name, value) for name, value in given.items()}
    supplied = {name: value for name, value in _sums_of(home).items() if sums[name] is None}
    sums |= supplied
    if not sums["price"] and not sums["income"]:
        raise MissingFact(Message("cost_needs_price_or_income"), "price")
    if home and not city:
        city = _taxing_city(home)
    chosen = settled(assumptions or Assumptions(), city)
    inputs = Costs.model_validate(
        {
            **sums,
            "down_payment": down_payment_of(down_payment, sums["price"]),
            "city": city,
            "estimated": [name for name in ("price", "rent") if supplied.get(name)],
            "assumptions": chosen,
        }
    )
    costs = inputs.model_copy(update=_parts(inputs, {name: one.value for name, one in chosen.items()}))
    return costs.model_copy(update={"assumptions": costs.assumed_for(costs.topics())})


def _taxing_city(home: Appraisal) -> str | None:
    """The Federal District has one tax for all its towns."""
    return "Brasília" if home.property.state == "DF" else home.property.city


def _sums_of(home: Appraisal | None) -> dict[str, float | None]:
    """Estimates are rounded as the home's own card shows them."""
    if home is None:
        return {}
    sums = {"condo_fee": home.property.condo_fee, "iptu": home.property.iptu}
    value = rounded((home.adjusted or home).estimate)
    if home.operation == "rent":
        return sums | {"rent": value}
    return sums | {"price": value, "rent": rounded(home.rent.estimate) if home.rent else None}


def _affordable(inputs: Costs, income: float, assumed: formulas.Assumed) -> dict[System, Reach]:
    if savings := inputs.savings:
        return {one: formulas.reach_on_savings(one, income, savings, assumed) for one in formulas.LIMITS}
    return {one: formulas.reach(one, income, inputs.down_payment, assumed) for one in formulas.LIMITS}


def _parts(inputs: Costs, assumed: formulas.Assumed) -> dict[str, Any]:
    price, given_down = inputs.price, inputs.down_payment
    parts: dict[str, Any] = {}
    if income := inputs.income:
        parts["affordable"] = _affordable(inputs, income, assumed)
    if not price:
        return parts
    down = formulas.least_down_payment("sac", price, assumed) if given_down is None else given_down
    parts["cash"] = formulas.cash_needed(price, down, assumed)
    parts["proceeds"] = formulas.proceeds(price, assumed, inputs.debt or 0)
    for system in formulas.LIMITS:
        parts[system] = formulas.loan(system, price, down, assumed)
    if inputs.rent:
        charges = (inputs.condo_fee or 0) + (inputs.iptu or 0) / 12
        own_money = price if given_down is None else given_down
        parts["rental_yield"] = formulas.rental_yield(price, inputs.rent, charges, assumed)
        parts["rent_or_buy"] = formulas.rent_or_buy(price, own_money, inputs.rent, assumed)
    return parts
