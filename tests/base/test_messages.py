import ast
import datetime
import random
import re
import string
from typing import get_args

import pytest
from babel.dates import format_skeleton
from babel.numbers import format_decimal

from avm.base import messages
from avm.base.message import LANGUAGES, LOCALES, month_name, number
from avm.base.messages import MESSAGES
from avm.chat import interpreter
from avm.costs.assumptions import Assumptions, Source
from avm.costs.results import System
from avm.costs.typed import SUM_BOUNDS
from avm.home.facts import FACTS
from avm.home.percentiles import GRADES
from avm.home.property import FAMILIES, Basis, Facts
from avm.home.vocabulary import AMENITIES, TYPES, Operation
from avm.listings import shortlist
from avm.measures import By
from avm.office import Forgotten
from avm.office.changes import CHANGE_KINDS
from avm.studies import audit, claims, evaluation, regression
from avm.training.own_trial import Verdict
from tests.helpers import ROOT

PATHS = [path for folder in ("avm", "tools", "bot") for path in (ROOT / folder).rglob("*")]
TREES = [ast.parse(p.read_text("utf-8")) for p in PATHS if p.suffix == ".py" and p.parent.name != "messages"]
NODES = [node for tree in TREES for node in ast.walk(tree)]
TEMPLATES = "".join(path.read_text("utf-8") for path in PATHS if path.suffix == ".html")
# The start of each key that the source puts together, and everything that can follow it.
COMPUTED = {
    "": [*TYPES, *AMENITIES, *get_args(Basis)],
    "check_": regression.CHECKS,
    "cost_": [*SUM_BOUNDS, *Assumptions.model_fields, *get_args(System)],
    "cost_source_": get_args(Source),
    "costs_is_": ["price", "rent", "income", "down_payment"]
    + [f"{name}_percent" for name in ("down", "rate", "itbi", "management", "vacancy")],
    "claim_is_": get_args(claims.Verdict),
    "claim_of_": ["confidence_score", "fsd"],
    "grouped_by_": get_args(By),
    "grade_": ["sample_size", *audit.LIMITS],
    "group_": ["home", *FAMILIES],
    "means_": set(interpreter.FILLERS) - set(interpreter.NOT_OFFERED),
    "number_is_": ["price", "offer", "opinion", "paid", "price_drop", "price_rise"],
    "number_is_fee_": ["drop", "rise"],
    "office_forgot_": Forgotten.model_fields,
    "office_kind_": CHANGE_KINDS,
    "price_": get_args(Operation),
    "refined_": get_args(Verdict),
    "refined_title_": get_args(Operation),
    "review_": get_args(Operation),
    "review_operation_": get_args(Operation),
    "shortlist_": [*get_args(Operation), *GRADES],
    "shortlist_best_": get_args(Operation),
    "shortlist_columns_": get_args(Operation),
    "shortlist_cost_": get_args(shortlist.Cost),
    "skip_": get_args(evaluation.Skipped),
    "training_": get_args(Operation),
}
COMPUTED_KEYS = {start + end for start, ends in COMPUTED.items() for end in ends}


def key_expressions():
    """The first argument of each call that takes a key, with both sides of a conditional."""
    calls = [node for node in NODES if isinstance(node, ast.Call) and node.args]
    waiting = [c.args[0] for c in calls if getattr(c.func, "id", None) in ("Message", "say", "Undefined")]
    while waiting:
        node = waiting.pop()
        if isinstance(node, ast.IfExp):
            waiting += [node.body, node.orelse]
        else:
            yield node


def test_every_key_in_use_exists():
    written = {node.value for node in key_expressions() if isinstance(node, ast.Constant)}
    in_templates = set(re.findall(r"""say\(["'](\w+)""", TEMPLATES))
    assert len(written) > 100 and in_templates
    assert (written | in_templates | COMPUTED_KEYS) - set(MESSAGES) == set()


def test_every_computed_key_is_listed():
    starts = {node.values[0].value for node in key_expressions() if isinstance(node, ast.JoinedStr)}
    assert starts == set(COMPUTED) - {""}


def test_every_message_is_used():
    """A key that reaches its call through a variable is caught here: if misspelt, its message is unused."""
    literals = {node.value for node in NODES if isinstance(node, ast.Constant)}
    assert set(MESSAGES) - literals - COMPUTED_KEYS - set(re.findall(r"\w+", TEMPLATES)) == set()


def test_both_languages_take_the_same_values():
    def fields(template):
        return {(name, spec) for _, name, spec, _ in string.Formatter().parse(template) if name}

    assert [key for key, (en, pt) in MESSAGES.items() if fields(en) != fields(pt)] == []


def test_no_table_hides_anothers_key():
    tables = [module.MESSAGES for module in vars(messages).values() if hasattr(module, "MESSAGES")]
    assert sum(map(len, tables)) == len(MESSAGES)


def test_the_table_of_facts_has_every_fact_of_a_home():
    assert set(FACTS) == set(Facts.model_fields)


@pytest.mark.parametrize("language", LANGUAGES)
def test_numbers_and_months_are_written_as_the_locale_writes_them(language):
    draw, locale = random.Random(0), LOCALES[language]
    for digits, pattern in enumerate(["#,##0", "#,##0.#", "#,##0.##", "#,##0.###"]):
        for value in [0, -0.0001, 100, 1000.0, *(draw.uniform(-1, 1) * 10 ** (n % 10) for n in range(200))]:
            expected = format_decimal(round(value, digits) + 0, pattern, locale).replace("-", "−")
            assert number(value, language, digits) == expected
    for first in (datetime.date(2024, month, 1) for month in range(1, 13)):
        assert month_name(f"{first:%Y-%m}", language) == format_skeleton("yMMMM", first, locale=locale)
