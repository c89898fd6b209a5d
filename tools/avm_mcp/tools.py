"""The tools: each one's description, arguments, result, and the call into the core."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, Any, ClassVar, NamedTuple

from pydantic import BaseModel, Field

from avm import Appraiser, AvmError, InputError, chat
from avm.base import Language, limits
from avm.home import AMENITIES, HOME_TYPES, Facts
from avm.listings import Judge
from avm.valuation import DEFAULT_LEVEL, explain, find_places, segment_metrics, terms_in
from avm.views import Card, Section, appraisal_card, glossary_card, judgement_card, metrics_card, places_card
from avm_mcp import results
from avm_mcp.schemas import Arguments, Array, Count, Number

MOST_HOMES = 20
Chart = Annotated[bool, Field(description="Also return a chart as a PNG image")]


class Reply(NamedTuple):
    result: BaseModel
    card: Card
    image: bytes | None = None


@dataclass(frozen=True)
class Tool:
    title: str
    description: str
    arguments: type["Worded"]
    result: type[BaseModel]
    run: Callable[[Appraiser, Any], Reply]
    fetches: bool = False


class Worded(Arguments):
    language: Language | None = Field(
        None, description="Of the answer. Default: that of the text given, or English"
    )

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


class Valuing(Worded):
    level: Number = Field(DEFAULT_LEVEL, description="Share of prices that the range holds, 0.5 to 0.95")
    as_of: str | None = Field(None, description="Month of the value, YYYY-MM. Default: the model's latest")


class Segment(Worded):
    city: str | None = None
    neighborhood: str | None = Field(None, description="Bairro")
    state: str | None = Field(None, description="Two letters, such as SP")
    property_type: str | None = Field(None, description=", ".join(HOME_TYPES))
    chart: Chart = False


class Home(Valuing, Segment):
    description: str | None = Field(None, description="The home in Portuguese or English. Fields override it")
    address: str | None = Field(None, description="Street, or block such as SQN 308")
    area_m2: Number | None = Field(None, description="Usable (private) area in m², not the total")
    bedrooms: Count | None = Field(None, description="Including suites")
    suites: Count | None = None
    bathrooms: Count | None = None
    parking: Count | None = Field(None, description="Spaces. 0 means none")
    floor: Count | None = None
    building_floors: Count | None = None
    age: Number | None = Field(None, description="Years")
    condo_fee: Number | None = Field(None, description="R$ a month")
    iptu: Number | None = Field(None, description="Property tax, R$ a year")
    amenities: Array[str] | None = Field(None, max_length=50, description=", ".join(AMENITIES))
    latitude: Number | None = None
    longitude: Number | None = None

    misplaced: ClassVar = {
        "price": "A value never depends on the asking price. To judge a price, call score_listing with the "
        "home and its price in page_text",
        "url": "To judge a listing, call score_listing with its url",
    }

    @property
    def words(self) -> str:
        return self.description or ""


class Homes(Valuing):
    descriptions: Array[str] = Field(min_length=1, max_length=MOST_HOMES, description="One for each home")

    @property
    def words(self) -> str:
        return " ".join(self.descriptions)


class Listing(Valuing):
    url: str | None = Field(None, max_length=limits.TEXT_CHARS, description="One listing's http(s) address")
    page_text: str | None = Field(None, description="The listing's text or HTML. With it, nothing is fetched")

    @property
    def words(self) -> str:
        return self.page_text or ""

    @property
    def fetches(self) -> bool:
        return not self.page_text


class Term(Worded):
    term: str = Field(description="In English or Portuguese")

    @property
    def spoken(self) -> Language:
        return self.language or chat.language_for(self.term, "en")


class Query(Worded):
    query: str | None = Field(
        None, max_length=limits.NAME_CHARS, description="Part of a name. Default: all cities"
    )
    limit: Count = Field(15, ge=1, le=100)


def appraise(appraiser: Appraiser, home: Home) -> Reply:
    facts = home.model_dump(include=set(Facts.model_fields), exclude_none=True)
    appraisal = appraiser.appraise(
        home.description or "", level=home.level, as_of=home.as_of, language=home.spoken, **facts
    )
    image = None
    if home.chart:
        from avm.views import drivers_chart

        image = drivers_chart(appraisal)
    return Reply(results.Value.of(appraisal), appraisal_card(appraisal), image)


def appraise_many(appraiser: Appraiser, homes: Homes) -> Reply:
    outcomes, sections = [], []
    for number, text in enumerate(homes.descriptions, 1):
        try:
            appraisal = appraiser.appraise(text, level=homes.level, as_of=homes.as_of, language=homes.spoken)
        except AvmError as error:
            outcomes.append(results.Outcome(description=text[:200], error=error.text(homes.spoken)))
            sections.append(Section(f"{number}. {text[:200]}", (outcomes[-1].error or "",)))
        else:
            card = appraisal_card(appraisal)
            outcomes.append(
                results.Outcome(description=text[:200], appraisal=results.Value.of(appraisal, evidence=False))
            )
            sections.append(Section(f"{number}. {card.title}", (*card.lines, *card.warnings, card.footer)))
    return Reply(results.Outcomes(homes=outcomes), Card("", sections=tuple(sections)))


def score_listing(appraiser: Appraiser, listing: Listing) -> Reply:
    judge = Judge(appraiser, listing.spoken, listing.level, listing.as_of)
    if not (listing.page_text or listing.url):
        raise InputError("Give the listing's url, or its page_text.")
    judgement = judge.content(listing.page_text) if listing.page_text else judge.url(listing.url or "")
    return Reply(results.Scored.of(judgement), judgement_card(judgement))


def get_metrics(appraiser: Appraiser, segment: Segment) -> Reply:
    language = segment.spoken
    tested = segment_metrics(
        appraiser, **segment.model_dump(exclude={"chart", "language"}), language=language
    )
    card, image = metrics_card(tested, language), None
    if segment.chart:
        from avm.views import metrics_chart

        image = metrics_chart(tested.metrics, language)
    other = card.lines[-1] if tested.other_source else None
    return Reply(
        results.Tested.model_validate(
            tested.metrics.model_dump() | tested.model_dump() | {"other_portal": other}
        ),
        card,
        image,
    )


def explain_term(appraiser: Appraiser, term: Term) -> Reply:
    language = term.spoken
    terms = [explain(wanted, appraiser.model, language) for wanted in terms_in(term.term, language)]
    return Reply(results.Explanations(terms=terms), glossary_card(terms, language))


def places(appraiser: Appraiser, query: Query) -> Reply:
    found, basis = find_places(appraiser, query.query, query.limit), appraiser.model.main.basis
    return Reply(
        results.Places(basis=basis, places=found),
        places_card(found, basis, query.spoken),
    )


TOOLS = {
    "appraise": Tool(
        "Appraise a home",
        "Use when asked what one Brazilian apartment or house is worth. Gives a sale value in reais, a "
        "range, drivers and comparables. Needs a place and the usable area in m², as fields or in "
        "`description`. Leave out what you do not know; never guess or send 0. Example: "
        '{"city": "São Paulo", "neighborhood": "Moema", "area_m2": 80, "bedrooms": 2}',
        Home,
        results.Value,
        appraise,
    ),
    "appraise_many": Tool(
        "Appraise several homes",
        f"Use to compare up to {MOST_HOMES} homes side by side, in reais. Each description needs a place and "
        "the usable area in m². A bad home gets its own error. Example: "
        '{"descriptions": ["2 bedrooms 70 m² Asa Sul, Brasília", "casa 3 quartos 150 m² Campeche"]}',
        Homes,
        results.Outcomes,
        appraise_many,
    ),
    "score_listing": Tool(
        "Judge a listing's price",
        "Use when asked whether an advertised price is fair. Says if it is below, within (fair) or above "
        "the range, in reais and %, or why it cannot be judged. If you already hold the page, or the site "
        "blocks the fetch, pass `page_text`. Example: "
        '{"page_text": "Apartamento à venda, 80 m², 2 quartos, Moema, São Paulo, R$ 1.100.000"}',
        Listing,
        results.Scored,
        score_listing,
        fetches=True,
    ),
    "get_metrics": Tool(
        "Get the tested error",
        "Use when asked how accurate the model is, overall or for a city, neighbourhood or type. Figures "
        'are from held-out homes; percentages run 0 to 100, money is in reais. Example: {"city": "Goiânia"}',
        Segment,
        results.Tested,
        get_metrics,
    ),
    "explain_term": Tool(
        "Explain a term",
        "Use when asked what a valuation measure means. Gives meaning, formula, a worked example and this "
        'model\'s own value, in reais or %. Example: {"term": "median bias"}',
        Term,
        results.Explanations,
        explain_term,
    ),
    "find_places": Tool(
        "Find covered places",
        "Use to check whether a city or neighbourhood is covered, to get its spelling, or for its median "
        'price in R$ per m² and its test error in %. Example: {"query": "Copacabana"}',
        Query,
        results.Places,
        places,
    ),
}
