"""The tools: each one's description, arguments, result, and the function that answers it."""

from collections.abc import Callable
from dataclasses import dataclass

from avm import Costs
from avm.base import Result
from avm_mcp import arguments, costs, homes, markets, model, office, results, shortlist


@dataclass(frozen=True)
class Tool:
    title: str
    description: str
    arguments: type[arguments.WithLanguage]
    result: type[Result]
    run: Callable[..., results.Reply]  # of an Appraiser and the arguments, then the office if it uses it
    fetches: bool = False
    asks: bool = True  # it may answer with a question
    uses_office: bool = False
    keeps: bool = False  # it adds to an office's history

    @property
    def reports(self) -> bool:
        return "report" in self.arguments.model_fields


TOOLS = {
    "appraise": Tool(
        "Appraise a home",
        "Use when asked what one Brazilian apartment or house is worth, or would rent for. Gives a value in "
        "reais, a range, the rent and yield, drivers and evidence. Needs a place or a CEP, and the usable "
        "area in m², as fields or in `description`. Leave out what you do not know; never guess or send 0. "
        "To judge an asking price, use score_listing. Example: "
        '{"city": "São Paulo", "neighborhood": "Moema", "area_m2": 80, "bedrooms": 2}',
        arguments.Appraise,
        results.Appraised,
        homes.appraise,
        uses_office=True,
        keeps=True,
    ),
    "appraise_many": Tool(
        "Appraise several homes",
        shortlist.DESCRIPTION,
        shortlist.AppraiseMany,
        shortlist.AppraisedHomes,
        shortlist.appraise_many,
        fetches=True,
        asks=False,
    ),
    "score_listing": Tool(
        "Judge a listing's price",
        "Use when asked whether an advertised price or rent is fair. Gives its percentile among like homes "
        "and a grade, or why it cannot be judged. If you already hold the page, or the site blocks the "
        "fetch, pass `page_text`. Example: "
        '{"page_text": "Apartamento à venda, 80 m², 2 quartos, Moema, São Paulo, R$ 1.100.000"}',
        arguments.ScoreListing,
        results.Scored,
        homes.score_listing,
        fetches=True,
        uses_office=True,
        keeps=True,
    ),
    "query_market": Tool(
        "Ask about a market",
        "Use for questions about places rather than one home: the price or rent per m², the cheapest or "
        "dearest neighbourhoods, yields, places side by side, what a budget buys, and how prices moved. "
        "Needs no area. Amounts are in reais. Example: "
        '{"question": "rank", "place": "Goiânia", "lowest_first": true}',
        arguments.QueryMarket,
        results.MarketAnswer,
        markets.query_market,
    ),
    "estimate_costs": Tool(
        "Estimate the costs", costs.DESCRIPTION, costs.EstimateCosts, Costs, costs.estimate_costs
    ),
    "get_metrics": Tool(
        "Get the tested error",
        "Use when asked how accurate the model is, overall or for a city, neighbourhood or type. Figures "
        'are from held-out homes; percentages run 0 to 100, money is in reais. Example: {"city": "Goiânia"}',
        arguments.GetMetrics,
        results.Tested,
        model.get_metrics,
    ),
    "explain_term": Tool(
        "Explain a term",
        "Use when asked what a valuation measure means. Gives meaning, formula, a worked example and this "
        'model\'s own value, in reais or %. Example: {"term": "median bias"}',
        arguments.ExplainTerm,
        results.Explanations,
        model.explain_term,
        asks=False,
    ),
    "find_places": Tool(
        "Find covered places",
        "Use to check whether a city or neighbourhood is covered, or to get its spelling. Gives its count of "
        'listings and its test error in %. For prices, use query_market. Example: {"query": "Copacabana"}',
        arguments.FindPlaces,
        results.Places,
        model.places,
        asks=False,
    ),
}
# Listed only with an office.
OFFICE_TOOLS = {
    "query_office": Tool(
        "Ask about the office",
        office.DESCRIPTION,
        office.QueryOffice,
        office.OfficeAnswer,
        office.query_office,
        asks=False,
        uses_office=True,
    ),
}
