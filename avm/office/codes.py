"""The office's codes, found by however people spell them."""

import re

from avm.base.folding import code_key
from avm.office.office import Office


class Codes:
    def __init__(self, office: Office) -> None:
        with office.reading() as connection:
            codes = [row["code"] for row in connection.execute("SELECT DISTINCT code FROM homes")]
        self._exact = {code_key(code): code for code in codes}
        self._unpadded: dict[str, set[str]] = {}
        for key in self._exact:
            self._unpadded.setdefault(_unpadded(key), set()).add(key)

    def find(self, typed: str) -> str | None:
        """The code as the office writes it. "ap-3" is AP0003, unless it could be another too."""
        key = code_key(typed)
        alike = [key] if key in self._exact else list(self._unpadded.get(_unpadded(key), ()))
        return self._exact[alike[0]] if len(alike) == 1 else None


def _unpadded(key: str) -> str:
    return re.sub(r"(?<!\d)0+(?=\d)", "", key)
