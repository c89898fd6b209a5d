"""The HTML templates. Every value that they show is escaped."""

import base64
import re
from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined, Template
from markupsafe import Markup, escape


def template(name: str) -> Template:
    return _templates().get_template(name)


@cache
def _templates() -> Environment:
    templates = Environment(
        loader=PackageLoader("avm.views"), autoescape=True, undefined=StrictUndefined, trim_blocks=True
    )
    templates.filters["png"] = lambda data: f"data:image/png;base64,{base64.b64encode(data).decode()}"
    templates.filters["jpeg"] = lambda data: f"data:image/jpeg;base64,{base64.b64encode(data).decode()}"
    templates.filters["amounts"] = _unbroken_amounts
    return templates


def _unbroken_amounts(text: str) -> Markup:
    return Markup(re.sub(r"[+−]?R\$ [\d.,]{1,15}", r'<span class="amount">\g<0></span>', str(escape(text))))
