"""What is this Brazilian home worth?

>>> Appraiser().appraise("3 quartos 98m2 Águas Claras").currency
'BRL'
"""

from avm.appraisal import Appraisal, Comparable, ComparableGroup, Driver
from avm.appraiser import Appraiser
from avm.errors import AmbiguousPlace, AvmError, InputError, MissingFact, ModelFileError, NotCovered
from avm.property import Property

__version__ = "0.1.0"
__all__ = [
    "AmbiguousPlace",
    "Appraisal",
    "Appraiser",
    "AvmError",
    "Comparable",
    "ComparableGroup",
    "Driver",
    "InputError",
    "MissingFact",
    "ModelFileError",
    "NotCovered",
    "Property",
]
