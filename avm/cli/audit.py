"""`avm audit`."""

import re
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from avm import InputError
from avm.cli import options as o
from avm.cli.console import note, show


def audit(
    sample: Annotated[Path, Argument(help="An appraiser's sample: CSV or Excel.")],
    target: Annotated[
        str | None, Option(metavar="HEADER", help="The price column. Default: found by its name.")
    ] = None,
    predictors: Annotated[
        list[str] | None, Option("--predictors", "--predictor", "-x", metavar="A,log(B),1/C")
    ] = None,
    log: Annotated[bool, Option("--log", help="Fit the logarithm of the target.")] = False,
    subject: Annotated[
        list[str] | None,
        Option(metavar="A=1,B=2", help="The home to value, by its predictors. Default: rows with no price."),
    ] = None,
    coded: Annotated[
        list[str] | None, Option(metavar="A,B", help="Columns whose numbers are codes for categories.")
    ] = None,
    decimal: o.Decimal = None,
    lang: o.Lang = None,
    as_json: o.Json = False,
) -> None:
    """Check an NBR 14653-2 regression, beside its leave-one-out error, and value a subject home with it."""
    from avm.studies import read_sample, run_audit
    from avm.views import audit_card

    read = read_sample(sample, target, _names(predictors), decimal, _pairs(subject), _names(coded))
    for notice in read.notices:
        note(notice.text(lang or "en"))
    result = run_audit(read, log, lang or "en")
    show(result, audit_card(result, lang or "en"), as_json)


def _names(groups: list[str] | None) -> list[str]:
    return [name.strip() for group in groups or () for name in group.split(",") if name.strip()]


def _pairs(groups: list[str] | None) -> dict[str, str]:
    """A comma parts two pairs only before a name, since it is also Brazil's decimal mark."""
    pairs: dict[str, str] = {}
    for group in groups or ():
        for pair in re.split(r"[,;](?=[^,;=]+=)", group):
            name, equals, value = (part.strip() for part in pair.partition("="))
            if not equals or name in pairs:
                raise InputError(
                    f'--subject "{group}" needs each predictor once, as HEADER=VALUE: "area=80,vagas=2".'
                )
            pairs[name] = value
    return pairs
