"""The one grammar of numerals. Each is one term: "cento e vinte", "1 milhão e meio", "décimo segundo"."""

from typing import NamedTuple

from avm.base.numbers import is_ambiguous, to_number
from avm.reading.terms import BREAKS, Term, chained


class Numeral(NamedTuple):
    value: float
    last: Term
    meaning: str = ""  # "scaled" if it has "mil" or "milhão", and "article" if it is a lone "um"


def _counted(names: str, first: int = 0, step: int = 1) -> dict[str, int]:
    return {word: first + step * at for at, words in enumerate(names.split(",")) for word in words.split()}


_CARDINALS = {
    **_counted(
        """zero, um uma hum one, dois duas two, tres three, quatro four, cinco five, seis six, sete seven,
        oito eight, nove nine, dez ten, onze eleven, doze twelve, treze thirteen, catorze quatorze fourteen,
        quinze fifteen, dezesseis sixteen, dezessete seventeen, dezoito eighteen, dezenove nineteen"""
    ),
    **_counted(
        """vinte twenty, trinta thirty, quarenta forty, cinquenta cincoenta fifty, sessenta sixty,
        setenta seventy, oitenta eighty, noventa ninety""",
        first=20,
        step=10,
    ),
    **_counted(
        """cem cento hundred, duzentos duzentas, trezentos trezentas, quatrocentos quatrocentas, quinhentos
        quinhentas, seiscentos seiscentas, setecentos setecentas, oitocentos oitocentas, novecentos
        novecentas""",
        first=100,
        step=100,
    ),
}
_ORDINALS = _counted(
    """primeiro primeira first, segundo segunda second, terceiro terceira third, quarto quarta fourth, quinto
    quinta fifth, sexto sexta sixth, setimo setima seventh, oitavo oitava eighth, nono nona ninth, decimo
    decima tenth, eleventh, twelfth, thirteenth, fourteenth, fifteenth, sixteenth, seventeenth, eighteenth,
    nineteenth, vigesimo twentieth""",
    first=1,
) | {"trigesimo": 30, "thirtieth": 30}
_SCALES = dict.fromkeys(("mil", "k", "thousand", "grand"), 1e3) | dict.fromkeys(
    ("milhao", "milhoes", "million", "millions", "mi", "mm", "mio", "milh", "kk"), 1e6
)
_ORDINAL_MARKS = ("º", "o", "st", "nd", "rd", "th")
# A number before one of these belongs to it, and not to the sum before: "1 milhão e 2 vagas".
_NOUNS = ("room", "unit", "years", "months", "vehicle", "counted", "part", "percent")


def joined(terms: list[Term], text: str) -> list[Term]:
    found, resume = [], 0
    for term in chained(terms):
        if term.start < resume:
            continue
        ordinal = _ordinal(term)
        if numeral := ordinal or _cardinal(term):
            plain = " ".join(part.plain for part in term.through(numeral.last))
            tag, span = "ordinal" if ordinal else "number", (term.start, numeral.last.end)
            term = Term(plain, *span, tag, numeral.meaning, text[slice(*span)], numeral.value)
        elif term.tag == "number":  # "1.2.3"
            term.tag = "code"
        elif is_a_lone_ordinal(term):
            term.value = _ORDINALS[term.plain]
        found.append(term)
        resume = term.end
    return chained(found)


def is_a_lone_ordinal(word: Term) -> bool:
    """As in "tira o terceiro". It keeps its tag, since it may be part of a name: "Primeiro de Maio"."""
    if word.plain == "quarto":  # far more often a bedroom
        return word.before.plain in ("o", "no", "do", "pro") and word.after.tag in BREAKS
    return word.plain in _ORDINALS


def _ordinal(term: Term) -> Numeral | None:
    after = term.after
    if term.plain.isdecimal():
        mark = after.after if after.plain == "." and after.after.plain == "º" else after
        is_marked = mark.plain == "º" or (mark.is_glued and mark.plain in _ORDINAL_MARKS)
        return Numeral(int(term.plain), mark) if is_marked else None
    return _spelt_floor(term)


def _spelt_floor(term: Term) -> Numeral | None:
    tens = _ORDINALS.get(term.plain) or _CARDINALS.get(term.plain, 0)  # "décimo segundo", "twenty-first"
    if tens in (10, 20, 30) and term.after.plain in _ORDINALS:
        ordinal = Numeral(tens + _ORDINALS[term.after.plain], term.after)
        return ordinal if term.plain in _ORDINALS or ordinal.last.after.tag == "floor" else None
    is_a_floor = term.plain in _ORDINALS and term.after.tag == "floor" and not _is_a_bedroom(term)
    return Numeral(_ORDINALS[term.plain], term) if is_a_floor else None


def _is_a_bedroom(word: Term) -> bool:
    """ "1 quarto andar alto" and "quarto andar 5"."""
    return word.plain == "quarto" and "number" in (word.before.tag, word.after.after.tag)


def _cardinal(term: Term) -> Numeral | None:
    if term.plain in ("meio", "half"):
        return _half_a_million(term)
    if term.plain in ("mil", "thousand") or (term.plain == "million" and term.before.plain == "a"):
        return _with_rest(_SCALES[term.plain], term)  # "mil e duzentos"
    if not (group := _group(term)):
        return None
    scale = group.last.after
    if scale.plain in _SCALES:
        # "1.250 mi" is a million and a quarter.
        is_misgrouped = _SCALES[scale.plain] == 1e6 and is_ambiguous(term.plain)
        return _with_rest(round(group.value * (1e3 if is_misgrouped else _SCALES[scale.plain]), 2), scale)
    return _unscaled(term, group)


def _half_a_million(half: Term) -> Numeral | None:
    scale = half.after.after if half.after.plain == "a" else half.after
    return Numeral(500_000, scale, "scaled") if _SCALES.get(scale.plain) == 1e6 else None


def _unscaled(first: Term, group: Numeral) -> Numeral:
    after = group.last.after
    if after.tag == "slang_money" and _is_in_thousands(first, group):
        return Numeral(group.value * 1000, after, "scaled")
    if after.tag == "and" and (short := _in_short(group.value, after.after)):
        return short
    if after.plain == "(":
        return _with_its_echo(group)
    is_article = group.last is first and first.plain in ("um", "uma", "hum", "one")
    return group._replace(meaning="article") if is_article else group


def _with_its_echo(group: Numeral) -> Numeral:
    """ "2 (dois)"."""
    again = _group(group.last.after.after)
    is_an_echo = again and again.value == group.value and again.last.after.plain == ")"
    return Numeral(group.value, again.last.after) if again and is_an_echo else group


def _in_short(whole: float, rest: Term) -> Numeral | None:
    """The "dois e quatrocentos" that leaves out its "mil"."""
    hundreds = _spelt(rest)
    if not hundreds or hundreds.value < 100 or hundreds.last.after.tag in _NOUNS:
        return None
    is_short = whole in range(1, 10) and not _has_own_label(hundreds.last)
    return Numeral(whole * 1000 + hundreds.value, hundreds.last) if is_short else None


def _is_in_thousands(first: Term, group: Numeral) -> bool:
    """ "350 conto" buys a home, but a rent or a fee of "800 conto" is in reais."""
    beside = (*first.leftwards(3), *group.last.after.rightwards(2))
    is_monthly = any(term.meaning in ("rent", "condo_fee", "iptu", "month") for term in beside)
    return group.value < (100 if is_monthly else 1000)


def _group(term: Term) -> Numeral | None:
    """A number in digits, or one under a thousand in words, which may have decimals: "um vírgula dois"."""
    if term.tag == "number":
        value = to_number(term.plain, mark="," if _has_three_decimals(term) else None)
        whole = None if value is None else Numeral(value, term)
    else:
        whole = _spelt(term)
    if not whole or whole.value % 1:
        return whole
    return _with_a_half(whole) or _with_decimals(whole) or whole


def _with_a_half(whole: Numeral) -> Numeral | None:
    """ "dois e meio por cento", "one and a half million"."""
    link = whole.last.after
    half = link.after.after if link.after.plain == "a" else link.after
    is_measured = half.after.tag in ("percent", "years") or half.after.plain in _SCALES
    is_a_half = link.tag == "and" and half.plain in ("meio", "half") and is_measured
    return Numeral(whole.value + 0.5, half) if is_a_half and whole.value < 100 else None


def _with_decimals(whole: Numeral) -> Numeral | None:
    """As dictated: "um vírgula zero cinco", "1 vírgula 2", "one point two five"."""
    mark = whole.last.after
    if mark.plain not in ("virgula", "ponto", "point"):
        return None
    if mark.after.plain.isdecimal():
        return Numeral(float(f"{whole.value:.0f}.{mark.after.plain}"), mark.after)
    digits, last = "", mark
    while (part := _spelt(last.after)) and (not digits or _is_another_decimal(digits, part)):
        digits, last = f"{digits}{part.value}", part.last
    return Numeral(float(f"{whole.value:.0f}.{digits}"), last) if digits else None


def _is_another_decimal(digits: str, part: Numeral) -> bool:
    """Not the count of "setenta vírgula cinco dois quartos"."""
    return len(digits) < 3 and part.last.after.tag not in ("room", "vehicle", "counted")


def _has_three_decimals(digits: Term) -> bool:
    """A deed writes "64,380 m²". In "1,200 m²" and "12,000 sqm" the comma separates thousands."""
    is_metric = digits.after.tag == "unit" and digits.after.plain.startswith("m")
    return is_metric and digits.plain.find(",") > 1


def _spelt(term: Term) -> Numeral | None:
    if term.plain not in _CARDINALS:
        return None
    value, last = _CARDINALS[term.plain], term
    if last.after.plain == "hundred":
        value, last = value * 100, last.after
    while value >= 20 and value % 10 == 0:
        following = last.after.after if last.after.tag == "and" else last.after
        more = _CARDINALS.get(following.plain, 0)
        if not 0 < more < (100 if value % 100 == 0 else 10):
            break
        value, last = value + more, following
    return Numeral(value, last)


def _with_rest(value: float, scale: Term) -> Numeral:
    """The groups that follow "mil" or "milhão", after "e", a comma or nothing."""
    size, link = _SCALES[scale.plain], scale.after
    alone = Numeral(value, scale, "scaled")
    first = link.after if link.plain in ("e", "and", ",") else link
    if link.tag == "and" and first.plain == "meio":
        return Numeral(value + size / 2, first, "scaled")
    rest = _group(first)
    if not rest or not 0 < rest.value < 1000 or value % size:
        return alone
    if size > _SCALES.get(rest.last.after.plain, size):
        return _with_thousands(alone, rest)
    more = _worth_of_rest(link, first, rest, size)
    return Numeral(value + more, rest.last, "scaled") if more else alone


def _with_thousands(millions: Numeral, thousands: Numeral) -> Numeral:
    whole = _with_rest(millions.value + thousands.value * 1000, thousands.last.after)
    return millions if millions.last.after.plain == "," and _has_own_label(whole.last) else whole


def _goes_on(link: Term, first: Term, rest: Numeral) -> bool:
    """With no "e", only words go on a sum, and after a comma only those that could be little else."""
    if link.tag == "and":
        return True
    return first.tag != "number" and (link is first or rest.value >= 100 or rest.last.after.plain == "reais")


def _has_own_label(last: Term) -> bool:
    """As the second sums of "1 milhão, 200 mil de entrada" and "3 mil e 900 de IPTU" have."""
    after = last.after
    is_labelled = after.tag == "of" and after.after.plain != "reais"
    return is_labelled or after.meaning in ("down_payment", "debt") or after.plain in _SCALES


def _worth_of_rest(link: Term, first: Term, rest: Numeral, size: float) -> float:
    """A last group is of the next scale down: "1 milhão e 200" is 1,200,000, and so is "um milhão e dois"."""
    after = rest.last.after
    if not _goes_on(link, first, rest) or after.tag in _NOUNS or _has_own_label(rest.last):
        return 0
    if rest.value >= 10:
        return rest.value * size / 1000
    if after.tag not in BREAKS and after.plain != "reais":  # "e um condomínio baixo"
        return 0
    return rest.value * (size / 10 if size > 1000 else 1)
