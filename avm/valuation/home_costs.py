"""The costs of a described home."""

from typing import Any

from avm.base.errors import MissingFact, NotCovered
from avm.costs.calculator import costs_of
from avm.costs.results import Costs
from avm.valuation.appraiser import Appraiser


def described_costs(appraiser: Appraiser, description: str, **given: Any) -> Costs:
    """`given` is as `costs_of` takes it. It comes before the text's sums, and those before the estimates."""
    reading = appraiser.read(description).checked()
    stated = {name: reading.facts.get(name) for name in ("condo_fee", "iptu")}
    stated |= {"price": reading.price, "rent": reading.rent}
    stated |= {name: value for name, value in given.items() if value is not None}
    place: dict[str, Any] = {"city": stated["city"]} if "city" in stated else {}
    try:
        home = appraiser.appraise(description, operation="sale", **place)
    except (MissingFact, NotCovered):
        if not stated["price"]:
            raise
        # A stated price needs no estimate.
        return costs_of(**{"city": reading.facts.get("city")} | stated)
    return costs_of(home=home, **stated)
