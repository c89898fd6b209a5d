"""The homes behind an estimate: a model's own listings, or a group of them in a shareable one."""

import math
from collections.abc import Mapping
from typing import TYPE_CHECKING

from avm.base.message import Language, say
from avm.base.months import month_text
from avm.data.privacy import public_address, public_link
from avm.home.appraisal import Comparable, ComparableGroup
from avm.home.property import Property
from avm.home.wording import phrase
from avm.model.comparables import Comparables
from avm.model.groups import Groups
from avm.model.homes import Homes
from avm.model.vote import Tally
from avm.places.resolver import PlaceResolver
from avm.valuation.submarket import Submarket

if TYPE_CHECKING:
    from avm.model.own_homes import OwnHomes

SHOWN = 5


def nearest_listings(
    listings: Comparables, tally: Tally, book: PlaceResolver, growth: float
) -> tuple[Comparable, ...]:
    rows = tally.closest(listings, SHOWN)
    return tuple(_comparable(listings, row, book, growth) for row in rows.tolist())


def _comparable(listings: Comparables, row: int, book: PlaceResolver, growth: float) -> Comparable:
    facts = dict(zip(listings.homes.dtype.names or (), listings.homes[row].item(), strict=True))
    price = math.exp(listings.log_price[row] + growth)
    # Older files hold these as the listings gave them.
    address, url = listings.labels(row)
    place = book.by_id.get(facts["hood"])
    city = next(city for city in book.cities if city.id == facts["city"])
    return Comparable(
        price=price,
        price_per_m2=price / facts["area_m2"],
        area_m2=round(facts["area_m2"], 2),
        bedrooms=_whole(facts["bedrooms"]),
        parking=_whole(facts["parking"]),
        neighborhood=place.name if place else None,
        address=public_address(address, city.name, city.state),
        date=None if math.isnan(facts["month"]) else month_text(facts["month"]),
        url=public_link(url),
    )


def heaviest_own_homes(
    own: "OwnHomes", weights: Mapping[int, float], submarket: Submarket
) -> tuple[Comparable, ...]:
    """Each price is moved to the appraisal's month by the index."""
    series, shown = submarket.coverage.series, []
    for row, weight in weights.items():
        home = own.homes[row]
        growth = (
            submarket.moment.growth - float(series.at(home["month"]) - series.at(series.last))
            if series and not math.isnan(home["month"])
            else 0
        )
        price, area = float(home["price"]) * math.exp(growth), round(float(home["area_m2"]), 2)
        rooms = {name: _whole(home[name]) for name in ("bedrooms", "parking")}
        figures = {
            "price": price,
            "price_per_m2": price / area,
            "area_m2": area,
            "weight_percent": 100 * weight,
        }
        label = own.label(row)
        shown.append(Comparable(**figures, **rooms, **dict(label) | {"url": public_link(label.url)}))
    return tuple(shown)


def _whole(value: float) -> int | None:
    return None if math.isnan(value) else int(value)


def like_homes(
    groups: Groups, record: Homes, home: Property, submarket: Submarket, language: Language
) -> tuple[ComparableGroup, ...]:
    group = groups.narrowest(record)
    if not group:
        return ()
    family = record["family"][0]
    name = "home" if math.isnan(family) else groups.manifest.encoding.families[int(family)]
    parts = [say(f"group_{name}", language)]
    if "bedrooms" in group.fields and home.bedrooms is not None:
        parts.append(phrase("bedrooms", home.bedrooms).text(language))
    if "size" in group.fields:
        parts.append(say("group_size", language))
    if "street" in group.fields:
        parts.append(say("group_street", language))
    place = submarket.place.name if "hood" in group.fields else submarket.place.city.name
    q1, median, q3 = (value * math.exp(submarket.moment.growth) for value in group.quartiles)
    shown = ComparableGroup(
        label=f"{', '.join(parts)} · {place}",
        count=group.listings,
        q1_price_per_m2=q1,
        median_price_per_m2=median,
        q3_price_per_m2=q3,
    )
    return (shown,)
