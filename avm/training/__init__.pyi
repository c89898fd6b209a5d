# What the doors may use of this layer. Each name is loaded when it is first asked for.
from .cluster import workers as workers
from .fit import MIN_ROWS as MIN_ROWS, Recipe as Recipe, fit_model as fit_model, save as save
