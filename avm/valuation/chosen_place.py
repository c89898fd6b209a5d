"""A place that is chosen by its label, in a door that keeps no conversation."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from avm.base.errors import AvmError
from avm.places.resolver import Clues, PlaceResolver
from avm.reading.free_text import read


def with_chosen_place(
    label: str, text: str, given: Mapping[str, Any], places: PlaceResolver
) -> dict[str, Any]:
    """The facts that override the text's. Where the label answers "the whole city", no street narrows it."""
    stated = read(text, places).facts | dict(given)
    facts = {**given, **places.facts_of(label)}
    with suppress(AvmError):  # without the label, even the city is open
        doubt = places.identify(Clues(*map(stated.get, Clues._fields))).doubt
        if doubt and label == doubt.candidates[-1]:
            return facts | {"address": None, "cep": None}
    return facts
