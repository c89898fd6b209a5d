"""The commands as a chat API's tools. No schema has a `$ref` or an `anyOf`, which servers mishandle."""

from collections.abc import Iterable
from functools import cache
from typing import Any, get_args

from avm.base.amenities import AMENITIES
from avm.base.result import Result
from avm.chat import commands
from avm.chat.utterance import NAMED
from avm.home.facts import BOUNDS, FACTS, POINT
from avm.home.property import HOME_TYPES

Schema = dict[str, Any]
COMMANDS: dict[str, type[Result]] = {
    command.model_fields["do"].default: command
    for command in get_args(get_args(commands.Command)[0])
    if not commands.is_for_an_office(command)
}
# The product fills these in from the message itself, or only the user's own answer may set them.
_WITHHELD = (
    "do", "content", "obstacle", "is_confirmed", "may_be_thousands", "terms", "since", "until",
    "otherwise", "is_whole", "lacks_title", "date", "area_kind", *POINT,
)  # fmt: skip
_OUTLINE = ("property_type", "area_m2", "bedrooms")
# What a command's own docstring leaves unsaid.
_HINTS = {
    "change_facts": "Tells or corrects the current home's facts. `by` adds to them; `removed` denies them; "
    "`supposing` is a what-if.",
    "move_price": "The asking price rose or fell, by R$ or by a percentage.",
    "set_operation": "Values the current home for sale, or for rent.",
    "add_comparable": "Another home's price, as evidence for the current one.",
    "adjust": "The user's own correction of the value: a signed percent or amount, with their reason.",
    "remove": "Drops a comparable, an adjustment or a home.",
    "ask_of_home": "A question about the current home. `verdict`: is its price good? `why`: why that value?",
    "ask_of_costs": "Financing, the costs of buying or selling, net yield, or renting against buying. Give "
    "only the figures in this message, and no `topic` if it only varies them.",
    "ask_of_market": "A question about places, not one home. `varies`: the last such question, changed.",
    "ask_of_model": "A question about this product, its accuracy or a term; a greeting; thanks.",
}


@cache
def tools() -> list[Schema]:
    described = []
    for name, command in COMMANDS.items():
        description = " ".join(filter(None, (_HINTS.get(name), command.__doc__)))
        function = {"name": name, "description": description, "parameters": parameters_of(name)}
        described.append({"type": "function", "function": function})
    return described


@cache
def parameters_of(name: str) -> Schema:
    whole = COMMANDS[name].model_json_schema()
    narrowed = _narrowed_fields()
    properties = {
        field: narrowed.get((name, field)) or _flat(schema, whole)
        for field, schema in whole["properties"].items()
        if field not in _WITHHELD
    }
    return _object(properties) | {"required": whole.get("required", [])}


def _narrowed_fields() -> dict[tuple[str, str], Schema]:
    """The fields whose types say only "a dict" or "a text"."""
    evidence = {
        "price": {"type": "number"},
        "operation": _one_of(("sale", "rent")),
        "basis": _one_of(("asking", "sold")),
        "same_building": {"type": "boolean"},
    }
    counted = [name for name in BOUNDS if name not in _WITHHELD]
    return {
        ("new_home", "facts"): _object(_facts(FACTS)),
        ("change_facts", "facts"): _object(_facts(FACTS)),
        ("change_facts", "by"): _object({name: {"type": "number"} for name in counted}),
        ("change_facts", "removed"): _array(_one_of(dict.fromkeys((*_facts(FACTS), *AMENITIES)))),
        ("add_comparable", "home"): _object(_facts(FACTS) | evidence),
        ("pick_home", "facts"): _object(_facts((*NAMED, *_OUTLINE))),
        ("ask_of_home", "fact"): _one_of(_facts(FACTS)),
        ("ask_of_costs", "place"): _object(_facts(NAMED)),
        ("ask_of_market", "places"): _array(_object(_facts(NAMED))),
        ("ask_of_market", "home"): _object(_facts(_OUTLINE)),
        ("ask_of_model", "place"): _object(_facts((*NAMED, "property_type"))),
    }


def _facts(names: Iterable[str]) -> dict[str, Schema]:
    return {name: _fact(name) for name in names if name not in _WITHHELD}


def _fact(name: str) -> Schema:
    fact = FACTS[name]
    if name == "property_type":
        return _one_of((*HOME_TYPES, "land", "commercial"))
    if name == "amenities":
        return _array(_one_of(AMENITIES))
    kind = {bool: "boolean", int: "integer", float: "number", str: "string"}.get(fact.value_type)
    schema: Schema = {"type": kind} if kind else _one_of(get_args(fact.value_type))
    if fact.bounds:
        schema |= {"minimum": fact.bounds[0], "maximum": fact.bounds[1]}
    return schema | {"description": fact.help} if fact.help else schema


def _flat(schema: Schema, whole: Schema) -> Schema:
    """An optional field is left out, and so needs no null."""
    if "anyOf" in schema:
        return _flat(next(one for one in schema["anyOf"] if one.get("type") != "null"), whole)
    if "$ref" in schema:
        return _flat(whole["$defs"][schema["$ref"].rpartition("/")[2]], whole)
    if schema["type"] == "object":
        return _object({name: _flat(one, whole) for name, one in schema.get("properties", {}).items()})
    if schema["type"] == "array":
        return _array(_flat(schema["items"], whole))
    return {key: schema[key] for key in ("type", "enum") if key in schema}


def _object(properties: dict[str, Schema]) -> Schema:
    return {"type": "object", "properties": properties, "additionalProperties": False}


def _array(items: Schema) -> Schema:
    return {"type": "array", "items": items}


def _one_of(values: Iterable[str]) -> Schema:
    return {"type": "string", "enum": list(values)}
