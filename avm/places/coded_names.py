"""What a model calls a place that no public table has. Its real name may be a person's, so only a hash stays.

Model files hold these names, so the hash must never change.
"""

import hashlib
import re

from avm.places.names import name_key

# With no vowel or digit, a code is never taken for a word or for a home's fact.
_LETTERS = "BCDFGHJKLMNPQRSTVWXZ"
_LENGTH = 7
_CODED = re.compile(rf"Local [{_LETTERS}]{{{_LENGTH}}}")


def coded(name: str) -> str:
    """Such as "Local KQZRTBM". It is the same for every spelling that has the name's key."""
    digest = hashlib.blake2b(name_key(name).encode(), digest_size=_LENGTH).digest()
    return "Local " + "".join(_LETTERS[byte % len(_LETTERS)] for byte in digest)


def is_coded(name: str) -> bool:
    return bool(_CODED.fullmatch(name))
