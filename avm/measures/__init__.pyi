# What the doors may use of this layer. Each name is loaded when it is first asked for.
from .glossary import TERMS as TERMS
from .metrics import Metrics as Metrics
from .scorecard import By as By
