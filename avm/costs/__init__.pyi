# What the doors may use of this layer. Each name is loaded when it is first asked for.
from .assumptions import Assumptions as Assumptions
from .calculator import costs_of as costs_of
from .results import Costs as Costs, CostTopic as CostTopic
