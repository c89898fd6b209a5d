"""A polite client: it obeys robots.txt, paces itself, and waits when it is told to."""

import datetime
import time
from collections.abc import Callable
from email.utils import parsedate_to_datetime
from urllib.parse import urljoin

from protego import Protego

from avm.base import limits
from avm.base.errors import FetchError, ListingError
from avm.listings.fetch import AGENT, Fetched, Fetcher, check_status

RETRIES = 3
LONGEST_WAIT = 600
FEED_SECONDS = 300
FETCHED_FEED_BYTES = 200 * limits.MB


class Disallowed(ListingError):
    pass


class Crawler:
    def __init__(self, delay: float, note: Callable[[str], None]) -> None:
        self.delay, self.note = delay, note
        self._rules: dict[str, Protego] = {}
        self._last = -float("inf")

    def get(self, url: str, may_be_feed: bool = False) -> Fetched:
        self._wait_turn(url)
        size, seconds = (
            (FETCHED_FEED_BYTES, FEED_SECONDS) if may_be_feed else (limits.PAGE_BYTES, limits.FETCH_SECONDS)
        )
        fetched = self._patiently(Fetcher(size, seconds, before_redirect=self._check), url)
        check_status(fetched)
        return fetched

    def _check(self, url: str) -> None:
        if not self._robots(url).can_fetch(url, AGENT):
            raise Disallowed(
                f"The site's robots.txt does not allow {url}. Use a feed or saved pages instead."
            )

    def _wait_turn(self, url: str) -> None:
        self._check(url)
        delay = max(self.delay, self._robots(url).crawl_delay(AGENT) or 0)
        if delay > LONGEST_WAIT:
            raise FetchError(
                f"The site's robots.txt asks for {delay:.0f} s between pages. Use a feed or saved pages "
                "instead."
            )
        time.sleep(max(self._last + delay - time.monotonic(), 0))

    def _robots(self, url: str) -> Protego:
        """As RFC 9309 says: a missing file allows everything, and a server error allows nothing."""
        try:
            address = urljoin(url, "/robots.txt")
        except ValueError:
            raise FetchError(
                "That is not a web address. Give one that starts with http:// or https://."
            ) from None
        if address not in self._rules:
            fetched = self._patiently(Fetcher(), address)
            if fetched.status >= 500 or fetched.status == 429:
                raise FetchError(
                    f"The site's robots.txt answered {fetched.status}, so nothing may be fetched. Try later."
                )
            text = fetched.content[:500_000].decode("utf-8-sig", "replace") if fetched.status == 200 else ""
            self._rules[address] = Protego.parse(text)
        return self._rules[address]

    def _patiently(self, fetcher: Fetcher, url: str) -> Fetched:
        for attempt in range(RETRIES + 1):
            try:
                fetched = fetcher.get(url)
            finally:
                self._last = time.monotonic()
            if fetched.status not in (429, 503) or attempt == RETRIES:
                break
            seconds = _retry_after(
                fetched.headers.get("retry-after", ""), max(self.delay, 0.1) * 2 ** (attempt + 1)
            )
            if seconds > LONGEST_WAIT:
                raise TooBusy(
                    f"The site asks to wait {seconds:.0f} s. Run the command again after that; it resumes."
                )
            self.note(f"the site asked to wait {seconds:.0f} s")
            time.sleep(seconds)
        return fetched


class TooBusy(ListingError):
    pass


def _retry_after(value: str, default: float) -> float:
    try:
        if value.strip().isdecimal():
            return float(value)
        return max((parsedate_to_datetime(value) - datetime.datetime.now(datetime.UTC)).total_seconds(), 0)
    except (ValueError, TypeError):
        return default
