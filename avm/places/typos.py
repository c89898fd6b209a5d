"""Names that are a slip of the finger away from a known one."""

import itertools
from collections.abc import Iterable
from functools import cached_property

# A shorter name is a slip away from too many others.
SHORTEST = 5
# A name longer than this may have two slips.
LONG = 12
# Building the index costs about as much as this many searches without it.
SEARCHES_BEFORE_INDEX = 200


def typo_of(key: str, known: Iterable[str]) -> str | None:
    """The one known key that is a slip of the finger away. Numbers and lone letters must agree."""
    if len(key) < SHORTEST:
        return None
    from rapidfuzz import process
    from rapidfuzz.distance import OSA

    near = process.extract(key, list(known), scorer=OSA.distance, score_cutoff=1 + (len(key) > LONG), limit=3)
    marks = _marks(key)
    near = [match for match in near if _marks(match[0]) == marks]
    return near[0][0] if len(near) == 1 or (near and near[0][1] < near[1][1]) else None


def _marks(key: str) -> list[str]:
    return [token for token in key.split() if token.isdigit() or len(token) == 1]


class Speller:
    """Finds the known key that a misspelt one means. A table asks so often that an index pays for itself."""

    def __init__(self, keys: Iterable[str]) -> None:
        self._keys = list(keys)
        self._searches = itertools.count()

    def meant(self, key: str) -> str | None:
        if len(key) < SHORTEST or next(self._searches) < SEARCHES_BEFORE_INDEX:
            return typo_of(key, self._keys)
        near = {known for part in _less_a_letter(key) for known in self._by_part.get(part, ())}
        found = typo_of(key, near) if near else None
        # The index finds every key that is one slip away, and only some that are two.
        return found or (typo_of(key, self._keys) if len(key) > LONG else None)

    @cached_property
    def _by_part(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for key in self._keys:
            for part in _less_a_letter(key):
                found.setdefault(part, []).append(key)
        return found

    def nearest(self, key: str) -> list[str]:
        """Up to three that are worth suggesting."""
        from rapidfuzz import fuzz, process

        return [
            found
            for found, _, _ in process.extract(key, self._keys, scorer=fuzz.ratio, score_cutoff=65, limit=3)
        ]


def _less_a_letter(key: str) -> list[str]:
    """Two keys that are one slip apart have one of these in common."""
    return [key[:at] + key[at + 1 :] for at in range(len(key) + 1)]
