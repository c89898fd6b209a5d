"""A web page, with the few ways of looking into it that readers share."""

import json
import re
from collections.abc import Iterator, Mapping
from functools import cached_property
from itertools import islice
from typing import Any
from urllib.parse import urldefrag, urljoin, urlsplit

from selectolax.lexbor import LexborHTMLParser, LexborNode

from avm.base import files, limits
from avm.base.errors import ListingError
from avm.base.message import Message

_LISTING_PATH = re.compile(
    r"/(?:imovel|propriedades?|anuncios?|listings?|lancamento|detalhes?|oferta|property)[/.?-].*\d|"
    r"/imoveis/.*\d{4}|[/-]id-\d|[/-]\d{7,}(?:\.html|/)?$"
)
_TAG = re.compile(r"<(/?)([a-zA-Z][^\s/<>]{0,30})")
# HTML closes these by itself, so they do not nest.
_UNNESTED = set(
    """area base br col embed hr img input link meta param source track wbr p li option tr td th dd dt a
    path circle rect line polygon polyline use stop ellipse""".split()
)
_NEXT_PAGE = re.compile(r"(?i)(?<![a-z])(?:next|pr[oó]xim[ao](?! d?[aeo]s? ))(?![a-z])")
_LINK_LABELS = ("rel", "aria-label", "title", "data-qa", "class")
_UNREAD_TAGS = "script style noscript svg nav footer select template s del title".split()
_DECODER = json.JSONDecoder(strict=False)
MOST_LINKS = 300
CARD_CHARS = 600


def dig(data: Any, *path: str | int) -> Any:
    """The value at a path in a page's JSON, or None wherever the shape is not as expected."""
    for step in path:
        if isinstance(data, dict):
            data = data.get(step)
        elif isinstance(data, list) and isinstance(step, int) and step < len(data):
            data = data[step]
        else:
            return None
    return data


def items(data: Any, *path: str | int) -> list[Any]:
    value = dig(data, *path)
    if value is None:
        return []
    return value if isinstance(value, list) else [value]


def dig_fields(data: Any, paths: Mapping[str, str]) -> dict[str, Any]:
    """For each field, the value at its dotted path. Of paths parted by spaces, the first that has one."""
    found = {}
    for field, alternatives in paths.items():
        for path in alternatives.split():
            found[field] = dig(data, *path.split("."))
            if found[field]:
                break
    return found


def parse_json(text: str | None, start: int = 0) -> Any:
    """The JSON value that starts here, whatever follows it; None if there is none."""
    try:
        return _DECODER.raw_decode(text if start else text.lstrip(), start)[0] if text else None
    except (ValueError, RecursionError):
        return None


def json_after(text: str, key: str) -> Iterator[Any]:
    """Each JSON value that follows `key:` or `key =` in a script."""
    for match in islice(re.finditer(rf"{key}['\"]?\s{{0,40}}[:=]\s{{0,40}}", text), 20):
        if (value := parse_json(text, match.end())) is not None:
            yield value


def web_url(url: Any, base: str | None = None) -> str | None:
    if not isinstance(url, str) or not url.strip():
        return None
    try:
        whole = urldefrag(urljoin(base or "", url.strip())).url
        is_web = urlsplit(whole).scheme in ("http", "https")
    except ValueError:
        return None
    return whole if is_web and re.fullmatch(r"\S{1,1999}", whole) else None


class Page:
    def __init__(self, source: str, url: str | None = None) -> None:
        if len(source) > limits.PAGE_BYTES:
            raise files.too_large("The page", limits.PAGE_BYTES)
        _check_nesting(source)
        self.source = source
        self.tree = LexborHTMLParser(source)
        self.url = url or web_url(self.attribute('link[rel="canonical"]', "href") or self.meta("og:url"))

    def attribute(self, selector: str, name: str) -> str | None:
        node = self.tree.css_first(selector)
        return node.attributes.get(name) if node else None

    def meta(self, name: str) -> str | None:
        return self.attribute(f'meta[property="{name}"], meta[name="{name}"]', "content")

    def text(self, selector: str, separator: str = " ") -> str:
        node = self.tree.css_first(selector)
        return node.text(separator=separator).strip() if node else ""

    @cached_property
    def headings(self) -> list[str]:
        found = (self.text("h1"), self.meta("og:title"), self.text("title"))
        return [" ".join(heading[:500].split()) for heading in found if heading]

    @cached_property
    def listing_links(self) -> list[str]:
        links = (
            web_url(node.attributes["href"], self.url or "http://page/") for node in self._anchors(self.tree)
        )
        return [link for link in dict.fromkeys(links) if link]

    @cached_property
    def next_url(self) -> str | None:
        for node in self.tree.css("a[href], link[rel=next]"):
            label = " ".join(filter(None, map(node.attributes.get, _LINK_LABELS)))
            if _NEXT_PAGE.search(f"{label} {node.text(deep=False)[:30]}"):
                url = web_url(node.attributes.get("href"), self.url)
                if url and url != self.url and not self._is_listing(url):
                    return url
        return None

    @cached_property
    def lines(self) -> list[str]:
        """The visible text, without menus and the cards of other listings."""
        tree = LexborHTMLParser(self.source)
        tree.strip_tags(_UNREAD_TAGS)
        cards = {card.mem_id: card for card in map(_card, self._anchors(tree))}
        for card in cards.values():
            card.attrs["data-other-listing"] = ""
        while node := tree.css_first("[data-other-listing]"):
            node.decompose()
        text = tree.body.text(separator="\0") if tree.body else ""
        return text_lines(text.replace("\n", " ").replace("\0", "\n"))

    def _anchors(self, tree: LexborHTMLParser) -> list[LexborNode]:
        found = (node for node in tree.css("a[href]") if self._is_listing(node.attributes["href"] or ""))
        return list(islice(found, MOST_LINKS))

    def _is_listing(self, href: str) -> bool:
        url = web_url(href, self.url or "http://page/")
        if not url or re.search(r"(?i)\.(?:jpe?g|png|webp|pdf)\b|[?&](?:page|pagina)=", url):
            return False
        link, own = urlsplit(url), urlsplit(self.url or url)
        same_site = link.netloc.split(".")[-3:] == own.netloc.split(".")[-3:]
        is_this_page = self.url and (link.path, link.query) == (own.path, own.query)
        if is_this_page or not same_site:
            return False
        path = f"{link.path}?{link.query}" if link.query else link.path
        return bool(_LISTING_PATH.search(path[:300]))


def text_lines(text: str) -> list[str]:
    return [line for raw in text.splitlines() if (line := " ".join(raw[:5000].split()))]


def _card(node: LexborNode) -> LexborNode:
    for _ in range(6):
        parent = node.parent
        if "R$" in node.text() or not parent or parent.tag in ("body", "main") or parent.css_first("h1"):
            break
        if len(" ".join(parent.text().split())) > CARD_CHARS:
            break
        node = parent
    return node


def _check_nesting(source: str) -> None:
    """An HTML parser's time grows with the square of the depth, so this comes before it."""
    open_tags: dict[str, int] = {}
    depth = 0
    for count, match in enumerate(_TAG.finditer(source)):
        name = match[2].lower()
        if name not in _UNNESTED:
            step = -min(open_tags.get(name, 0), 1) if match[1] else 1
            open_tags[name] = open_tags.get(name, 0) + step
            depth += step
        if depth > limits.PAGE_DEPTH or count > 2 * limits.PAGE_TAGS:
            raise ListingError(Message("page_too_complex", tags=limits.PAGE_TAGS, depth=limits.PAGE_DEPTH))
