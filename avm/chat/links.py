"""The links in a message."""

import re
from urllib.parse import urlsplit

URL = re.compile(r"(?i)\b(?:https?://|www\.)[^\s<>\"|]+")


def addresses_in(text: str) -> list[str]:
    found = [link.rstrip(".,;:!?)") for link in URL.findall(text)]
    return list(dict.fromkeys(link if "://" in link else f"https://{link}" for link in found))


def is_of_a_page(address: str) -> bool:
    """ "Vi no olx.com.br" names a site, and Slack makes a link of it."""
    try:
        parts = urlsplit(address)
    except ValueError:  # the fetcher says what is wrong with it
        return True
    return bool(parts.path.strip("/") or parts.query)
