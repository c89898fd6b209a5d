"""What Slack makes of the text that a person types, before an app sees it."""

import html
import re

# Slack's own names, some of which no other list has.
EMOJI = {
    "🏠": ":house:",
    "🏡": ":house_with_garden:",
    "🏢": ":office:",
    "📍": ":round_pushpin:",
    "💰": ":moneybag:",
    "🅿️": ":parking:",
    "🏊‍♂️": ":man-swimming:",
    "👍🏽": ":+1::skin-tone-4:",
    "🇧🇷": ":flag-br:",
}
_LINKED = re.compile(
    r"(?P<url>https?://\S+)|(?P<mail>[\w.]+@[\w.]+\w)|(?P<phone>\(\d\d\) \d{4,5}-\d{4})"
    r"|(?P<domain>\b[\w.]+\.com(?:\.br)?\b(?:/\S*)?)"
)


def encoded(typed):
    text = _LINKED.sub(_link, html.escape(typed, quote=False))
    for character, name in EMOJI.items():
        text = text.replace(character, name)
    return text.replace("@avm", "<@UBOT>")


def _link(match):
    typed, digits = match[0], re.sub(r"\D", "", match[0])
    return {
        "url": f"<{typed}>",
        "mail": f"<mailto:{typed}|{typed}>",
        "phone": f"<tel:{digits}|{typed}>",
        "domain": f"<http://{typed}|{typed}>",
    }[match.lastgroup]


def forward(typed, **fields):
    """The attachment that a forwarded message is."""
    return {"is_share": True, "is_msg_unfurl": True, "author_id": "U2", "text": encoded(typed), **fields}


def cells(*rows):
    """The block that cells pasted from a spreadsheet become. Its headings are bold."""
    header = [{"type": "text", "text": name, "style": {"bold": True}} for name in rows[0]]
    bold = [
        {"type": "rich_text", "elements": [{"type": "rich_text_section", "elements": [run]}]}
        for run in header
    ]
    return {"type": "table", "rows": [bold, *([_cell(value) for value in row] for row in rows[1:])]}


def _cell(value):
    if isinstance(value, int | float):
        return {"type": "raw_number", "value": value, "text": str(value).replace(".", ",")}
    return value and {"type": "raw_text", "text": value}
