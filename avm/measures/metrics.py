"""Every measure of one set of outcomes."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import TYPE_CHECKING, Any

from pydantic import Field, create_model

from avm.base.message import Message, say
from avm.base.messages import MESSAGES
from avm.base.result import Result
from avm.measures import functions
from avm.measures.functions import Outcomes, Undefined
from avm.measures.glossary import TERMS

WITHIN = (5, 10, 20)


def _measures() -> Iterator[tuple[str, Callable[[Outcomes], Any], Any]]:
    """Each one's name, function and type."""
    for key, term in TERMS.items():
        if key == "within":
            for percent in WITHIN:
                yield f"within_{percent}", partial(functions.within, percent=percent), float
        elif term.function:
            yield key, term.function, term.value_type


FUNCTIONS = {key: function for key, function, _ in _measures()}
_FIELDS: dict[str, Any] = {key: (value_type | None, None) for key, _, value_type in _measures()}
_Measures: Any = create_model("Measures", __base__=Result, n=(int, ...), **_FIELDS)


class Metrics(_Measures):
    """Percentages run from 0 to 100. A measure that is None has its reason in `undefined`.

    In a model file these are an open mapping: a measure that the file lacks is None, and one that this
    release lacks is passed over.
    """

    undefined: dict[str, str] = Field(default_factory=dict)

    if TYPE_CHECKING:  # a checker cannot see the fields that come from the glossary

        def __getattr__(self, measure: str) -> Any: ...

    def why_undefined(self, key: str) -> str | Message:
        """Files and JSON hold the reason in English, so its translation is found by that."""
        reason = self.undefined.get(key)
        if not reason:
            return Message("undefined_not_stored")
        return next((Message(pair) for pair in MESSAGES.values() if pair[0] == reason), reason)


def measure(outcomes: Outcomes) -> Metrics:
    values: dict[str, Any] = dict.fromkeys(FUNCTIONS)
    undefined = {}
    for key, function in FUNCTIONS.items():
        try:
            if not len(outcomes):
                raise Undefined("undefined_no_rows")
            values[key] = function(outcomes)
        except Undefined as reason:
            undefined[key] = say(str(reason), "en")
    return Metrics(n=len(outcomes), undefined=undefined, **values)


def bands_met(metrics: Metrics) -> dict[str, bool | None]:
    met = {}
    for key, term in TERMS.items():
        if term.band:
            value, (low, high) = getattr(metrics, key), term.band
            met[key] = None if value is None else low <= value <= high
    return met
