"""A listing's judgement as a card."""

from dataclasses import replace

from avm.base.message import Message, rounded, say
from avm.home.wording import describe_home
from avm.listings.judging import Judgement
from avm.views.cards import Card, appraisal_card


def judgement_card(judgement: Judgement) -> Card:
    language, listing, verdict = judgement.language, judgement.listing, judgement.verdict
    lines = [judgement.reason or ""]
    if listing.price and judgement.appraisal and judgement.difference_percent is not None:
        gap = listing.price - rounded(judgement.appraisal.estimate)  # of the two figures as they are shown
        side, percent = Message("below" if gap < 0 else "above"), abs(judgement.difference_percent)
        lines.append(say("gap_line", language, gap=abs(gap), percent=percent, side=side))
    elif listing.price:
        lines.append(say(f"price_{listing.operation}", language, price=listing.price))
    if verdict == "below":
        lines.append(say("check_bargain", language))
    if judgement.gross_yield_percent:
        lines.append(say("yield_line", language, percent=judgement.gross_yield_percent))
    if judgement.appraisal:
        card = appraisal_card(judgement.appraisal)
        lines += [card.title, *card.lines[:-1]]
    else:
        card = Card("", warnings=tuple(w for w in judgement.warnings if w not in (judgement.reason or "")))
    lines.append(say("read_line", language, home=describe_home(listing.stated(), language)))
    if listing.title:
        lines.append(say("title_line", language, title=listing.title))
    title = say(f"verdict_{verdict}" if verdict else "no_verdict", language, price=listing.price)
    return replace(card, title=title, lines=tuple(filter(None, lines)))
