# What the doors may use of this layer. Each name is loaded when it is first asked for.
from .cluster import workers as workers
from .fit import MIN_ROWS as MIN_ROWS, Model as Model, Recipe as Recipe, fit_model as fit_model, save as save
from .pipeline import Trained as Trained, Training as Training, train_model as train_model
from .refinement import refine as refine
