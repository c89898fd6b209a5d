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
