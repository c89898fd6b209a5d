"""A submarket is the homes with one place, type, date and set of stated facts, and what is known of them."""

import math
from dataclasses import dataclass
from typing import NamedTuple

from avm.base.errors import NotCovered
from avm.base.message import Message
from avm.home.facts import HOUSE_FACTS, PLACE_FACTS, label
from avm.home.property import Grounding, family_of
from avm.model.about import WHOLE_CITY, Coverage, Support
from avm.model.model import Estimator
from avm.model.ranges import EVEN_SCALES
from avm.places import census
from avm.places.records import City, Place
from avm.places.zones import Zone
from avm.valuation.stand_in import StandIn
from avm.valuation.timing import Moment

# With fewer listings than this, a place's own median is off by a tenth or more.
FEW_LISTINGS = 15
# A lot, in times the house's area. Few listings pass the first, and next to none the second.
LARGE_LOT = 5
MOSTLY_LAND = 15


class Stated(NamedTuple):
    """Which facts a home has, whatever their values."""

    facts: tuple[str, ...]
    amenities: tuple[str, ...]
    no_parking: bool
    stray_point: bool  # its point is far from its city
    unknown_street: bool  # it has an address on which the model has no listings
    inland_sea: bool = False  # it is said to face the sea, far from any coast
    is_near_sea: bool = False  # by its street or point, which therefore counts


@dataclass(frozen=True, eq=False)
class Submarket:
    place: Place
    coverage: Coverage
    support: Support
    home_type: str | None
    unused: tuple[str, ...]  # stated facts that the estimator must not see
    moment: Moment
    notes: tuple[Message, ...]
    wants: tuple[Message, ...]  # those of the notes that tell of a want of listings here
    stand_in: StandIn | None = None  # where the model has no value; the coverage is then the stand-in's

    @property
    def is_place_in_doubt(self) -> bool:
        """Enough of the user's own homes there settle the doubt, and drop the notes of a want."""
        return bool(self.place.doubt) and not self.stand_in and all(one in self.notes for one in self.wants)

    @property
    def growth(self) -> float:
        """In log price, from what the estimator gives."""
        return self.moment.growth + (self.stand_in.standing if self.stand_in else 0)

    @property
    def grounding(self) -> Grounding:
        return self.coverage.grounding

    @property
    def strength(self) -> Grounding:
        """In a neighbourhood with few listings, the model knows about as little as in a reference city."""
        if self.stand_in:
            return "comparables"
        listings, _ = self.coverage.listings_in(self.place)
        return "reference" if listings < FEW_LISTINGS else self.grounding

    @property
    def allowance(self) -> float:
        zone = self.place.spread if isinstance(self.place, Zone) else 0
        return math.hypot(self.coverage.allowance, self.support.allowance, self.moment.drift, zone)

    @property
    def range_scales(self) -> tuple[float, ...]:
        """A stand-in's errors are not this place's."""
        return EVEN_SCALES if self.stand_in else self.support.range_scales

    def check_lot(self, lot: float, area: float) -> Message | None:
        """The model prices a house with its yard. It knows nothing of what land is worth to a builder."""
        if "lot_m2" in self.unused or not lot >= LARGE_LOT * area:
            return None
        if lot > MOSTLY_LAND * area:
            raise NotCovered(Message("mostly_land", lot=lot, area=area), "area_m2")
        return Message("large_lot")

    def check_area(self, area: float) -> Message | None:
        """A note for an unusual area, and a refusal for one far outside the listings'."""
        low, high = self.support.usual_area
        if low <= area <= high:
            return None
        values = {"area": area, "low": low, "high": high, "city": self.place.city.name}
        if not self.support.area_limits[0] <= area <= self.support.area_limits[1]:
            raise NotCovered(Message("area_not_covered", **values), "area_m2")
        return Message("unusual_area", **values)


def coverage_in(estimator: Estimator, city: City) -> Coverage:
    """A model's estimators share its cities, and each may lack some of them."""
    if city.id not in estimator.description.cities:
        key = "no_rents_in" if estimator.operation == "rent" else "no_sales_in"
        raise NotCovered(Message(key, city=city.name), "operation")
    return estimator.description.cities[city.id]


def submarket_for(
    place: Place, coverage: Coverage, kind: str | None, stated: Stated, moment: Moment
) -> Submarket:
    kind, stated = _gated_as_a_type(kind, stated)
    if has_no_number(place, coverage, kind):
        raise NotCovered(Message("absurd_figure", kind=label(kind or "home"), place=place.label))
    if kind and family_of(kind) not in coverage.families:
        coverage = coverage.reference or coverage
    support, home_type = _support(place, coverage, kind)
    _check_evidence(place, coverage, support, kind)

    notes = [*place.notes, *_notes_on_type(place, coverage, kind)]
    not_its_own = _only_of_houses(stated, kind)
    if not_its_own:
        notes.append(Message("only_of_houses", facts=list(map(label, not_its_own))))
        stated = _without(stated, not_its_own)
    unknown = _unknown_facts(stated, support, kind if kind != home_type else None)
    notes += _notes_on_facts(place, unknown, stated)
    notes += _notes_on_evidence(place, support, stated)
    unused = (*unknown, *not_its_own, *_misleading_facts(place, stated))
    wants = _notes_on_listings(place, coverage, support, stated)
    notes += [*wants, *moment.notes]
    if place.unknown_name:
        wants += place.notes
    return Submarket(place, coverage, support, home_type, unused, moment, tuple(notes), tuple(wants))


def _gated_as_a_type(kind: str | None, stated: Stated) -> tuple[str | None, Stated]:
    """Portals say it either way."""
    if kind != "house" or "gated" not in stated.amenities:
        return kind, stated
    others = tuple(name for name in stated.amenities if name != "gated")
    return "condo_house", stated._replace(amenities=others)


def _notes_on_type(place: Place, coverage: Coverage, kind: str | None) -> list[Message]:
    if kind or len(coverage.families) != 1:
        return []
    return [Message("only_type", kind=label(next(iter(coverage.families))), city=place.city.name)]


def _only_of_houses(stated: Stated, kind: str | None) -> list[str]:
    """A flat's lot is the whole building's."""
    if kind and family_of(kind) == "house":
        return []
    return [name for name in stated.facts if name in HOUSE_FACTS]


def _without(stated: Stated, names: list[str]) -> Stated:
    return stated._replace(facts=tuple(name for name in stated.facts if name not in names))


def has_no_number(place: Place, coverage: Coverage, kind: str | None) -> bool:
    """Whether the build found the figure of such a home here absurd."""
    hood = place.neighborhood.id if place.neighborhood else WHOLE_CITY
    kinds = (kind, family_of(kind)) if kind else coverage.families
    return any(hood in coverage.withheld.get(name, ()) for name in kinds)


def _unknown_facts(stated: Stated, support: Support, unknown_type: str | None) -> list[str]:
    """Those that the listings say nothing about."""
    unknown = [
        name for name in dict.fromkeys((*stated.facts, *stated.amenities)) if name not in support.facts
    ]
    if stated.inland_sea and "sea" not in unknown:
        unknown.append("sea")
    return [*unknown, unknown_type] if unknown_type else unknown


def _misleading_facts(place: Place, stated: Stated) -> list[str]:
    facts = ["address"] if stated.unknown_street else []
    # Training hides a listing's point whenever it hides its neighbourhood.
    if stated.stray_point or (place.city.neighborhoods and not place.neighborhood):
        facts.append("latitude")
    return facts


def _notes_on_facts(place: Place, unknown: list[str], stated: Stated) -> list[Message]:
    """An address or a point that placed the home was used, even if it does not move the value."""
    if place.is_located or stated.is_near_sea:
        unknown = [name for name in unknown if name not in PLACE_FACTS]
    return [Message("unused_facts", facts=list(map(label, unknown)), city=place.city.name)] if unknown else []


def _check_evidence(place: Place, coverage: Coverage, support: Support, kind: str | None) -> None:
    if _nothing_speaks_for(place, coverage, support):
        where = f"{place.unknown_name}, {place.label}" if place.unknown_name else place.label
        raise NotCovered(Message("unlike_neighbours", kind=label(kind or "home"), place=where))


def _nothing_speaks_for(place: Place, coverage: Coverage, support: Support) -> bool:
    """A name that the city does not have may be a slip or a building's, and gets a question instead."""
    if place.neighborhood:
        return place.neighborhood.id in support.unsupported
    if not (place.unknown_name and coverage.lists_every_usual_place):
        return False
    if place.doubt and place.doubt.candidates[1:]:  # it may be one of the model's
        return False
    city = census.municipality(place.city.name, place.city.state)
    return city is not None and census.has_quarter(city, place.unknown_name)


def _support(place: Place, coverage: Coverage, kind: str | None) -> tuple[Support, str | None]:
    """The listings that speak for this type in the city, and the nearest type that they know."""
    families = coverage.families
    if not families or (kind and family_of(kind) not in families):
        refusal = Message("type_not_covered", kind=label(kind or "home"), city=place.city.name)
        raise NotCovered(refusal, "property_type")
    if not kind and len(families) > 1:
        return _of_either_family(*families.values()), None
    family = family_of(kind) if kind else next(iter(families))
    support = families[family]
    for name in (kind, family):
        if name in support.facts:
            return support, name
    return support, None


def _of_either_family(one: Support, other: Support) -> Support:
    def spanning(a: tuple[float, float], b: tuple[float, float]) -> tuple[float, float]:
        return min(a[0], b[0]), max(a[1], b[1])

    commoner = one if one.count >= other.count else other
    return commoner.model_copy(
        update={
            "usual_area": spanning(one.usual_area, other.usual_area),
            "area_limits": spanning(one.area_limits, other.area_limits),
            "facts": one.facts + other.facts,
            "unsupported": one.unsupported | other.unsupported,
            "upscale": other.upscale if one.upscale is None else one.upscale | (other.upscale or set()),
        }
    )


def _notes_on_evidence(place: Place, support: Support, stated: Stated) -> list[Message]:
    notes, city = [], place.city.name
    if stated.no_parking and "parking" in support.facts and "no_parking" not in support.facts:
        notes.append(Message("no_parking_unseen", city=city))
    if stated.stray_point:
        notes.append(Message("stray_point", city=city))
    if place.city.neighborhoods and not (place.neighborhood or place.unknown_name):
        notes.append(Message("city_wide", city=city))
    return notes


def _notes_on_listings(place: Place, coverage: Coverage, support: Support, stated: Stated) -> list[Message]:
    notes = []
    is_street_unused = stated.unknown_street and not stated.is_near_sea
    if is_street_unused and "address" in stated.facts and "address" in support.facts:
        notes.append(Message("unknown_street"))
    listings, _ = coverage.listings_in(place)
    if coverage.grounding != "listings" or listings >= FEW_LISTINGS:
        return notes
    if not listings:
        return [*notes, Message("no_listings_here", place=place.label)]
    return [*notes, Message("few_listings", place=place.label, count=listings)]
