"""The XML feeds that agencies send to the portals, read one listing at a time."""

import io
import re
from collections.abc import Iterator
from typing import BinaryIO
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import iterparse

from avm.base import limits
from avm.base.errors import InputError
from avm.base.message import Message
from avm.data.feed_rows import FeedRow, rows_of
from avm.data.feed_tags import plain_tag
from avm.data.grid import RawSheet, check_size

START_BYTES = 4_000
_LISTINGS = ("listing", "imovel")
_BEFORE_XML = re.compile(rb"(?:\xef\xbb\xbf|\s)*")
# What expat calls a text that stops before its last tag is closed.
_CUT_SHORT = re.compile(r"no element found|unclosed|partial character")


def is_feed(data: bytes) -> bool:
    start = data[:START_BYTES].replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n")
    has_feed_tag = re.search(rb"(?i)<(?:\w+:)?(?:ListingDataFeed|OpenNavent|Listings|Imoveis)[\s>/]", start)
    return start.startswith(b"<") and bool(has_feed_tag)


class Feed:
    """Its rows, which can be read once. A feed that is cut short raises, so one that ends is whole."""

    def __init__(self, stream: BinaryIO, name: str) -> None:
        self.stream, self.name = stream, name
        self.provider = ""  # who its header says made it: an agency, or the maker of its software

    def __iter__(self) -> Iterator[FeedRow]:
        # A parser refuses even a blank line before the XML declaration.
        before = _BEFORE_XML.match(self.stream.read(START_BYTES))
        self.stream.seek(before.end() if before else 0)
        try:
            for listing in self._listings():
                yield from rows_of(listing)
        except DefusedXmlException:
            raise InputError(Message("feed_entities", name=self.name)) from None
        except (ParseError, LookupError, ValueError) as error:
            key = "feed_cut_short" if _CUT_SHORT.match(str(error)) else "feed_damaged"
            raise InputError(Message(key, name=self.name, cause=_fault(error))) from None

    def _listings(self) -> Iterator[Element]:
        path: list[Element] = []
        listing: Element | None = None
        events: Iterator[tuple[str, Element]] = iterparse(self.stream, events=("start", "end"))
        for event, element in events:
            if event == "start":
                path.append(element)
                if len(path) > limits.XML_DEPTH:
                    raise InputError(Message("feed_too_deep", name=self.name, most=limits.XML_DEPTH))
                if listing is None and plain_tag(element.tag) in _LISTINGS:
                    listing = element
                continue
            path.pop()
            if element is listing:
                yield element
                listing = None
            if listing is None and path:
                self._note_provider(element)
                path[-1].remove(element)  # so that memory does not grow with the feed

    def _note_provider(self, element: Element) -> None:
        if plain_tag(element.tag) == "provider":
            self.provider = (element.text or "").strip()


def _fault(error: Exception) -> Message:
    if isinstance(error, ParseError):
        return Message("feed_position", line=error.position[0], column=error.position[1] + 1)
    return Message("feed_encoding")


def grid_of(data: bytes, name: str) -> RawSheet:
    """A feed as a table, without the columns that it leaves empty. Its first row is row 1."""
    rows = []
    for row in Feed(io.BytesIO(data), name):
        rows.append({column: cell for column, cell in row.items() if cell not in (None, "")})
        check_size(name, len(rows), len(row), len(rows) * len(row))
    if not rows:
        raise InputError(Message("feed_empty", name=name))
    filled = {"price", "area_m2"}.union(*rows)
    header = [column for column in row if column in filled]
    cells = ([row.get(column, "") for column in header] for row in rows)
    return RawSheet([header, *cells], first=0, starts_with_header=True)
