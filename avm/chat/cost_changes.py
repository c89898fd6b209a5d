"""What a conversation keeps of its questions about costs, so that "e em 20 anos?" needs no more."""

from typing import Any

from avm.chat.commands import AskOfCosts
from avm.chat.conversation import Conversation
from avm.chat.request import Request
from avm.costs.results import CostTopic

FEES = ("condo_fee", "iptu")
# The buyer's own figures outlast a change of home. These do not.
_OF_THE_HOME = ("place", "price", "rent", "loan", *FEES)
# Each of a group says the same thing, so a new one replaces the others.
_ALTERNATIVES = (("down_payment", "down_percent", "loan"), ("rate_percent", "monthly_rate_percent"))
_OF_A_LOAN: tuple[CostTopic, ...] = ("instalment", "afford", "rent_or_buy")
# The topics that a figure matters to. A follow-up to any other goes to the first.
_TOPICS: dict[str, tuple[CostTopic, ...]] = {
    "commission_percent": ("proceeds",),
    "management_percent": ("net_yield",),
    "vacancy_percent": ("net_yield",),
    **dict.fromkeys(FEES, ("net_yield", "instalment", "purchase", "proceeds", "rent_or_buy", "afford")),
    "cdi_percent": ("rent_or_buy", "net_yield"),
    "rent": ("rent_or_buy", "net_yield"),
    "income": ("afford", "instalment"),
    "months": ("instalment", "afford"),
    "income_share_percent": ("instalment", "afford"),
    "upkeep_percent": ("net_yield", "rent_or_buy"),
    "appreciation_percent": ("rent_or_buy",),
    "years": ("rent_or_buy",),
    **dict.fromkeys(_ALTERNATIVES[1], _OF_A_LOAN),
    **dict.fromkeys(("down_payment", "down_percent"), (*_OF_A_LOAN, "purchase")),
    "loan": (*_OF_A_LOAN, "purchase", "proceeds"),
    **dict.fromkeys(("itbi_percent", "registry_percent"), ("purchase", "afford", "rent_or_buy", "net_yield")),
    "price": ("instalment", "purchase", "proceeds", "net_yield", "rent_or_buy"),
}


def figures_of(question: AskOfCosts | None) -> dict[str, Any]:
    given = vars(question) if question else {}
    return {name: given[name] for name in _TOPICS if given.get(name) is not None}


def merged(last: AskOfCosts | None, command: AskOfCosts) -> AskOfCosts:
    last, given = last or AskOfCosts(), figures_of(command)
    replaced = {name: None for group in _ALTERNATIVES if given.keys() & set(group) for name in group}
    others = {"topic": command.topic or _topic(last.topic, given), "place": command.place or last.place}
    if last.down_percent == 100 and others["topic"] in ("instalment", "afford"):  # no longer "à vista"
        replaced["down_percent"] = None
    if (last.topic == "proceeds") != (others["topic"] == "proceeds"):  # a seller's debt is no buyer's loan
        replaced["loan"] = None
    return last.model_copy(update=replaced | given | others)


def _topic(last: CostTopic | None, given: dict[str, Any]) -> CostTopic:
    topics = [_TOPICS[name] for name in given]
    if last and (not topics or any(last in some for some in topics)):
        return last
    return topics[0][0] if topics else "instalment"


def with_sums_of_the_home(request: Request, last: Conversation) -> Request:
    """A sum that the message gave the home, or another home, replaces those that costs were asked with."""
    now, quoted = request.now, request.quoted
    outdated: list[str] = []
    if request.was is None or (now.current, len(now.homes)) != (last.current, len(last.homes)):
        now, outdated = now.but(offer=None), list(_OF_THE_HOME)
    if now.price != last.price:
        now, outdated = now.but(offer=None), [*outdated, "price"]
    if now.rent != last.rent:
        outdated.append("rent")
    outdated += _changed_fees(now, last)
    if quoted and (quoted.kind, quoted.operation) == ("offer", "sale"):
        now, outdated = now.but(offer=quoted.amount), [*outdated, "price"]
    if now.costs:
        now = now.but(costs=now.costs.model_copy(update=dict.fromkeys(outdated)))
    return request.but(now=now)


def _changed_fees(now: Conversation, last: Conversation) -> list[str]:
    return [name for name in FEES if now.home.get(name) != last.home.get(name)]


def has_earlier_costs(now: Conversation, last: Conversation) -> bool:
    """Whether what "undo" took back was a figure of costs, and no change to a home."""
    return bool(now.costs) and now.costs != last.costs and now.homes == last.homes
