"""A price strategy in words."""

import math

from avm.base.message import Message, rounded, say
from avm.home.appraisal import Appraisal
from avm.home.percentiles import shown_percentile
from avm.home.strategy import PricePoint, Strategy

FIGURES = ("list_price", "closing_price", "quick_sale_price", "opening_offer", "most_supported")


def figures_of(strategy: Strategy) -> dict[str, Message]:
    """By name, as a message takes them."""
    prices = {name: getattr(strategy, name).price for name in FIGURES} | {"deal_price": strategy.deal_price}
    return {name: _figure(strategy, price) for name, price in prices.items()}


def _figure(strategy: Strategy, price: float) -> Message:
    """The asking price is not rounded, or a buyer's limit could show above it."""
    is_asked = strategy.asking and price == strategy.asking.price
    return Message("figure_asked" if is_asked else "figure_about", price=price)


def strategy_line(appraisal: Appraisal, strategy: Strategy | None) -> str:
    return say("strategy_line", appraisal.language, **figures_of(strategy)) if strategy else ""


def closing_line(appraisal: Appraisal, strategy: Strategy | None) -> str:
    """Empty for a rent. It names what the discount is taken from, unless that is the estimate."""
    usual, language = appraisal.closing, appraisal.language
    if not (usual and strategy):
        return ""
    closing = strategy.deal_price
    if not math.isclose(closing, usual.estimate):
        start, words = _start(appraisal, strategy)
        return say("closes_from", language, closing=closing, percent=100 * (1 - closing / start), start=words)
    if appraisal.basis != "asking":
        return say("closes_as_is", language, basis=Message(appraisal.basis))
    return say("closes_by_own" if usual.source == "own" else "closes_by_survey", language, **dict(usual))


def _start(appraisal: Appraisal, strategy: Strategy) -> tuple[float, Message]:
    """The price that the talk starts from."""
    listed = strategy.list_price.price
    if strategy.asking and strategy.deal_price < strategy.closing_price.price:
        return strategy.asking.price, Message("start_asked")
    return listed, Message("start_adjusted" if appraisal.basis == "asking" else "start_listed", price=listed)


def seller_lines(appraisal: Appraisal, strategy: Strategy) -> tuple[str, ...]:
    return (
        _line("point_list_price", strategy.list_price, appraisal, strategy),
        _line("point_closing_price", strategy.closing_price, appraisal, strategy),
        _line("point_quick_sale_price", strategy.quick_sale_price, appraisal, strategy),
    )


def buyer_lines(appraisal: Appraisal, strategy: Strategy) -> tuple[str, ...]:
    return (
        _line("point_opening_offer", strategy.opening_offer, appraisal, strategy),
        _line("point_most_supported", strategy.most_supported, appraisal, strategy),
    )


def _line(key: str, point: PricePoint, appraisal: Appraisal, strategy: Strategy) -> str:
    price, percentile = _figure(strategy, point.price), shown_percentile(point.percentile)
    return say(key, appraisal.language, point=Message("at_percentile", price=price, percentile=percentile))


def asking_line(appraisal: Appraisal, strategy: Strategy | None) -> str:
    """Empty unless the asking price differs from the list price."""
    if not (strategy and strategy.asking):
        return ""
    price = strategy.asking.price
    if strategy.is_overpriced():
        reduced = price * (1 - strategy.discount_percent / 100)
        key = "asking_over_value" if reduced > strategy.most_supported.price else "asking_a_little_over"
        return say(key, appraisal.language, price=price, listed=strategy.list_price.price, reduced=reduced)
    if strategy.is_underpriced():
        return say("asking_under_value", appraisal.language, price=price, **figures_of(strategy))
    return ""


def offer_line(appraisal: Appraisal, strategy: Strategy, offer: float) -> str:
    """Where someone's own offer stands among the figures."""
    return say(_offer_key(strategy, offer), appraisal.language, offer=offer, **figures_of(strategy))


def _offer_key(strategy: Strategy, offer: float) -> str:
    """By the figures as they are shown, since those are what a user offers."""
    if offer < rounded(strategy.opening_offer.price):
        return "offer_is_low"
    if offer <= rounded(strategy.deal_price):
        return "offer_is_usual"
    most = strategy.most_supported.price
    return "offer_is_strong" if offer <= max(most, rounded(most)) else "offer_is_high"
