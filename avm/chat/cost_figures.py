"""Which figure of a question about costs each number is. The words beside it tell, before its learnt role."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from avm.base.folding import fold
from avm.chat.utterance import Utterance
from avm.reading.figures import Number

_DOWN = r"entrada|sinal|down(?: payment)?|deposit"
# The words that name each figure, by the field of `AskOfCosts` that it goes to.
_SUMS = {
    "down_payment": rf"{_DOWN}|fgts|guardad\w+|saved|savings",
    "income": r"renda|salario|ganh[oa]\w*|receb[oe]\w*|income|salary|earn\w*|make",
    "loan": r"financi(?:ar|o|ando|ad[oa]s?|amento)|emprestimo|loan|mortgage|borrow\w*|"
    r"dev(?:o|e|endo|emos)|divida|saldo devedor|ow(?:es?|ing)|debt",
    "rent": r"alug\w+|rent\w*|lets?",
    "payment": r"parcelas?|prestac\w+|instal+ments?",
}
_PERCENTS = {
    "down_percent": _DOWN,
    "loan_percent": r"financi(?:ar|o|ad[oa]s?)|borrow\w*",
    "rate_percent": r"juros?|taxa|interest|rate",
    "commission_percent": r"comissao|corret\w+|commission|broker|agent",
    "itbi_percent": r"itbi|transfer tax",
    "registry_percent": r"cartorio|escritura|registro|registry|notary|deed",
    "management_percent": r"(?:taxa de )?adm\w*|imobiliaria|manage\w+",
    "vacancy_percent": r"vacancia|vazio|vago|vacancy|vacant|empty",
    "upkeep_percent": r"manutencao|upkeep|maintenance",
    "income_share_percent": r"renda|salario|income",
    "appreciation_percent": r"valoriz\w+|appreciat\w+",
    "cdi_percent": r"cdi|selic|poupanca|tesouro|rendimento|aplicacao",
}
# These name a sum only from before it, and also do so in talk that is not of costs.
_LOOSER = {
    "price": r"preco|valor|price|cust\w+|por|for|at|vend\w+|sell\w*|compr\w+|buy\w*|fech\w+|ap\w{0,2}to|"
    r"apartamento|ape?|casa|imovel|studio|flat|house|home|apartment|n?um|n?uma",
    "down_payment": r"tenho|temos|tem|dou|dando|dar|der|have|put\w*",
}
_LINKS = (
    r"a|ao|de|do|da|e|eh|em|for|fosse|forem|sao|seja|seria|esta|ta|uns|umas|so|r|mensal|familiar|bruta|"
    r"liquida|minha|meu|cai\w*|sub\w+|pra|is|was|were|of|to|about|my|only"
)
_UNIT = r"(?:(?:mil|k|mi|milh\w+|reais|million|thousand|m[eê]s|meses|months?)\b\s*)*"
_SMALL_WORDS = re.compile(
    rf"{_LINKS}|se|eu|o|os|com|no|na|mas|agora|entao|verdade|ficar?|morar|stay|quanto|como|mil|k|milh\w+|reais|anos?|mes|meses|"
    r"x|vezes|m|aa|am|prazo|cento|and|what|if|with|i|the|in|over|years?|months?|term|payment|percent"
)
_A_MONTH = r"\s*(?:ao mes|por mes|no mes|mensa\w+|/ ?mes|a\.? ?m\b|(?:a|per) month|monthly)"
_A_YEAR = r"\s*(?:ao ano|por ano|anua\w+|/ ?ano|a\.? ?a\b|(?:a|per) year|yearly)"
_LEARNT = {
    "down_payment": "down_payment",
    "income": "income",
    "price": "price",
    "offer": "price",
    "paid": "paid",
}
# A number that the reader gave any other role is a fact of the home.
_OPEN_ROLES = (None, "none", "period", "rate", "budget", "deal", "adjustment", "opinion", *_LEARNT)
_NO_AGENT = re.compile(
    r"\b(?:sem|without|no) (?:an? )?(?:imobiliaria|administra\w+|corretor|comissao|agent|agency|broker)\b"
)
_HOW_MUCH = re.compile(
    r"\b(?:quanto|qto|qual|how much)\b.*\b(?:itbi|(?:primeira|ultima) (?:parcela|prestacao))\b"
)


class Figure(NamedTuple):
    number: Number
    name: str | None  # None if nothing tells
    is_named: bool = False  # by a word that only costs have
    per: str = ""  # "month" or "year"
    is_a_step: bool = False  # "mais 50 mil de entrada"
    times: float = 1  # from an instalment to the income that allows it


def figures_in(said: Utterance) -> list[Figure]:
    return list(_figures(said))


def has_no_agent(said: Utterance) -> bool:
    return bool(_NO_AGENT.search(said.plain))


def varies_in_words(said: Utterance) -> bool:
    """A follow-up with no figure: "sem imobiliária", or "e em Fortaleza?" after the ITBI."""
    last = said.conversation
    if not (last.costs and last.is_of_costs) or said.reading.numbers:
        return False
    if last.costs.topic == "purchase" and said.named_places and not last.home:
        return bool(re.match(r"(?:e|and) (?:em|n[oa]|in) ", said.plain))
    return last.costs.topic in ("net_yield", "proceeds") and has_no_agent(said)


def names_a_cost(said: Utterance) -> bool:
    """For a message that the classifier is unsure of."""
    return bool(_HOW_MUCH.search(said.plain))


def other_words(said: Utterance) -> int:
    """How many of its words do more than give figures. "E com 30% de entrada?" has none."""
    text = fold(said.reading.text)
    for number in reversed(said.reading.numbers):
        text = f"{text[: number.span[0]]} {text[number.span[1] :]}"
    names = "|".join((*_SUMS.values(), *_PERCENTS.values(), "por|mais|another|dando|dou|der|tenho|at"))
    text = re.sub(rf"\b(?:{names})\b", " ", text)
    return len([word for word in re.findall(r"[a-z]+", text) if not _SMALL_WORDS.fullmatch(word)])


def _figures(said: Utterance) -> Iterator[Figure]:
    text, start = fold(said.reading.text), 0
    for number in said.reading.numbers:
        before, after = text[start : number.span[0]], text[number.span[1] :]
        start = number.span[1]
        if not _may_be_a_figure(number):
            continue
        if months := _months(number, before, after):
            yield months._replace(is_a_step=_is_a_step(before, after))
            continue
        name, used = _named(_PERCENTS if number.is_percent else _SUMS, before, after)
        start += used  # those words cannot also name the next number
        if name or number.is_percent or _may_be_a_sum(number):
            per, is_a_step = _period(number, after), _is_a_step(before, after)
            yield Figure(number, name or _likely(number, before, per), bool(name), per, is_a_step)


def _may_be_a_figure(number: Number) -> bool:
    return not number.is_ordinal and (number.role in _OPEN_ROLES or number.is_percent)


def _period(number: Number, after: str) -> str:
    if re.match(_A_MONTH, after):
        return "month"
    return "year" if re.match(_A_YEAR, after) else number.per


def _months(number: Number, before: str, after: str) -> Figure | None:
    if re.match(rf"\s*{_UNIT}(?:(?:de|of) )?(?:{_PERCENTS['vacancy_percent']})\b", after) and number.months:
        return Figure(number, "vacant_months", True)
    if number.is_bare and re.match(r"\s*(?:x\b|vezes|parcelas|prestacoes|payments)", after):
        return Figure(number, "months", True)
    is_an_age = re.search(r"\b(?:tenho|tem|ha|faz|am|is)\s*$", before) or re.search(
        r"^ \w+ (?:atras|ago|old)", after
    )
    return Figure(number, "months") if number.months and not is_an_age else None


def _named(names: Mapping[str, str], before: str, after: str) -> tuple[str | None, int]:
    """Also how much of `after` that took. "200 mil de entrada" outranks any word before it."""
    linked = rf"\s*{_UNIT}(?:de|d[oa]|n[oa]|pr[oa]|como|of|in|as|for) (?:the )?"
    for name, word in names.items():
        if found := re.match(rf"{linked}(?:{word})\b(?! de \d)", after):
            return name, found.end()
    if name_before := _named_before(names, before):
        return name_before, 0
    for name, word in names.items():
        if found := re.match(rf"\s*{_UNIT}(?:{word})\b(?!\W*(?:de |r\$ ?)?\d)", after):
            return name, found.end()
    return None, 0


def _named_before(names: Mapping[str, str], before: str) -> str | None:
    links = _LINKS if names is _PERCENTS else _LINKS.replace("|pra|", "|")  # "a entrada pra 500 mil"
    links += "|por" if re.search(_SUMS["rent"], before) else ""
    ending = rf"(?:[ :=$]+(?:{links})\b)*[ :=$]*$"
    found = {
        at.start(): name
        for name, word in names.items()
        if (at := re.search(rf"\b(?:{word}){ending}", before))
    }
    return found[min(found)] if found else None


def _may_be_a_sum(number: Number) -> bool:
    if number.months or number.per == "m2":
        return False
    is_a_year = 1900 < number.value < 2050 and number.role in ("none", "period")
    return not (number.is_bare and (is_a_year or number.role == "none"))


def _likely(number: Number, before: str, per: str) -> str | None:
    if number.is_percent:
        return "rate_percent" if per else None
    if number.role in ("paid", "down_payment", "income"):
        return number.role
    return _named_before(_LOOSER, before) or (
        _LEARNT.get(number.role or "") if before.count(" ") > 3 else None
    )


def _is_a_step(before: str, after: str) -> bool:
    is_led = re.search(r"(?<!ou )(?<!pelo )(?<!ao )\b(?:mais|menos|another) (?:r\$ ?)?$", before)
    return bool(is_led or re.match(rf"\s*{_UNIT}(?:anos? |years? )?(?:a mais|a menos|more|less)\b", after))
