"""The appraisals that an office has kept."""

from datetime import date
from typing import TYPE_CHECKING

from avm.base.message import Language, Message, say
from avm.home.wording import describe_home
from avm.views.cards import Card
from avm.views.office_cards import page_section

if TYPE_CHECKING:
    from avm.office.history import History, KeptAppraisal


def history_card(history: "History", language: Language, shown: int = 20) -> Card:
    kept = history.appraisals
    if not kept:
        return Card("", (say("history_none", language),))
    lines = tuple(f"{number}. {history_line(one, language)}" for number, one in enumerate(kept[:shown], 1))
    footer = say("history_more", language, shown=shown) if len(kept) > shown else ""
    return Card(say("history_title", language, count=len(kept)), lines, footer=footer)


def history_page_card(history: "History", skipped: int, shown: int, language: Language) -> Card:
    kept = history.appraisals
    if not kept:
        return history_card(history, language)
    lines = [history_line(one, language) for one in kept[skipped:][:shown]]
    rows = page_section(lines, skipped, len(kept), language)
    return Card(say("history_title", language, count=len(kept)), sections=(rows,))


def history_line(kept: "KeptAppraisal", language: Language) -> str:
    home = ", ".join(filter(None, (kept.code, describe_home(kept.facts, language))))
    operation = Message("history_rent" if kept.operation == "rent" else "history_sale")
    figures = {"operation": operation, "estimate": kept.estimate}
    line = say("history_line", language, day=day_text(kept.at, language), home=home, **figures)
    price = (kept.subject or {}).get("rent" if kept.operation == "rent" else "price")
    return say("history_priced", language, line=line, price=price) if price else line


def day_text(day: date, language: Language) -> str:
    return f"{day:%d/%m/%Y}" if language == "pt" else f"{day:%Y-%m-%d}"
