"""Whom a report is for."""

import re
from dataclasses import replace

from avm.chat.utterance import Utterance

_WORD = r"(?!R\$)[A-ZÀ-Ú][^\W\d]+\b"
_NAME = rf"{_WORD}(?: (?:d[aeo]s? |e )?{_WORD}){{0,4}}"
_TITLE = r"(?i:fam[ií]lia|sra?\.?|dra?\.?|senhora?|dona|mrs?\.?|ms\.?)"
_ROLE = r"(?i:nome d[aeo]|clientes?|client(?: is)?|name of|propriet[áa]ri[ao]|owner)"
# These can only be people, even if a neighbourhood has the same name.
_PERSON = re.compile(
    rf"\b(?:{_ROLE}:? ((?:{_TITLE} )?{_NAME})"
    rf"|(?:para|pr[ao]|for)(?: [ao]| the)? ({_TITLE} {_NAME}|{_NAME} family))"
)
_PERSON_OR_PLACE = re.compile(rf"\b(?:para|pr[ao]|for)(?: [ao])? ({_NAME})")


def apart_from_client(said: Utterance) -> tuple[Utterance, str | None]:
    """The message without the client's name, so that "cliente Ana Rosa" does not move the home there."""
    found = _PERSON.search(said.text)
    if not found:
        found = _PERSON_OR_PLACE.search(said.text)
        if not found or _starts_with_a_place(replace(said, text=found[1])):
            return said, None
    rest = said.text[: found.start()] + said.text[found.end() :]
    return replace(said, text=rest), next(filter(None, found.groups()))


def _starts_with_a_place(name: Utterance) -> bool:
    """Many a surname is also a neighbourhood, so one later in the name does not count."""
    rest = replace(name, text=name.text.partition(" ")[2])
    return [place.facts for place in name.named_places] != [place.facts for place in rest.named_places]
