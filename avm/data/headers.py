"""Which column holds which field."""

import re
from collections.abc import Callable, Mapping
from functools import cache
from typing import Any

import pandas as pd

from avm.base.errors import InputError
from avm.base.folding import words
from avm.data.cells import text_of
from avm.data.sheets import Sheet
from avm.home.facts import FACTS
from avm.home.vocabulary import AMENITIES, operation_of, type_of
from avm.places.location import split_location
from avm.places.names import looks_like_street

# Best first. Only these are ever read, so a column derived from the price cannot become a feature.
ALIASES = {
    "price": "price|preco|preco total|preco venda|valor venda|valor total|valor|sale price|asking price|"
    "list price|preco anunciado|preco pedido|valor imovel|preco imovel|valor transacao|valor avaliacao|"
    "actual|vt",
    "operation": "operation|operacao|negotiation type|tipo negocio|negocio|transacao|tipo transacao|"
    "finalidade|modo|modalidade|categoria|tipo|type|tipo anuncio",
    **{name: fact.columns for name, fact in FACTS.items()},
    "location": "location|localizacao|local|localidade|titulo|title|description|descricao",
    "number": "numero|street number",
    "year_built": "year built|ano construcao",
    "url": "url|link",
    "source": "source|fonte|portal",
    "id": "id|anuncio id|codigo|listing id",
    "photos": "photos|fotos",
    "estimate": "estimate|estimativa|valor estimado|preco estimado|predicted|prediction|previsao|previsto|"
    "avm",
    "low": "low|lower|minimo|limite inferior",
    "high": "high|upper|maximo|limite superior",
}
_NAMES = {field: names.split("|") for field, names in ALIASES.items()}
_KNOWN = {name for names in _NAMES.values() for name in names}
PORTUGUESE = {"preco", "valor", "bairro", "cidade", "quartos", "vagas", "data", "endereco", "estimativa"}


@cache
def heading_key(heading: str) -> str:
    """ "Área útil (m²)", "areaUtil" and "AREA_UTIL" share a key; "preço/m²" keeps its unit."""
    plain = words(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", heading))
    plain = re.sub(
        r"\b(?:de|do|da|of|em|r|rs|brl|reais|anos|years|n|no|num|qtd|qtde|numero(?= de))\b", "", plain
    )
    plain = " ".join(plain.split())
    return re.sub(r"^((?:\w+ )?(?:area|size|metragem|tamanho)\b.*) (?:m2|m|sqm)$", r"\1", plain)


def is_heading(text: str) -> bool:
    return heading_key(text) in _KNOWN


def amenity_of(heading: str) -> str | None:
    key = re.sub(r"^(?:tem|has|possui) ", "", words(heading))
    return next((name for name, pattern in AMENITIES.items() if pattern.fullmatch(key)), None)


def _is_location(text: str) -> bool:
    found = split_location(text)
    return len(text) < 150 and bool(found.city or looks_like_street(text))


# Headings such as "tipo" or "título" hold different things in different files, so their cells decide.
_FITS: dict[str, Callable[[str], Any]] = {"operation": operation_of, "property_type": type_of}
_VAGUE = {"titulo", "title", "description", "descricao"}


def _mostly(column: pd.Series, fits: Callable[[str], Any]) -> bool:
    texts = [text for cell in column.iloc[:: max(1, len(column) // 300)] if (text := text_of(cell))]
    return sum(bool(fits(text[:300])) for text in texts) > len(texts) / 2


def match_columns(sheet: Sheet, chosen: Mapping[str, str]) -> dict[str, int]:
    """Field → column number. `chosen` is the user's own field → heading."""
    keys = [heading_key(heading) for heading in sheet.header]
    found = {field: _chosen_column(sheet, field, heading) for field, heading in chosen.items()}
    taken = set(found.values())
    for field, names in _NAMES.items():
        named = [i for name in names for i, key in enumerate(keys) if key == name and i not in taken]
        for i in () if field in found else named:
            fits = _is_location if keys[i] in _VAGUE else _FITS.get(field)
            certain = keys[i] in ("property type", "operation")
            if (sheet.cells[i] != "").any() and (certain or not fits or _mostly(sheet.cells[i], fits)):
                found[field] = i
                _refuse_twin(sheet, field, i)
                break
    return found


def _refuse_twin(sheet: Sheet, field: str, column: int) -> None:
    for i, heading in enumerate(sheet.header):
        if i > column and heading == sheet.header[column] and not sheet.cells[i].equals(sheet.cells[column]):
            raise InputError(f'{sheet.name} has two different "{heading}" columns for {field}. Rename one.')


def _chosen_column(sheet: Sheet, field: str, heading: str) -> int:
    if field not in ALIASES:
        raise InputError(f'--column: "{field}" is not a field. The fields are: {", ".join(ALIASES)}.')
    return column_named(sheet, heading)


def column_named(sheet: Sheet, heading: str) -> int:
    for i, name in enumerate(sheet.header):
        if words(name) == words(heading):
            return i
    raise InputError(f'{sheet.name} has no column "{heading}". Its columns are: {", ".join(sheet.header)}.')
