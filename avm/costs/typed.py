"""Sums and rates as people type them: "500 mil", "1.200.000", "10,5%"."""

import math

from avm.base.errors import InputError
from avm.base.message import Message
from avm.base.numbers import typed_number

Typed = float | str | None
# In reais. A smaller price or income is nearly always one that lacks its "mil".
SUM_BOUNDS = {
    "price": (5_000, 1e9),
    "down_payment": (1_000, 1e9),
    "savings": (1_000, 1e9),
    "debt": (0, 1e9),
    "rent": (100, 1e6),
    "income": (300, 1e7),
    "condo_fee": (0, 1e5),
    "iptu": (0, 1e7),
}


def figure(name: str, given: float | str, grouped: bool = True) -> float:
    value = typed_number(given, grouped) if isinstance(given, str) else given
    if value is None or not -math.inf < value < math.inf:
        raise InputError(Message("cost_not_a_number", name=Message(f"cost_{name}"), text=given), name)
    return value


def percent(name: str, given: float | str) -> float:
    if isinstance(given, str):
        given = given.strip().removesuffix("%")
    return figure(name, given, grouped=False)


def reais(name: str, given: Typed) -> float | None:
    if given is None:
        return None
    value, (low, high) = figure(name, given), SUM_BOUNDS[name]
    if not low <= value <= high:
        raise InputError(Message("cost_bad_sum", name=Message(f"cost_{name}"), low=low, high=high), name)
    return value


def down_payment_of(given: Typed, price: float | None) -> float | None:
    """A sum, which may be zero, or a share of the price: "20%"."""
    if given is None:
        return None
    if price and str(given).strip().endswith("%"):
        down = price * percent("down_payment", given) / 100
    else:
        down = figure("down_payment", given)
    if price and down > price:
        raise InputError(Message("cost_down_over_price", down=down, price=price), "down_payment")
    return reais("down_payment", down) if down else 0.0
