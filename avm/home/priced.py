"""A home with a price, which a user gives as a comparable."""

from collections.abc import Mapping
from typing import Any

from pydantic import ConfigDict

from avm.home.property import Basis, Facts
from avm.home.vocabulary import Operation


class PricedHome(Facts):
    """A listing or a deal. `date` is its price's month; with none, the price is taken as current.

    A place or a type that it leaves out is taken to be the appraised home's.
    """

    model_config = ConfigDict(defer_build=True)  # most commands never make one

    price: float | None = None
    operation: Operation | None = None  # with none, it is whichever is being valued
    basis: Basis | None = None  # with none, it is of the model's own basis
    id: str | None = None  # its owner's code for it
    same_building: bool = False  # as the appraised home's, whether or not either has an address
    url: str | None = None
    is_pasted: bool = False  # its link is the asker's own words, so it is shown whatever its site
    name: str | None = None  # how an answer refers to it, such as "row 3"
    problem: str | None = None  # why it cannot be used, if that is already known


# A comparable as a caller may give it: a dict holds the same fields.
Given = PricedHome | Mapping[str, Any]
