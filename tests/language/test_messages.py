import re
import string

import pytest

from avm.language import messages
from avm.language.messages import MESSAGES
from tests.helpers import ROOT

SOURCE = "\n".join(
    path.read_text("utf-8")
    for folder in ("avm", "tools", "bot")
    for path in (ROOT / folder).rglob("*")
    if path.suffix in (".py", ".html")
)


def test_both_languages_take_the_same_values():
    def fields(template):
        return {(name, spec) for _, name, spec, _ in string.Formatter().parse(template) if name}

    assert [key for key, (en, pt) in MESSAGES.items() if fields(en) != fields(pt)] == []


def test_no_table_hides_anothers_key():
    tables = (
        messages.facts,
        messages.refusals,
        messages.answers,
        messages.listings,
        messages.reports,
        messages.chat,
    )
    assert sum(len(table.MESSAGES) for table in tables) == len(MESSAGES)


@pytest.mark.parametrize("call", ["Message", "say", "Undefined"])
def test_every_key_in_use_exists(call):
    used = set(re.findall(rf'\b{call}\(\s*"(\w+)"', SOURCE))
    assert used and used <= set(MESSAGES)
