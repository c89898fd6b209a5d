"""VRSync, the XML feed that agencies send to the portals, read one listing at a time.

Agencies write dialects of it, so a tag is found by its name in any case, at any depth, and in Portuguese.
"""

import datetime
import re
from collections.abc import Iterator
from typing import BinaryIO
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import iterparse

from avm.base import limits
from avm.base.errors import InputError
from avm.base.folding import words
from avm.base.numbers import cep_digits, parse_number
from avm.data import kinds
from avm.data.cells import YES
from avm.data.lot_cells import HECTARE_M2
from avm.data.meanings import SQUARE_FOOT_M2
from avm.home.facts import GRADES
from avm.home.vocabulary import OPERATIONS, TYPES
from avm.listings.listing import Draft, Listing, build, street
from avm.places import postal

# Each field's tags, best first. A total or a plot's area is never the usable one.
_TAGS = {
    "title": "title titulo tituloimovel",
    "url": "detailviewurl url link",
    "description": "description descricao observacao",
    "total_area_m2": "totalarea areatotal",
    "bedrooms": "bedrooms qtddormitorios dormitorios quartos",
    "bathrooms": "bathrooms qtdbanheiros banheiros",
    "suites": "suites qtdsuites",
    "parking": "garage garages parkingspaces qtdvagas vagas",
    "floor": "unitfloor andar",
    "building_floors": "floors qtdandar",
    "state": "state uf estado",
    "city": "city cidade",
    "neighborhood": "neighborhood neighbourhood bairro",
    "latitude": "latitude lat",
    "longitude": "longitude lng lon",
}
_USABLE_AREA = "livingarea usablearea privatearea areautil areaprivativa"
_BUILT_AREA = "constructedarea builtarea areaconstruida"
_LOT_AREA = "lotarea lotsize landarea areaterreno areadoterreno arealote"
_GRADE_TAGS = {name: name.replace("_", "") for name in GRADES} | {
    "condition": "condition conservacao estadoconservacao estadodeconservacao constructionstatus faseobra",
    "standard": "standard padrao padraoimovel padraoacabamento",
    "furnished": "furnished mobiliado",
}
# Some dialects have a tag for each feature, which holds 1 or 0.
_FLAG_TAGS = {"frentemar": "frente para o mar", "vistamar": "vista para o mar", "reformado": "reformado"}
_SALE_PRICE = "listprice saleprice precovenda valorvenda"
_RENT_PRICE = "rentalprice rentprice precolocacao valorlocacao valoraluguel"
_EITHER_PRICE = "price preco valor"
_FEE = "propertyadministrationfee condominiumfee condofee precocondominio valorcondominio condominio"
_LISTINGS = ("listing", "imovel")
# These hold the agency's own address and name.
_NOT_THE_HOME = "contactinfo contact agent broker office corretor imobiliaria proprietario".split()
_TYPES = {
    "home": "house",
    "condo": "condo_house",
    "agricultural": "land",
    "edificio residencial": "commercial",
}
_PERIODS = {
    "monthly": "monthly",
    "mensal": "monthly",
    "yearly": "yearly",
    "annual": "yearly",
    "anual": "yearly",
}


def is_feed(start: bytes) -> bool:
    return bool(
        re.search(rb"(?i)ListingDataFeed|<(?:Listings|Imoveis)[\s>]", start[:4000].replace(b"\0", b""))
    )


def read_feed(stream: BinaryIO, name: str) -> Iterator[Listing]:
    path: list[Element] = []
    try:
        for event, element in iterparse(stream, events=("start", "end")):
            if event == "start":
                element.tag = re.sub(r"[_-]", "", element.tag.rpartition("}")[2].lower())
                path.append(element)
                if len(path) > limits.XML_DEPTH:
                    raise InputError(
                        f"{name} nests deeper than {limits.XML_DEPTH} levels. Export the feed again."
                    )
                continue
            path.pop()
            if any(parent.tag in _LISTINGS for parent in path):
                continue
            if element.tag in _LISTINGS:
                yield _listing(_Entry(element))
            if path:
                path[-1].remove(element)
    except DefusedXmlException:
        raise InputError(
            f"{name} declares XML entities, which are not expanded. Export it without them."
        ) from None
    except (ParseError, LookupError, ValueError) as error:
        raise InputError(f"{name} is not well-formed XML ({error}). Export the feed again.") from None


class _Entry:
    """One listing's elements by tag."""

    def __init__(self, listing: Element) -> None:
        self.elements: dict[str, list[Element]] = {}
        waiting = list(listing)
        for element in waiting:
            if element.tag not in _NOT_THE_HOME:
                self.elements.setdefault(element.tag, []).append(element)
                if element.tag not in ("media", "fotos"):  # a photo has its own title and link
                    waiting += element

    def all(self, tags: str) -> list[Element]:
        return [element for tag in tags.split() for element in self.elements.get(tag, ())]

    def text(self, tags: str) -> str:
        return next((text for element in self.all(tags) if (text := (element.text or "").strip())), "")

    def figure(self, tags: str, attribute: str = "period") -> tuple[float | None, str]:
        """The first figure above zero, since systems write 0 for none; and one of its attributes."""
        for element in self.all(tags):
            if (number := parse_number(element.text) or 0) > 0:
                attributes = {name.lower(): value for name, value in element.items()}
                return number, words(attributes.get(attribute, ""))
        return None, ""


def _listing(entry: _Entry) -> Listing:
    kind = _type(entry)
    year, _ = entry.figure("yearbuilt anoconstrucao")
    photos = (
        item for group in entry.all("media fotos") for item in group.iter() if item.get("medium") != "video"
    )
    draft = {
        **{field: entry.text(tags) for field, tags in _TAGS.items()},
        **_deal(entry),
        **_tax(entry),
        "property_type": kind,
        **{name: entry.text(tags) for name, tags in _GRADE_TAGS.items()},
        "area_m2": _area(entry, kind),
        "lot_m2": _square_metres(entry, _LOT_AREA),
        "age": max(datetime.date.today().year - year, 0) if year else None,
        "condo_fee": entry.figure(_FEE)[0],
        "address": street(
            entry.text("address street endereco logradouro"), entry.text("streetnumber numero")
        ),
        "amenities": [feature.text for feature in entry.all("feature")]
        + [said for tag, said in _FLAG_TAGS.items() if words(entry.text(tag)) in YES],
        "photos": [item.text for item in photos if "://" in (item.text or "")],
    }
    listing = build(draft, _by_cep(entry.text("postalcode zipcode cep")))
    if kind is None or kind in TYPES:
        return listing
    # A type that is not understood is kept as it was written, so that nothing takes it for a home's.
    return listing.model_copy(update={"property_type": kind[:80]})


def _type(entry: _Entry) -> str | None:
    usage, _, kind = entry.text("propertytype tipoimovel tipo").rpartition(" / ")
    if words(entry.text("usagetype") or usage) in ("commercial", "comercial") or words(usage) == "commercial":
        return "commercial"
    kind = re.sub(r"(?i)^residential ?/ ?", "", kind)
    return _TYPES.get(words(kind)) or (kinds.type_in_cell(kind) if kind else None)


def _area(entry: _Entry, kind: str | None) -> float | None:
    """A house's built area is its usable one. A flat's includes a share of the building."""
    tags = f"{_USABLE_AREA} {_BUILT_AREA}" if kind in ("house", "condo_house") else _USABLE_AREA
    return _square_metres(entry, tags)


def _square_metres(entry: _Entry, tags: str) -> float | None:
    area, unit = entry.figure(tags, "unit")
    if area and re.fullmatch(r"ha|hectares?", unit):
        return area * HECTARE_M2
    return round(area * SQUARE_FOOT_M2, 2) if area and re.search(r"f(?:ee|oo)?t", unit) else area


def _deal(entry: _Entry) -> Draft:
    """ "Sale/Rent" may carry only one of its prices. With both, the listing is taken as for sale."""
    stated = words(entry.text("transactiontype transacao finalidade"))
    offered = [name for name, pattern in OPERATIONS.items() if pattern.search(stated)] or list(OPERATIONS)
    price, _ = entry.figure(_SALE_PRICE)
    rent, _ = entry.figure(_RENT_PRICE)
    has_only_rent = rent and not price
    if offered == ["rent"] or ("rent" in offered and has_only_rent):
        return _rent(entry, is_holiday_let="temporada" in stated)
    return {"operation": "sale", "price": price or entry.figure(_EITHER_PRICE)[0]}


def _rent(entry: _Entry, is_holiday_let: bool) -> Draft:
    rent, stated_period = entry.figure(_RENT_PRICE)
    rent = rent or entry.figure(_EITHER_PRICE)[0]
    period = _PERIODS.get(stated_period or "monthly")  # none for a day or a week
    if rent and period == "yearly":
        rent /= 12
    return {"operation": "rent", "price": rent, "daily": is_holiday_let or not period}


def _tax(entry: _Entry) -> Draft:
    if yearly := entry.figure("yearlytax")[0]:
        return {"iptu": yearly, "iptu_period": "yearly"}
    iptu, period = entry.figure("iptu valoriptu")
    return {"iptu": iptu, "iptu_period": _PERIODS.get(period)}


def _by_cep(cep: str) -> Draft:
    place = postal.locate(digits) if (digits := cep_digits(cep)) else None
    return place._asdict() if place else {}
