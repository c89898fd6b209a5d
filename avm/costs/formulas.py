"""The arithmetic. `assumed` holds each assumption's value by its name."""

from collections.abc import Mapping

from avm.costs.results import CashNeeded, Loan, Proceeds, Reach, RentalYield, RentOrBuy, System
from avm.home.plausible import gross_yield

Assumed = Mapping[str, float]
LIMITS: dict[System, str] = {"sac": "sac_limit_percent", "price_table": "price_limit_percent"}


def monthly_rate(yearly_percent: float) -> float:
    return (1 + yearly_percent / 100) ** (1 / 12) - 1


def payments(system: System, amount: float, assumed: Assumed) -> list[float]:
    """SAC pays off the same sum each month, plus the interest. Price's payments are all alike."""
    rate, months = monthly_rate(assumed["rate_percent"]), int(assumed["months"])
    if system == "sac" or rate == 0:
        return [amount / months * (1 + rate * (months - paid)) for paid in range(months)]
    return [amount * rate / (1 - (1 + rate) ** -months)] * months


def least_down_payment(system: System, price: float, assumed: Assumed) -> float:
    return round(price * (100 - assumed[LIMITS[system]]) / 100, 2)


def loan(system: System, price: float, down: float, assumed: Assumed) -> Loan:
    amount, least = price - down, least_down_payment(system, price, assumed)
    due = payments(system, amount, assumed)
    return Loan(
        amount=amount,
        first_payment=due[0],
        last_payment=due[-1],
        total_interest=max(round(sum(due) - amount, 2), 0.0),
        income_needed=100 * due[0] / assumed["income_share_percent"],
        least_down_payment=least,
        down_payment_is_enough=round(down, 2) >= least,
    )


def cash_needed(price: float, down: float, assumed: Assumed) -> CashNeeded:
    itbi, registry = price * assumed["itbi_percent"] / 100, price * assumed["registry_percent"] / 100
    return CashNeeded(down_payment=down, itbi=itbi, registry=registry, total=down + itbi + registry)


def reach(system: System, income: float, down: float | None, assumed: Assumed) -> Reach:
    payment_per_real = payments(system, 1, assumed)[0]
    most = income * assumed["income_share_percent"] / 100 / payment_per_real
    lent_share, amount = assumed[LIMITS[system]] / 100, most
    if down is None:
        down = most / lent_share - most
    elif lent_share < 1:
        amount = min(most, down / (1 - lent_share) - down)
    return Reach(
        price=amount + down,
        loan=amount,
        first_payment=amount * payment_per_real,
        cash=cash_needed(amount + down, down, assumed),
        limited_by="down_payment" if amount < most else "income",
    )


def reach_on_savings(system: System, income: float, savings: float, assumed: Assumed) -> Reach:
    """The savings pay the ITBI and registry too, and what is left is the down payment."""
    fees = cash_needed(1, 0, assumed).total
    price = by_income = (reach(system, income, None, assumed).loan + savings) / (1 + fees)
    if least_cash := 1 - assumed[LIMITS[system]] / 100 + fees:
        price = min(price, savings / least_cash)
    down = savings - fees * price
    return Reach(
        price=price,
        loan=price - down,
        first_payment=payments(system, price - down, assumed)[0],
        cash=cash_needed(price, down, assumed),
        limited_by="down_payment" if price < by_income else "income",
    )


def proceeds(price: float, assumed: Assumed, debt: float = 0) -> Proceeds:
    commission = price * assumed["commission_percent"] / 100
    return Proceeds(commission=commission, debt=debt, net=price - commission - debt)


def rental_yield(price: float, rent: float, charges: float, assumed: Assumed) -> RentalYield:
    """`charges` are a month's condo fee and IPTU, which fall to the owner while the home is empty."""
    empty = assumed["vacancy_percent"] / 100
    received = rent * (1 - empty) * (1 - assumed["management_percent"] / 100)
    net = received - charges * empty - _upkeep(price, assumed)
    outlay = cash_needed(price, price, assumed).total
    return RentalYield(
        gross_percent=gross_yield(rent, price),
        net_monthly=net,
        outlay=outlay,
        net_percent=gross_yield(net, outlay),
        payback_years=outlay / (12 * net) if net > 0 else None,
    )


def rent_or_buy(price: float, down: float, rent: float, assumed: Assumed) -> RentOrBuy:
    """Each yearly rate is effective, so the interest is that of the loan's first payment."""
    cash = cash_needed(price, down, assumed)
    forgone = cash.total * monthly_rate(assumed["cdi_percent"])
    interest = (price - down) * monthly_rate(assumed["rate_percent"])
    fees = (cash.itbi + cash.registry + proceeds(price, assumed).commission) / (12 * assumed["years"])
    spent = forgone + interest + _upkeep(price, assumed) + fees
    appreciation = price * monthly_rate(assumed["appreciation_percent"])
    return RentOrBuy(
        forgone_interest=forgone,
        loan_interest=interest,
        upkeep=_upkeep(price, assumed),
        fees=fees,
        appreciation=appreciation,
        owning=spent - appreciation,
        cheaper="renting" if rent < spent - appreciation else "buying",
        break_even_percent=100 * (max(1 + (spent - rent) / price, 0) ** 12 - 1),
    )


def _upkeep(price: float, assumed: Assumed) -> float:
    return price * assumed["upkeep_percent"] / 1200
