# What the doors may use of this layer. Each name is loaded when it is first asked for.
from .audit import run_audit as run_audit
from .evaluation import of_estimates as of_estimates, of_model as of_model, of_pairs as of_pairs
from .nbr import Statement as Statement
from .pairing import pair_estimates as pair_estimates, pair_model as pair_model
from .pictures import require_extra as require_extra
from .pictures.experiment import run_experiment as run_experiment
from .sample import Specification as Specification, read_sample as read_sample
from .tournament import run_tournament as run_tournament
