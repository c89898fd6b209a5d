"""The facts of a description that are numbers: area, rooms, fees, price and the like."""

import datetime
import re
from dataclasses import dataclass, field
from typing import Any

from avm.base.numbers import NUMBER, SCALE, to_number
from avm.home.facts import PRICE_BOUNDS
from avm.reading.scanner import Scanner

M2_PER_SQFT = 0.09290304
_CARDINALS = """zero nenhum nenhuma sem no without, um uma one a single, dois duas two, tres three,
quatro four, cinco five, seis six, sete seven, oito eight, nove nine, dez ten"""
_ORDINALS = """ground terreo, primeiro first, segundo second, terceiro third, quarto fourth, quinto fifth,
sexto sixth, setimo seventh, oitavo eighth, nono ninth, decimo tenth"""
NUMBER_WORDS, ORDINALS = (
    {word: value for value, names in enumerate(counting.split(",")) for word in names.split()}
    for counting in (_CARDINALS, _ORDINALS)
)
MONTHS = (
    "jan(?:eiro|uary)?",
    "fev(?:ereiro)?|feb(?:ruary)?",
    "mar(?:co|ch)?",
    "abr(?:il)?|apr(?:il)?",
    "maio?|may",
    "jun(?:ho|e)?",
    "jul(?:ho|y)?",
    "ago(?:sto)?|aug(?:ust)?",
    "set(?:embro)?|sep(?:tember)?",
    "out(?:ubro)?|oct(?:ober)?",
    "nov(?:embro|ember)?",
    "dez(?:embro)?|dec(?:ember)?",
)
# A count's names, and the initial that may follow a digit directly, as in "3q/2v".
COUNTED = {
    "bedrooms": (
        r"quartos?|qu?a?rtos?|qtos?|qts?|dormitorios?|dorms?|bed ?rooms?|beds?|bdrms?|bds?|br",
        " ?[qd]",
    ),
    "suites": (r"suites?|en-? ?suites?(?: bathrooms?)?|stes?", "s"),
    "bathrooms": (r"banheiros?|banhos?|banh|wcs?|bwc|bath ?rooms?|baths?|ba", "b"),
    "parking": (
        r"vagas?(?: (?:de|na) garagem)?(?: cobertas?)?|vgs?|garagens|garagem|(?:car )?(?:parking|garages?)"
        r"(?: (?:spaces?|spots?))?|car spaces?|cars?|carros?|spaces?|spots?",
        " ?v",
    ),
    "building_floors": (r"andares|pavimentos|floors|stor(?:eys?|ies|y)", "andares"),
}
_START = r"(?<![\w.,])"
_N = rf"(?P<n>(?:(?<![^ ])-)?{_START}{NUMBER})"
_GLUED_N = rf"(?P<n>(?:(?<![^ ])-)?(?<!\d)(?<!\d[.,e]){NUMBER})"
_MONEY = rf"(?:r\$ ?|brl )?(?P<n>(?<![\d.,]){NUMBER})(?: ?(?P<scale>{SCALE})\b)?(?: reais)?"
_IS = r"\.? ?(?:[:=]|de|of|e|is)? ?"
_M2 = (
    r"(?:m2|m\^2|m 2(?![\w ])|mts?2?|metros?(?: quadrados?)?|"
    r"sq\.? ?m(?:eters?|etres?)?|square met(?:er|re)s?|met(?:er|re)s|m)"
)
_SQFT = r"(?:sq\.? ?(?:ft|feet)|square f(?:ee|oo)t|ft2)"
_UNIT = rf"[ -]?(?P<unit>{_M2}|{_SQFT})(?![a-z])"
_USABLE = r"(?:util|uteis|privativ[ao]s?|construid[ao]s?|usable|living|built|private|intern[ao])"
_OTHER_AREA = (
    r"(?:total|totais|terreno|lote|lot|land|plot|extern[ao]|"
    r"quintal|varanda|sacada|terraco|balcony|terrace|garden)"
)
_MONTHLY = r"(?P<monthly> ?(?:/|por|ao|per|a)? ?(?:mes|mensal|mensais|month|monthly|mo)\b)"
_YEARLY = r"(?P<yearly> ?(?:/|por|ao|per|a)? ?(?:ano|anual|anuais|year|yearly|yr)\b)"
_PERIOD = rf"(?:{_MONTHLY}|{_YEARLY})?"
_FEES = {
    "condo_fee": r"(?:taxa de )?(?:condominio|condo|cond|hoa)(?: fees?)?",
    "iptu": r"(?:iptu|property tax)",
}
_LABELS = "|".join(names for names, _ in COUNTED.values())
_WORDS = "|".join(NUMBER_WORDS)
_LACKS = r"(?:nao (?:tem|possui|ha)|nem|nor|(?:doesn.t|does not) have)(?: an?| any)?"


@dataclass
class Figures:
    values: dict[str, Any] = field(default_factory=dict)
    clashes: dict[str, list[str]] = field(default_factory=dict)  # facts given two values, or a range
    unused: list[str] = field(default_factory=list)
    total_area: float | None = None
    _said: dict[str, str] = field(default_factory=dict)

    def add(self, name: str, value: Any, words: str) -> None:
        if value is None:
            self.unused.append(words)
        elif self.values.setdefault(name, value) != value:
            self.clashes.setdefault(name, [self._said[name]]).append(words)
        self._said.setdefault(name, words)


def take_figures(scan: Scanner) -> Figures:
    found = Figures()
    for step in (_point, _date, _ranges, _areas, _floor, _counts, _fees, _age, _price):
        step(scan, found)
    return found


def _find(scan: Scanner, pattern: str) -> list[re.Match[str]]:
    return list(scan.take_all(re.compile(pattern)))


def _number(match: re.Match[str]) -> float | None:
    digits = match["n"]
    if digits in NUMBER_WORDS:
        return NUMBER_WORDS[digits]
    value = to_number(digits.lstrip("-"), match.groupdict().get("scale"))
    return -value if value and digits.startswith("-") else value


def _point(scan: Scanner, found: Figures) -> None:
    for m in _find(scan, r"(?<![\d.])(-?\d\d?\.\d{2,20})[,; ] ?(?:lon\w{0,6}:? )?(-\d\d\.\d{2,20})"):
        found.add("latitude", float(m[1]), scan.quote(m))
        found.add("longitude", float(m[2]), scan.quote(m))


def _date(scan: Scanner, found: Figures) -> None:
    year = r"(?P<y>(?:19|20)\d\d)"
    for pattern in (
        rf"{_START}{year}-(?P<m>0[1-9]|1[0-2])(?:-\d\d)?\b",
        rf"{_START}(?:\d\d/)?(?P<m>0[1-9]|1[0-2])/{year}\b",
    ):
        for m in _find(scan, pattern):
            found.add("date", f"{m['y']}-{m['m']}", scan.quote(m))
    for number, names in enumerate(MONTHS, 1):
        for m in _find(scan, rf"\b(?:em|in|as of) (?:{names})(?: de |[ /]){year}\b"):
            found.add("date", f"{m['y']}-{number:02d}", scan.quote(m))


def _ranges(scan: Scanner, found: Figures) -> None:
    for name, unit in ({name: names for name, (names, _) in COUNTED.items()} | {"area_m2": _M2}).items():
        end = r"(\d{2,4})" if name == "area_m2" else r"(\d)"
        for m in re.finditer(rf"{_START}{end}(?:-| (?:a|ou|or|to) ){end} ?(?:{unit})\b", scan.rest):
            if int(m[1]) < int(m[2]):
                found.clashes[name] = [scan.take(*m.span())]


def _area(match: re.Match[str]) -> float | None:
    value = _number(match)
    in_feet = re.fullmatch(_SQFT, match.groupdict().get("unit") or "")
    return round(value * M2_PER_SQFT, 1) if value and in_feet else value


def _areas(scan: Scanner, found: Figures) -> None:
    for m in _find(
        scan, rf"{_N} ?(?:km|m|metros|meters|metres|min|minutos) (?:d[oa]s?|from|to)\b(?: [a-z]+)?"
    ):
        found.unused.append(scan.quote(m))
    # One pass, so that in "80 m² úteis 120 m² totais" each word goes with the number that comes first.
    label = rf"(?:area )?(?:{_USABLE}|{_OTHER_AREA})(?: area)?|area|metragem|size"
    before = rf"(?:\b(?P<before>{label})(?: \(m2\))?{_IS})?"
    # But in "80 m² terreno 300 m²" the last number would be left with no word, so it takes this one.
    bare = rf"{NUMBER}(?![.,]?\d) ?(?:{_M2}|{_SQFT})(?!\w| (?:de |of )?(?:{label})\b)"
    of_next = rf"(?:area )?(?!totais){_OTHER_AREA}(?: area)? {bare}"
    after = rf"(?(before)|(?: (?!{of_next})(?:de |of )?(?P<after>{label})\b(?! ?(?::|de \d)))?)"
    pattern = rf"{before}{_GLUED_N}(?:{_UNIT}|(?(before)(?![\d.,]*\d| ?(?:{_LABELS}|[qv])\b)|(?!))){after}"
    unlabelled = None
    for m in _find(scan, pattern):
        kind = m["before"] or m["after"] or ""
        if re.search("tota", kind):
            found.total_area = _area(m)
            if unlabelled and m["before"] and (found.total_area or 0) < (_area(unlabelled) or 0):
                found.clashes["area_m2"] = [scan.quote(unlabelled), scan.quote(m)]
        elif re.search(_OTHER_AREA, kind) and not _is_a_feature(m, kind):
            found.unused.append(scan.quote(m))
            if re.search("terreno|lot|land", kind):  # left for the reader of types: it may be land alone
                scan.rest = scan.rest[: m.start()] + "lot".ljust(len(m[0]), "\0") + scan.rest[m.end() :]
        else:
            found.add("area_m2", _area(m), scan.quote(m))
            unlabelled = None if kind else m
            if _is_a_feature(m, kind):
                start, end = m.span("before" if m["before"] else "after")
                scan.rest = scan.rest[:start] + kind + scan.rest[end:]


def _is_a_feature(match: re.Match[str], kind: str) -> bool:
    """In "80 m² varanda" the balcony is an amenity; in "varanda de 10 m²" the area is the balcony's."""
    return bool(
        re.fullmatch("quintal|varanda|sacada|terraco|balcony|terrace|garden", kind)
    ) and not re.search(" (?:de|of) |:", match[0])


def _floor(scan: Scanner, found: Figures) -> None:
    """In "15º andar 5 anos" the ordinal is the floor; in "quartos 2 andar 5", the number after the word."""
    number, floor = r"(?<![\w.,])(?P<n>\d{1,3})", r"(?:andar|floor|piso)\b"
    for pattern in (
        rf"{number}(?:\.?º|o|st|nd|rd|th) ?{floor}",
        rf"\b(?P<n>{'|'.join(ORDINALS)}) {floor}",
        rf"\b{floor} ?[:=]? ?{number}º?(?![.,]?\w| ?(?:{_LABELS}|anos|years)\b)",
        rf"{number} ?{floor}",
        r"\b(?:andar )?(?P<n>terreo)\b",
    ):
        for m in _find(scan, pattern):
            found.add("floor", ORDINALS[m["n"]] if m["n"] in ORDINALS else int(m["n"]), scan.quote(m))


def _names_come_first(text: str) -> bool:
    """They do in "quartos 3 vagas 2", and not in "3 quartos com suíte 2 vagas"."""
    first = re.search(rf"(\d[ -]?)?(?<![a-z])(?:{_LABELS})\b ?[:=]? ?(\d)?", text)
    ends_in_number = re.search(rf"\b(?:{_LABELS}) \d+(?!\d| ?(?:{_LABELS})\b)", text)
    return bool(first and not first[1] and first[2] and ends_in_number)


def _bedrooms_plus_suites(scan: Scanner, found: Figures) -> None:
    """ "1 suíte + 2 quartos" is three bedrooms."""
    plain = rf"(?P<plain>\d) ?(?:{COUNTED['bedrooms'][0]})"
    suites, plus = r"(?P<suites>\d)? ?suites?", r" ?(?:\+|mais) ?"
    if re.search(rf"(?:\+|mais) ?\d ?(?:{COUNTED['parking'][0]})", scan.rest):  # then "+" only joins a list
        return
    for pattern in (rf"{suites}{plus}{plain}\b", rf"{plain}{plus}{suites}\b"):
        for m in _find(scan, _START + pattern):
            found.add("suites", int(m["suites"] or 1), scan.quote(m))
            found.add("bedrooms", int(m["suites"] or 1) + int(m["plain"]), scan.quote(m))


def _counts(scan: Scanner, found: Figures) -> None:
    def add(name: str, matches: list[re.Match[str]], fixed: int | None = None) -> None:
        for m in matches:
            value = _number(m) if fixed is None else fixed
            found.add(name, int(value) if value is not None and value % 1 == 0 else None, scan.quote(m))

    for name in ("suites", "parking"):
        add(name, _find(scan, rf"\b{_LACKS} (?:{COUNTED[name][0]})\b"), 0)
    _bedrooms_plus_suites(scan, found)
    count, colon = r"(?P<n>\d{1,3})(?![.,]?\w)", "[:=]?" if _names_come_first(scan.rest) else "[:=]"
    for name, (names, _) in COUNTED.items():
        add(name, _find(scan, rf"(?<!\d )\b(?:{names}) ?{colon} ?{count}"))
    for name, (names, initial) in COUNTED.items():
        add(name, _find(scan, rf"{_GLUED_N}(?:[ -]?(?:{names})|{initial})(?![a-z])"))
        add(name, _find(scan, rf"\b(?P<n>{_WORDS})[ -](?:{names})\b"))
    add("bedrooms", _find(scan, r"(?<![\w/])(?P<n>[1-6])/4(?![\w/])"))
    add("bedrooms", _find(scan, r"\b(?:quarto e sala|sala e quarto|quarto/sala|quarto-sala)\b"), 1)
    for name, (names, _) in COUNTED.items():
        add(name, _find(scan, rf"\b(?:{names}) {count}"))
    for name, one in (
        ("suites", "suite"),
        ("parking", "vaga(?: de garagem)?|garagem|garage|parking(?: space)?"),
    ):
        mentions = _find(scan, rf"\b(?:{one})\b")
        add(name, [] if name in found.values else mentions, 1)


def _fees(scan: Scanner, found: Figures) -> None:
    for name, label in _FEES.items():
        patterns = (
            rf"{_MONEY}{_PERIOD} (?:de|of) {label}\b",
            rf"\b(?:(?:monthly|yearly|annual) )?{label}(?: (?:mensal|anual))?{_IS}{_MONEY}{_PERIOD}",
            rf"{_MONEY}{_PERIOD} {label}\b",
        )
        for m in (m for pattern in patterns for m in _find(scan, pattern)):
            value = _number(m)
            if value and name == "iptu" and (m["monthly"] or re.search("mensal|monthly", m[0])):
                value *= 12
            if value and name == "condo_fee" and (m["yearly"] or re.search("an+ual|yearly", m[0])):
                value /= 12
            found.add(name, value, scan.quote(m))


def _age(scan: Scanner, found: Figures) -> None:
    for m in _find(
        scan,
        r"\b(?:construid[oa] em|construcao(?: de|:)?|predio de|ano:?|built(?: in)?) ((?:18|19|20)\d\d)\b",
    ):
        year = int(found.values.get("date", "")[:4] or datetime.date.today().year)
        found.add("age", max(year - int(m[1]), 0), scan.quote(m))
    for pattern in (
        rf"{_N}[ -]?(?:anos?(?: de (?:idade|uso|construcao|construid[oa]))?|"
        r"(?:years?|yrs?)(?:[ -]old)?)\b",
        rf"\b(?:idade|age){_IS}{_N}",
    ):
        for m in _find(scan, pattern):
            found.add("age", _number(m), scan.quote(m))


def _price(scan: Scanner, found: Figures) -> None:
    """Only an amount that could be a home's whole price, or one that is called a rent."""
    for m in _find(scan, rf"\b(?:aluguel|alugo por|locacao|rent){_IS}{_MONEY}{_PERIOD}"):
        found.add("rent", _number(m), scan.quote(m))
    not_asked = r"comprei|comprad[oa]|paguei|devo|entrada|bought(?: it)?|paid|owe|down payment"
    for m in _find(scan, rf"\b(?:{not_asked})(?: (?:por|de|for|of))?:? {_MONEY}"):
        found.unused.append(scan.quote(m))
    for m in re.finditer(
        rf"(?<![\w-]){_MONEY}(?![\w-])(?P<per> ?(?:/|por|per|o) ?(?:m2|metro|sqm|mes|month))?", scan.rest
    ):
        value = _number(m)
        marked = m["scale"] or not m[0].startswith(m["n"]) or "reais" in m[0]
        # A bare number could be a postcode or a phone.
        likely = value and (
            value >= PRICE_BOUNDS[0] if marked else value >= 50_000 and len(m["n"].split(".")[0]) < 8
        )
        if likely and not m["per"]:
            found.add("price", value, scan.take(*m.span()))
