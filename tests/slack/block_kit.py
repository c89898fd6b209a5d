"""Block Kit's documented limits, and what a person sees of a message."""

import html

TEXT_LIMITS = {"section": 3000, "header": 150, "button": 75}


def nodes(node):
    """Every object anywhere in a payload."""
    if isinstance(node, dict):
        yield node
        node = list(node.values())
    if isinstance(node, list):
        for item in node:
            yield from nodes(item)


def problems(payload):
    return [name for node in nodes(payload) for name, kept in _rules(node).items() if not kept]


def _rules(node):
    kind = node.get("type")
    rules = {
        "blocks": len(node.get("blocks", [])) <= (100 if kind in ("modal", "home") else 50),
        "text": kind not in TEXT_LIMITS or len(node["text"]["text"]) <= TEXT_LIMITS[kind],
        "empty text": kind not in ("plain_text", "mrkdwn", "text", "raw_text", "raw_number")
        or 0 < len(node["text"]) <= 3000,
        "lines run together": kind != "plain_text" or "\n" not in node["text"],
        "fields": len(node.get("fields", [])) <= 10,
        "value": kind != "button" or len(node["value"]) <= 2000,
        "title": kind != "modal" or max(len(node[part]["text"]) for part in ("title", "submit")) <= 24,
        "metadata": len(node.get("private_metadata", "")) <= 3000,
        "rich text in an unfurl": all(n.get("type") != "rich_text" for n in nodes(node.get("unfurls"))),
    }
    for part, more in (("elements", _elements), ("options", _options), ("chart", _chart), ("rows", _table)):
        if part in node:
            rules |= more(node)
    return rules


def _elements(node):
    ids = [element["action_id"] for element in node["elements"] if "action_id" in element]
    most = {"context": 10, "actions": 25}.get(node["type"], float("inf"))
    return {"elements": 0 < len(node["elements"]) <= most, "action ids": len(ids) == len(set(ids))}


def _options(node):
    fit = all(len(option["text"]["text"]) <= 75 and len(option["value"]) <= 150 for option in node["options"])
    return {"options": len(node["options"]) <= 100, "option": fit}


def _chart(node):
    series, labels = node["chart"]["series"], node["chart"]["axis_config"]["categories"]
    return {
        "chart's title": 0 < len(node["title"]) <= 50,
        "chart's points": 0 < len(set(labels)) == len(labels) <= 20,
        "chart's labels": all(len(label) <= 20 for label in (*labels, *(one["name"] for one in series))),
        "chart's series": all([point["label"] for point in one["data"]] == labels for one in series),
    }


def _table(node):
    widths = {len(row) for row in node["rows"]}
    return {
        "table's rows": 2 <= len(node["rows"]) <= 201,
        "table's columns": len(widths) == 1 and 1 <= max(widths) <= 20,
        "table's caption": bool(node["caption"]),
    }


def sorted_by(table, heading):
    """A column as its reader sorts it: as numbers only if every cell is one."""
    header, *rows = table["rows"]
    cells = [row[[cell["text"] for cell in header].index(heading)] for row in rows]
    key = "value" if all(cell["type"] == "raw_number" for cell in cells) else "text"
    return [cell["text"] for cell in sorted(cells, key=lambda cell: cell[key])]


def shown(message):
    """The pieces of text in a message's blocks, as Slack shows them."""
    return [
        node["text"] if node["type"] in ("text", "raw_text") else html.unescape(node["text"])
        for node in nodes(message["blocks"])
        if "type" in node and isinstance(node.get("text"), str)
    ]
