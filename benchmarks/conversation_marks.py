"""Marks an answer against its turn's labels, by the public fields of `Answer` alone."""

from typing import Any, Literal, NamedTuple

from avm.base.errors import Doubt, MissingFact
from avm.base.folding import words
from avm.base.months import month_number
from avm.chat import Answer
from avm.home.appraisal import Appraisal
from benchmarks.conversation_script import PLAIN_NUMBERS, Home, Turn

# No message states the last four, so one that appears was taken from an irrelevant number.
NUMBERS = (*PLAIN_NUMBERS, "age", "floor", "iptu", "lot_m2")
MARKET_QUESTIONS = {
    "level": ("price",),
    "yield": ("price", "rank"),
    "compare": ("compare",),
    "ranking": ("rank",),
    "trend": ("trend", "trends"),
}


class Mark(NamedTuple):
    outcome: Literal["right", "question", "wrong", "unscored"]
    reason: str = ""


RIGHT = Mark("right")


def mark(turn: Turn, answer: Answer) -> Mark:
    if answer.kind in ("refusal", "help"):
        return _without_a_number(turn, answer)
    fault = _fault(turn, answer)
    if fault == "no verdict" and answer.conversation.asked:
        return Mark("question", "asked for the price")
    return Mark("wrong", fault) if fault else RIGHT


def _without_a_number(turn: Turn, answer: Answer) -> Mark:
    asks = isinstance(answer.error, Doubt | MissingFact)
    if turn.kind == "question" and asks:
        return RIGHT
    if turn.kind in ("decline", "chatter") and not asks:
        return RIGHT
    return Mark("question", type(answer.error).__name__ if answer.error else "help")


def _fault(turn: Turn, answer: Answer) -> str | None:
    another = f"a {answer.kind} answer"
    if turn.kind == "question" and answer.market:  # a typical home there answers it too
        place = turn.home.facts.get("neighborhood", turn.home.facts.get("city"))
        return _market_fault({"question": "level", "places": str(place)}, answer)
    if turn.kind in ("decline", "question"):
        return another
    if turn.kind in ("market", "metrics", "glossary"):
        return _general_fault(turn, answer) if answer.kind == turn.kind else another
    if turn.kind == "closing" and getattr(answer.market, "question", None) == "closing":
        return _facts_fault(turn.home, answer) if answer.appraisal else None
    return _home_fault(turn, answer) if answer.appraisal else another


def _home_fault(turn: Turn, answer: Answer) -> str | None:
    return _facts_fault(turn.home, answer) or _subject_fault(turn, answer) or _money_fault(turn, answer)


def _general_fault(turn: Turn, answer: Answer) -> str | None:
    if turn.kind == "market":
        return _market_fault(turn.labels, answer)
    return None if _names(answer.card.text(), turn.labels.get("places", "")) else "place"


def _market_fault(labels: dict[str, str], answer: Answer) -> str | None:
    result = answer.market.model_dump() if answer.market else {}
    if result.get("question") not in MARKET_QUESTIONS[labels["question"]]:
        return "market question"
    if result["question"] == "rank":
        return _ranking_fault(labels, result)
    rows = result.get("rows", [result])
    if not _are_of(rows, labels["places"].split(",")):
        return "place"
    return _period_fault(int(labels["months"]), rows[0]) if "months" in labels else None


def _ranking_fault(labels: dict[str, str], ranking: dict[str, Any]) -> str | None:
    order = ("yield" if labels["question"] == "yield" else "price", "lowest" in labels)
    if (ranking["by"], ranking["lowest_first"]) != order:
        return "order"
    return None if _names(ranking["within"], labels["places"]) else "place"


def _are_of(rows: list[dict[str, Any]], places: list[str]) -> bool:
    found = [row.get("name") or row["neighborhood"] or row["city"] for row in rows]
    return len(found) == len(places) and all(_names(" ".join(found), place) for place in places)


def _period_fault(months: int, trend: dict[str, str]) -> str | None:
    span = month_number(trend["last"]) - month_number(trend["asked_since"] or trend["first"])
    return None if abs(span - months) <= 1 else "period"


def _names(text: str | None, name: str) -> bool:
    return words(name) in words(text or "")


def _facts_fault(home: Home, answer: Answer) -> str | None:
    found, wanted = answer.facts, home.facts
    for name in ("property_type", "city", "neighborhood"):
        if name in wanted and not _names(found.get(name), str(wanted[name])):
            return name
    for name in NUMBERS:
        if found.get(name) not in _allowed(name, home):
            return name
    return None


def _allowed(name: str, home: Home) -> tuple[object, ...]:
    if name in home.facts:
        return (home.facts[name],)
    if name == "bedrooms":  # suites imply as many, and a studio implies one or none
        return (None, 0, 1, home.facts.get("suites"))
    return (None, 0) if name == "floor" else (None,)


def _subject_fault(turn: Turn, answer: Answer) -> str | None:
    """Whether the answer, which is of the right home, says of it what was asked."""
    appraisal, text = answer.appraisal, answer.card.text()
    assert appraisal
    if bool(answer.attachments) != (turn.kind == "report"):
        return "report"
    if turn.kind == "closing" or (answer.market and turn.kind != "deal"):
        return "closing price"
    if _evidence(turn.kind, appraisal) not in text:
        return f"no {turn.kind}"
    is_sale_or_rent = turn.kind in ("value", "price", "rent")
    if is_sale_or_rent and (appraisal.operation == "rent") != (turn.kind == "rent"):
        return "operation"
    return None


def _evidence(kind: str, appraisal: Appraisal) -> str:
    """Words that the card has if it shows the drivers or the comparables that were asked for."""
    if kind == "explanation":
        return appraisal.baseline.label
    if kind == "comparables" and appraisal.comparables:
        return getattr(appraisal.comparables[0], "label", "")
    return ""


def _money_fault(turn: Turn, answer: Answer) -> str | None:
    appraisal, home = answer.appraisal, turn.home
    assert appraisal
    judged = answer.judgement.listing.price if answer.judgement else None
    comparables = sorted(one.price or 0 for one in appraisal.own_comparables)
    if turn.kind == "deal":
        return None if float(turn.labels["deal"]) in (judged, *comparables) else "deal"
    if appraisal.operation == "rent":
        return _verdict_fault(judged, home.rent, turn.before.rent)
    if comparables != sorted(home.comparables):
        return "comparables"
    if _percents(appraisal) != home.adjustments:
        return "adjustments"
    return _verdict_fault(judged, home.price, turn.before.price)


def _percents(appraisal: Appraisal) -> tuple[float, ...]:
    return tuple(round(one.percent or 0, 1) for one in appraisal.adjustments)


def _verdict_fault(judged: float | None, wanted: float | None, before: float | None) -> str | None:
    """A new price needs a verdict. An old one need not be judged again."""
    if judged is None:
        return "no verdict" if wanted not in (None, before) else None
    return None if round(judged) == wanted else "price"
