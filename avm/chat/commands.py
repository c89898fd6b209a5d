"""What a message, a button, a form or a tool call can ask for. A command is data, with no words to parse.

The conversation's state changes only through these. A `position` counts from 1, and −1 is the last.
"""

from typing import Annotated, Any, Literal

from pydantic import Field, SerializerFunctionWrapHandler, model_serializer

from avm.base.result import Result
from avm.costs.results import CostTopic
from avm.home.appraisal import Adjustment
from avm.home.priced import PricedHome
from avm.home.vocabulary import Operation
from avm.valuation.markets import Order

Facts = dict[str, Any]  # as `Property` takes them


class _Command(Result):
    @model_serializer(mode="wrap")
    def _named(self, dump: SerializerFunctionWrapHandler) -> dict[str, Any]:
        """`do` is a default, but JSON that leaves defaults out cannot be read back without it."""
        return {"do": vars(self)["do"], **dump(self)}


class NewHome(_Command):
    """Another home becomes the current one. Its facts may be too few to value it."""

    do: Literal["new_home"] = "new_home"
    facts: Facts
    lacks_title: bool = False  # "sem escritura": none of its prices can be judged


class ChangeFacts(_Command):
    do: Literal["change_facts"] = "change_facts"
    facts: Facts = Field(default_factory=dict)
    by: dict[str, float] = Field(default_factory=dict)  # "mais uma vaga"
    removed: tuple[str, ...] = ()  # facts and amenities that it turns out not to have
    supposing: bool = False  # a what-if, which keeps the home's evidence
    lacks_title: bool | None = None
    is_whole: bool = False  # from a form: what it leaves out is no longer known


class SetPrice(_Command):
    """What is asked for the current home; or an offer, another's valuation, or what was paid for it."""

    do: Literal["set_price"] = "set_price"
    amount: float = Field(gt=0)
    operation: Operation | None = None  # with none, the size of the sum tells
    kind: Literal["asking", "offer", "opinion", "paid"] = "asking"
    includes_fees: bool = False
    may_be_thousands: bool = False  # it came bare, as in "baixou pra 570"
    obstacle: str | None = None  # why it is not the whole price of a home with clear title, as in a listing
    is_confirmed: bool = False


class MovePrice(_Command):
    """Signed. Give one of the two."""

    do: Literal["move_price"] = "move_price"
    amount: float | None = None
    percent: float | None = None
    operation: Operation | None = None  # with none, the one that the talk is of
    may_be_thousands: bool = False


class SetOperation(_Command):
    do: Literal["set_operation"] = "set_operation"
    operation: Operation


class ReadListing(_Command):
    """A link, or a page or whole ad, becomes the current home with its price; or one of its comparables."""

    do: Literal["read_listing"] = "read_listing"
    url: str | None = None
    content: str | None = None
    otherwise: tuple[NewHome | SetPrice | SetOperation, ...] = ()  # the words beside a link, should it fail
    as_comparable: bool = False
    is_sold: bool = False  # of a comparable, as the user told it
    same_building: bool = False


class AddComparable(_Command):
    do: Literal["add_comparable"] = "add_comparable"
    home: PricedHome
    is_like_the_home: bool = False  # "um igual": it has the home's facts, but for those that it states
    may_be_thousands: bool = False


class Adjust(_Command):
    do: Literal["adjust"] = "adjust"
    adjustment: Adjustment


class Remove(_Command):
    """With no position, all of them, unless `is_one` of them is meant; but of homes, the current one."""

    do: Literal["remove"] = "remove"
    what: Literal["comparable", "adjustment", "home"] | None = None  # with none, whichever was last listed
    position: int | None = None
    is_one: bool = False  # "tira o mais caro": of several, which one is asked


class PickHome(_Command):
    """An earlier home becomes the current one: by its position, or the one that has these facts."""

    do: Literal["pick_home"] = "pick_home"
    position: int | None = None
    facts: Facts = Field(default_factory=dict)


class Undo(_Command):
    """Takes back the last message that changed anything."""

    do: Literal["undo"] = "undo"


class Choose(_Command):
    """Answers the product's own question with one of its choices, or with yes or no."""

    do: Literal["choose"] = "choose"
    position: int | None = None
    agrees: bool | None = None
    whole_city: bool = False


HomeTopic = Literal[
    "value", "verdict", "yield", "why", "comparables", "send_comparables", "registered", "narrow",
    "give_fact", "report", "summary", "closing", "list_price", "quick_sale", "offer", "compare_homes",
]  # fmt: skip


class AskOfHome(_Command):
    do: Literal["ask_of_home"] = "ask_of_home"
    topic: HomeTopic = "value"
    fact: str | None = None  # for `give_fact`: the one that the user offers to give
    client: str | None = None  # for a report
    by: Order = "price"  # for `compare_homes`


class AskOfCosts(_Command):
    """What is left out is as last said; and else the current home's, or the default."""

    do: Literal["ask_of_costs"] = "ask_of_costs"
    topic: CostTopic | None = None
    place: Facts | None = None
    price: float | None = None
    rent: float | None = None  # a month's, as is the income
    income: float | None = None
    down_payment: float | None = None
    down_percent: float | None = None
    condo_fee: float | None = None
    iptu: float | None = None  # a year's
    loan: float | None = None
    months: int | None = None
    rate_percent: float | None = None  # a year's
    monthly_rate_percent: float | None = None
    commission_percent: float | None = None
    itbi_percent: float | None = None
    registry_percent: float | None = None
    management_percent: float | None = None
    vacancy_percent: float | None = None
    upkeep_percent: float | None = None
    income_share_percent: float | None = None
    cdi_percent: float | None = None
    appreciation_percent: float | None = None
    years: int | None = None  # until the home is sold again


class AskOfMarket(_Command):
    """What is left out is the last question's if `varies`, and else the current home's or the default."""

    do: Literal["ask_of_market"] = "ask_of_market"
    name: Literal["price", "rank", "compare", "nearby", "budget", "trend"] | None = None
    varies: bool = False
    places: tuple[Facts, ...] = ()  # each one's state, city and neighbourhood, as far as known
    home: Facts = Field(default_factory=dict)
    by: Order | None = None
    lowest_first: bool | None = None
    of: Literal["neighborhoods", "cities", "capitals"] | None = None
    limit: int | None = Field(None, ge=1)
    amount: float | None = None  # a budget, a price paid, or a price per m² to judge
    may_be_thousands: bool = False
    since: str | None = None
    until: str | None = None
    months: int | None = None


class AskOfModel(_Command):
    do: Literal["ask_of_model"] = "ask_of_model"
    topic: Literal["metrics", "glossary", "coverage", "laudo", "basis", "sources", "method", "help", "thanks"]
    place: Facts | None = None  # with a type of home, if one is named
    operation: Operation | None = None
    terms: tuple[str, ...] = ()  # keys of the glossary, such as "within_10", or of the trade's words


class Decline(_Command):
    """Something that the product does not know. It says so, and changes nothing."""

    do: Literal["decline"] = "decline"
    topic: Literal[
        "time_to_sell", "forecast", "daily", "advice", "streets", "living", "statistics", "contracts",
        "search", "taxes", "currency", "fee", "works", "other",
    ] = "other"  # fmt: skip


class _OfficeCommand(_Command):
    """Only for an office's members. No language model is offered one."""


class OpenListing(_OfficeCommand):
    """The office's home of that code becomes the current one, with its price."""

    do: Literal["open_listing"] = "open_listing"
    code: str
    source: str | None = None  # its name, where two have the code
    operation: Operation | None = None


class AskOfOffice(_OfficeCommand):
    do: Literal["ask_of_office"] = "ask_of_office"
    topic: Literal["review", "history"]
    words: str = ""  # of the home whose appraisal is sought


class RecallAppraisal(_OfficeCommand):
    do: Literal["recall_appraisal"] = "recall_appraisal"
    id: int


class ProposeDeal(_OfficeCommand):
    """The current home closed at this price. It is shown back, and nothing is stored."""

    do: Literal["propose_deal"] = "propose_deal"
    price: float = Field(gt=0)
    month: str | None
    operation: Operation | None = None
    may_be_thousands: bool = False
    code: str | None = None  # of the deal that it corrects


class RecordDeal(_OfficeCommand):
    """The yes to a proposed deal. It holds the whole deal, so a button stores just what it was shown with."""

    do: Literal["record_deal"] = "record_deal"
    home: PricedHome
    by: str | None  # who alone may confirm it
    replaces: str | None = None  # a digest of what was recorded under its code when it was shown

    def proposed(self) -> ProposeDeal:
        deal = self.home
        return ProposeDeal(price=deal.price, operation=deal.operation, month=deal.date, code=deal.id)


def is_for_an_office(command: type) -> bool:
    return issubclass(command, _OfficeCommand)


Command = Annotated[
    NewHome
    | ReadListing
    | ChangeFacts
    | SetPrice
    | MovePrice
    | SetOperation
    | AddComparable
    | Adjust
    | Remove
    | PickHome
    | Undo
    | Choose
    | AskOfHome
    | AskOfCosts
    | AskOfMarket
    | AskOfModel
    | Decline
    | OpenListing
    | AskOfOffice
    | RecallAppraisal
    | ProposeDeal
    | RecordDeal,
    Field(discriminator="do"),
]
