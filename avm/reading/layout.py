"""Pages set a label and its value on separate lines, in either order. Here they become "label: value"."""

from itertools import groupby

from avm.reading.terms import Term, chained

_LABELS = {
    "room": "count",
    "area": "area",
    "money": "money",
    "deal": "money",
    "floor": "count",
    "age": "count",
}
_IN_A_VALUE = {"colon", "number", "unit", "currency", "period", "years", "comma"}


def paired(terms: list[Term]) -> list[Term]:
    lines = [list(line) for is_break, line in groupby(terms, lambda t: t.tag == "line") if not is_break]
    lines = _mended(lines)
    found: list[Term] = []
    at = 0
    while at < len(lines):
        line = lines[at]
        if at + 1 < len(lines) and (pair := _pair(*lines[at : at + 3])):
            line, at = pair, at + 1
        found += [*line, Term("\n", line[-1].end, line[-1].end, "line")]
        at += 1
    return chained(found[:-1])


def _mended(lines: list[list[Term]]) -> list[list[Term]]:
    """Joins what a page's tags broke: "R$" and its sum, a number and "m²", the parts of an address."""
    mended: list[list[Term]] = []
    for line in lines:
        last = mended[-1][-1] if mended else None
        is_broken = last and (
            "r$" in (last.plain, last.before.plain if last.tag == "colon" else "")
            or last.plain == ","
            or line[0].plain in (",", "/")
            or line[0].tag == "unit"
        )
        if is_broken or (last and _is_wrapped(mended[-1], line)):
            mended[-1] += line
        else:
            mended.append(line)
    return mended


def _is_wrapped(line: list[Term], following: list[Term]) -> bool:
    """A long line that stops in the middle of a phrase."""
    is_unfinished = (
        line[-1].tag in ("of", "in", "with", "and", "hood_label") or line[-2:][0].tag == "hood_label"
    )
    return (
        line[-1].end - line[0].start > 60
        and line[-1].plain.isalpha()
        and (is_unfinished or following[0].written.islower())
    )


def _pair(first: list[Term], second: list[Term], third: list[Term] | None = None) -> list[Term] | None:
    if _fits(first, second):
        label, value = first, second
    elif _fits(second, first) and second[-1].tag != "colon" and _may_come_last(second, third):
        label, value = second, first
        for term in label:  # the rules tell order by position
            term.start = term.end = value[0].start - 1
    else:
        return None
    words = [term for term in label if term.tag not in ("colon", "stop")]
    return [*words, Term(":", words[-1].end, words[-1].end, "colon"), *value]


def _may_come_last(label: list[Term], following: list[Term] | None) -> bool:
    """A sum's label comes first, unless it is a fee's and has no sum after it."""
    is_a_fee = label[0].meaning in ("condo_fee", "iptu")
    return label[0].tag in ("room", "area") or (is_a_fee and not (following and _fits(label, following)))


def _fits(label: list[Term], value: list[Term]) -> bool:
    words = [
        term for term in label if term.tag not in ("colon", "stop", "period", "comma", "of", "code_label")
    ]
    words = words[1:] if len(words) == 2 and words[0].plain == "valor" else words  # "Valor | Condomínio"
    tags = {term.tag for term in value}
    numbers = [term for term in value if term.tag == "number"]
    if len(words) != 1 or len(numbers) != 1 or not tags <= _IN_A_VALUE:
        return False
    if "currency" in tags:
        kinds = ["money"]
    elif "unit" in tags:
        kinds = ["area"]
    else:
        kinds = ["count"] if numbers[0].value < 20 else ["area", "money"]
    return _LABELS.get(words[0].tag) in kinds
