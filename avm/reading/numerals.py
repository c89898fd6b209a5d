"""Each number as one term, however it is written: "cento e vinte", "1 milhão e meio", "décimo segundo"."""

from avm.base.numbers import to_number
from avm.reading.terms import BREAKS, Term, chained


def _counted(names: str, first: int = 0, step: int = 1) -> dict[str, int]:
    return {word: first + step * at for at, words in enumerate(names.split(",")) for word in words.split()}


_CARDINALS = {
    **_counted(
        """zero, um uma one, dois duas two, tres three, quatro four, cinco five, seis six, sete seven,
        oito eight, nove nine, dez ten, onze eleven, doze twelve, treze thirteen, catorze quatorze fourteen,
        quinze fifteen, dezesseis sixteen, dezessete seventeen, dezoito eighteen, dezenove nineteen"""
    ),
    **_counted(
        """vinte twenty, trinta thirty, quarenta forty, cinquenta fifty, sessenta sixty, setenta seventy,
        oitenta eighty, noventa ninety""",
        first=20,
        step=10,
    ),
    **_counted(
        """cem cento, duzentos, trezentos, quatrocentos, quinhentos, seiscentos, setecentos, oitocentos,
        novecentos""",
        first=100,
        step=100,
    ),
}
_ORDINALS = _counted(
    """primeiro first, segundo second, terceiro third, quarto fourth, quinto fifth, sexto sixth,
    setimo seventh, oitavo eighth, nono ninth, decimo tenth, eleventh, twelfth""",
    first=1,
) | {"vigesimo": 20, "trigesimo": 30, "twentieth": 20}
_THOUSAND = ("mil", "k", "thousand")
_MILLION = ("milhao", "milhoes", "million", "millions", "mi", "mm", "mio", "milh", "kk")
_ORDINAL_MARKS = ("º", "o", "st", "nd", "rd", "th")
# A number before one of these belongs to it, and not to the sum before: "1 milhão e 2 vagas".
_NOUNS = ("room", "unit", "years", "vehicle", "counted", "part")


def joined(terms: list[Term], text: str) -> list[Term]:
    """A number's `meaning` is "scaled" if it has "mil" or "milhão", and "article" if it is a lone "um"."""
    found, resume = [], 0
    for term in chained(terms):
        if term.start < resume:
            continue
        if read := _ordinal(term) or _sum(term):
            tag, meaning, value, last = read
            plain = " ".join(part.plain for part in term.through(last))
            term = Term(plain, term.start, last.end, tag, meaning, text[term.start : last.end], value)
        elif term.tag == "number":  # "1.2.3"
            term.tag = "code"
        found.append(term)
        resume = term.end
    return chained(found)


def _ordinal(term: Term) -> tuple[str, str, float, Term] | None:
    after = term.after
    if term.plain.isdecimal():
        mark = after.after if after.plain == "." and after.after.plain == "º" else after
        is_marked = mark.plain == "º" or (mark.is_glued and mark.plain in _ORDINAL_MARKS)
        return ("ordinal", "", int(term.plain), mark) if is_marked else None
    if term.plain not in _ORDINALS:
        return None
    value, last = _ORDINALS[term.plain], term
    if value % 10 == 0 and after.plain in _ORDINALS:
        value, last = value + _ORDINALS[after.plain], after
    is_a_bedroom = term.plain == "quarto" and (
        term.before.tag == "number" or last.after.after.tag == "number"
    )
    return ("ordinal", "", value, last) if last.after.tag == "floor" and not is_a_bedroom else None


def _sum(term: Term) -> tuple[str, str, float, Term] | None:
    if term.plain == "meio" and term.after.plain in _MILLION:
        return "number", "scaled", 500_000, term.after
    if term.plain == "mil":  # "mil e duzentos"
        return "number", "scaled", *_with_rest(1000, 1000, term)
    if not (read := _small(term)):
        return None
    value, last = read
    scale = last.after
    if scale.plain in _THOUSAND:
        return "number", "scaled", *_with_rest(value * 1000, 1000, scale)
    if scale.plain in _MILLION:
        millions = to_number(term.plain, "mi") if term.tag == "number" else value * 1e6
        return "number", "scaled", *_with_rest(millions or 0, 1e6, scale)
    if (
        scale.plain == "("
        and (again := _small(scale.after))
        and again[0] == value
        and again[1].after.plain == ")"
    ):
        last = again[1].after  # "2 (dois)"
    is_article = last is term and term.plain in ("um", "uma", "one")
    return "number", "article" if is_article else "", value, last


def _small(term: Term) -> tuple[float, Term] | None:
    """A number in digits, or one under a thousand in words."""
    if term.tag == "number":
        digits = to_number(term.plain)
        return None if digits is None else (digits, term)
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
    return value, last


def _with_rest(value: float, scale: float, last: Term) -> tuple[float, Term]:
    """What follows "e" is of the next scale down: "1 milhão e 200" is 1,200,000."""
    has_and = last.after.tag == "and"
    following = last.after.after if has_and else last.after
    if has_and and following.plain == "meio":
        return value + scale / 2, following
    rest, end = _small(following) or (0, following)
    if not 0 < rest < 1000 or value % scale or end.after.tag in _NOUNS:
        return value, last
    if scale > 1000 and end.after.plain in _THOUSAND:
        return value + rest * 1000, end.after
    more = _worth_after_and(rest, scale, end) if has_and else 0
    return (value + more, end) if more else (value, last)


def _worth_after_and(rest: float, scale: float, end: Term) -> float:
    """ "um milhão e dois" is 1.2 million. In "e um condomínio baixo" and "e 900 de IPTU" nothing is added."""
    if rest < 10:
        return rest * scale / 10 if scale > 1000 and end.after.tag in BREAKS else 0
    return 0 if end.after.tag == "of" else rest * scale / 1000
