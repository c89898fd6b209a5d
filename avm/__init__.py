"""What is this Brazilian home worth?

>>> Appraiser().appraise("3 quartos 98m2 Águas Claras").currency
'BRL'
"""

from avm.base.errors import (
    AmbiguousPlace,
    AvmError,
    Doubt,
    InputError,
    MissingFact,
    ModelFileError,
    NotCovered,
)
from avm.home.appraisal import Appraisal, Comparable, ComparableGroup, Driver
from avm.home.property import Property
from avm.valuation.appraiser import Appraiser

__version__ = "0.1.0"
__all__ = [
    "AmbiguousPlace",
    "Appraisal",
    "Appraiser",
    "AvmError",
    "Comparable",
    "ComparableGroup",
    "Doubt",
    "Driver",
    "InputError",
    "MissingFact",
    "ModelFileError",
    "NotCovered",
    "Property",
]
