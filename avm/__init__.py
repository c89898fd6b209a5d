"""What is this Brazilian home worth?

>>> Appraiser().appraise("3 quartos 98m2 Águas Claras").currency
'BRL'
"""

from typing import TYPE_CHECKING

from avm.base.errors import (
    AmbiguousPlace,
    AvmError,
    Doubt,
    InputError,
    MissingFact,
    ModelFileError,
    NotCovered,
)
from avm.home.appraisal import Adjustment, Appraisal, Comparable, ComparableGroup, Driver, OwnComparable
from avm.home.priced import PricedHome
from avm.home.property import Property
from avm.home.transfers import Transfer
from avm.valuation.appraiser import Appraiser

if TYPE_CHECKING:
    from avm.valuation.markets import Markets, TypicalHome

__version__ = "0.2.0"
__all__ = [
    "Adjustment",
    "AmbiguousPlace",
    "Appraisal",
    "Appraiser",
    "AvmError",
    "Comparable",
    "ComparableGroup",
    "Doubt",
    "Driver",
    "InputError",
    "Markets",
    "MissingFact",
    "ModelFileError",
    "NotCovered",
    "OwnComparable",
    "PricedHome",
    "Property",
    "Transfer",
    "TypicalHome",
]


def __getattr__(name: str) -> object:
    """Markets load when they are first used, which keeps an appraisal's start quick."""
    if name not in ("Markets", "TypicalHome"):
        raise AttributeError(f"module 'avm' has no attribute {name!r}")
    from avm.valuation import markets

    return getattr(markets, name)
