"""A message without what carries no fact: Slack's and Markdown's marks, links, phones and mail addresses."""

import html
import re
import unicodedata

_DIGITS = "zero one two three four five six seven eight nine".split()
# Slack sends an emoji by its name. Ads use these as digits or as labels; the others only separate.
_EMOJI = {name: str(digit) for digit, name in enumerate(_DIGITS)} | {
    "keycap_ten": "10", "bed": " 🛏 ", "shower": " 🚿 ", "bathtub": " 🚿 ", "toilet": " 🚿 ", "car": " 🚗 ",
    "red_car": " 🚗 ", "blue_car": " 🚗 ", "oncoming_automobile": " 🚗 ", "triangular_ruler": " 📐 ",
    "straight_ruler": " 📐 ", "moneybag": " 💰 ", "heavy_dollar_sign": " 💰 ", "dollar": " 💰 ",
    "round_pushpin": " 📍 ", "pushpin": " 📍 ",
}  # fmt: skip
_EMOJI_NAME = re.compile(r"(?<!\w):([a-z+][a-z0-9_+-]{0,40}|100|-1):|:([a-z][a-z0-9_+-]{1,40}):(?!\d)")
_PHONE = (
    r"(?:\+55 ?)?(?:\(\d\d\) ?(?:9 ?)?\d{4}[- .]?|\b(?:\d\d )?9 ?\d{4}-|\b\d\d \d{4}-|\b\d\d 9\d{4} ?)\d{4}\b"
)
# A page sets the 2 of "m²" on a line of its own.
_SQUARED = r"(?i)(?:(?<=\dm)|(?<=\d m))(?:\^2|\n2\b(?!\n(?:quarto|dorm|vaga|su[ií]te|banh))|²(?=\w))"
_REWRITES = (
    (re.compile(r"<(?:tel:|mailto:|[@#!])[^<>]{0,300}>"), " | "),
    (re.compile(r"<https?://[^<>|]{0,2000}\|([^<>]{0,300})>"), r"\1"),
    (re.compile(r"(?i)</?(?:br|p|li|div|ul|h\d)\b[^<>]{0,100}>"), "\n"),
    (re.compile(r"(?i)</?(?:b|i|u|em|strong|span|sup)\b[^<>]{0,100}>"), ""),
    (re.compile(r"(?i)\b(?:https?://|www\.)\S+"), " | "),
    (re.compile(r"(?i)(?<!\S)\S{1,60}(?:@\w\S*|\.com(?:\.br)?\b(?:/\S*|(?<=br)))"), " | "),
    (re.compile(_PHONE), " | "),
    (re.compile(r"~~?(?:R\$ ?)?[\d.,]{3,20}(?: mil)?~~?"), " "),  # a price that was struck out
    (re.compile(r"(?i)\((?:s|es|ns|a|m[2²])\)|[\ufe0e\ufe0f\u20e3\u200b-\u200d\u00ad]"), ""),
    (re.compile(r"[*_`#\"“”\0]"), " "),
    (re.compile(_SQUARED), "² "),
    (re.compile("½"), ",5"),
)  # fmt: skip


def without_markup(text: str) -> str:
    text = unicodedata.normalize("NFC", html.unescape(text)).replace("−", "-")
    text = _EMOJI_NAME.sub(lambda name: _EMOJI.get(name[1] or name[2], " | "), text)
    for pattern, replacement in _REWRITES:
        text = pattern.sub(replacement, text)
    return text
