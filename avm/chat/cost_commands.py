"""The command of a question about costs, filled from its figures. A doubtful one gets a question."""

import re
from typing import Any, get_args

from avm.base.errors import InputError, NotCovered
from avm.base.message import Message
from avm.chat.answer import Question
from avm.chat.commands import AskOfCosts, Command, PickHome, SetOperation, SetPrice
from avm.chat.cost_changes import FEES
from avm.chat.cost_figures import Figure, figures_in, has_no_agent, other_words, varies_in_words
from avm.chat.intents import Intent
from avm.chat.interpretation import Option, option_no
from avm.chat.prices import in_full
from avm.chat.utterance import Utterance
from avm.costs.assumptions import LEAST_YEARLY_RATE, USUAL
from avm.costs.results import CostTopic
from avm.home.facts import PRICE_BOUNDS

# Under these, a bare number is in thousands: "200 de entrada", "ganho 12".
_THOUSANDS_UNDER = {"down_payment": 1000, "loan": 5000, "income": 100}
# "A parcela de 500 mil" is the instalment on that price: nobody pays so much a month.
_LEAST_PRICE_FINANCED = 80_000
# What a figure that nothing names may be, in the topics where it is not one of a loan's.
_PERCENTS = {
    "proceeds": ("commission_percent",),
    "net_yield": ("management_percent", "vacancy_percent"),
    "purchase": ("itbi_percent", "down_percent"),
}
_OF_A_POSITION = re.compile(
    r"\b(?:d[oa]|n[oa]|pr[oa]|the) "
    r"(?:(?:primeir|segund|terceir|quart|quint)[oa]|first|second|third|fourth|fifth)"
    r"\b(?! (?:parcela|prestacao|mes|ano|andar|payment|instal+ment|month|year|floor))"
)
_AGENTS_FEE = {"net_yield": "management_percent", "proceeds": "commission_percent"}
_SMALL_SUMS = {"net_yield": ("rent",), "rent_or_buy": ("rent", "income")}


def question(said: Utterance, intent: Intent) -> AskOfCosts:
    """Raises a `Question` about a number that could be several figures."""
    goes_on = varies_in_words(said) or (not other_words(said) and bool(said.reading.numbers))
    topic: Any = None if goes_on else intent.likeliest(get_args(CostTopic))
    fields = _fields(said, topic)
    fields |= {name: fee for name, fee in said.reading.facts.items() if name in FEES}
    if topic in ("purchase", "rent_or_buy") and _is_paid_in_cash(said):
        fields["down_percent"] = 100
    if topic == "afford" and "price" in fields:  # whether the income is enough for that one
        fields["topic"] = "instalment"
    _check_the_rate(fields, said)
    return AskOfCosts(**fields)


def home_picked(said: Utterance) -> list[PickHome]:
    """ "A parcela do segundo" is of that home. "O valor da primeira parcela" is of none."""
    if len(said.conversation.homes) < 2 or not _OF_A_POSITION.search(said.plain):
        return []
    return [PickHome(position=int(one.value)) for one in said.reading.numbers if one.is_ordinal][-1:]


def _is_paid_in_cash(said: Utterance) -> bool:
    has_a_loan = re.search(r"\b(?:financ\w+|entrada|down|loan|mortgage)\b", said.plain)
    return bool(re.search(r"\b(?:a vista|(?:in|all|pay\w*) cash)\b", said.plain)) and not has_a_loan


def _fields(said: Utterance, topic: str | None) -> dict[str, Any]:
    """The named figures come first, since they leave fewer meanings to the others."""
    fields: dict[str, Any] = {"topic": topic, "place": next(iter(said.places), None)}
    last = said.conversation.costs
    topic = topic or (last.topic if last else None)
    for figure in sorted(_figures_for(topic, said), key=lambda one: one.name is None):
        name = figure.name or _only_meaning(figure, fields, topic or "", said)
        if name != "paid":
            fields |= _added(fields, figure._replace(name=name), said)
    if topic in _AGENTS_FEE and has_no_agent(said):
        fields.setdefault(_AGENTS_FEE[topic], 0)
    return fields


def _figures_for(topic: str | None, said: Utterance) -> list[Figure]:
    figures = [_in_topic(one, topic) for one in figures_in(said)]
    if topic == "afford":
        return _with_payment_as_income(figures, said.conversation.costs or AskOfCosts())
    return figures


def _with_payment_as_income(figures: list[Figure], last: AskOfCosts) -> list[Figure]:
    """The most that someone can pay a month buys what the income that allows it buys."""
    if last.income or any(one.name in ("income", "income_share_percent") for one in figures):
        return figures
    times = 100 / (last.income_share_percent or USUAL["income_share_percent"])
    return [one._replace(name="income", times=times) if one.name == "payment" else one for one in figures]


def _check_the_rate(fields: dict[str, Any], said: Utterance) -> None:
    rate = fields.get("rate_percent")
    if rate and rate < LEAST_YEARLY_RATE and not said.is_whole_home:
        monthly = AskOfCosts(**fields | {"rate_percent": None, "monthly_rate_percent": rate})
        options = [Option(Message("costs_is_monthly"), (monthly,)), option_no()]
        raise Question(Message("costs_rate_a_month", rate=rate), "choice", options)


def _in_topic(figure: Figure, topic: str | None) -> Figure:
    """What was paid matters only to a yield. Against renting, a period is the time in the home."""
    if (figure.name, topic) == ("paid", "net_yield"):
        return figure._replace(name="price")
    if figure.name == "payment" and figure.number.value >= _LEAST_PRICE_FINANCED and not figure.per:
        return figure._replace(name="price")
    if (figure.name, topic) == ("months", "rent_or_buy") and not figure.is_named:
        return figure._replace(name="years")
    return figure


def agrees(command: Command, asked: AskOfCosts) -> bool:
    """Whether to keep what the reader took from the home's description. A down payment is not its price."""
    if isinstance(command, SetPrice):
        return command.operation == "sale" and command.amount == asked.price
    return not isinstance(command, SetOperation)


def _added(fields: dict[str, Any], figure: Figure, said: Utterance) -> dict[str, float]:
    name, value = _field(figure)
    if figure.is_a_step and name not in fields:
        return {name: _stepped(name, value, said)}
    if name == "payment":
        raise NotCovered(Message("costs_no_payment"), "question")
    if name not in fields:
        return {name: value}
    # "100 mil de entrada e 50 mil de FGTS" add up, as do a couple's incomes.
    if name in ("down_payment", "income") and not {"ou", "or"} & set(said.plain.split()):
        return {name: fields[name] + value}
    raise InputError(Message("costs_one_at_a_time", number=said.quote(figure.number)))


def _stepped(name: str, step: float, said: Utterance) -> float:
    """ "Mais 50 mil de FGTS" adds to the sum that was last given."""
    earlier = getattr(said.conversation.costs, name, None)
    if not earlier or name not in ("down_payment", "income") or re.search(r"\b(?:menos|less)\b", said.plain):
        raise InputError(Message("costs_whole_figure"))
    return float(earlier + step)


def _field(figure: Figure) -> tuple[str, float]:
    number, name = figure.number, figure.name or ""
    match name:
        case "months":
            return name, number.months or round(number.value)
        case "years":
            return name, round((number.months or 0) / 12)
        case "vacant_months":
            return "vacancy_percent", 100 * (number.months or 0) / 12
        case "loan_percent":
            return "down_percent", 100 - number.value
        case "rate_percent" if figure.per == "month":
            return "monthly_rate_percent", number.value
        case "price":
            return "price", in_full(number.value) if number.is_bare else number.value
    is_in_thousands = number.is_bare and number.value < _THOUSANDS_UNDER.get(name, 0)
    value = figure.times * (1000 * number.value if is_in_thousands else number.value)
    return name, value / 12 if figure.per == "year" and name in ("income", "rent") else value


def _only_meaning(figure: Figure, fields: dict[str, Any], topic: str, said: Utterance) -> str:
    last, quote = said.conversation, said.quote(figure.number)
    awaited = last.asked.field if last.asked and not figure.number.is_percent else None
    if awaited and awaited in {"price", "income", "rent"} - fields.keys():
        return awaited
    names = [name for name in _meanings(figure, topic, said) if name not in fields]
    if len(names) == 1:
        return names[0]
    if not names or said.is_whole_home:
        raise InputError(Message("costs_name_it", number=quote))
    options = []
    for name in names:
        field, value = _field(figure._replace(name=name))
        options.append(Option(Message(f"costs_is_{name}"), (AskOfCosts(**fields | {field: value}),)))
    raise Question(Message("meaning_of_number", number=quote), "choice", options)


def _meanings(figure: Figure, topic: str, said: Utterance) -> tuple[str, ...]:
    number = figure.number
    if number.is_percent:
        return _PERCENTS.get(topic, ("rate_percent", "down_percent"))
    is_in_thousands = number.is_bare and number.value < 1000
    if topic == "afford" or (number.value < PRICE_BOUNDS[0] and not is_in_thousands):
        return _SMALL_SUMS.get(topic, ("income", "down_payment"))
    if topic in ("proceeds", "net_yield") or not _has_a_price(said):
        return ("price",)
    return ("price", "down_payment")


def _has_a_price(said: Utterance) -> bool:
    last = said.conversation
    if last.costs and last.costs.price:
        return True
    return bool(last.home) and not said.is_whole_home
