"""`avm audit`."""

import re
from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option

from avm import InputError
from avm.base import Message, files
from avm.cli import options as o
from avm.cli.console import note, show

StatedGrade = Literal["I", "II", "III"] | None


def audit(
    sample: Annotated[Path, Argument(help="An appraiser's sample: CSV or Excel.")],
    target: Annotated[
        str | None,
        Option(metavar="HEADER", help="The price, or as in ln(PRICE/AREA). Default: found by its name."),
    ] = None,
    predictors: Annotated[
        list[str] | None,
        Option(
            "--predictors",
            "--predictor",
            "-x",
            metavar="A,log(B),1/C",
            help="Also A^2, 1/A^2, sqrt(A) and 1/sqrt(A).",
        ),
    ] = None,
    log: Annotated[bool, Option("--log", help="Fit the logarithm of the target.")] = False,
    subject: Annotated[
        list[str] | None,
        Option(metavar="A=1,B=2", help="The home to value, by its predictors. Default: rows with no price."),
    ] = None,
    coded: Annotated[
        list[str] | None, Option(metavar="A,B", help="Columns whose numbers are codes for categories.")
    ] = None,
    exclude: Annotated[
        list[str] | None,
        Option(metavar="ROW=REASON", help="A row of the file to leave out. The reason is optional."),
    ] = None,
    subject_grade: Annotated[
        StatedGrade, Option(case_sensitive=False, help="Item 1: how fully you described the subject.")
    ] = None,
    data_grade: Annotated[
        StatedGrade, Option(case_sensitive=False, help="Item 3: how fully you identified the market data.")
    ] = None,
    report: Annotated[Path | None, Option(metavar="FILE.html", help="Write the annex for a laudo.")] = None,
    decimal: o.Decimal = None,
    lang: o.Lang = None,
    as_json: o.Json = False,
) -> None:
    """Check an NBR 14653-2 regression, beside its leave-one-out error, and value a subject home with it."""
    from avm.studies import Specification, Statement, read_sample, run_audit
    from avm.views import audit_card

    language = lang or "en"
    if report:
        files.check_output(report, [sample])
        if report.suffix.lower() not in (".html", ".htm"):
            raise InputError(Message("annex_is_html", name=report.name))
    asked = Specification(target, _names(predictors), log, _pairs(subject), _names(coded), _rows(exclude))
    read = read_sample(sample, asked, decimal)
    for notice in read.notices:
        note(notice.text(language))
    result = run_audit(read, Statement(subject_grade, data_grade), language)
    if report:
        from avm.views import audit_annex

        files.write_text(report, audit_annex(result, language))
        note(Message("annex_written", path=report).text(language))
    show(result, audit_card(result, language), as_json)


def _rows(groups: list[str] | None) -> dict[int, str]:
    reasons: dict[int, str] = {}
    for group in groups or ():
        rows, _, reason = group.partition("=")
        if not re.fullmatch(r" *[0-9]{1,9} *(?:, *[0-9]{1,9} *)*", rows):
            raise InputError(Message("exclude_needs_row", text=group))
        reasons |= {int(row): reason.strip() for row in rows.split(",")}
    return reasons


def _names(groups: list[str] | None) -> list[str]:
    return [name.strip() for group in groups or () for name in group.split(",") if name.strip()]


def _pairs(groups: list[str] | None) -> dict[str, str]:
    """A comma parts two pairs only before a name, since it is also Brazil's decimal mark."""
    pairs: dict[str, str] = {}
    for group in groups or ():
        for pair in re.split(r"[,;](?=[^,;=]+=)", group):
            name, equals, value = (part.strip() for part in pair.partition("="))
            if not equals or name in pairs:
                raise InputError(Message("subject_needs_pairs", text=group))
            pairs[name] = value
    return pairs
