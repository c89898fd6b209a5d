"""The office's codes, found by however people spell them, and the home that one stands for."""

import re

from avm.base.folding import code_key
from avm.base.message import Message
from avm.home.vocabulary import Operation
from avm.office.office import Office
from avm.office.records import OfficeHome, code_of


class Codes:
    def __init__(self, office: Office) -> None:
        with office.reading() as connection:
            codes = [code_of(row["code"]) for row in connection.execute("SELECT DISTINCT code FROM homes")]
        self._exact = {code_key(code): code for code in codes}
        self._unpadded: dict[str, set[str]] = {}
        for key in self._exact:
            self._unpadded.setdefault(_unpadded(key), set()).add(key)

    def find(self, typed: str) -> str | None:
        """The code as the office writes it. "ap-3" is AP0003, unless it could be another too."""
        key = code_key(typed)
        alike = [key] if key in self._exact else list(self._unpadded.get(_unpadded(key), ()))
        return self._exact[alike[0]] if len(alike) == 1 else None


def offers_by_source(homes: list[OfficeHome], source: str | None = None) -> dict[str, list[OfficeHome]]:
    """Of the homes of one code, each source's sale and rent. Two sources may give one code to two homes.

    A listing comes before a deal, and an active one before a withdrawn one.
    """
    homes = [home for home in homes if source in (None, home.source)]
    homes = [home for home in homes if home.basis == "asking"] or homes
    homes = [home for home in homes if home.status == "active"] or homes
    first_of = {home.source: home for home in reversed(homes)}
    fullest = max(homes, key=lambda home: len(home.facts), default=None)
    if fullest and all(_is_copy(home, first_of[fullest.source]) for home in first_of.values()):
        homes = [home for home in homes if home.source == fullest.source]
    return {home.source: [one for one in homes if one.source == home.source] for home in homes}


def _is_copy(home: OfficeHome, other: OfficeHome) -> bool:
    """At another price it is not, as only the user knows which price to judge."""
    names = ("area_m2", "city", "neighborhood")
    return home.price == other.price and all(home.facts.get(name) == other.facts.get(name) for name in names)


def offer_for(operation: Operation | None, offers: list[OfficeHome]) -> OfficeHome:
    return next((one for one in offers if one.operation == (operation or "sale")), offers[0])


def off_the_market(home: OfficeHome, of_its_code: list[OfficeHome]) -> list[Message]:
    """A warning, if it has closed or was withdrawn."""
    if deals := [one for one in of_its_code if one.basis == "sold"]:
        return [Message("listing_closed", code=home.id, price=deals[-1].price)]
    if home.status != "active":
        return [Message("listing_withdrawn", code=home.id, day=home.last_seen.isoformat())]
    return []


def _unpadded(key: str) -> str:
    return re.sub(r"(?<!\d)0+(?=\d)", "", key)
