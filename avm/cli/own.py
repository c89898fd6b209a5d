"""What the user brings to `avm appraise` and `avm listing`: comparables and adjustments."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from avm import Adjustment, PricedHome
from avm.base import Language
from avm.cli.options import read_aloud
from avm.valuation import parse_adjustment

if TYPE_CHECKING:
    from avm.data import Hints

Comparables = Annotated[
    Path | None,
    Option(metavar="FILE", help="A table of nearby listings or deals, with prices. They move the estimate."),
]
Adjust = Annotated[
    list[str] | None, Option(metavar="TEXT", help='Your own adjustment, such as "+8% reforma". Repeatable.')
]


def comparables_in(path: Path, hints: "Hints", language: Language) -> tuple[PricedHome, ...]:
    from avm.valuation import comparables_in_table  # loads pandas

    return comparables_in_table(read_aloud(path, hints, language=language), language)


def adjustments_in(texts: list[str] | None) -> list[Adjustment]:
    return [parse_adjustment(text) for text in texts or ()]
