"""Which of the office's homes each offer is: by its code, or else by its facts."""

import hashlib
import json
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count
from typing import Any

from avm.base.folding import code_key, words
from avm.data.copies import CORRECTED_AREA
from avm.office.records import OfficeHome
from avm.office.sources import Contents, Offer
from avm.places.names import name_key

# What stays the same for as long as a home is listed.
_LASTING_FACTS = (
    "city",
    "neighborhood",
    "address",
    "property_type",
    "area_m2",
    "bedrooms",
    "parking",
    "floor",
)
# An export is another's next if they share more than this of the smaller one's listings.
_SHARED_STOCK = 0.5

Key = tuple[str, str]  # a home's code and operation


def digest(*parts: Any) -> str:
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()


def code_hash(code: str) -> str:
    return digest(code_key(code))


def facts_hash(home: Offer | OfficeHome) -> str:
    """A deal in another month is another deal."""
    month = home.facts.get("date") if home.basis != "asking" else None
    return digest(home.operation, month, *(words(str(home.facts.get(name, ""))) for name in _LASTING_FACTS))


def made_code(sha256: str) -> str:
    return f"H{sha256[:8].upper()}"


def is_same_size(one: Offer | OfficeHome, other: Offer | OfficeHome) -> bool:
    area: float = one.facts["area_m2"]
    return bool(abs(area - other.facts["area_m2"]) <= CORRECTED_AREA * area)


def is_same_place(one: Offer | OfficeHome, other: Offer | OfficeHome) -> bool:
    """As far as both tell."""
    pairs = [(one.facts.get(name), other.facts.get(name)) for name in ("city", "neighborhood")]
    return all(name_key(first) == name_key(second) for first, second in pairs if first and second)


def is_next_export(offers: Sequence[Offer], held: Sequence[OfficeHome]) -> bool:
    """Files are renamed, and agencies use the same codes, so a source is known by its homes' facts."""
    listed = Counter(facts_hash(home) for home in held if home.is_listed)
    offered = Counter(facts_hash(offer) for offer in offers if offer.basis == "asking")
    return (listed & offered).total() > _SHARED_STOCK * min(listed.total(), offered.total())


def withdrawn(absent: Sequence[OfficeHome], contents: Contents) -> list[OfficeHome]:
    """Of listings with no offer, all but those that turned "sob consulta" or whose row has a slip."""
    unpriced = {facts_hash(offer) for offer in contents.unpriced if not offer.code}
    return [
        home for home in absent if home.id not in contents.unusable_codes and facts_hash(home) not in unpriced
    ]


def identified(
    offers: Sequence[Offer], held: dict[Key, OfficeHome], forgotten: set[str]
) -> tuple[dict[Key, Offer], Counter[str]]:
    """The offers by key, and the keys of messages that say why the rest were left out."""
    wanted = [offer for offer in offers if not offer.code or code_hash(offer.code) not in forgotten]
    found, uncoded = _match_by_code(wanted)
    left_out = Counter({"office_forgotten_row": len(offers) - len(wanted)})
    left_out["office_repeated_row"] = len(wanted) - len(found) - len(uncoded)
    for offer in _match_by_facts(uncoded, held, found):
        key = next(key for key in _new_keys(offer) if key not in held and key not in found)
        if forgotten & {facts_hash(offer), code_hash(key[0])}:
            left_out["office_forgotten_row"] += 1
        else:
            found[key] = offer
    return found, +left_out


def _match_by_code(offers: list[Offer]) -> tuple[dict[Key, Offer], list[Offer]]:
    """The last offer of each code, and those that have no code of their own."""
    found: dict[Key, Offer] = {}
    uncoded = []
    for offer in offers:
        key = (offer.code or "", offer.operation)
        if not offer.code:
            uncoded.append(offer)
        elif key in found and not is_same_size(found[key], offer):  # one code for two homes
            uncoded.append(replace(offer, number=None))
        else:
            found[key] = offer
    return found, uncoded


def _match_by_facts(offers: list[Offer], held: dict[Key, OfficeHome], found: dict[Key, Offer]) -> list[Offer]:
    """Adds to `found` those that are a home already held, and returns the rest."""
    free: defaultdict[str, dict[Key, OfficeHome]] = defaultdict(dict)
    for key, home in held.items():
        if offers and key not in found:
            free[facts_hash(home)][key] = home
    # Twins differ only in price. Those whose price stands choose first, and the others take the nearest.
    prices = {(facts, home.price) for facts, twins in free.items() for home in twins.values()}
    rest = []
    for offer in sorted(offers, key=lambda offer: (facts_hash(offer), offer.price) not in prices):
        if twins := free[facts_hash(offer)]:
            _, _, key = min((abs(home.price - offer.price), home.status, key) for key, home in twins.items())
            del twins[key]
            found[key] = offer
        else:
            rest.append(offer)
    return rest


def _new_keys(offer: Offer) -> Iterator[Key]:
    if offer.number:
        yield offer.number, offer.operation
    code = made_code(facts_hash(offer))
    yield code, offer.operation
    yield from ((f"{code}-{twin}", offer.operation) for twin in count(2))
