# What the doors may use of this layer. Each name is loaded when it is first asked for.
from .cleaning import (
    basis_of as basis_of,
    by_operation as by_operation,
    clean as clean,
    listings_of as listings_of,
    on_one_basis as on_one_basis,
)
from .hints import is_a_scale as is_a_scale
from .index_file import read_index as read_index
from .table import (
    Hints as Hints,
    Table as Table,
    language_of_file as language_of_file,
    read_table as read_table,
)
