"""Which question a message asks. The first test that it passes decides, so the specific come first."""

import datetime
import re
from collections.abc import Callable
from enum import StrEnum, auto

from avm.base.folding import words
from avm.base.message import LANGUAGES, Message
from avm.chat import cues
from avm.chat.conversation import MarketQuestion
from avm.chat.market_questions import unknown_place
from avm.chat.periods import Period, period_in
from avm.chat.turn import Turn
from avm.home.facts import FACTS
from avm.home.vocabulary import whole
from avm.measures.glossary import TERMS
from avm.valuation.explaining import asked_terms, find_terms


class Question(StrEnum):
    # Of one home
    VALUE = auto()
    WHY = auto()
    COMPARABLES = auto()
    REGISTERED = auto()
    REPORT = auto()
    CLOSING = auto()
    LIST_PRICE = auto()
    NARROW = auto()
    GIVE_FACT = auto()
    BOTH = auto()  # the last home against the one before it
    YIELD = auto()  # of two sums, with no home
    # Of places
    PRICE = auto()
    RANK = auto()
    COMPARE = auto()
    NEARBY = auto()
    BUDGET = auto()
    TREND = auto()
    SAME_OF_PLACES = auto()  # the last question about places, varied
    # Of the model
    METRICS = auto()
    GLOSSARY = auto()
    TRADE_WORD = auto()
    PLACES = auto()
    ABOUT = auto()
    HELP = auto()
    THANKS = auto()
    # With no answer
    BEYOND = auto()
    UNKNOWN = auto()


# The cue for each thing that the product does not know, and what it says of it.
BEYOND = {
    "time_to_sell": "time_on_market",
    "forecast": "no_forecasts",
    "daily": "no_daily_lets",
    "advice": "no_advice",
    "streets": "no_street_ranking",
    "finance": "no_financing",
    "costs": "no_costs",
    "living": "no_quality_of_life",
    "statistics": "no_statistics",
    "contracts": "no_contracts",
    "search": "no_search",
}
# A home's description mentions these as well: "aceita financiamento", "IPTU 200", "perto de escolas".
_ALSO_DESCRIBE = ("finance", "costs", "living", "search")
_OF_MONEY = ("rent", "sale", "yield", "verdict", "by_price", "unit_price")
TRADE_WORDS = {
    "area (?:privativa|util|total|construida|comum)|(?:usable|private|built|total) area": "word_areas",
    "valor venal|assessed value": "word_assessed",
    "cap rate": "word_cap_rate",
    "agio|repasse": "word_key_money",
    "fipe ?zap": "word_fipezap",
    "itbi": "word_itbi",
}
ABOUT = ("laudo", "basis", "sources", "method")


def classify(turn: Turn) -> Question:
    if turn.is_ad and not turn.plain and "budget" not in turn.reading.money:
        return Question.VALUE
    return next((question for question, test in _TESTS if test(turn)), Question.UNKNOWN)


def beyond(turn: Turn) -> str | None:
    """The cue of something asked that the product does not know."""
    if turn.reading.operation == "daily" and not turn.reading.price:
        return "daily"
    if turn.reading.facts.get("date", "") > f"{datetime.date.today().year + 1}":
        return "forecast"
    for cue in BEYOND:
        if turn.asks_outright(cue) and (cue not in _ALSO_DESCRIBE or _is_the_subject(turn, cue)):
            return cue
    return None


def wanted_fact(turn: Turn) -> str | None:
    """The fact that one of an answer's own steps offers to take."""
    if len(turn.text) > 60:
        return None
    said = words(turn.text)
    for name, fact in FACTS.items():
        step = Message("step_fact", fact=Message(fact.words))
        if any(said == words(step.text(language)) for language in LANGUAGES):
            return name
    return None


def trade_word(turn: Turn) -> str | None:
    """The message that explains a word of the trade, which is no measure and so not in the glossary."""
    if turn.has_area or turn.reading.money:
        return None
    if not (
        turn.says("definition")
        or re.search(r"mesm[oa] (?:que|coisa)|diferenca|same as|difference", turn.plain)
    ):
        return None
    return next((key for names, key in TRADE_WORDS.items() if whole(names).search(words(turn.text))), None)


def _says_nothing_else(turn: Turn) -> bool:
    return (
        not (turn.reading.facts or turn.reading.money or turn.adjustments or turn.says("worth"))
        and turn.says_only()
    )


def _is_of_both(turn: Turn) -> bool:
    last = turn.conversation
    return bool(last.previous) and turn.says("both") and not (last.market or turn.places or turn.describes)


def _is_a_yield_of_sums(turn: Turn) -> bool:
    money = turn.reading.money
    has_both = "rent" in money and bool({"paid", "price"} & set(money))
    return has_both and not turn.has_area and ("paid" in money or not turn.conversation.home)


def _is_the_subject(turn: Turn, cue: str) -> bool:
    facts = turn.reading.facts
    if {"iptu", "condo_fee", "amenities"} & set(facts) or (cue == "costs" and turn.says("registered")):
        return False
    if cue == "finance" and (turn.says("budget") or "budget" in turn.reading.money):
        return False
    if not turn.has_area:
        return True
    directly = (
        r"\b(?:quanto|qual|como|consigo|posso|what|how|can)(?: (?!val|worth|prec)[a-z]+){0,4} "
        + cues.pattern(cue).pattern
    )
    return any(re.search(directly, clause) for clause in turn.asking_clauses)


def _is_glossary(turn: Turn) -> bool:
    if turn.has_area:
        return False
    terms, others = find_terms(turn.text)
    if others:
        terms = [] if turn.describes or turn.places or turn.reading.money else asked_terms(turn.text)
    # After a home, "cobertura" is a penthouse and "os comparáveis" are its own.
    everyday = turn.places_in_context and {term.key for term in terms} <= {
        "coverage",
        "comparables",
        "gross_yield",
    }
    if everyday and not turn.says("definition"):
        return False
    return bool(terms) and not turn.says("narrow") and not is_of_here(turn)


def is_of_here(turn: Turn) -> bool:
    here = r"\b(?:aqui|ali|la|here|there|n(?:ess[ea]|[oa]) (?:bairro|cidade|regiao|caso|imovel))\b"
    return bool(turn.places_in_context and re.search(here, turn.plain))


def _is_unknown_term(turn: Turn) -> bool:
    defines = turn.says("definition") and not (turn.places or turn.describes or turn.reading.money)
    return defines and not turn.says("help") and bool(turn.strays)


def _is_metrics(turn: Turn) -> bool:
    if turn.has_area:  # its appraisal states the error
        return False
    if turn.asks("metrics"):
        return not (
            turn.says("definition") and not turn.places and turn.strays and not turn.says("whole_model")
        )
    names_a_measure = asked_terms(turn.text, beside_a_place=True) if turn.places or is_of_here(turn) else ()
    return any(TERMS[term.key].function for term in names_a_measure) and not turn.describes


def _is_trend(turn: Turn) -> bool:
    dated = _is_dated(turn)
    if "paid" in turn.reading.money or (turn.says("bought") and turn.amount):
        return dated or not turn.has_area
    if (
        (turn.describes and not turn.has_place) or turn.reading.unseen
    ) and not dated:  # "valoriza se eu reformar?"
        return False
    if turn.asks("trend"):
        return dated or not _tells_of_a_change(turn)
    return not turn.describes and bool(
        re.search(r"\b(?:desde|since|ultimos|(?:last|past) \w+ (?:year|month)s)\b", turn.plain)
    )


def _tells_of_a_change(turn: Turn) -> bool:
    """ "O corretor disse que subiu 50 mil" is of the last home's price, and asks for no city's trend."""
    has_a_size = bool(turn.reading.money) or "%" in turn.text
    last = turn.conversation
    return has_a_size and bool(last.home) and not (last.market or turn.places or turn.asking_clauses)


def _is_a_bare_sum(turn: Turn) -> bool:
    """As in "600 mil em São Paulo"."""
    is_of_a_home = turn.describes or turn.conversation.home or "property_type" in turn.reading.facts
    return bool(turn.amount and turn.places) and not is_of_a_home and turn.says_only()


def _is_budget(turn: Turn) -> bool:
    has_role = "budget" in turn.reading.money and not turn.reading.price
    if has_role and not turn.says("verdict"):
        return not turn.is_whole_home or turn.says("budget", "neighborhoods") or not turn.asks("worth")
    if turn.amount and turn.says("neighborhoods") and not (turn.has_area or turn.says("verdict")):
        return True
    if not turn.asks("budget"):
        return _is_a_bare_sum(turn)
    return bool(turn.amount) or not (turn.has_home or turn.says("by_price", "yield"))


def _is_comparison(turn: Turn) -> bool:
    if len(turn.places) > 1:
        if turn.says("compare"):
            return (
                "place" in {getattr(doubt, "field", None) for doubt in turn.reading.doubts}
                or not turn.describes
            )
        is_a_correction = turn.conversation.home and not turn.reading.doubts  # "não é Moema, é Brooklin"
        return not (turn.describes or turn.strays or is_a_correction)
    asks_to = re.search(
        r"\b(?:compar(?:e|a|ar|ad[oa]|ed|ando)|vs|versus|than|(?:mais|menos) \w+ (?:do )?que)\b", turn.plain
    )
    return bool(asks_to and turn.places and not turn.has_area)


def _is_ranking(turn: Turn) -> bool:
    if turn.reading.price or turn.reading.rent:
        return False
    ordered = turn.says("by_price") or (turn.says("extreme") and turn.says("rent", "yield", "unit_price"))
    among = turn.asks("neighborhoods", "cities") or (
        turn.says("extreme") and turn.says("unit_price", "rent", "yield")
    )
    by_each = re.search(r"\b(?:por|by|per|each|cada) (?:bairro|neighbou?rhood|cidade|city)\b", turn.plain)
    of_this_home = turn.conversation.home and not turn.places and not turn.says("neighborhoods", "cities")
    return turn.asks("ranking") or bool(by_each) or bool(ordered and among and not of_this_home)


def _is_price(turn: Turn) -> bool:
    """What a kind of home costs, as against what one home is worth."""
    if _is_of_one_home(turn):
        return False
    if turn.says("unit_price") or "per_m2" in turn.reading.money:
        return _is_unit_price(turn)
    if not turn.places or turn.says("own", "another"):
        return False
    is_first = not (turn.conversation.home or turn.conversation.market)
    if turn.describes or "property_type" in turn.reading.facts:
        is_followed = turn.says("what_if") and not is_first
        return turn.says("worth", "rent", "yield") and not is_followed
    return turn.says_only(*_OF_MONEY) and (is_first or _is_general(turn))


def _is_unit_price(turn: Turn) -> bool:
    """An average beside an unknown word may be of anything: "a temperatura média"."""
    if not turn.places:
        return bool(unknown_place(turn)) or not (turn.conversation.market or turn.strays)
    return not turn.strays or turn.says("worth", "rent") or bool(re.search("m2|metro|sqm|square", turn.plain))


def _is_of_one_home(turn: Turn) -> bool:
    reading = turn.reading
    is_no_home = reading.facts.get("property_type") in ("land", "commercial")
    is_at_an_address = bool({"address", "cep"} & set(reading.facts)) and not turn.says("unit_price")
    has_a_price = bool(set(reading.money) - {"per_m2"})
    return bool(turn.has_area or has_a_price or reading.changes or is_no_home or is_at_an_address)


def _is_general(turn: Turn) -> bool:
    """A noun asks about the place ("qual o aluguel em Moema?"), and a verb about the last home."""
    noun = r"\b(?:aluguel|alugueis|precos|rentabilidade|rents|prices|the (?:rent|yield))\b"
    return bool(re.search(noun, turn.plain)) and not turn.says("what_if")


def _varies_places(turn: Turn) -> bool:
    last = turn.conversation.market
    if not last or _returns_to_a_home(turn, last):
        return False
    if turn.amount:
        return last.name in ("budget", "trend") and not turn.says("verdict")
    if turn.describes:
        return not turn.places or turn.says("what_if")
    varied = ("rent", "sale", "yield", "by_price", "extreme", "unit_price", "in_english", "in_portuguese")
    names_something = turn.places or turn.reading.facts or _is_dated(turn) or turn.says(*varied)
    return bool(names_something) and turn.says_only(*varied, "lowest", "neighborhoods")


def _returns_to_a_home(turn: Turn, last: MarketQuestion) -> bool:
    if turn.has_area and (turn.has_place or last.name in ("price", "trend")):
        return True
    return bool(turn.reading.changes or turn.adjustments or turn.says("own", "another"))


def _is_dated(turn: Turn) -> bool:
    return "date" in turn.reading.facts or period_in(turn.text, datetime.date.today()) != Period()


def _is_value(turn: Turn) -> bool:
    reading = turn.reading
    if turn.describes or turn.adjustments or reading.price or reading.rent or turn.says("another"):
        return True
    if "property_type" in reading.facts:
        return not ("?" in turn.text and turn.strays[1:]) or turn.says("worth", "rent", "what_if")
    if turn.conversation.home:
        return _follows_up(turn)
    return turn.says("worth", "rent") and not turn.strays


def _follows_up(turn: Turn) -> bool:
    """With no fact but a place or a date, a word that is not understood may be another question."""
    reading = turn.reading
    if reading.unseen or turn.says(
        "without_comparables", "without_adjustments", "in_english", "in_portuguese"
    ):
        return True
    if reading.facts or reading.doubts:
        return turn.says_only(*_OF_MONEY) or (
            turn.says("what_if") and "?" in turn.text and not turn.strays[1:]
        )
    return turn.says("worth", "rent", "sale", "yield", "verdict", "today") and turn.says_only(*_OF_MONEY)


def _of_a_home(*names: str) -> Callable[[Turn], bool]:
    return lambda turn: turn.asks(*names)


_TESTS: tuple[tuple[Question, Callable[[Turn], bool]], ...] = (
    (Question.GIVE_FACT, lambda turn: bool(wanted_fact(turn))),
    (Question.TRADE_WORD, lambda turn: bool(trade_word(turn))),
    (Question.GLOSSARY, _is_glossary),
    (Question.THANKS, lambda turn: turn.says("thanks") and _says_nothing_else(turn)),
    (
        Question.ABOUT,
        lambda turn: not turn.has_area and turn.asks_outright(*ABOUT) and not turn.says("report"),
    ),
    (Question.BEYOND, lambda turn: bool(beyond(turn))),
    (Question.REPORT, _of_a_home("report")),
    (Question.NARROW, lambda turn: turn.asks("narrow") or (turn.has_home and turn.asks("sure"))),
    (Question.BOTH, _is_of_both),
    (Question.YIELD, _is_a_yield_of_sums),
    (Question.METRICS, _is_metrics),
    (Question.REGISTERED, _of_a_home("registered")),
    (Question.CLOSING, lambda turn: turn.asks_outright("closing")),
    (Question.LIST_PRICE, _of_a_home("list_price")),
    (Question.TREND, _is_trend),
    (Question.BUDGET, _is_budget),
    (Question.COMPARE, _is_comparison),
    (Question.NEARBY, lambda turn: turn.asks_outright("nearby")),
    (Question.RANK, _is_ranking),
    (Question.COMPARABLES, lambda turn: turn.asks("comparables") and not turn.says("without_comparables")),
    (Question.WHY, lambda turn: turn.has_home and turn.asks("why") and not turn.strays[2:]),
    (
        Question.WHY,
        lambda turn: turn.has_home and turn.says("disagrees") and not (turn.describes or turn.amount),
    ),
    (Question.PLACES, lambda turn: not turn.describes and turn.says("places")),
    (Question.PRICE, _is_price),
    (Question.SAME_OF_PLACES, _varies_places),
    (Question.VALUE, _is_value),
    (Question.GLOSSARY, _is_unknown_term),
    (Question.THANKS, lambda turn: turn.says("thanks") and not turn.strays[1:] and "?" not in turn.text),
    (Question.HELP, lambda turn: not turn.plain or (turn.says("help") and not turn.strays[1:])),
)
