"""The two forms, of a home and of comparables: to a modal, and back from a submitted one."""

import json
import textwrap
from collections.abc import Iterable, Mapping
from dataclasses import asdict
from typing import Any

from avm.base import Language, Message, number, say
from avm.home import AMENITIES, BOUNDS, FACTS, GRADES, HOME_TYPES, POINT, capitalized, label
from avm_slack.blocks import Block, plain
from avm_slack.outbox import Destination
from avm_slack.state import State

TYPED = (*(name for name in BOUNDS if name not in POINT), "address", "cep")
FIELDS = ("place", "property_type", *TYPED, *GRADES, "amenities")
TYPED_CHARS = 120
# Slack's limit for a text field.
PASTED_CHARS = 3_000


def option(value: str, words: str | None = None) -> Block:
    return {"text": plain(words or value, 75), "value": value[:150]}


def home_view(to: Destination, state: State, facts: Mapping[str, Any], place: str | None) -> Block:
    language = state.language
    kind = [facts["property_type"]] if facts.get("property_type") in HOME_TYPES else []
    elements: dict[str, Block] = {
        "place": {
            "type": "external_select",
            "min_query_length": 2,
            "initial_option": place and option(place),
        },
        "property_type": {
            "type": "static_select",
            "options": _named(HOME_TYPES, language),
            "initial_option": next(iter(_named(kind, language)), None),
        },
        **{name: _typed(facts.get(name), language) for name in TYPED},
        **{name: _graded(name, facts.get(name), language) for name in GRADES},
        "amenities": {
            "type": "multi_static_select",
            "options": _named(AMENITIES, language),
            "initial_options": _named(facts.get("amenities", ()), language),
        },
    }
    inputs = [
        _input(name, capitalized(label(name).text(language)), element, optional=name != "area_m2")
        for name, element in elements.items()
    ]
    inputs[0]["hint"] = plain(say("form_place_hint", language))
    return _modal("appraise", say("form_title", language), inputs, to, state)


def comparables_view(to: Destination, state: State) -> Block:
    language = state.language
    pasted = {"type": "plain_text_input", "multiline": True, "max_length": PASTED_CHARS}
    inputs = [
        _input("pasted", say("form_pasted", language), pasted)
        | {"hint": plain(say("form_pasted_hint", language))},
        _input("sheet", say("form_sheet", language), {"type": "file_input", "max_files": 1}),
    ]
    return _modal("comparables", say("form_comparables", language), inputs, to, state)


def origin(view: Mapping[str, Any]) -> tuple[Destination, State]:
    """Where a submitted form was opened from."""
    metadata = json.loads(view["private_metadata"])
    return Destination(**metadata["to"]), State.model_validate(metadata["state"])


def home_values(view: Mapping[str, Any]) -> dict[str, str]:
    values = {}
    for name in FIELDS:
        state = field(view, name)
        chosen = state.get("selected_options") or filter(None, [state.get("selected_option")])
        values[name] = (state.get("value") or "|".join(item["value"] for item in chosen)).strip()
    return {name: value for name, value in values.items() if value}


def first_place(view: Mapping[str, Any]) -> str | None:
    """The place that the home's form opened with."""
    return view["blocks"][0]["element"].get("initial_option", {}).get("value")


def field(view: Mapping[str, Any], name: str) -> dict[str, Any]:
    return view["state"]["values"].get(name, {}).get(name, {})


def _named(names: Iterable[str], language: Language) -> list[Block]:
    return [option(name, say(name, language)) for name in names]


def _graded(name: str, value: str | bool | None, language: Language) -> Block:
    grades = FACTS[name].grades.items()
    options = {grade: option(str(grade), Message(words).text(language)) for grade, words in grades}
    chosen = None if value is None else options.get(value)
    return {"type": "static_select", "options": list(options.values()), "initial_option": chosen}


def _typed(value: str | float | None, language: Language) -> Block:
    text = number(value, language, 2) if isinstance(value, int | float) else value or ""
    initial = textwrap.shorten(text, TYPED_CHARS, placeholder="")
    return {"type": "plain_text_input", "max_length": TYPED_CHARS, "initial_value": initial}


def _input(name: str, words: str, element: Block, optional: bool = True) -> Block:
    return {
        "type": "input",
        "block_id": name,
        "optional": optional,
        "label": plain(words),
        "element": {"action_id": name} | {key: value for key, value in element.items() if value},
    }


def _modal(callback_id: str, title: str, inputs: list[Block], to: Destination, state: State) -> Block:
    metadata = {"to": asdict(to), "state": json.loads(state.encoded())}
    return {
        "type": "modal",
        "callback_id": callback_id,
        "title": plain(title, 24),
        "submit": plain(say("form_submit", state.language), 24),
        "private_metadata": json.dumps(metadata, ensure_ascii=False, separators=(",", ":")),
        "blocks": inputs,
    }
