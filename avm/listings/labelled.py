"""The price and the area in a page's own fields, such as "Área útil: 78 m²". They beat any in its prose."""

import re
from collections.abc import Container, Iterator, Sequence
from typing import NamedTuple

from avm.base.folding import fold
from avm.base.numbers import NUMBER, SCALE, parse_number
from avm.listings.listing import RENT_CEILING, Draft

_LABELS = {
    "usable": r"(?:area |metragem )?(?:util|uteis|privativ[ao]s?|interna)",
    "built": r"(?:area )?(?:construid[ao]s?|edificada)|area de construcao",
    "whole": r"(?:area )?(?:tota(?:l|is)|(?:total )?(?:d[oe] )?(?:terreno|lote))",
    "area": r"area(?: do imovel)?|metragem|tamanho",
    "sale": r"(?:preco|valor)(?: d[aeo] (?:venda|imovel)| venda)?|venda|por(?: apenas)?",
    "former": r"de|(?:preco|valor) (?:anterior|antigo|original)",
    "rent": r"(?:(?:preco|valor) (?:d[aeo] )?)?(?:aluguel|locacao)",
    "fee": r"(?:valor (?:d[oe] )?)?(?:condominio|iptu)",
}
_AREA_KINDS = ("usable", "built", "whole", "area")
_LABEL = "|".join(f"(?P<{kind}>{pattern})" for kind, pattern in _LABELS.items())
_AREA = rf"(?P<metres>{NUMBER}) ?(?:m ?2|metros quadrados)"
_SUM = rf"(?:r\$ ?|(?=\d{{1,3}}\.\d{{3}}))(?P<sum>(?:{NUMBER})(?: ?(?:{SCALE}))?)(?: ?/ ?mes)?"
_FIGURE = f"(?:{_AREA}|{_SUM})"
_FIELDS = (
    rf"(?:{_LABEL})[ :–-]+{_FIGURE}",
    rf"{_FIGURE}[ :]+(?:de )?(?:{_LABEL})",
    rf"(?:{_LABEL})(?: \((?:m2|r\$)\))?: ?(?P<bare>{NUMBER})",
)
# In the letters of `_shape`. Before figures that are followed by their labels, "Detalhes:" is a heading.
_RUN = r"(?:LF|lf)+|(?:FL)+(?!F)|(?:fl)+(?!f)|:F(?!(?:LF)*L(?!F))|:f"
_SMALLEST = 10
_NAMED_IN_PROSE = r"(?:util|uteis|privativ|construi|construcao|edificad|intern)"
# Markup parts a figure from its currency and its unit.
_BREAK_IN_A_FIGURE = re.compile(r"(?<=R\$)\n|(?<=\d)\n(?=m[²2]?$)|(?<=[\d \n]m)\n(?=[²2]$)|\n(?=:)", re.M)
# Pages round: 64,6 m² to 64 or 65, and R$ 1.195.000 to R$ 1,2 mi.
ROUNDING = {"price": 0.01, "area_m2": 0.03}
# A balcony or a garage may count as private and not as built. A usable area larger still may be the plot's.
_MOST_USABLE_TO_BUILT = 1.25


class Figure(NamedTuple):
    kind: str | None  # one of _LABELS, or None for a figure that is alone on its line
    value: float
    is_area: bool
    said: str


def with_labelled(draft: Draft, lines: Sequence[str]) -> Draft:
    """`draft` is what the whole text says. Fields that disagree are quoted in its `rivals`, by name."""
    figures = list(figures_in(lines))
    areas = _areas([one for one in figures if one.is_area], draft)
    sums = [one for one in figures if not one.is_area]
    prices = _rents(sums) if draft["operation"] == "rent" else _prices(sums, draft)
    for name, found in (("price", _distinct("price", prices)), ("area_m2", _distinct("area_m2", areas))):
        if not found:
            continue
        doubts = [doubt for doubt in draft["doubts"] if getattr(doubt, "field", None) != name]
        draft = draft | {name: found[0].value, "doubts": doubts}
        if len(found) > 1:
            draft["rivals"] = draft.get("rivals", {}) | {name: [one.said for one in found]}
    return draft


def figures_in(lines: Sequence[str]) -> Iterator[Figure]:
    """Those that have a line to themselves, with their label if they have one."""
    for line in _paired(_BREAK_IN_A_FIGURE.sub("", "\n".join(lines)).split("\n")):
        matches = (re.fullmatch(pattern, _plain(line)) for pattern in (*_FIELDS, _FIGURE))
        if not (match := next(filter(None, matches), None)):
            continue
        parts = match.groupdict()
        kind = next((kind for kind in _LABELS if parts.get(kind)), None)
        value = parse_number(parts.get("metres") or parts.get("sum") or parts["bare"])
        if value and value >= _SMALLEST:
            yield Figure(kind, value, kind in _AREA_KINDS if "bare" in parts else bool(parts["metres"]), line)


def _plain(line: str) -> str:
    return fold(line[:100]).strip(" .;:•*-")


def _paired(lines: list[str]) -> list[str]:
    """A label and its figure may be on two lines, in either order: a run of them shows which."""
    shapes = "".join(map(_shape, lines))
    joined = list(lines)
    for run in re.finditer(_RUN, shapes):
        for at in range(run.start(), run.end(), 2):
            joined[at : at + 2] = f"{lines[at]} {lines[at + 1]}", ""
    return joined


def _shape(line: str) -> str:
    """An area is F and its label L; a sum is f and its label l. Any other label is a colon."""
    if figure := re.fullmatch(_FIGURE, _plain(line)):
        return "F" if figure["metres"] else "f"
    if label := re.fullmatch(_LABEL, _plain(line)):
        return "L" if label.lastgroup in _AREA_KINDS else "l"
    return ":" if line.endswith(":") or re.fullmatch(r"area [a-z ]{1,25}", _plain(line)) else "."


def _of_kind(kind: str | None, figures: list[Figure]) -> list[Figure]:
    return [one for one in figures if one.kind == kind]


def _without(values: Container[float | None], figures: list[Figure]) -> list[Figure]:
    return [one for one in figures if one.value not in values]


def _rents(sums: list[Figure]) -> list[Figure]:
    return [one for one in _of_kind("rent", sums) if one.value < RENT_CEILING]


def _prices(sums: list[Figure], draft: Draft) -> list[Figure]:
    """The labelled ones, and the headline: a first sum that stands alone and has no other role."""
    by_role = draft["reading"].money
    others = {value for role, value in by_role.items() if role not in ("price", "old_price")}
    sums = _without(others, [one for one in sums if one.value >= RENT_CEILING])
    alone = _without({by_role.get("old_price")}, _of_kind(None, sums))
    if labelled := _of_kind("sale", sums):
        return [sums[0], *labelled] if sums[0] in alone else labelled
    is_settled_by_text = len(alone) > 1 and draft["price"] in (None, *(one.value for one in alone))
    return [] if is_settled_by_text else alone


def _areas(areas: list[Figure], draft: Draft) -> list[Figure]:
    """The usable ones; else the built; else those called only "área", unless the prose is more exact."""
    usable, built = _of_kind("usable", areas), _of_kind("built", areas)
    wholes = {draft.get("lot_m2"), draft["total_area_m2"], *(one.value for one in _of_kind("whole", areas))}
    if usable and built and usable[0].value > _MOST_USABLE_TO_BUILT * built[0].value:
        return [*built, *_without(wholes, usable)]
    if usable or _is_named_in_prose(draft, built):
        return usable
    return built or _without(wholes, _of_kind("area", areas)) or _unlabelled(areas, draft, wholes)


def _unlabelled(areas: list[Figure], draft: Draft, wholes: set[float | None]) -> list[Figure]:
    """An area with no label beats only lengths, such as the 280 metres to the beach."""
    squared = {parse_number(found["metres"]) for found in re.finditer(_AREA, fold(draft["description"]))}
    return [one for one in _of_kind(None, areas) if squared - wholes == {one.value}]


def _is_named_in_prose(draft: Draft, built: list[Figure]) -> bool:
    """Whether the area that was read from the text is called usable or built there, and is no field's."""
    area = draft["area_m2"]
    if not area or (built and area >= built[0].value):
        return False
    figure = rf"\b{int(area)}(?:[.,]\d+)?\b"
    beside = rf"{_NAMED_IN_PROSE}[^\d\n]{{0,20}}{figure}|{figure} ?m ?2?[^\d\n,.]{{0,25}}{_NAMED_IN_PROSE}"
    return bool(re.search(beside, fold(draft["description"])))


def _distinct(name: str, figures: list[Figure]) -> list[Figure]:
    kept: list[Figure] = []
    for figure in figures:
        if all(abs(figure.value - one.value) > ROUNDING[name] * one.value for one in kept):
            kept.append(figure)
    return kept
