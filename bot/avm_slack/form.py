"""The appraisal form: facts to a modal, and a submitted modal to facts."""

import json
from collections.abc import Mapping
from typing import Any

from avm.base import Language, number, say
from avm.home import AMENITIES, HOME_TYPES, capitalized, label
from avm_slack.blocks import Block, plain

NUMBERS = (
    "area_m2",
    "bedrooms",
    "suites",
    "bathrooms",
    "parking",
    "condo_fee",
    "iptu",
    "floor",
    "building_floors",
    "age",
)
FIELDS = ("place", "property_type", *NUMBERS, "address", "amenities")


def option(value: str, words: str | None = None) -> Block:
    return {"text": plain(words or value, 75), "value": value[:150]}


def form_view(
    facts: Mapping[str, Any], place: str | None, language: Language, metadata: Mapping[str, Any]
) -> Block:
    def named(names: Any) -> list[Block]:
        return [option(name, say(name, language)) for name in names]

    def typed(value: Any) -> Block:
        text = number(value, language, 2) if isinstance(value, int | float) else value
        return {"type": "plain_text_input", "max_length": 120, "initial_value": text}

    kind = [facts["property_type"]] if facts.get("property_type") in HOME_TYPES else []
    elements: dict[str, Block] = {
        "place": {
            "type": "external_select",
            "min_query_length": 2,
            "initial_option": place and option(place),
        },
        "property_type": {
            "type": "static_select",
            "options": named(HOME_TYPES),
            "initial_option": next(iter(named(kind)), None),
        },
        **{name: typed(facts.get(name)) for name in (*NUMBERS, "address")},
        "amenities": {
            "type": "multi_static_select",
            "options": named(AMENITIES),
            "initial_options": named(facts.get("amenities", ())),
        },
    }
    blocks = [
        {
            "type": "input",
            "block_id": name,
            "optional": name not in ("place", "area_m2"),
            "label": plain(capitalized(label(name).text(language))),
            "element": {"action_id": name} | {key: value for key, value in element.items() if value},
        }
        for name, element in elements.items()
    ]
    return {
        "type": "modal",
        "callback_id": "appraise",
        "title": plain(say("form_title", language), 24),
        "submit": plain(say("form_submit", language), 24),
        "private_metadata": json.dumps(metadata, ensure_ascii=False),
        "blocks": blocks,
    }


def form_values(view: Mapping[str, Any]) -> dict[str, str]:
    values = {}
    for name in FIELDS:
        state = view["state"]["values"].get(name, {}).get(name, {})
        chosen = state.get("selected_options") or filter(None, [state.get("selected_option")])
        values[name] = (state.get("value") or "|".join(item["value"] for item in chosen)).strip()
    return {name: value for name, value in values.items() if value}
