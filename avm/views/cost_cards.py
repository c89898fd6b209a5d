"""The costs as a card: one topic, or all that the inputs allow."""

from collections.abc import Callable

from avm.base.errors import MissingFact
from avm.base.message import Language, Message, month_name, say
from avm.costs.assumptions import Assumption
from avm.costs.formulas import monthly_rate
from avm.costs.results import Costs, CostTopic, Loan, Reach
from avm.home.plausible import is_plausible_rent
from avm.home.wording import capitalized
from avm.views.cards import Card, Section

SYSTEMS = {"sac": "SAC", "price_table": "Price"}
# The longest term that banks offered in 2026.
LONGEST_MONTHS = 420


def costs_card(costs: Costs, language: Language, topic: CostTopic | None = None) -> Card:
    """Raises MissingFact, which asks for the sum, if the topic lacks one."""
    if topic and topic not in costs.topics():
        raise _lacking(costs, topic)
    topics = [topic] if topic else costs.topics()
    first, *others = (_section(_WRITERS[one](costs), language) for one in topics)
    assumed = tuple(_assumption(name, one, language) for name, one in costs.assumed_for(topics).items())
    return Card(
        first.title,
        (*first.lines, *(line.text(language) for line in _estimates(costs, topics))),
        (*others, Section(say("cost_assumptions", language), assumed)),
        tuple(warning.text(language) for warning in _warnings(costs, topics)),
        say("cost_footer", language),
    )


def _lacking(costs: Costs, topic: CostTopic) -> MissingFact:
    if topic == "afford":
        return MissingFact(Message("cost_needs_income"), "income")
    if costs.price:
        return MissingFact(Message("cost_needs_rent"), "rent")
    return MissingFact(Message("cost_needs_price"), "price")


def _section(messages: list[Message], language: Language) -> Section:
    title, *lines = (message.text(language) for message in messages)
    return Section(title, tuple(lines))


def _purchase(costs: Costs) -> list[Message]:
    assert costs.cash
    values = costs.cash.model_dump() | {"price": costs.price, "fees": costs.cash.itbi + costs.cash.registry}
    down = "cost_cash_least" if costs.down_payment is None else "cost_cash"
    return [Message(key, **values) for key in ("cost_purchase_title", "cost_fees", down)]


def _loans(costs: Costs) -> dict[str, Loan]:
    assert costs.sac and costs.price_table
    return {"sac": costs.sac, "price_table": costs.price_table}


def _instalment(costs: Costs) -> list[Message]:
    assert costs.cash and costs.sac and costs.price_table
    if not costs.sac.amount:
        return [Message("cost_no_loan")]
    terms = {"price": costs.price, "down": costs.cash.down_payment, "amount": costs.sac.amount}
    lines = [
        Message("cost_instalment_title", sac=costs.sac.first_payment, table=costs.price_table.first_payment),
        Message("cost_loan_least" if costs.down_payment is None else "cost_loan", **terms),
        *(Message(f"cost_{system}", **loan.model_dump()) for system, loan in _loans(costs).items()),
    ]
    return [*_verdict(costs), *lines, Message("cost_before_insurance")]


def _verdict(costs: Costs) -> list[Message]:
    """Whoever gives an income with a price asks whether a bank would lend."""
    if not costs.income:
        return []
    fitting = [
        SYSTEMS[system]
        for system, loan in _loans(costs).items()
        if loan.down_payment_is_enough and costs.income >= round(loan.income_needed)
    ]
    return [Message("cost_loan_fits", systems=fitting) if fitting else Message("cost_loan_does_not_fit")]


def _afford(costs: Costs) -> list[Message]:
    assert costs.affordable
    most = max(one.price for one in costs.affordable.values())
    if not most:
        return [Message("cost_afford_needs_down")]
    share = costs.assumptions["income_share_percent"].value
    return [
        Message("cost_afford_title", income=costs.income, price=most),
        Message("cost_income_allows", payment=(costs.income or 0) * share / 100),
        *(_reach(SYSTEMS[system], one) for system, one in costs.affordable.items()),
        Message("cost_before_insurance"),
    ]


def _reach(system: str, reach: Reach) -> Message:
    limit = Message("cost_down_limits") if reach.limited_by == "down_payment" else ""
    cash = {"down": reach.cash.down_payment, "fees": reach.cash.itbi + reach.cash.registry}
    return Message("cost_reach", system=system, limit=limit, **cash, **reach.model_dump())


def _proceeds(costs: Costs) -> list[Message]:
    assert costs.proceeds
    values = costs.proceeds.model_dump() | {"price": costs.price}
    deductions = "cost_commission_and_debt" if costs.debt else "cost_commission"
    return [Message("cost_proceeds_title", **values), Message(deductions, **values)]


def _net_yield(costs: Costs) -> list[Message]:
    assert costs.rental_yield
    earned, cdi = costs.rental_yield, costs.assumptions["cdi_percent"].value
    values = earned.model_dump() | {"price": costs.price, "rent": costs.rent}
    has_charges = costs.condo_fee or costs.iptu
    return [
        Message("cost_yield_title", **values),
        Message("cost_gross", monthly=earned.gross_percent / 12, **values),
        Message("cost_net", **values),
        Message("cost_charges_counted" if has_charges else "cost_charges_unknown"),
        Message("cost_payback" if earned.payback_years else "cost_no_payback", **values),
        Message("cost_beside_cdi", cdi=cdi, gap=cdi - earned.net_percent)
        if cdi > earned.net_percent
        else Message("cost_beats_cdi", cdi=cdi),
    ]


def _rent_or_buy(costs: Costs) -> list[Message]:
    assert costs.rent_or_buy
    both = costs.rent_or_buy
    values = both.model_dump() | {"price": costs.price, "rent": costs.rent}
    paid = Message("cost_owning_loan", **values) if both.loan_interest else ""
    return [
        Message("cost_renting_title" if both.cheaper == "renting" else "cost_buying_title", **values),
        Message("cost_owning", loan=paid, **values),
        Message("cost_break_even", **values),
        Message("cost_no_forecast"),
    ]


_WRITERS: dict[CostTopic, Callable[[Costs], list[Message]]] = {
    "purchase": _purchase,
    "instalment": _instalment,
    "afford": _afford,
    "proceeds": _proceeds,
    "net_yield": _net_yield,
    "rent_or_buy": _rent_or_buy,
}


def _uses_rent(topics: list[CostTopic]) -> bool:
    return "net_yield" in topics or "rent_or_buy" in topics


def _estimates(costs: Costs, topics: list[CostTopic]) -> list[Message]:
    lines = []
    if "price" in costs.estimated and topics != ["afford"]:
        lines.append(Message("cost_price_estimated", price=costs.price))
    if "rent" in costs.estimated and _uses_rent(topics):
        lines.append(Message("cost_rent_estimated", rent=costs.rent))
    return lines


def _warnings(costs: Costs, topics: list[CostTopic]) -> list[Message]:
    warnings = _loan_warnings(costs) if "instalment" in topics else []
    term = costs.assumed_for(topics).get("months")
    if term and term.value > LONGEST_MONTHS:
        warnings.append(Message("cost_long_term", months=LONGEST_MONTHS))
    if _uses_rent(topics) and not is_plausible_rent(costs.rent or 0, costs.price or 1):
        warnings.append(Message("cost_odd_rent"))
    return warnings


def _loan_warnings(costs: Costs) -> list[Message]:
    warnings = []
    for system, loan in _loans(costs).items():
        values = loan.model_dump() | {"system": SYSTEMS[system], "income": costs.income}
        if not loan.down_payment_is_enough:
            warnings.append(Message("cost_down_too_low", **values))
        if costs.income and costs.income < round(loan.income_needed):
            warnings.append(Message("cost_income_too_low", **values))
    return warnings


def _assumption(name: str, one: Assumption, language: Language) -> str:
    date = one.date or ""
    when = month_name(date, language) if "-" in date else date
    value = Message("cost_as_percent" if name.endswith("_percent") else "cost_as_count", value=one.value)
    if name == "rate_percent":
        value = Message("cost_as_rate", value=one.value, monthly=100 * monthly_rate(one.value))
    source = Message(f"cost_source_{one.source}", date=when)
    label = capitalized(say(f"cost_{name}", language))
    return f"{label}: {value.text(language)} ({source.text(language)})"
