"""The numbers of contracts and deeds, written so that equal texts mean one loan or one home."""

import re

import numpy as np

from avm.base.folding import words
from avm.data.cells import Objects, each_text, is_given

_UNIT_WORDS = {
    "ap", "apt", "apto", "apartamento", "un", "unid", "unidade", "unit", "n", "no",
    "casa", "torre", "bl", "bloco",
}  # fmt: skip
# A remark where a number is awaited. Its only figures are a date or a registry's ordinal.
_REMARK = re.compile(
    r"(?!matric|transcri|contra[tc]|registro|numero|cedula)(?:(?:em|a|sem|nao|[sn] [nda]|in|to) |[a-z]{6})"
    r"(?:[a-z ]|\b(?:\d\d? ){0,2}20\d\d\b|\b\d\d? \d\d? \d\d\b|\b\d\d?[oº]? (?:c?ri|rgi|cartorio|oficio))*"
)


def contracts(numbers: Objects, groups: Objects) -> Objects:
    """A consórcio's quota is numbered within its group."""
    return _within(each_text(numbers, _contract), groups)


def deeds(numbers: Objects, registries: Objects, cities: Objects) -> Objects:
    """Each registry numbers its deeds from 1. Those of one cell, "123 e 124", go by the first of them."""
    scopes = list(zip(each_text(registries, _registry), each_text(cities, words), strict=True))
    listed = [
        [", ".join(filter(None, (deed, *scope))) for deed in cell or ()]
        for cell, scope in zip(each_text(numbers, _deeds), scopes, strict=True)
    ]
    firsts: dict[str, str] = {}
    for together in (cell for cell in listed if len(cell) > 1):
        first = next((firsts[deed] for deed in together if deed in firsts), together[0])
        firsts |= dict.fromkeys(together, first)
    return np.array([firsts.get(cell[0], cell[0]) if cell else None for cell in listed], object)


def units(parts: list[Objects]) -> Objects:
    """ "Apto 0101" is "101". A row that lacks a part of its unit tells none."""
    rows = zip(*(each_text(part, _unit) for part in parts if is_given(part).any()), strict=True)
    return np.array([" ".join(row) if all(row) else None for row in rows] or [None] * len(parts[0]), object)


def is_annex(kind: str) -> bool:
    """A parking space or a storeroom, which may have a deed of its own."""
    return bool(
        re.match(r"(?:vagas?|box|garagem|garage|parking|deposito|escaninho|hobby box)\b", words(kind))
    )


def _unit(text: str) -> str:
    runs = re.findall(r"[a-z]+|\d+", words(text))
    return " ".join(sorted((run.lstrip("0") for run in runs if run not in _UNIT_WORDS), key=str.isdigit))


def _contract(text: str) -> str | None:
    """Systems write "0", "999999" or "Em andamento 2024" for one that is not known."""
    is_filler = text == "-1" or re.fullmatch(r"0*(?:9{6,})?", re.sub(r"\D", "", text))
    return None if is_filler or _REMARK.fullmatch(words(text[:200])) else text


def _deeds(text: str) -> tuple[str, ...]:
    parts = re.split(r" e | and |[,;] |[+&]| / ", text)
    is_a_list = all(re.fullmatch(r"[\d.]{3,}", part.strip()) for part in parts)
    return tuple(filter(None, map(_deed, parts if is_a_list else [text])))


def _deed(text: str) -> str | None:
    """ "012.345" is "12345"."""
    return _contract(text) and re.sub(r"\b0+", "", words(re.sub(r"(?<=\d)\.(?=\d{3}\b)", "", text)))


def _registry(text: str) -> str:
    """Within a city, "1º CRI" and "01º Registro de Imóveis" are one."""
    ordinal = re.match(r"\D*?0*(\d\d?)(?!\d|\.\d)", text)
    return ordinal[1] if ordinal else words(text)


def _within(numbers: Objects, *scopes: Objects) -> Objects:
    rows = zip(numbers, *scopes, strict=True)
    return np.fromiter((row[0] and ", ".join(filter(None, row)) for row in rows), object, len(numbers))
