"""Slack's markup, turned back into what the person typed."""

import re

_MENTION = re.compile(r"<[@#!][^<>]{0,200}>")
_LINK = re.compile(r"<(?P<target>(?:https?://|mailto:|tel:)[^<>|]{1,4000})(?:\|(?P<label>[^<>]{0,4000}))?>")
_PAGE = re.compile(r"https?://[^/?]+(?:/.|\?)")
# An address comes first, so that nothing inside one is taken for an emoji.
_EMOJI = re.compile(r"https?://\S+|:(?P<name>[a-z0-9_+'-]{1,100}):")
_SLACKS_OWN_NAME = re.compile(r"flag-[a-z]{2}|skin-tone-\d")
# The only three that Slack escapes. &amp; is last, or "&amp;lt;" would be undone twice.
_ESCAPES = {"&lt;": "<", "&gt;": ">", "&amp;": "&"}


def typed_text(text: str | None) -> str:
    text = _MENTION.sub(" ", text or "")
    text = _LINK.sub(_typed_link, text)
    text = _EMOJI.sub(_typed_emoji, text)
    return unescape(text).strip()


def unescape(text: str) -> str:
    for escaped, character in _ESCAPES.items():
        text = text.replace(escaped, character)
    return text


def _typed_link(link: re.Match[str]) -> str:
    """Slack also makes links of phones, mail addresses and bare domains. Only a page is meant as one."""
    if _PAGE.match(link["target"]):
        return f" {link['target']} "
    return link["label"] or link["target"].removeprefix("mailto:").removeprefix("tel:")


def _typed_emoji(match: re.Match[str]) -> str:
    """A name left as it came would be read as a word: ":house:" would make a flat a house."""
    name = match["name"]
    if not name:
        return match[0]
    before, after = (
        match.string[match.start() - 1 : match.start()],
        match.string[match.end() : match.end() + 1],
    )
    if name.isdigit() and (before.isalnum() or after.isalnum()):  # "área:100:vagas:2"
        return match[0]

    import emoji  # its table takes a while to load, and most messages need none

    shortcode = f":{name.replace('-', '_')}:"
    if (character := emoji.emojize(shortcode, language="alias")) != shortcode:
        return character
    # What is left is a workspace's own emoji, or a value after a label, as in "bairro:moema: 80m2".
    is_a_value = before.isalnum() and not _SLACKS_OWN_NAME.fullmatch(name)
    return match[0] if is_a_value else " "
