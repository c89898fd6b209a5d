"""Cards for the studies that run on a user's file: the tournament and the pictures."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from avm.base.message import money
from avm.views.cards import Card

if TYPE_CHECKING:
    from avm.studies.pictures.experiment import Experiment
    from avm.studies.tournament import Tournament

Rows = list[Sequence[str]]  # the first is the header


def table_lines(rows: Sequence[Sequence[str]]) -> tuple[str, ...]:
    """A Markdown table that also lines up in a terminal. The first row is the header."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    ruled = (rows[0], ["-" * width for width in widths], *rows[1:])
    return tuple(f"| {' | '.join(map(str.ljust, row, widths))} |" for row in ruled)


def tournament_card(result: "Tournament") -> Card:
    def error(reais: float | None, percent: float | None) -> str:
        return "" if reais is None else f"{money(reais, 'en')} ({percent:.2f}%)"

    rows = []
    for entry in result.entries:
        cross_validated = error(entry.cv_median_ae, entry.cv_median_ape)
        tested = error(entry.test_median_ae, entry.test_median_ape)
        rows.append((entry.algorithm, entry.setting, cross_validated, tested))
    jackknife = result.jackknife
    share = "an unknown share" if jackknife.within_one_sd is None else f"{jackknife.within_one_sd:.1f}%"
    warnings = [
        f"{name} saw at most {cap:,} rows in each fit, to fit in memory and time."
        for name, cap in result.capped.items()
    ]
    if jackknife.without_sd:
        warnings.append(f"forestci gave no SD for {jackknife.without_sd} homes.")
    return Card(
        title=f"Median error: {result.folds}-fold cross-validation on {result.training_rows:,} rows, then "
        f"each algorithm's best setting on {result.test_rows:,} test rows",
        lines=table_lines([("Algorithm", "Setting", "Cross-validation", "Test"), *rows]),
        warnings=tuple(warnings),
        footer=f"One jackknife SD of the {jackknife.trees:,}-tree forest held {share} of {jackknife.n:,} "
        f"test prices; the paper reports {jackknife.paper_within_one_sd}%. AVM Brasil's 80% range held "
        f"{result.range_coverage:.1f}%.",
    )


def pictures_card(result: "Experiment") -> Card:
    rows = [
        (t.method, f"{t.median_ape:.2f}%", f"{t.difference:+.2f}", "{:+.2f} to {:+.2f}".format(*t.interval))
        for t in result.trials
    ]
    helping = [trial.method.lower() for trial in result.trials if trial.helps]
    verdict = "None of the methods clearly helps here."
    if helping:
        verdict = f"Pictures help here: {' and '.join(helping)}."
    if result.room_accuracy is not None:
        verdict += (
            f" The room classifier ({', '.join(result.rooms)}) was right on {result.room_accuracy:.1f}% of "
            "the photos of held-out homes."
        )
    header = ("Features", "Median error", "Difference", "95% interval")
    return Card(
        title=f"{result.folds}-fold cross-validation of a random forest on {result.homes:,} homes with "
        f"{result.photos:,} photos",
        lines=table_lines([header, ("No pictures", f"{result.median_ape:.2f}%", "", ""), *rows]),
        warnings=result.warnings,
        footer=verdict,
    )
