"""A member's words about a deal that the office closed, as commands."""

import re
from collections.abc import Sequence
from datetime import date, timedelta

from avm.base.errors import InputError
from avm.base.folding import fold, words
from avm.base.message import LANGUAGES, Message, month_name
from avm.chat import commands as c
from avm.chat.conversation import Conversation
from avm.chat.interpretation import Interpretation
from avm.chat.utterance import Utterance
from avm.home.vocabulary import Operation
from avm.places.resolver import PlaceResolver
from avm.reading.figures import Number

_CLOSED = re.compile(
    r"\b(?:fechamos|fechei|vendemos|vendi|alugamos|aluguei"
    r"|(?:a gente|acabamos de|acabei de) (?:fech|vend|alug)\w+"
    r"|(?:we|i) (?:have |ve |just )*(?:closed|sold|rented)|imovel (?:foi )?(?:vendido|alugado)"
    r"|(?:registr[ae]r?|record) (?:\w+ )?(?:venda|negocio|locacao|fechamento|deal|sale))\b"
)
_NOT_CLOSED = re.compile(r"\b(?:nao|nunca|se|caso|quase|quanto|if|not|almost)\b(?: \w+){0,2} ?$")
_AS_EVIDENCE = re.compile(
    r"\b(?:igual|identico|parecid\w|semelhante|similar|vizinh\w|ao lado|mesm[oa] (?:predio|condominio|rua)"
    r"|do lado|de (?:cima|baixo|tras)|[nd]o predio|ali|(?:aqui|por) perto|compar\w+|(?:como|de) referencia"
    r"|consider\w+|(?:same|this) (?:building|street)|next door|like (?:it|this))\b"
)
# "Fechamos em pedir 2 milhões" settles an asking price.
_OF_ASKING = re.compile(r"\b(?:pedir|divulgar|anunciar|exclusividade|captacao)\b")
_LET = re.compile(r"\b(?:alug\w+|locacao|let|rented)\b")
_YES = re.compile(
    r"(?:(?:sim|s|yes|y|confirm\w+|confirm|pode|registr\w+|isso|mesmo|ok|certo|record|it)\b ?)+"
)
_NO = re.compile(r"(?:(?:nao|n|no|cancel\w*|deixa|esquece|registr\w+)\b ?)+")
_SUM_ROLES = (None, "price", "deal", "paid", "offer", "rent")
_BEFORE_THE_SUM = re.compile(r"\b(?:por|for|at|foi|foram|was|fech\w+ (?:em|a))\s*(?:r\$)?\s*$")
_DAY = re.compile(r"\b(?:dia |em |on )?(?:\d{1,2}/(\d{1,2})(?:/(\d{4}|\d\d))?|(\d{1,2})/(\d{4}))\b")
_DAYS_AGO = {"anteontem": 2, "ontem": 1, "yesterday": 1, "semana passada": 7, "last week": 7}
_MONTHS = {
    words(month_name(f"2000-{number:02}", language)).split()[0]: number
    for number in range(1, 13)
    for language in LANGUAGES
}
_NAMED_MONTH = re.compile(rf"\b(?:em|in|dia \d+ de) ({'|'.join(_MONTHS)})(?: (?:de )?(\d{{4}}))?\b")


def tells_of_a_deal(text: str, last: Conversation) -> bool:
    """Not one that is asked about, supposed, or given as evidence for the current home."""
    plain = words(text)
    closed = _CLOSED.search(plain)
    if not closed or "?" in text or _NOT_CLOSED.search(plain[: closed.start()]):
        return False
    return not (last.awaits_comparables or _AS_EVIDENCE.search(plain) or _OF_ASKING.search(plain))


def deal_commands(
    text: str, opened: Sequence[c.OpenListing], last: Conversation, places: PlaceResolver, today: date
) -> Interpretation | None:
    """The deal's home becomes the current one, so that whatever it lacks is asked for as usual."""
    said = Utterance(_DAY.sub("", text), Conversation(), places, next(iter(last.places), None))
    closing = _closing_sum(said)
    if not (closing and closing.value):
        if not opened and not said.is_whole_home:  # "vendi 7 aptos este ano"
            return None
        raise InputError(Message("deal_which_price"), "question")
    deal = c.ProposeDeal(
        price=closing.value,
        may_be_thousands=closing.is_bare,
        operation=_operation(words(text)),
        month=_month(text, said.reading.facts.get("date"), today),
    )
    facts = {name: value for name, value in said.reading.facts.items() if name != "date"}
    if opened:
        return Interpretation((opened[0].model_copy(update={"operation": deal.operation}), deal))
    doubts = [doubt for doubt in said.reading.doubts if getattr(doubt, "field", None) != "price"]
    if not doubts and _is_of_the_current_home(text, facts, last):
        return Interpretation((deal,))
    return Interpretation((c.NewHome(facts=facts), deal), next(iter(doubts), None))


def reply_to_a_deal(text: str, last: Conversation, places: PlaceResolver) -> Interpretation | None:
    """A yes, a no, or the right price: "não, foi 860 mil"."""
    waiting, plain = last.waiting_deal, words(text)
    if not waiting or "?" in text:
        return None
    if _YES.fullmatch(plain):
        return Interpretation((waiting,))
    if _NO.fullmatch(plain):
        return Interpretation((c.Choose(agrees=False),))
    said = Utterance(text, Conversation(), places)
    if _corrects_facts(said):
        return Interpretation((c.ChangeFacts(facts=said.reading.facts),))
    if said.reading.facts or len(said.reading.numbers) != 1 or re.search(r"[a-z][-_.]?\d", fold(text)):
        return None
    corrected = _closing_sum(said)
    if not (corrected and corrected.value):
        return None
    told = {"price": corrected.value, "may_be_thousands": corrected.is_bare}
    return Interpretation((waiting.proposed().model_copy(update=told),))


def _corrects_facts(said: Utterance) -> bool:
    """As in "na verdade são 80 m²": nothing but facts, and none that could be another home's."""
    reading = said.reading
    if (
        said.has_place
        or reading.doubts
        or reading.changes
        or {"date", "property_type"} & reading.facts.keys()
    ):
        return False
    return bool(reading.facts) and not any(number.role in _SUM_ROLES for number in reading.numbers)


def _is_of_the_current_home(text: str, facts: c.Facts, last: Conversation) -> bool:
    """As in "fechamos por 850 mil" and "vendemos o apto"."""
    is_another = re.search(r"\b(?:um|uma|outr[oa]|an?|another)\b", words(text))
    return bool(last.home) and facts.keys() <= {"property_type"} and not is_another


def _operation(plain: str) -> Operation | None:
    """None for "fechamos", which is said of both."""
    if _LET.search(plain):
        return "rent"
    return "sale" if re.search(r"\b(?:vend|sold)", plain) else None


def _closing_sum(said: Utterance) -> Number | None:
    sums = [number for number in said.reading.numbers if number.role in _SUM_ROLES and number.value]
    led = [one for one in sums if _BEFORE_THE_SUM.search(fold(said.reading.text[: one.span[0]]))]
    likely = led or sums
    return likely[0] if len(likely) == 1 else None


def _month(text: str, read: str | None, today: date) -> str:
    plain = words(text)
    if day := _DAY.search(text):
        month, year = int(day[1] or day[3]), day[2] or day[4]
    elif named := _NAMED_MONTH.search(plain):
        month, year = _MONTHS[named[1]], named[2]
    elif read:
        month, year = int(read[5:7]), read[:4]
    else:
        ago = next((days for phrase, days in _DAYS_AGO.items() if phrase in plain), 0)
        return f"{today - timedelta(ago):%Y-%m}"
    return _past_month(month, year, today)


def _past_month(month: int, year: str | None, today: date) -> str:
    """A month with no year is the last one of that name."""
    latest = today.year if month <= today.month else today.year - 1
    full_year = int(year.rjust(3, "0").rjust(4, "2")) if year else latest
    if not 1 <= month <= 12 or full_year > latest:
        raise InputError(Message("deal_which_month"), "question")
    return f"{full_year}-{month:02}"
