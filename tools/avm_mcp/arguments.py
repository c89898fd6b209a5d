"""What each tool takes, under its name. The descriptions are all that an assistant knows of it."""

from functools import partial
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import BeforeValidator, Field, WithJsonSchema, create_model, field_validator, model_validator

from avm import Appraiser, chat
from avm.base import Language, limits
from avm.home import FACTS, HOME_TYPES, Facts, grade_named
from avm.valuation import DEFAULT_LEVEL, with_chosen_place
from avm_mcp.schemas import Arguments, Array, Count, Number

MOST_COMPARABLES = 50
MOST_ADJUSTMENTS = 10
MOST_PLACES = 12
# Room for a report's 10 MB as base64, with line breaks.
PHOTO_CHARS = 14 * limits.MB
Chart = Annotated[bool, Field(description="Also return a chart as a PNG image")]
Operation = Annotated[
    Literal["sale", "rent"] | None,
    Field(description="For rent, amounts are R$ a month, without fees. Default: sale"),
]
# A CEP or a year often comes as a number.
Digits = Annotated[str, BeforeValidator(lambda value: str(value) if type(value) is int else value)]
Code = Annotated[Digits | None, Field(description="The user's code for it")]


class WithLanguage(Arguments):
    language: Language | None = Field(
        None, description="The user's, for the answer and any report. Default: the text's, or else English"
    )

    @field_validator("language", mode="before")
    @classmethod
    def _without_region(cls, tag: Any) -> Any:
        return tag.replace("_", "-").partition("-")[0].lower() if isinstance(tag, str) else tag

    @property
    def words(self) -> str:
        """The user's own text, if the tool takes any."""
        return ""

    @property
    def spoken(self) -> Language:
        return self.language or chat.language_for(self.words, "pt" if self.words else "en")

    @property
    def fetches(self) -> bool:
        return False

    @property
    def reads_a_file(self) -> bool:
        return False


class PlaceAndType(Arguments):
    place: str | None = Field(
        None,
        max_length=limits.NAME_CHARS,
        description="A place as a result named it, in place of city, neighborhood and state",
    )
    city: str | None = None
    neighborhood: str | None = Field(None, description=FACTS["neighborhood"].help)
    state: str | None = Field(None, description=FACTS["state"].help)
    property_type: str | None = Field(None, description=", ".join(HOME_TYPES))

    def facts(self, appraiser: Appraiser, description: str = "") -> dict[str, Any]:
        given = self.model_dump(include=set(Facts.model_fields), exclude_none=True)
        return with_chosen_place(self.place, description, given, appraiser.places) if self.place else given


class Described(PlaceAndType):
    description: str | None = Field(None, description="The home in Portuguese or English. Fields override it")


def _as_grade(fact: str, said: Any) -> Any:
    """An assistant may pass on the user's own word, such as "reformado"."""
    grade = grade_named(fact, said)
    return said if grade is None else grade


def _argument(name: str) -> tuple[Any, Any]:
    fact = FACTS[name]
    if name == "amenities":
        return Array[str] | None, Field(None, max_length=50, description=fact.help)
    if fact.grades:
        graded: Any = Annotated[fact.value_type, BeforeValidator(partial(_as_grade, name))]
        return graded | None, Field(None, description=fact.help)
    checked_as: dict[Any, Any] = {int: Count, float: Number}
    value_type = Digits if name == "cep" else checked_as.get(fact.value_type, fact.value_type)
    return value_type | None, Field(None, description=fact.help)


# A value's date is `as_of`.
_OTHER_FACTS: dict[str, Any] = {
    name: _argument(name) for name in FACTS if name not in (*Described.model_fields, "date")
}
HomeFacts = create_model("HomeFacts", __base__=Described, **_OTHER_FACTS)


class StatedComparable(HomeFacts):
    description: str | None = Field(
        None, max_length=limits.TEXT_CHARS, description="An ad's text, with its price. Fields override it"
    )
    amenities: Array[str] | None = Field(None, max_length=50)
    price: Number | None = Field(None, description="In reais; a month's, for a rent")
    operation: Literal["sale", "rent"] | None = None
    basis: Literal["asking", "sold"] | None = Field(None, description="sold: a closed deal's price")
    id: Code = None
    same_building: bool | None = Field(None, description="As the home that is valued")
    date: str | None = Field(None, description="The price's month, YYYY-MM. Default: current")
    url: str | None = Field(None, max_length=limits.TEXT_CHARS, description="Only shown; never fetched")

    @model_validator(mode="before")
    @classmethod
    def _an_ads_text(cls, given: Any) -> Any:
        is_text = isinstance(given, str) and not given.lstrip().startswith("{")
        return {"description": given} if is_text else given

    @model_validator(mode="after")
    def _more_than_a_link(self) -> Self:
        is_a_link = (
            chat.URL.match((self.description or "").strip()) and len((self.description or "").split()) == 1
        )
        if is_a_link or self.model_fields_set == {"url"}:
            raise ValueError(
                "a link is not fetched here. Call score_listing with it, and pass on its `listing`"
            )
        return self


class StatedAdjustment(Arguments):
    reason: str = Field("", max_length=limits.NAME_CHARS)
    percent: Number | None = Field(None, description="Such as 8 or -5")
    amount: Number | None = Field(None, description="In reais, in place of percent")


class ValuationOptions(WithLanguage):
    level: Number = Field(DEFAULT_LEVEL, description="Share of prices that the range holds, 0.5 to 0.95")
    as_of: str | None = Field(None, description="Month of the value, YYYY-MM. Default: the model's latest")
    comparables: Array[StatedComparable] = Field(
        default_factory=list,
        max_length=MOST_COMPARABLES,
        description="The user's own nearby listings or deals, each with a price and an area. A place left "
        "out is the home's. With five or more, a home in any city gets a value",
    )


class OneHomeOptions(ValuationOptions):
    adjustments: Array[StatedAdjustment] = Field(
        default_factory=list,
        max_length=MOST_ADJUSTMENTS,
        description="Only those that the user stated, such as -5% for a noisy street. Shown apart",
    )
    report: bool = Field(
        False, description="Also make a PDF report, and give its path or link. Only if the user asks"
    )
    client: str | None = Field(None, max_length=limits.NAME_CHARS, description="Whom the report is for")
    photo_base64: str | None = Field(
        None,
        max_length=PHOTO_CHARS,
        description="The home's photo, for the report: a JPEG or PNG of up to 10 MB",
    )
    photo_path: str | None = Field(
        None, max_length=limits.TEXT_CHARS, description="Or that photo's file. Only on a local (stdio) server"
    )

    @model_validator(mode="after")
    def _only_with_a_report(self) -> Self:
        if self.photo_base64 and self.photo_path:
            raise ValueError("give photo_base64 or photo_path, not both")
        if not self.report and any((self.client, self.photo_base64, self.photo_path)):
            raise ValueError("a client and a photo are shown only in a report: set report to true")
        return self

    @property
    def reads_a_file(self) -> bool:
        return bool(self.photo_path)


class Appraise(OneHomeOptions, HomeFacts):
    id: Digits | None = Field(None, description="The user's code for it. With an office, enough by itself")
    operation: Operation = None
    chart: Chart = False
    asking_price: Number | None = Field(
        None, description="A price to judge, in reais. It never moves the value"
    )
    what_if_of: Annotated[StatedComparable, WithJsonSchema({"type": "object"})] | None = Field(
        None, description="Only for the card: the home before its facts were changed, whose evidence is kept"
    )

    misplaced: ClassVar = {
        "price": "A value never depends on the asking price. To judge a price, give it as asking_price",
        "url": "To judge a listing, call score_listing with its url",
    }

    @property
    def words(self) -> str:
        return self.description or ""


class ScoreListing(OneHomeOptions):
    url: str | None = Field(None, max_length=limits.TEXT_CHARS, description="One listing's http(s) address")
    page_text: str | None = Field(None, description="The listing's text or HTML. With it, nothing is fetched")
    id: Digits | None = Field(None, description="Or the code of one of the office's listings")

    misplaced: ClassVar = dict.fromkeys(
        ("price", *HomeFacts.model_fields), "Write the home and its price, as an ad would, in page_text"
    )

    @property
    def words(self) -> str:
        return self.page_text or ""

    @property
    def fetches(self) -> bool:
        return bool(self.url) and not self.page_text


class QueryMarket(WithLanguage):
    question: Literal["price", "rank", "compare", "nearby", "budget", "trend", "closing"] = Field(
        description="price: a typical home's price and rent in a place. rank: a city's neighbourhoods, or "
        "with no place the cities. compare: `places` side by side. nearby: a neighbourhood and those around "
        "it. budget: what `amount` buys, and where. trend: how prices moved in a city, in several `places`, "
        "or with no place in every city. closing: an asking `amount` less a national survey's discount"
    )
    place: str | None = Field(
        None, max_length=limits.NAME_CHARS, description='A city or neighbourhood, such as "Moema, São Paulo"'
    )
    places: Array[str] | None = Field(None, max_length=MOST_PLACES, description="For compare and trend")
    operation: Operation = None
    by: Literal["price", "rent", "yield"] | None = Field(None, description="For rank. Default: price")
    lowest_first: bool = Field(False, description="For rank: the cheapest first. Also for trends")
    amount: Number | None = Field(
        None, description="In reais. For budget: the sum. For trend: a price paid at `since`, to update"
    )
    since: Digits | None = Field(None, description="For trend: YYYY or YYYY-MM. Default: five years ago")
    until: Digits | None = Field(None, description="For trend: YYYY or YYYY-MM. Default: the latest month")
    months: Count | None = Field(None, ge=1, description="For trend: the last so many, in place of `since`")
    property_type: str | None = Field(None, description=", ".join(HOME_TYPES))
    area_m2: Number | None = Field(None, description="Of the home compared. For budget: the least wanted")
    bedrooms: Count | None = Field(None, description="Of the home compared. Default: 2, or 3 for a house")
    parking: Count | None = None
    limit: Count = Field(10, ge=1, le=50, description="The most rows")
    chart: bool = Field(False, description="For trend: also return a chart as a PNG image")

    misplaced: ClassVar = dict.fromkeys(
        ("city", "neighborhood", "state", "cep"), 'Give it in "place", such as "Moema, São Paulo"'
    ) | dict.fromkeys(("budget", "paid", "price"), 'Give it in "amount"')


class GetMetrics(WithLanguage, PlaceAndType):
    operation: Operation = None
    chart: Chart = False


class ExplainTerm(WithLanguage):
    term: str = Field(description="In English or Portuguese")

    @property
    def spoken(self) -> Language:
        return self.language or chat.language_for(self.term, "en")


class FindPlaces(WithLanguage):
    query: str | None = Field(
        None, max_length=limits.NAME_CHARS, description="Part of a name. Default: all cities"
    )
    limit: Count = Field(15, ge=1, le=100)
