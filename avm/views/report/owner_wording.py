"""An appraisal speaks to whoever asked for it. The owner who reads a report can act on none of that."""

import re

from avm.base.message import Language, pick, say
from avm.base.messages import MESSAGES
from avm.base.messages.reports import FOR_THE_OWNER
from avm.home.appraisal import Appraisal
from avm.views.formats import shortened

# A warning may quote a list of the user's own names, of any length.
WARNING_CHARS = 600
# These say how the facts were used, and cast no doubt on the value. They go with the method.
OF_METHOD = ("located", "unused_facts", "unknown_street", "own_assumed_near")
# These say how the user's message or file was read. The report shows the facts that came of it.
OF_READING = ("price_not_used", "price_read_as", "not_used", "namesakes", "older_index", "unknown_id")
ROW = re.compile(r"(?:\brow |\blinha |#)(\d+)")


def for_the_owner(text: str, language: Language) -> str:
    for phrase, instead in FOR_THE_OWNER[language].items():
        text = text.replace(phrase, instead)
    return text


def without_advice(reason: str) -> str:
    """Why a price has no grade is one sentence. The next tells the user what to do."""
    cause, stop, _ = reason.partition(". ")
    return f"{cause}." if stop else reason


def numbered(text: str, appraisal: Appraisal) -> str:
    """A comparable with no name is known by its row in a table that the owner has not seen."""
    rows = sorted({int(row[1]) for one in appraisal.own_comparables if (row := ROW.match(one.name))})
    numbers = {str(row): number for number, row in enumerate(rows, 1)}
    return ROW.sub(
        lambda row: say("report_comparable", appraisal.language, number=str(numbers.get(row[1], row[1]))),
        text,
    )


def doubts(appraisal: Appraisal) -> list[str]:
    """The warnings that qualify the value."""
    others = (*OF_METHOD, *OF_READING)
    found = [one for one in appraisal.warnings if not _is_among(one, others, appraisal.language)]
    return _reworded(found, appraisal)


def notes_on_method(appraisal: Appraisal) -> list[str]:
    found = [one for one in appraisal.warnings if _is_among(one, OF_METHOD, appraisal.language)]
    return _reworded(found, appraisal)


def _reworded(warnings: list[str], appraisal: Appraisal) -> list[str]:
    texts = (for_the_owner(one, appraisal.language) for one in warnings)
    return [shortened(numbered(text, appraisal), WARNING_CHARS) for text in texts]


def _is_among(warning: str, keys: tuple[str, ...], language: Language) -> bool:
    """An appraisal keeps only its warnings' words, so each is known by those around its blanks."""
    for key in keys:
        parts = re.split(r"\{.*?\}", pick(MESSAGES[key], language))
        if warning.startswith(parts[0]) and all(part in warning for part in parts):
            return True
    return False
