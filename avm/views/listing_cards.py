"""A listing's judgement as a card."""

from dataclasses import replace

from avm.base.message import Message, rounded, say
from avm.home.appraisal import Appraisal
from avm.home.wording import describe_home
from avm.listings.judge import Judgement
from avm.views import cards, strategy_cards
from avm.views.cards import Card


def judgement_card(judgement: Judgement) -> Card:
    language, listing = judgement.language, judgement.listing
    shown = judgement.rent_appraisal or judgement.appraisal
    title, lines = _heading(judgement)
    if shown:
        card = cards.appraisal_card(shown)
        lines += [
            card.title,
            *cards.headline_lines(shown),
            *_strategy_lines(judgement, shown),
            *_other_operation_lines(judgement),
        ]
    else:
        card = Card("", warnings=tuple(w for w in judgement.warnings if w not in (judgement.reason or "")))
    # With its place as it was resolved, so that a wrong city shows.
    read = shown.property if shown else listing
    lines.append(say("read_line", language, home=describe_home(read.stated(), language)))
    if listing.title:
        lines.append(say("title_line", language, title=listing.title))
    if shown:
        lines.append(cards.next_facts_line(shown))
    return replace(card, title=title, lines=tuple(filter(None, lines)))


def _heading(judgement: Judgement) -> tuple[str, list[str]]:
    """The verdict and what it means, or why there is none."""
    judged, price = judgement.judged(), judgement.listing.price
    if judged and price and judgement.verdict:
        return cards.grade_line(judged, price), _verdict_lines(judgement, judged, price)
    return say("no_verdict", judgement.language), [judgement.reason or "", _price_line(judgement)]


def _verdict_lines(judgement: Judgement, judged: Appraisal, price: float) -> list[str]:
    language = judgement.language
    gap = price - rounded(judged.estimate)  # of the two figures as they are shown
    side, percent = Message("below" if gap < 0 else "above"), abs(judgement.difference_percent or 0)
    lines = [cards.percentile_line(judged, price)]
    if gap:
        lines.append(say("gap_line", language, gap=abs(gap), percent=percent, side=side))
    if judgement.grade == "fair" and percent > cards.STRIKING_PERCENT:
        lines.append(say("wide_middle", language))
    lines.append(cards.against_adjusted_line(judged, price))
    if judgement.monthly_cost:
        lines.append(say("monthly_cost_line", language, cost=judgement.monthly_cost))
    if judgement.grade == "well_below" and judged.operation == "sale":
        lines.append(say("check_bargain", language))
    return lines


def _strategy_lines(judgement: Judgement, shown: Appraisal) -> list[str]:
    """A price that cannot be judged gets no advice."""
    strategy = judgement.strategy
    if not strategy:
        return [cards.closing_line(shown)]
    lines = [strategy_cards.closing_line(shown, strategy), strategy_cards.strategy_line(shown, strategy)]
    return [*lines, strategy_cards.asking_line(shown, strategy)]


def _price_line(judgement: Judgement) -> str:
    listing = judgement.listing
    if not listing.price or (listing.operation == "rent" and listing.obstacle):  # it may not be a month's
        return ""
    return say(f"price_{listing.operation}", judgement.language, price=listing.price)


def _other_operation_lines(judgement: Judgement) -> list[str]:
    """The rent of a home for sale, or the sale value of one for rent; and the yield."""
    sale, language, lines = judgement.appraisal, judgement.language, []
    if sale and judgement.listing.operation == "sale":
        return [cards.rent_line(sale)]
    if sale and judgement.rent_appraisal:
        lines.append(say("sale_value_line", language, estimate=sale.estimate, low=sale.low, high=sale.high))
    if judgement.gross_yield_percent:
        lines.append(say("yield_line", language, percent=judgement.gross_yield_percent))
    return lines
