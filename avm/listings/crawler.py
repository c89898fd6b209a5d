"""A polite client: it obeys robots.txt, paces itself, and waits when it is told to."""

import datetime
import re
import time
from collections.abc import Callable
from email.utils import parsedate_to_datetime
from urllib.parse import urljoin

import httpx
from protego import Protego

from avm.base import limits
from avm.base.errors import FetchError, ListingError
from avm.listings.fetch import AGENT, Fetched, Fetcher, check_status

RETRIES = 3
LONGEST_WAIT = 600
# RFC 9309: read at least 500 KiB of a robots.txt, and keep it for at most a day.
ROBOTS_BYTES = 512 * 1024
ROBOTS_SECONDS = 24 * 3600
FEED_SECONDS = 300
FETCHED_FEED_BYTES = 200 * limits.MB


class Disallowed(ListingError):
    """By the site's robots.txt."""


class TooBusy(ListingError):
    """The site asks for a longer wait than a run should make."""


class Crawler:
    def __init__(self, delay: float, note: Callable[[str], None]) -> None:
        self.delay, self.note = delay, note
        self._rules: dict[str, tuple[float, Protego]] = {}  # with when they were fetched
        self._last = -float("inf")

    def get(self, url: str, may_be_feed: bool = False) -> Fetched:
        self._wait_turn(url)
        size = FETCHED_FEED_BYTES if may_be_feed else limits.PAGE_BYTES
        seconds = FEED_SECONDS if may_be_feed else limits.FETCH_SECONDS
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
        if address not in self._rules or time.monotonic() - self._rules[address][0] > ROBOTS_SECONDS:
            fetched = self._patiently(Fetcher(), address)
            if fetched.status >= 500 or fetched.status == 429:
                raise FetchError(
                    f"The site's robots.txt answered {fetched.status}, so nothing may be fetched. Try later."
                )
            content = fetched.content if fetched.status < 300 else b""
            self._rules[address] = time.monotonic(), _parse_robots(content)
        return self._rules[address][1]

    def _patiently(self, fetcher: Fetcher, url: str) -> Fetched:
        for attempt in range(RETRIES + 1):
            try:
                fetched = fetcher.get(url)
            finally:
                self._last = time.monotonic()
            if fetched.status not in (429, 503) or attempt == RETRIES:
                break
            seconds = _retry_after(fetched.headers, max(self.delay, 0.1) * 2 ** (attempt + 1))
            if seconds > LONGEST_WAIT:
                raise TooBusy(
                    f"The site asks to wait {seconds:.0f} s. Run the command again after that; it resumes."
                )
            self.note(f"the site asked to wait {seconds:.0f} s")
            time.sleep(seconds)
        return fetched


def _parse_robots(content: bytes) -> Protego:
    """A group is ours only if it names our whole product token. Protego would take "avm" for it too."""
    if len(content) > ROBOTS_BYTES:
        content = content[:ROBOTS_BYTES].rpartition(b"\n")[0]  # half a rule would be another rule

    def exact(line: re.Match[str]) -> str:
        return f"User-agent: {line[1] if line[1].lower() in ('*', AGENT) else 'another'}"

    text = "\n".join(content.decode("utf-8-sig", "replace").splitlines())
    return Protego.parse(re.sub(r"(?im)^[ \t]*user-agent[ \t]*:[ \t]*(\*|[\w-]+).*", exact, text))


def _retry_after(headers: httpx.Headers, default: float) -> float:
    """Seconds, or a date by the server's own clock (RFC 9110)."""
    value = headers.get("retry-after", "").strip()
    if value.isascii() and value.isdecimal():
        return float(value)
    until, now = _http_date(value), _http_date(headers.get("date", ""))
    return default if until is None else max(until - (now or time.time()), 0)


def _http_date(text: str) -> float | None:
    """Its oldest form names no zone, and is in GMT like the others."""
    try:
        date = parsedate_to_datetime(text)
    except (ValueError, OverflowError):
        return None
    return date.replace(tzinfo=date.tzinfo or datetime.UTC).timestamp()
