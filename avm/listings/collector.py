"""From a search, a feed or a folder of saved pages to rows that `avm train` takes."""

import datetime
import io
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

from avm.base import files, limits
from avm.base.errors import AvmError, Blocked, InputError, ListingError
from avm.base.message import Language, Message, say
from avm.data.feeds import START_BYTES, Feed, is_feed
from avm.listings.any_page import read_page
from avm.listings.crawler import Crawler, Disallowed, TooBusy
from avm.listings.listing import Listing, Results
from avm.listings.page import Page
from avm.listings.stock import Stock, listing_of, reason_to_skip
from avm.listings.store import Store, cells_of

PAGE_SUFFIXES = (".html", ".htm", ".xml", ".json")
# After this many refusals in a row, the site has said no.
REFUSALS = 3


@dataclass
class Collector:
    """A row's date is `date`, else the day it was fetched, or the day its file was saved."""

    store: Store
    progress: Callable[[str], None]
    delay: float = 1.0
    most_pages: int = 100
    date: str | None = None
    language: Language = "en"
    _refusals: int = 0

    def collect(self, source: str) -> None:
        if "://" in source:
            self._crawl(source)
        elif Path(source).is_dir():
            self._folder(Path(source))
        else:
            self._file(Path(source))

    def _folder(self, folder: Path) -> None:
        for path in sorted(folder.rglob("*")):
            if path.suffix.lower() in PAGE_SUFFIXES:
                try:
                    self._file(path)
                except AvmError as error:
                    self._skip(path.name, error)

    def _file(self, path: Path) -> None:
        if not path.is_file():
            raise InputError(Message("collect_no_source", name=str(path)))
        date = self.date or datetime.date.fromtimestamp(path.stat().st_mtime).isoformat()
        with path.open("rb") as file:
            if is_feed(file.read(START_BYTES)):
                if path.stat().st_size > limits.FEED_BYTES:
                    raise files.too_large(path.name, limits.FEED_BYTES)
                file.seek(0)
                self._feed(file, path.name, date)
                return
        found = read_page(Page(files.decode(files.read_bytes(path, limits.PAGE_BYTES), path.name)))
        for listing in found.listings if isinstance(found, Results) else [found]:
            self._keep(listing, date)

    def _feed(self, stream: BinaryIO, name: str, date: str) -> None:
        """The feed is read to its end first, so one that is cut short changes nothing."""
        feed = Feed(stream, name)
        offers = [cells_of(listing_of(row), id=row["id"], status=row["status"], date=date) for row in feed]
        if not offers:
            raise InputError(Message("feed_empty", name=name))
        rows = list(self.store.rows())
        stock = Stock(rows, offers, feed.provider)
        counts = stock.update(date)
        self.store.replace(rows)
        self.store.counts.update(counts)
        self.store.obstacles.update(stock.obstacles)

    def _crawl(self, start: str) -> None:
        crawler = Crawler(self.delay, self.progress)
        date = self.date or datetime.date.today().isoformat()
        visited: set[str] = set()
        url: str | None = start
        while url and url not in visited:
            if len(visited) == self.most_pages:
                self.progress(say("collect_stopped", self.language, count=self.most_pages))
                return
            visited.add(url)
            try:
                fetched = crawler.get(url, may_be_feed=url == start)
            except Disallowed as error:
                if url == start:
                    raise
                self._skip(url, error)
                return
            if is_feed(fetched.content):
                self._feed(io.BytesIO(fetched.content), "The feed", date)
                return
            found = read_page(Page(files.decode(fetched.content, url), fetched.url))
            if isinstance(found, Listing):
                self._keep(found, date, url)
                return
            self.progress(say("collect_page", self.language, page=len(visited), count=len(found.listings)))
            for card in found.listings:
                self._follow(crawler, card, date)
            url = found.next_url

    def _follow(self, crawler: Crawler, card: Listing, date: str) -> None:
        if not card.url or self.store.has(card.url):
            self._keep(card, date)
            return
        try:
            fetched = crawler.get(card.url)
            found = read_page(Page(files.decode(fetched.content, card.url), fetched.url))
            if isinstance(found, Results):
                raise ListingError("It is a search page.")
        except AvmError as error:
            if isinstance(error, Blocked):
                self._refusals += 1
            if isinstance(error, TooBusy) or self._refusals >= REFUSALS:
                raise
            self._skip(card.url, error)
            return
        self._refusals = 0
        self._keep(found, date, card.url)

    def _keep(self, listing: Listing, date: str, url: str | None = None) -> None:
        counts, is_known = self.store.counts, listing.url and self.store.has(listing.url)
        reason = None if is_known or listing.rivals else reason_to_skip(cells_of(listing))
        if reason:
            counts[reason] += 1
        else:
            self.store.add(listing, date, url)
        if (counts.total() + self.store.obstacles.total()) % 25 == 0:
            self.progress(say("collect_collected", self.language, count=counts["collect_collected"]))

    def _skip(self, name: str, error: AvmError) -> None:
        self.store.counts["collect_unread"] += 1
        reason = error.text(self.language).partition(". ")[0]
        self.progress(say("collect_passed", self.language, name=name, reason=reason))
