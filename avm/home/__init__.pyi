# What the doors may use of this layer. Each name is loaded when it is first asked for.
from .appraisal import Origin as Origin, OwnData as OwnData, Provenance as Provenance
from .closing import ClosingPrice as ClosingPrice
from .facts import BOUNDS as BOUNDS, FACTS as FACTS, GRADES as GRADES, POINT as POINT, label as label
from .grades import grade_named as grade_named
from .property import HOME_TYPES as HOME_TYPES, Basis as Basis, Facts as Facts, typed_facts as typed_facts
from .vocabulary import AMENITIES as AMENITIES, Operation as Operation
from .wording import capitalized as capitalized, describe_home as describe_home
