# What the doors may use of this layer. Each name is loaded when it is first asked for.
from .office import Office as Office
from .records import OfficeHome as OfficeHome, find_homes as find_homes
from .serving import Models as Models, model_file as model_file
