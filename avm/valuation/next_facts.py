"""Which unstated facts would narrow a value most."""

from avm.home.facts import FACTS
from avm.home.property import Property
from avm.valuation.stand_in import LOCAL_FACTS
from avm.valuation.submarket import Submarket

NAMED = 2
_ORDER = {name: fact.ask_order for name, fact in FACTS.items() if fact.ask_order}
BY_GAIN = sorted(_ORDER, key=_ORDER.__getitem__)


def next_facts(home: Property, submarket: Submarket) -> tuple[str, ...]:
    """Only facts that the model can use for this type of home in its city. `home` holds its place."""
    missing = []
    if not home.neighborhood and (submarket.place.city.neighborhoods or submarket.stand_in):
        missing.append("neighborhood")
    if not home.property_type and not submarket.home_type and len(submarket.coverage.families) > 1:
        missing.append("property_type")
    missing += [name for name in _usable(submarket) if not _is_settled(name, home, submarket)]
    return tuple(missing[:NAMED])


def _usable(submarket: Submarket) -> list[str]:
    is_elsewhere = submarket.stand_in and not submarket.stand_in.is_upscale
    unusable = LOCAL_FACTS if is_elsewhere else ()
    return [name for name in BY_GAIN if name in submarket.support.facts and name not in unusable]


def _is_settled(name: str, home: Property, submarket: Submarket) -> bool:
    if name == "address":  # a point or a CEP places it as well, and a street needs its neighbourhood
        return bool(home.address or home.cep or home.latitude is not None or not submarket.place.neighborhood)
    if name == "condo_fee" and submarket.home_type == "house":  # a house on a street pays none
        return True
    return getattr(home, name) is not None
