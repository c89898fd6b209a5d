"""Strictly checked arguments, and JSON schemas with no `anyOf` or `$ref`, which clients mishandle."""

import json
import re
from collections.abc import Mapping
from contextlib import suppress
from difflib import get_close_matches
from functools import cache
from typing import Annotated, Any, ClassVar, TypeVar

from mcp.server.mcpserver.exceptions import ToolError
from pydantic import BaseModel, BeforeValidator, ConfigDict, ValidationError, model_validator

from avm.base import fill

Schema = dict[str, Any]
# What assistants call an argument when they guess.
GUESSES = {
    "area": "area_m2",
    "size": "area_m2",
    "sqm": "area_m2",
    "m2": "area_m2",
    "quartos": "bedrooms",
    "rooms": "bedrooms",
    "vagas": "parking",
    "garage": "parking",
    "banheiros": "bathrooms",
    "bairro": "neighborhood",
    "cidade": "city",
    "uf": "state",
    "type": "property_type",
    "condominio": "condo_fee",
    "hoa": "condo_fee",
    "text": "description",
    "query": "description",
    "homes": "descriptions",
    "date": "as_of",
    "link": "url",
    "html": "page_text",
    "preco": "price",
    "valor": "price",
    "asking_price": "price",
    "listing_price": "price",
    "zip": "cep",
    "zip_code": "cep",
    "postal_code": "cep",
    "comps": "comparables",
}
# A guess with one of these words in it means that argument, whatever else it has: "lot_area_m2".
TELLING_WORDS = {
    "lot_m2": "lot lote land plot terreno",
    "condition": "renovated reformado conservacao new",
    "standard": "padrao finish luxury",
    "sea": "sea mar ocean oceanfront beachfront view vista",
    "furnished": "furnished furniture mobiliado mobilia",
}

# pydantic writes a bound under its own name when a validator comes before it.
_BOUNDS = {"ge": "minimum", "le": "maximum"}


def _plain_number(value: Any) -> Any:
    """pydantic would take true for 1, and "1.200" for 1.2."""
    if isinstance(value, bool) or (
        isinstance(value, str) and not re.fullmatch(r"-?\d+(?:\.(?!\d{3}$)\d+)?", value)
    ):
        raise ValueError("give a JSON number, such as 1200 or 8.5, with no unit")
    return value


Number = Annotated[float, BeforeValidator(_plain_number)]
Count = Annotated[int, BeforeValidator(_plain_number)]


def _is_absent(value: Any) -> bool:
    """Some hosts write an argument that was left out as "null", or as an empty string."""
    return value is None or (isinstance(value, str) and value.strip() in ("", "null"))


def _unquoted(value: Any) -> Any:
    """Some hosts send an array or an object as a string of JSON."""
    if isinstance(value, str):
        with suppress(ValueError, RecursionError):
            return json.loads(value)
    return value


Item = TypeVar("Item")
Array = Annotated[list[Item], BeforeValidator(_unquoted)]


def _meant_by(guess: str) -> str:
    parts = set(re.findall(r"[a-z]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", guess[:50]).lower()))
    told = (name for name, telling in TELLING_WORDS.items() if parts & set(telling.split()))
    return GUESSES.get(guess) or next(told, guess)


class Arguments(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)
    # Arguments that belong elsewhere, and what to do instead.
    misplaced: ClassVar[Mapping[str, str]] = {}

    @model_validator(mode="before")
    @classmethod
    def _as_meant(cls, given: Any) -> Any:
        given = _unquoted(given)
        if not isinstance(given, dict):
            raise ValueError("give a JSON object")
        present = {name: value for name, value in given.items() if not _is_absent(value)}
        for name in present:
            if name not in cls.model_fields:
                raise ValueError(cls._unknown(name))
        return present

    @classmethod
    def _unknown(cls, name: str) -> str:
        meant, names = _meant_by(name), list(cls.model_fields)
        unknown = fill("Unknown argument {name:quote}.", "en", name=name)
        if meant in cls.misplaced:
            return f"{unknown} {cls.misplaced[meant]}"
        near = [meant] if meant in names else get_close_matches(name[:50].lower(), names, 1, 0.5)
        hint = f' Did you mean "{near[0]}"?' if near else ""
        return f"{unknown}{hint} Use: {', '.join(names)}"


Checked = TypeVar("Checked", bound=Arguments)


def checked(kind: type[Checked], arguments: Mapping[str, Any]) -> Checked:
    try:
        return kind.model_validate(arguments)
    except ValidationError as error:
        problems = "; ".join(_problem(found) for found in error.errors()[:3])
        raise ToolError(f"{problems}. Correct it, and call again.") from None


def _problem(error: Mapping[str, Any]) -> str:
    where = ".".join(map(str, error["loc"]))
    what = error["msg"].removeprefix("Value error, ")
    return f"{where}: {what}" if where else what


@cache
def flat_schema(kind: type[BaseModel]) -> Schema:
    """What may be None is optional instead: results leave it out."""
    root = kind.model_json_schema()
    return _flattened(root, root.get("$defs", {}))


def _flattened(nested: Schema, definitions: dict[str, Schema]) -> Schema:
    schema = {
        _BOUNDS.get(keyword, keyword): value
        for keyword, value in nested.items()
        if keyword not in ("title", "$defs") and value is not None
    }
    if "anyOf" in schema:
        return _flattened(schema.pop("anyOf")[0] | schema, definitions)
    if "$ref" in schema:
        name = schema.pop("$ref").rpartition("/")[2]
        return _flattened(definitions[name] | schema, definitions)
    if properties := schema.get("properties"):
        schema["required"] = _never_none(schema.get("required", []), properties)
        schema["properties"] = {name: _flattened(value, definitions) for name, value in properties.items()}
    for keyword in ("items", "additionalProperties"):
        if isinstance(schema.get(keyword), dict):
            schema[keyword] = _flattened(schema[keyword], definitions)
    return schema


def _never_none(names: list[str], properties: dict[str, Schema]) -> list[str]:
    return [name for name in names if "anyOf" not in properties[name]]
