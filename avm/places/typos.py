"""Names that are a slip of the finger away from a known one."""

from collections.abc import Iterable

# A shorter name is a slip away from too many others.
SHORTEST = 5
# A name longer than this may have two slips.
LONG = 12


def typo_of(key: str, known: Iterable[str]) -> str | None:
    """The one known key that is a slip of the finger away. Numbers and lone letters must agree."""
    if len(key) < SHORTEST:
        return None
    from rapidfuzz import process
    from rapidfuzz.distance import OSA

    near = process.extract(key, list(known), scorer=OSA.distance, score_cutoff=1 + (len(key) > LONG), limit=3)
    near = [match for match in near if _marks(match[0]) == _marks(key)]
    return near[0][0] if len(near) == 1 or (near and near[0][1] < near[1][1]) else None


def _marks(key: str) -> list[str]:
    return [token for token in key.split() if token.isdigit() or len(token) == 1]


class Speller:
    """Known keys, filed by length, so that a search for a slip compares only those that it could be."""

    def __init__(self, keys: Iterable[str]) -> None:
        self._keys = list(keys)
        self._by_length: dict[int, list[str]] = {}

    def meant(self, key: str) -> str | None:
        if len(key) not in self._by_length:
            slips = 1 + (len(key) > LONG)
            self._by_length[len(key)] = [known for known in self._keys if abs(len(known) - len(key)) <= slips]
        return typo_of(key, self._by_length[len(key)])

    def nearest(self, key: str) -> list[str]:
        """Up to three that are worth suggesting."""
        from rapidfuzz import fuzz, process

        return [
            found
            for found, _, _ in process.extract(key, self._keys, scorer=fuzz.ratio, score_cutoff=65, limit=3)
        ]
