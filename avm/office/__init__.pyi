# What the doors may use of this layer. Each name is loaded when it is first asked for.
from .by_code import judge_by_code as judge_by_code
from .history import (
    History as History,
    Member as Member,
    find_appraisals as find_appraisals,
    keep_appraisal as keep_appraisal,
)
from .office import Office as Office
from .records import OfficeHome as OfficeHome, find_homes as find_homes
from .serving import Models as Models, model_file as model_file
