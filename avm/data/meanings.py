"""Which fields a heading could name. Its cells then decide: see `avm.data.headers`."""

import re
from dataclasses import dataclass
from functools import lru_cache

from avm.base.folding import words
from avm.data.heading_words import Heading, read_heading
from avm.home.facts import FACTS, GRADES

_UNITS = "thousands millions cents"
_AREA = "area m2 sqft low"
_OWED = f"loan contract operation quota value asking total posted reference date month {_UNITS}"
_PLACE = "address location url"
_FACT_RULES = {
    name: [(name, fact.in_tables.beside), *fact.in_tables.others]
    for name, fact in FACTS.items()
    if fact.in_tables
}
# For each field, best first: the ideas that a heading needs, and those that it may have besides.
# An idea in neither list rules the heading out, so "preço por m²" or "área da varanda" is never read.
RULES: dict[str, list[tuple[str, str]]] = {
    "sold_price": [
        (f"sold {word}", f"price value sale total asking {_UNITS}") for word in ("price", "value", "")
    ],
    "price": [
        *((f"{word} sale", f"price value total asking sold low {_UNITS}") for word in ("price", "value")),
        *((word, f"price value total asking latest sold low {_UNITS}") for word in ("price", "value")),
        ("sale", _UNITS),
        ("asking", _UNITS),
        *((f"{word} bought", f"price value total original {_UNITS}") for word in ("price", "value")),
    ],
    "assessed": [
        ("assessed latest", f"price value total {_UNITS}"),
        ("assessed", f"price value total asking {_UNITS}"),
        ("assessed original", f"price value total {_UNITS}"),
        ("home value original", _UNITS),
    ],
    "appraised": [],  # see `avm.data.loan_books`
    "rent": [("rent", f"price value month asking {_UNITS}"), ("rent sold", "price value month")],
    "estimate": [("estimate", f"price value sale {_UNITS}")],
    "closing": [],  # an estimate of the closing price, as `avm batch` writes it
    "confidence_score": [],
    "fsd": [],
    "basis": [],  # see `avm.data.deal_cells`
    "low": [("low", f"limit estimate {_UNITS}")],
    "high": [("high", f"limit estimate {_UNITS}")],
    "loan": [
        ("balance", _OWED),
        # These are read only to be asked about, or added up: see `avm.data.loan_books`.
        ("not_due", f"balance {_OWED}"),
        ("balance", f"overdue original party borrower {_OWED}"),
        ("overdue value", _OWED),
        ("loan", f"value asking total original {_UNITS}"),
        ("value contract", f"original total {_UNITS}"),
    ],
    "contract": [
        ("contract", "id loan reference"),
        *((f"{word} {code}", "id") for word in ("loan", "operation") for code in ("id", "number")),
        ("quota", "id group"),
    ],
    "group": [("group", "id")],
    "deed": [("deed", "id registry party")],
    "registry": [("registry", "id party")],
    "appraised_month": [
        *((f"{word} assessed", "date month year original latest reference") for word in ("date", "month")),
    ],
    "signed": [
        (f"date {word}", "contract original loan")
        for word in ("contract", "original", "loan", "operation", "bought")
    ],
    "area_kind": [("area type", ""), ("area home", "")],  # "Tipo de área", "Unidade de medida"
    "usable_area": [("usable area", f"value total {_AREA}"), ("usable", f"total {_AREA}")],
    "built_area": [("built area", f"value total {_AREA}"), ("built", f"total {_AREA}")],
    "plain_area": [("area", f"floor value {_AREA}"), ("sqft", "m2"), ("m2", "")],
    "total_area": [("total area", f"value {_AREA}"), ("total m2", _AREA)],
    "plot_area": [("plot", f"total {_AREA}")],
    "largest_area": [("area high", "usable m2")],
    **_FACT_RULES,
    **{name: [] for name in GRADES},  # see `avm.data.grade_cells`
    "year_built": [
        ("year built", "building condo_fee"),
        ("date built", "building"),
        ("year building", ""),
        ("year condo_fee", ""),
    ],
    "date": [
        ("date reference", "month"),
        ("month reference", "year"),
        ("date id", ""),
        ("month id", "year"),
        ("date cutoff", "reference"),
    ],
    "listed": [
        *((f"date {word}", "") for word in ("sold", "sale", "collected")),
        ("collected", "posted"),
        ("date", ""),
        ("month", "year"),
        ("posted", "date"),
    ],
    "property_type": [("type", "description id"), ("type", "built use"), ("use", "")],
    "operation": [("operation", "type"), ("sold", "type"), ("use", ""), ("type", "")],
    "state": [("state", _PLACE)],
    "city": [("city", f"state {_PLACE}"), ("ibge", "id city"), ("city id", "")],
    "neighborhood": [("hood", f"district region {_PLACE}"), ("district", _PLACE)],
    "address": [("street", _PLACE), ("address", "street location building condo_fee"), ("building", "")],
    "number": [("number", "street address location")],
    "cep": [("cep", f"id {_PLACE}")],
    "location": [("location", "state"), ("hood city", "state location")],
    "region": [("region", "location address")],
    "amenities": [("amenities", "condo_fee building")],
    "description": [("description", "")],
    "title": [("title", "")],
    "url": [("url", "")],
    "photos": [("photos", "url")],
    "source": [("source", "")],
    "id": [("id", "reference"), ("reference", "")],
}
# Headings that say what they hold in no other way.
_EXACT = {
    "actual": "price",
    "vt": "price",
    "closing": "closing",
    **dict.fromkeys(("valor contratado", "valor presente", "principal", "valor do principal"), "loan"),
    "data de emissao do laudo": "appraised_month",
    **dict.fromkeys(("confidence score", "confidence", "confianca"), "confidence_score"),
    **{f"{word} de confianca": "confidence_score" for word in ("indice", "score", "nota", "grau", "nivel")},
    **dict.fromkeys(("confidence grade", "confidence level"), "confidence_score"),
    **dict.fromkeys(("fsd", "forecast standard deviation"), "fsd"),
    "vendido por": "sold_price",
    "fechado por": "sold_price",
    "sold for": "sold_price",
    "date": "date",
    "as of": "date",
    "au": "usable_area",
    "ac": "built_area",
    "at": "total_area",
}
_CODE = re.compile(
    r"sku|identificador|(?:id|cod|codigo|ref|referencia)(?: do| no)? (?:crm|intern[oa]|sistema)"
)
_LAST_UPDATE = re.compile(
    r"(?:(?:data|dt)(?: d[ae])? )?(?:(?:ultima|ult) )?(?:atualizacao|alteracao|modificacao)|"
    r"(?:atualizado|alterado) em|(?:date )?(?:last )?(?:updated?|modified)(?: at| on| date)?"
)
# Not "Entrega das chaves", which a used home has too, nor "Entrega do laudo".
_DELIVERY = re.compile(
    r"(?:(?:data|dt|ano|previsao|prev|prevista|d[aeo]|para) )*"
    r"(?:habite ?se|entrega|conclusao(?= (?:d[ae] )?obra))"
    r"(?: (?:prevista|d[aeo]|obra|imovel|empreendimento))*|(?:delivery|completion) (?:date|year)"
)
# Any heading may have these.
_HARMLESS = {"home", "number"}
_SCALES = {"thousands": 1e3, "millions": 1e6, "cents": 0.01}
SQUARE_FOOT_M2 = 0.09290304


@dataclass(frozen=True, order=True)
class Meaning:
    """The better of two sorts first."""

    is_vague: bool
    rank: int


@lru_cache(maxsize=4096)
def meanings_of(text: str) -> dict[str, Meaning]:
    if exact := _EXACT.get(words(text)):
        return {exact: Meaning(False, -1 if exact == "date" else len(RULES[exact]))}
    if _CODE.fullmatch(words(text)):
        return {"id": Meaning(False, len(RULES["id"]))}
    if _LAST_UPDATE.fullmatch(words(text)):  # it dates a price better than the first posting does
        return {"listed": Meaning(False, RULES["listed"].index(("month", "year")))}
    if _DELIVERY.fullmatch(words(text)):
        return {"year_built": Meaning(False, len(RULES["year_built"]) + ("habite" not in words(text)))}
    found = _by_rules(read_heading(text))
    if not found and re.fullmatch(r"[^/]+/\s*(?i:su[ií]te).*", text):  # "Dorms/Suítes"
        bedrooms = meanings_of(text.partition("/")[0]).get("bedrooms")
        return {"bedrooms": bedrooms} if bedrooms else {}
    if "$" in text:  # "R$/m²"
        found.pop("plain_area", None)
    own = words(text).replace(" ", "_")
    if own in found or own in _FACT_RULES:  # the product's own name for a field comes first
        found[own] = Meaning(False, -1)
    return found


def _by_rules(heading: Heading) -> dict[str, Meaning]:
    found = {}
    for field, rules in RULES.items():
        for rank, (needed, allowed) in enumerate(rules):
            if set(needed.split()) <= heading.ideas <= {*needed.split(), *allowed.split(), *_HARMLESS}:
                found[field] = Meaning(heading.is_vague, rank)
                break
    return found


def is_heading(text: str) -> bool:
    return any(not meaning.is_vague for meaning in meanings_of(text).values())


def money_scale(text: str) -> float:
    """1,000 for "Valor (R$ mil)"."""
    return next((scale for idea, scale in _SCALES.items() if idea in read_heading(text).ideas), 1.0)
