"""A text from which patterns take what they understand, leaving the rest to be reported."""

import re
import unicodedata
from collections.abc import Iterator

from avm.base.folding import fold

TAKEN = "\0"


class Scanner:
    """`rest` is the folded text with what was taken blanked out. Its positions hold in `text`."""

    def __init__(self, text: str) -> None:
        self.text = " ".join(re.sub(r"[\r\n]+", ", ", unicodedata.normalize("NFC", text)).split())
        self.rest = fold(self.text).replace("−", "-")

    def take(self, start: int, end: int) -> str:
        self.rest = self.rest[:start] + TAKEN * (end - start) + self.rest[end:]
        return self.text[start:end]

    def take_all(self, pattern: re.Pattern[str]) -> Iterator[re.Match[str]]:
        for match in list(pattern.finditer(self.rest)):
            self.take(*match.span())
            yield match

    def quote(self, match: re.Match[str]) -> str:
        return self.text[match.start() : match.end()].strip()

    def phrases(self) -> list[tuple[int, int]]:
        """The spans of what is left, between punctuation and what was taken."""
        return [
            m.span()
            for m in re.finditer(r"(?:r\$ ?)?[^\W_]+(?:(?:[ '-]|(?<=\d)[.,](?=\d))[^\W_]+)*", self.rest)
        ]
