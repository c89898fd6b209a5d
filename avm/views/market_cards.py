"""Answers about markets as cards, each with its rows as a table for a door that can draw one."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from avm.base.message import Language, Message, number, rounded, say
from avm.costs.rates import monthly
from avm.home.wording import describe_facts
from avm.places.regions import municipality_of
from avm.valuation.markets import Budget, MarketResult, PlacePrice, PlacePrices, Quote, Ranking, Trend, Trends
from avm.valuation.markets.closing import Closing
from avm.valuation.markets.results import Purchase
from avm.valuation.markets.typical import TypicalHome
from avm.valuation.submarket import FEW_LISTINGS
from avm.views.cards import Card, CardTable, Section
from avm.views.formats import about, percentage, signed_percent

# Two like-for-like estimates this close are within the model's error on a place's level.
ALIKE_PERCENT = 3
UNUSED_INDEX = {
    "lacks_city": "given_index_lacks_city",
    "ends_earlier": "given_index_ends_earlier",
    "starts_later": "given_index_starts_later",
}
RANK_TITLES = {
    ("price", False): "rank_dearest",
    ("price", True): "rank_cheapest",
    ("rent", False): "rank_highest_rent",
    ("rent", True): "rank_lowest_rent",
    ("yield", False): "rank_highest_yield",
    ("yield", True): "rank_lowest_yield",
}


class MarketView(NamedTuple):
    card: Card
    tables: tuple[CardTable, ...] = ()


def market_view(
    result: MarketResult | Trends | Closing, language: Language, rent_first: bool = False
) -> MarketView:
    if isinstance(result, Closing):
        return MarketView(closing_card(result, language))
    if isinstance(result, Trend):
        return MarketView(_trend_card(result, language))
    if isinstance(result, Trends):
        return _trends_view(result, language)
    if isinstance(result, Budget):
        return _budget_view(result, language)
    if isinstance(result, Ranking):
        return _ranking_view(result, language)
    if result.question == "price":
        return MarketView(_price_card(result, language, rent_first))
    return _comparison_view(result, language, rent_first)


def closing_card(closing: Closing, language: Language) -> Card:
    values, lines = dict(closing), discount_lines(closing, language)
    if closing.estimate:
        lines = [say("closing_sum", language, **values), *lines]
    title = say("closing_title" if closing.estimate else "closing_general", language, **values)
    return Card(title, (*lines, say("time_on_market", language)))


def discount_lines(closing: Closing, language: Language) -> list[str]:
    """Where the discount comes from."""
    if closing.source == "own":
        return [say("closing_own_gap", language)]
    return [say("closing_survey", language, **dict(closing)), say("closing_not_ours", language)]


def _home(home: TypicalHome, language: Language) -> str:
    built = [say("area_is_built", language)] if home.area_kind == "built" else []
    return ", ".join([*describe_facts(home.stated(), language), *built])


def _evidence(quote: Quote) -> Message:
    if quote.grounding == "reference":
        return Message("evidence_index")
    return Message("evidence_listings", n=quote.listings) if quote.listings else Message("evidence_none")


def _footer(quotes: Iterable[Quote | None], language: Language) -> str:
    first = next(filter(None, quotes))
    if first.as_of == "undated":
        return say("undated_footer", language, basis=Message(first.basis))
    return say("valued_on", language, basis=Message(first.basis), as_of=first.as_of)


def _thin(rows: Sequence[PlacePrice], language: Language) -> tuple[str, ...]:
    """For the places that were asked for by name. Lists leave the thin ones out."""
    quotes = {row.place: row.sale or row.rent for row in rows if row.km is None}
    thin: dict[str, list[str]] = {}
    for place, quote in quotes.items():
        if quote and quote.listings < FEW_LISTINGS:
            key = "index_places" if quote.grounding == "reference" else "thin_places"
            thin.setdefault(key, []).append(place)
    return tuple(say(key, language, places="; ".join(places)) for key, places in thin.items())


def _price_card(prices: PlacePrices, language: Language, rent_first: bool) -> Card:
    (row,) = prices.rows
    lines = []
    if row.sale:
        lines.append(say("typical_sale", language, **row.sale.model_dump()))
    if row.rent:
        lines.insert(0 if rent_first else len(lines), say("typical_rent", language, **row.rent.model_dump()))
    if row.gross_yield_percent:
        lines.append(say("typical_yield", language, percent=row.gross_yield_percent))
    if row.sale and not (rent_first and row.rent):
        title = say(
            "price_title", language, place=row.place, area=prices.home.area_m2, **row.sale.model_dump()
        )
    else:
        assert row.rent
        title = say("rent_price_title", language, place=row.place, **row.rent.model_dump())
    return Card(
        title,
        (say("typical_home", language, home=_home(prices.home, language)), *lines),
        (Section(say("evidence_title", language), _evidence_lines(row, language)),),
        _thin(prices.rows, language),
        _footer((row.sale, row.rent), language),
    )


def _evidence_lines(row: PlacePrice, language: Language) -> tuple[str, ...]:
    lines = []
    for key, quote in (("evidence_sale", row.sale), ("evidence_rent", row.rent)):
        if quote:
            price = quote.median_per_m2
            median = Message("evidence_median", price=rounded(price)) if price else ""
            lines.append(say(key, language, evidence=_evidence(quote), median=median))
    return tuple(lines)


def _comparison_view(prices: PlacePrices, language: Language, rent_first: bool) -> MarketView:
    section, table = _price_rows(prices.rows, language, rent_first)
    if prices.question == "nearby":
        title = say("nearby_title", language, place=prices.rows[0].place)
    else:
        title = _comparison_title(prices.rows, language, rent_first)
    card = Card(
        title,
        (say("same_home", language, home=_home(prices.home, language)),),
        (section,),
        _thin(prices.rows, language),
        _footer((prices.rows[0].sale, prices.rows[0].rent), language),
    )
    return MarketView(card, (table,))


def _comparison_title(rows: Sequence[PlacePrice], language: Language, rent_first: bool) -> str:
    names = _names(rows)
    sales = {name: row.sale.estimate for name, row in zip(names, rows, strict=True) if row.sale}
    rents = {name: row.rent.estimate for name, row in zip(names, rows, strict=True) if row.rent}
    values = rents if rent_first or not sales else sales
    if len(values) < len(rows):
        return say("side_by_side", language)
    cheapest, *_, dearest = sorted(values, key=values.__getitem__)
    percent = 100 * (values[dearest] / values[cheapest] - 1)
    if percent < ALIKE_PERCENT:
        return say("cost_alike", language, places=names)
    key = "rents_more" if values is rents else "costs_more"
    return say(key, language, dearest=dearest, cheapest=cheapest, percent=percent)


def _names(rows: Sequence[PlacePrice]) -> list[str]:
    """Short where they are of one municipality."""
    cities = {municipality_of(row.city, row.state) for row in rows}
    names = [row.name for row in rows]
    if len(cities) == 1 and len(set(names)) == len(names):
        return names
    return [row.place for row in rows]


def _price_rows(
    rows: Sequence[PlacePrice], language: Language, rent_first: bool
) -> tuple[Section, CardTable]:
    names, title = _names(rows), say("by_place", language)
    lines = tuple(_price_line(name, row, language, rent_first) for name, row in zip(names, rows, strict=True))
    columns = {"column_place": names, **_price_columns(rows, language)}
    header = tuple(say(key, language) for key in columns)
    return Section(title, lines), CardTable(title, header, tuple(zip(*columns.values(), strict=True)))


def _price_columns(rows: Sequence[PlacePrice], language: Language) -> dict[str, list[str]]:
    cells = [_sale_cells(row.sale, language) | _rent_cells(row, language) for row in rows]
    keys = dict.fromkeys(key for row in sorted(cells, key=len, reverse=True) for key in row)
    return {key: [row.get(key, "—") for row in cells] for key in keys}


def _sale_cells(sale: Quote | None, language: Language) -> dict[str, str]:
    if not sale:
        return {}
    return {
        "column_price": about(sale.estimate, language),
        "column_per_m2": about(sale.per_m2, language),
        "column_sale_listings": number(sale.listings, language),
    }


def _rent_cells(row: PlacePrice, language: Language) -> dict[str, str]:
    if not row.rent:
        return {}
    cells = {
        "column_rent": about(row.rent.estimate, language),
        "column_rent_listings": number(row.rent.listings, language),
    }
    if row.gross_yield_percent:
        cells["column_yield"] = percentage(row.gross_yield_percent, language)
    return cells


def _price_line(name: str, row: PlacePrice, language: Language, rent_first: bool) -> str:
    parts = []
    if row.sale:
        parts.append(say("row_sale", language, evidence=_evidence(row.sale), **row.sale.model_dump()))
    if row.rent:
        rent = say("row_rent", language, evidence=_evidence(row.rent), **row.rent.model_dump())
        parts.insert(0 if rent_first else len(parts), rent)
    if row.gross_yield_percent:
        parts.append(say("row_yield", language, percent=row.gross_yield_percent))
    distance = "" if row.km is None else f" ({number(row.km, language, 1)} km)"
    return f"{name}{distance}: {' · '.join(parts)}"


def _ranking_view(ranking: Ranking, language: Language) -> MarketView:
    section, table = _price_rows(ranking.rows, language, ranking.by == "rent")
    numbered = tuple(f"{at}. {line}" for at, line in enumerate(section.lines, 1))
    counts = {"shown": len(ranking.rows), "ranked": ranking.ranked, "least": ranking.least_listings}
    scope = Message("rank_within", place=ranking.within) if ranking.within else Message("rank_cities")
    lines = [
        say("same_home", language, home=_home(ranking.home, language)),
        say("rank_count" if ranking.within else "rank_count_cities", language, **counts),
    ]
    if ranking.left_out:
        lines[-1] += " " + say("rank_left_out", language, n=ranking.left_out)
    if ranking.by == "yield":
        lines.append(say("yield_is_gross", language))
    card = Card(
        say(RANK_TITLES[ranking.by, ranking.lowest_first], language, scope=scope),
        tuple(lines),
        (Section(section.title, numbered),),
        footer=_footer((ranking.rows[0].sale, ranking.rows[0].rent), language),
    )
    return MarketView(card, (table,))


def _budget_view(budget: Budget, language: Language) -> MarketView:
    amount = Message("a_month" if budget.operation == "rent" else "sum_given", amount=budget.amount)
    lines = [say("budget_home", language, home=_home(budget.home, language))]
    title = _budget_title(budget, amount, language)
    if budget.overall:
        quote = budget.overall.quote
        lines.append(say("budget_range", language, evidence=_evidence(quote), **quote.model_dump()))
    quotes = [one.quote for one in (budget.overall, *budget.rows) if one]
    if not quotes:
        return MarketView(Card(title, (*lines, say("budget_none_why", language))))
    footer = f"{_footer(quotes, language)} {say('budget_footer', language)}"
    if not budget.rows:
        return MarketView(Card(title, tuple(lines), footer=footer))
    section, table = _purchase_rows(budget.rows, language)
    if budget.fitting > len(budget.rows):
        lines.append(say("budget_count", language, shown=len(budget.rows), fitting=budget.fitting))
    elif budget.fitting < (budget.among or 0):
        lines.append(say("budget_not_all", language))
    return MarketView(Card(title, tuple(lines), (section,), footer=footer), (table,))


def _budget_title(budget: Budget, amount: Message, language: Language) -> str:
    areas = sorted({one.area_m2 for one in ([budget.overall] if budget.overall else budget.rows)})
    values = {"amount": amount, "place": budget.place}
    if not areas:
        return say("budget_none", language, **values)
    is_a_neighborhood = not budget.among and "," in budget.place
    if is_a_neighborhood and not budget.overall:
        return say("budget_in_parts", language, **values)
    if len(areas) > 1:
        return say("budget_span", language, least=areas[0], most=areas[-1], **values)
    if not budget.overall and len(budget.rows) == 1:
        values["place"] = budget.rows[0].place
    return say("budget_title", language, area=areas[0], **values)


def _purchase_rows(rows: Sequence[Purchase], language: Language) -> tuple[Section, CardTable]:
    title = say("by_place", language)
    lines = tuple(
        say("row_purchase", language, estimate=one.quote.estimate, **one.model_dump()) for one in rows
    )
    header = ("column_place", "column_area", "column_estimate", "column_like_listings")
    cells = tuple(_purchase_cells(one, language) for one in rows)
    return Section(title, lines), CardTable(title, tuple(say(key, language) for key in header), cells)


def _purchase_cells(one: Purchase, language: Language) -> tuple[str, ...]:
    estimate = about(one.quote.estimate, language)
    return one.name, number(one.area_m2, language), estimate, number(one.like_listings, language)


def _trend_card(trend: Trend, language: Language) -> Card:
    values = trend.model_dump() | {"change": signed_percent(trend.change_percent, language)}
    key = "rent_trend_title" if trend.operation == "rent" else "price_trend_title"
    headline = say(key, language, **values)
    lines = []
    if trend.yearly_percent is not None and len(trend.points) > 13:
        lines.append(say("trend_yearly", language, change=signed_percent(trend.yearly_percent, language)))
    if trend.last_12_months_percent is not None and len(trend.points) != 13:
        change = signed_percent(trend.last_12_months_percent, language)
        lines.append(say("trend_last_year", language, change=change))
    if trend.real_change_percent is not None:
        real = signed_percent(trend.real_change_percent, language)
        lines.append(say("trend_real", language, change=real, inflation=trend.inflation_percent))
    if trend.worth_now:
        lines = [f"{headline}.", *lines, say("worth_now_caveat", language)]
        headline = say("worth_now_title", language, **values)
    return Card(headline, tuple(lines), (), _trend_warnings(trend, language), _trend_footer(trend, language))


def _trends_view(trends: Trends, language: Language) -> MarketView:
    first, title = trends.rows[0], say("by_place", language)
    cells = tuple(_trend_cells(one, language) for one in trends.rows)
    lines = tuple(
        say("row_trend", language, city=city, change=change, real=real) for city, change, real in cells
    )
    key = "rent_trends_title" if first.operation == "rent" else "price_trends_title"
    period = say(key, language, first=first.asked_since or first.first, last=first.last)
    card = Card(
        f"{period}: {', '.join(cells[0][:2])}",
        sections=(Section(title, lines),),
        warnings=tuple(dict.fromkeys(line for one in trends.rows for line in _trend_warnings(one, language))),
        footer=_trend_footer(first, language),
    )
    header = tuple(say(key, language) for key in ("column_place", "column_change", "column_real_change"))
    return MarketView(card, (CardTable(title, header, cells),))


def _trend_cells(trend: Trend, language: Language) -> tuple[str, str, str]:
    real = "—" if trend.real_change_percent is None else signed_percent(trend.real_change_percent, language)
    return trend.city, signed_percent(trend.change_percent, language), real


def _trend_footer(trend: Trend, language: Language) -> str:
    source = Message("index_named", name=trend.index_name) if trend.index_name else Message("index_learned")
    if trend.given_index == "used":
        source = Message("index_given")
    return say("trend_footer", language, source=source)


def _trend_warnings(trend: Trend, language: Language) -> tuple[str, ...]:
    warnings = []
    if trend.given_index in UNUSED_INDEX:
        warnings.append(say(UNUSED_INDEX[trend.given_index], language, city=trend.city))
    if trend.neighborhood:
        warnings.append(say("index_by_city", language, name=trend.neighborhood, city=trend.city))
    if trend.index_of:
        warnings.append(say("index_borrowed", language, city=trend.city, lender=trend.index_of))
    if trend.asked_since and trend.asked_since < trend.first:
        warnings.append(say("index_starts", language, first=trend.first, asked=trend.asked_since))
    if trend.asked_until and trend.asked_until > trend.last:
        warnings.append(say("index_ends", language, last=trend.last))
    if trend.inflation_percent is None:
        months = monthly("ipca")
        warnings.append(say("ipca_lacks_period", language, first=min(months), last=max(months)))
    return tuple(warnings)
