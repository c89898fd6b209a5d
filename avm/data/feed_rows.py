"""One listing of a feed as rows with the product's own column names: one for each operation."""

import re
from collections.abc import Iterator
from typing import Any
from xml.etree.ElementTree import Element

from avm.base.folding import words
from avm.base.numbers import parse_number
from avm.data import feed_tags, kinds
from avm.data.cells import YES
from avm.data.feed_tags import MONTHS, TAGS, plain_tag
from avm.data.meanings import SQUARE_FOOT_M2
from avm.home.facts import GRADES, PRICE_BOUNDS
from avm.home.vocabulary import OPERATIONS, amenities_in
from avm.reading.obstacles import obstacle_of

FeedRow = dict[str, Any]
_AS_WRITTEN = (
    "bedrooms", "suites", "bathrooms", "parking", "floor", "building_floors", *GRADES, "cep", "latitude",
    "longitude", "url", "title", "description",
)  # fmt: skip
# These hold the agency's own address and name.
_NOT_THE_HOME = "contactinfo contact agent broker office corretor imobiliaria proprietario publicador".split()
_NARROWER = {"apartment": ("penthouse", "studio"), "house": ("condo_house",)}
_HOUSES = ("house", "condo_house")
_HECTARE_M2 = 10_000
_LONGEST_TEXT = 20_000


class _Entry:
    """One listing's elements, by the field that they hold."""

    def __init__(self, listing: Element) -> None:
        self.elements: dict[str, list[Element]] = {}
        self.flags: list[str] = []  # the names of what it says "yes" to
        waiting = list(listing)
        for element in waiting:
            name, element = _unpaired(element)
            tag = plain_tag(element.tag)
            if tag in _NOT_THE_HOME:
                continue
            self.elements.setdefault(tag, []).append(element)
            if _text(element).lower() in YES:
                self.flags.append(name)
            if tag not in TAGS["photos"]:  # a photo has its own title and link
                waiting += element

    def all(self, field: str) -> list[Element]:
        return [element for tag in TAGS[field] for element in self.elements.get(tag, ())]

    def texts(self, field: str) -> list[str]:
        return list(filter(None, map(_text, self.all(field))))

    def text(self, field: str) -> str:
        return next(iter(self.texts(field)), "")

    def figure(self, field: str, attribute: str = "period") -> tuple[float | None, str]:
        """The first figure above zero, since systems write 0 for none; and one of its attributes."""
        for element in self.all(field):
            attributes = {name.lower(): words(value) for name, value in element.items()}
            is_in_reais = attributes.get("currency", "") in ("", "brl", "r")
            if is_in_reais and (number := parse_number(_text(element)) or 0) > 0:
                return number, attributes.get(attribute, "")
        return None, ""


def _text(element: Element) -> str:
    return (element.text or "").strip()[:_LONGEST_TEXT]


def _unpaired(element: Element) -> tuple[str, Element]:
    """Its name and itself. OpenNavent's pairs of a name and a value become a tag with a text."""
    if plain_tag(element.tag) not in ("caracteristica", "preco") or not len(element):
        return element.tag.rpartition("}")[2], element
    parts = {plain_tag(part.tag): _text(part) for part in element}
    tag = parts.get("operacao") or parts.get("id")
    if not tag:
        return "", element
    pair = Element(tag, currency=parts.get("moeda", ""))
    pair.text = parts.get("quantidade") or parts.get("valor") or parts.get("idvalor")
    return parts.get("nome", ""), pair


def rows_of(listing: Element) -> Iterator[FeedRow]:
    """`status` is the key of a message that says why the price is not a whole home's, if it is not."""
    entry = _Entry(listing)
    home, code = _home(entry), " ".join(entry.text("id").split())[:100]
    for operation, (price, is_daily) in _offers(entry).items():
        flags = {"daily": is_daily, "fee_apart": home["condo_fee"]}
        raised = [name for name, is_so in flags.items() if is_so]
        status = obstacle_of(home["title"], home["description"], price, operation, raised)
        yield {"id": code, "price": price, "operation": operation, "status": status, **home}


def _home(entry: _Entry) -> FeedRow:
    kind = _type(entry)
    area, lot = _square_metres(entry, "usable_area"), _square_metres(entry, "lot_m2")
    if kind in _HOUSES:  # a flat's built area includes a share of the building
        area = area or _square_metres(entry, "built_area")
    iptu, period = entry.figure("iptu")
    return {
        "property_type": kind,
        **_place(entry),
        "area_m2": area,
        "lot_m2": lot if kind in (*_HOUSES, "land") else None,
        "age": entry.figure("age")[0],
        "year_built": entry.figure("year_built")[0],
        "condo_fee": entry.figure("condo_fee")[0],
        "iptu": iptu * 12 / MONTHS.get(period or "yearly", 12) if iptu else None,
        "amenities": "|".join([*entry.texts("features"), *filter(None, map(_feature_named, entry.flags))]),
        **{field: entry.text(field) for field in _AS_WRITTEN},
        "photos": "|".join(_photos(entry)),
    }


def _photos(entry: _Entry) -> list[str]:
    items = (item for group in entry.all("photos") for item in group.iter() if item.get("medium") != "video")
    return [text for text in map(_text, items) if "://" in text]


def _feature_named(flag: str) -> str | None:
    spaced = words(re.sub(r"(?<=[a-z])(?=[A-Z0-9])|_", " ", flag))
    return spaced if amenities_in(spaced) else feed_tags.FLAGS.get(plain_tag(flag))


def _place(entry: _Entry) -> FeedRow:
    parts = [part.strip() for part in entry.text("locality").split(",") if words(part) != "brasil"]
    hood, city, state = ["", "", *parts][-3:] if len(parts) > 1 else ("", "", "")
    street, number = entry.text("street"), entry.text("number")
    return {
        "state": entry.text("state") or state,
        "city": entry.text("city") or city,
        "neighborhood": entry.text("neighborhood") or hood,
        "address": f"{street}, {number}" if street and number else street,
    }


def _type(entry: _Entry) -> str | None:
    """A type that is not understood is kept as it was written, so that nothing takes it for a home's."""
    usage, _, name = entry.text("type")[:80].rpartition(" / ")
    if any(words(said) in feed_tags.COMMERCIAL_USES for said in (usage, entry.text("usage"))):
        return "commercial"
    code = entry.text("type_code")
    kind = (
        feed_tags.TYPE_CODES.get(f"{code}/{entry.text('subtype_code')}")
        or feed_tags.TYPE_CODES.get(code)
        or _type_named(re.sub(r"(?i)^residential ?/ ?", "", name))
    )
    for subtype in map(_type_named, entry.texts("subtype")):
        if not kind or subtype in (*_NARROWER.get(kind, ()), *kinds.NOT_HOMES):
            kind = subtype
    return kind or code or None


def _type_named(name: str) -> str | None:
    return feed_tags.TYPE_NAMES.get(words(name)) or (kinds.type_in_cell(name) if name else None)


def _square_metres(entry: _Entry, field: str) -> float | None:
    area, unit = entry.figure(field, "unit")
    if area and re.fullmatch(r"ha|hectares?", unit):
        return area * _HECTARE_M2
    return round(area * SQUARE_FOOT_M2, 2) if area and re.search(r"f(?:ee|oo)?t", unit) else area


def _offers(entry: _Entry) -> dict[str, tuple[float | None, bool]]:
    """By operation: its price, and whether that is by the day. "Sale/Rent" may carry only one price."""
    offered = _operations(entry)
    either, _ = entry.figure("either_price")
    is_too_low_for_a_sale = (either or 0) < PRICE_BOUNDS[0]
    is_a_rent = offered == ["rent"] or ("rent" in offered and is_too_low_for_a_sale)
    price, rent = (None, either) if is_a_rent else (either, None)
    offers = {"sale": (entry.figure("sale_price")[0] or price, False), "rent": _rent(entry, rent)}
    priced = [name for name in offered if offers[name][0]]
    return {name: offers[name] for name in priced or offered[:1]}


def _operations(entry: _Entry) -> list[str]:
    """Both, where it states none."""
    stated = words(" ".join(feed_tags.OPERATION_CODES.get(t.lower(), t) for t in entry.texts("operation")))
    return [name for name, pattern in OPERATIONS.items() if pattern.search(stated)] or list(OPERATIONS)


def _rent(entry: _Entry, otherwise: float | None) -> tuple[float | None, bool]:
    rent, period = entry.figure("rent")
    rent = rent or otherwise
    if not rent:
        daily, _ = entry.figure("daily_rent")
        return daily, bool(daily)
    if "temporada" in words(entry.text("operation")):
        return rent, True
    months = MONTHS.get(period or words(entry.text("rent_period")).lstrip("0"))
    return (rent / months, False) if months else (rent, True)
