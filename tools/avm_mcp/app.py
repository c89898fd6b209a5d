"""The MCP App: a page that draws an appraisal or a verdict, and what each result tells it."""

import json
from importlib.resources import files
from typing import Any

from mcp.server.apps import Apps, client_supports_apps
from mcp.server.mcpserver.context import Context

from avm import Appraisal, __version__, views
from avm.base import LANGUAGES
from avm.listings import Judgement
from avm_mcp.arguments import Appraise, OneHomeOptions

URI = "ui://avm-brasil/card.html"
TOOL_META = {"ui": {"resourceUri": URI}}
# In a result's `_meta`, which a host gives to the page and not to the model.
VIEW = "avm-brasil/view"
_KEPT_ARGUMENTS = {"place", "comparables", "adjustments", "level", "as_of"}


def extension() -> Apps:
    apps = Apps()
    apps.add_html_resource(URI, page(), name="card", description="An appraisal's card", prefers_border=True)
    return apps


def page() -> str:
    """All in one file, since a host gives the page no network."""
    folder = files("avm_mcp") / "card"
    style, *scripts = ((folder / name).read_text("utf-8") for name in ("card.css", "draw.js", "card.js"))
    words = {language: views.panel_words(language) for language in LANGUAGES}
    given = json.dumps({"words": words, "viewKey": VIEW, "version": __version__})
    script = "\n".join((f"const SERVER = {given};", *scripts))
    return (
        '<!doctype html><html><head><meta charset="utf-8"><title>AVM Brasil</title>'
        f'<meta name="viewport" content="width=device-width"><style>{style}</style></head>'
        f'<body><main></main><script type="module">{script}</script></body></html>'
    )


def view(subject: Appraisal | Judgement, given: OneHomeOptions, code: str | None) -> dict[str, Any]:
    """What the page draws, and in `again` the arguments with which `appraise` gives the same answer."""
    appraisal = subject.judged() if isinstance(subject, Judgement) else subject
    if not appraisal:
        return views.home_panel(subject)
    price = given.asking_price if isinstance(given, Appraise) else None  # a slip in it can be corrected
    if not price and isinstance(subject, Judgement):
        price = views.price_to_keep(subject)
    again = appraisal.property.stated() | given.model_dump(include=_KEPT_ARGUMENTS, exclude_unset=True)
    if len(appraisal.adjustments) != len(given.adjustments):  # some were in the user's words
        again["adjustments"] = [one.model_dump(exclude={"amount"}) for one in appraisal.adjustments]
    again |= {"operation": appraisal.operation, "language": appraisal.language}
    again |= {"id": code, "asking_price": price, "what_if_of": _first_valued(appraisal)}
    tool = "appraise" if isinstance(given, Appraise) else "score_listing"
    return views.home_panel(subject, price) | {"tool": tool, "again": _arguments(again)}


def _first_valued(appraisal: Appraisal) -> dict[str, Any]:
    """With other facts, a listing's own copy among the user's homes would pass for a neighbour."""
    origin = appraisal.origin()
    facts = (origin.home or appraisal.property).stated()
    return _arguments(facts | {"id": origin.id, "url": origin.url, "price": origin.price})


def _arguments(values: dict[str, Any]) -> dict[str, Any]:
    """A value's date is `as_of`."""
    return {name: value for name, value in values.items() if value is not None and name != "date"}


def result_meta(view: dict[str, Any] | None, context: Context[Any] | None) -> dict[str, Any] | None:
    """Over stateless HTTP an older client's capabilities are unknown, so it gets the view."""
    declined = context and context.client_capabilities and not client_supports_apps(context)
    return {VIEW: view} if view and not declined else None
