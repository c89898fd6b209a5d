"""Strictly checked arguments, and JSON schemas with no `anyOf` or `$ref`, which clients mishandle."""

import re
from collections.abc import Mapping
from difflib import get_close_matches
from typing import Annotated, Any, TypeVar

from mcp.server.mcpserver.exceptions import ToolError
from pydantic import BaseModel, BeforeValidator, ConfigDict, ValidationError

from avm.base import fill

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
}


def _plain_number(value: Any) -> Any:
    """pydantic would take true for 1, and "1.200" for 1.2."""
    if isinstance(value, bool) or (
        isinstance(value, str) and not re.fullmatch(r"-?\d+(?:\.(?!\d{3}$)\d+)?", value)
    ):
        raise ValueError("give a JSON number, such as 1200")
    return value


Number = Annotated[float, BeforeValidator(_plain_number)]
Count = Annotated[int, BeforeValidator(_plain_number)]


class Arguments(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)


Checked = TypeVar("Checked", bound=Arguments)


def checked(kind: type[Checked], arguments: Mapping[str, Any]) -> Checked:
    names = list(kind.model_fields)
    for name in arguments:
        if name not in names:
            near = (
                [GUESSES[name]]
                if GUESSES.get(name) in names
                else get_close_matches(name[:50].lower(), names, 1, 0.5)
            )
            hint = f' Did you mean "{near[0]}"?' if near else ""
            raise ToolError(
                fill(
                    "Unknown argument {name:quote}.{hint} Use: {names}.",
                    "en",
                    name=name,
                    hint=hint,
                    names=names,
                )
            )
    try:
        return kind.model_validate({name: value for name, value in arguments.items() if value is not None})
    except ValidationError as error:
        problems = (f"{e['loc'][0]}: {e['msg'].removeprefix('Value error, ')}" for e in error.errors()[:3])
        raise ToolError(f"{'; '.join(problems)}. Correct it, and call again.") from None


def flat_schema(kind: type[BaseModel]) -> dict[str, Any]:
    """What may be None is optional instead: results leave it out."""
    root = kind.model_json_schema()

    def flat(schema: dict[str, Any]) -> dict[str, Any]:
        schema = {
            key: value for key, value in schema.items() if key not in ("title", "$defs") and value is not None
        }
        if "anyOf" in schema:
            return flat(schema.pop("anyOf")[0] | schema)
        if "$ref" in schema:
            return flat(root["$defs"][schema.pop("$ref").rpartition("/")[2]] | schema)
        if properties := schema.get("properties"):
            schema["required"] = [
                name for name in schema.get("required", ()) if "anyOf" not in properties[name]
            ]
            schema["properties"] = {name: flat(value) for name, value in properties.items()}
        return schema | ({"items": flat(schema["items"])} if "items" in schema else {})

    return flat(root)
