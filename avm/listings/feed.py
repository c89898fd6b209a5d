"""VRSync, the XML feed that agencies send to the portals, read one listing at a time."""

from collections.abc import Iterator
from typing import BinaryIO
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import iterparse

from avm.base import limits
from avm.base.errors import InputError
from avm.listings.listing import Listing, build, street

_FIELDS = {
    "title": "Title", "url": "DetailViewUrl", "description": "Description", "area_m2": "LivingArea",
    "bedrooms": "Bedrooms", "bathrooms": "Bathrooms", "suites": "Suites", "parking": "Garage",
    "floor": "UnitFloor", "building_floors": "Floors", "state": "State", "city": "City",
    "neighborhood": "Neighborhood", "latitude": "Latitude", "longitude": "Longitude",
}  # fmt: skip
_TYPES = {"Home": "house", "Condo": "condo house", "Village House": "house"}


def is_feed(start: bytes) -> bool:
    return b"ListingDataFeed" in start[:4000].replace(b"\0", b"")


def read_feed(stream: BinaryIO, name: str) -> Iterator[Listing]:
    path: list[Element] = []
    try:
        for event, element in iterparse(stream, events=("start", "end")):
            if event == "start":
                element.tag = element.tag.rpartition("}")[2]
                path.append(element)
                if len(path) > limits.XML_DEPTH:
                    raise InputError(
                        f"{name} nests deeper than {limits.XML_DEPTH} levels. Export the feed again."
                    )
                continue
            path.pop()
            if element.tag == "Listing":
                yield _listing(element)
            if path and not any(parent.tag == "Listing" for parent in path):
                path[-1].remove(element)
    except DefusedXmlException:
        raise InputError(
            f"{name} declares XML entities, which are not expanded. Export it without them."
        ) from None
    except (ParseError, LookupError, ValueError) as error:
        raise InputError(f"{name} is not well-formed XML ({error}). Export the feed again.") from None


def _listing(element: Element) -> Listing:
    def text(tag: str) -> str | None:
        return (
            element.findtext(f"./Location/{tag}")
            or element.findtext(f"./Details/{tag}")
            or element.findtext(tag)
        )

    sale = "Sale" in (text("TransactionType") or "Sale")
    kind = (text("PropertyType") or "").split("/")[-1].strip()
    commercial = text("UsageType") == "Commercial" or (text("PropertyType") or "").startswith("Commercial")
    iptu = element.find("./Details/Iptu")
    period = "yearly" if text("YearlyTax") else (iptu.get("period", "").lower() if iptu is not None else None)
    return build(
        {
            **{field: text(tag) for field, tag in _FIELDS.items()},
            "operation": "sale" if sale else "rent",
            "price": text("ListPrice" if sale else "RentalPrice"),
            "property_type": "commercial" if commercial else _TYPES.get(kind, kind),
            "condo_fee": text("PropertyAdministrationFee") or text("CondominiumFee"),
            "iptu": text("YearlyTax") or text("Iptu"),
            "iptu_period": period if period in ("monthly", "yearly") else None,
            "address": street(text("Address"), text("StreetNumber")),
            "amenities": [feature.text for feature in element.iterfind("./Details/Features/Feature")],
            "photos": [
                item.text for item in element.iterfind("./Media/Item") if item.get("medium") != "video"
            ],
        }
    )
