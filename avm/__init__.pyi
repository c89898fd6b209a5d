# The public names. Each is loaded when it is first asked for.
from .base.errors import (
    AmbiguousPlace as AmbiguousPlace,
    AvmError as AvmError,
    Doubt as Doubt,
    InputError as InputError,
    MissingFact as MissingFact,
    ModelFileError as ModelFileError,
    NotCovered as NotCovered,
)
from .costs.assumptions import Assumptions as Assumptions
from .costs.calculator import costs_of as costs_of
from .costs.results import Costs as Costs
from .data.hints import Hints as Hints
from .frames.learning import evaluate as evaluate, train as train
from .frames.valuing import value_frame as value_frame
from .home.appraisal import (
    Adjustment as Adjustment,
    Appraisal as Appraisal,
    Comparable as Comparable,
    ComparableGroup as ComparableGroup,
    Driver as Driver,
    OwnComparable as OwnComparable,
)
from .home.priced import PricedHome as PricedHome
from .home.property import Property as Property
from .home.strategy import Strategy as Strategy, strategy_of as strategy_of
from .home.transfers import Transfer as Transfer
from .studies.evaluation import Evaluation as Evaluation
from .valuation.appraiser import Appraiser as Appraiser
from .valuation.markets import Markets as Markets, TypicalHome as TypicalHome

__version__: str
