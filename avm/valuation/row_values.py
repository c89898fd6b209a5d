"""The value of each row in a piece of a table, or the reason why it has none."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import Any

import numpy as np
import pandas as pd

from avm.base.arrays import Columns, Ints
from avm.base.errors import AvmError, InputError
from avm.base.message import Language, Message
from avm.base.months import month_number, month_text
from avm.home.ages import counted_ages, not_yet_built
from avm.valuation.appraiser import Appraiser
from avm.valuation.batch_job import Job
from avm.valuation.comparables.pool import Pool
from avm.valuation.portfolio import NO_HOME, cause_of
from avm.valuation.row_carrying import INDEXED, Carried, carried, is_uncovered
from avm.valuation.row_checks import RowChecks
from avm.valuation.row_places import city_label, place_of
from avm.valuation.row_verdicts import priced_for, verdicts
from avm.valuation.valued import Valued
from avm.valuation.verdict import Standing


def value_piece(
    appraiser: Appraiser, job: Job, own: Pool | None, rows: pd.DataFrame, month: str | None
) -> pd.DataFrame:
    """With no `month`, each row is valued at its own."""
    if month:
        rows["month"] = float(month_number(month))
    rows = priced_for(rows, job.operation or "sale")
    checks = RowChecks(rows, job.table, appraiser.model.main.description.area_kind)
    for row in np.flatnonzero(rows.index.isin(job.second_offers)).tolist():
        checks.errors[row] = InputError(Message("second_offer"), "second_offer")
    if job.operation == "sale":
        for row in np.flatnonzero(rows["operation"] == "rent").tolist():
            checks.notes.setdefault(row, []).append(Message("rent_row_sale_value"))
    if job.has_loans:
        dated = {name: rows[name].to_numpy() for name in ("year_built", "age", "month", "condition")}
        dated |= counted_ages(dated, appraiser.screen_for(job.operation).calendar.last)
        for row in np.flatnonzero(dated["condition"] == "off_plan").tolist():
            checks.notes.setdefault(row, []).append(Message("collateral_off_plan"))
    sound = np.setdiff1d(np.arange(len(rows)), list(checks.errors))
    columns = {name: column.to_numpy()[sound] for name, column in rows.items()}
    outcome = appraiser.value_columns(columns, job.operation, own, job.city_wide)
    screened = outcome.screened
    valued = sound[screened.rows]

    results = _figures(rows, valued, outcome, job.level)

    in_words = cache(lambda message: message if isinstance(message, str) else message.text(job.language))
    texts = np.full((6, len(rows)), "", object)
    by_submarket = [
        (" ".join(map(in_words, one.notes)), _month(one.moment.month), one.place.label, one.grounding)
        for one in screened.submarkets
    ]
    texts[:4, valued] = np.array(by_submarket, object).reshape(-1, 4)[screened.submarket_of].T
    results |= zip(("warnings", "as_of", "place", "grounding", "error", "cause"), texts, strict=True)
    for row, notes in _row_notes(checks, sound, outcome, has_comparables=bool(own)):
        results["warnings"][row] = " ".join([results["warnings"][row], *map(in_words, notes)]).strip()
    if job.judge:
        _add_verdicts(results, valued, outcome, columns, job.language)
    cities = np.array([city_label(one.place.city) for one in screened.submarkets], object)
    results["city"] = np.full(len(rows), "", object)
    results["city"][valued] = cities[screened.submarket_of]
    _add_refused(results, appraiser, job, checks, _row_errors(checks, sound, outcome), in_words)
    results["cause"][rows["summary"].to_numpy()] = NO_HOME
    return pd.DataFrame(results, rows.index).assign(month_asked=month or "")


def _add_refused(
    results: dict[str, Any],
    appraiser: Appraiser,
    job: Job,
    checks: RowChecks,
    errors: dict[int, AvmError],
    in_words: Callable[[Message | str], str],
) -> None:
    """Each row that the model gave no value gets the reason, or else its own appraisal carried forward."""
    facts = {name: column.to_numpy() for name, column in checks.rows.items()}
    calendar, doubt = appraiser.screen_for(job.operation).calendar, job.doubt_about_appraisals
    unbuilt = not_yet_built(facts, calendar.last)
    for row, error in errors.items():
        place = place_of(appraiser.places, facts, row)
        results["city"][row] = city_label(place.city) if place else ""
        may_carry = job.carry and job.operation == "sale" and is_uncovered(error) and row not in unbuilt
        found = (doubt or carried(calendar, facts, row, place)) if may_carry and place else None
        if place and isinstance(found, Carried):
            results["estimate"][row], results["as_of"][row] = found.value, _month(found.month)
            results["place"][row], results["grounding"][row] = place.label, INDEXED
            results["warnings"][row] = " ".join(map(in_words, (found.note, *checks.notes.get(row, ()))))
        else:
            results["warnings"][row], results["error"][row] = "", in_words(error.message)
            results["cause"][row] = cause_of(error)
            if isinstance(found, Message):
                results["error"][row] += f" {in_words(found)}"


def _figures(rows: pd.DataFrame, valued: Ints, outcome: Valued, level: float) -> dict[str, Any]:
    """A column for each result that is a number. `valued` are where the valued homes stand in `rows`."""
    found = outcome.values
    figures = np.full((5, len(rows)), np.nan)
    figures[:, valued] = found.estimate, *found.range(level), found.confidence, found.spread.fsd
    results = dict(zip(("estimate", "low", "high", "confidence_score", "fsd"), figures, strict=True))
    results["closing"], results["is_learned"] = results["estimate"].copy(), np.zeros(len(rows), bool)
    results["closing"][valued] *= [1 - gap.discount_percent / 100 for gap in outcome.gaps]
    results["is_learned"][valued] = outcome.is_learned
    doubts = np.array([one.is_place_in_doubt for one in outcome.screened.submarkets], bool)
    results["is_place_in_doubt"] = np.isin(
        np.arange(len(rows)), valued[doubts[outcome.screened.submarket_of]]
    )
    results["is_share"] = rows["is_share"].to_numpy()
    return results


def _row_notes(
    checks: RowChecks, sound: Ints, outcome: Valued, has_comparables: bool
) -> Iterator[tuple[int, Sequence[Message]]]:
    """`sound` are the rows that passed the checks."""
    yield from checks.notes.items()
    for at, note in outcome.screened.notes.items():
        yield sound[at], [note]
    if has_comparables:
        for at, count in zip(outcome.screened.rows, outcome.comparables_used(), strict=True):
            yield sound[at], [Message("own_used", count=count)]


def _row_errors(checks: RowChecks, sound: Ints, outcome: Valued) -> dict[int, AvmError]:
    return {**checks.errors, **{sound[at]: error for at, error in outcome.screened.errors.items()}}


def _add_verdicts(
    results: dict[str, Any], rows: Ints, valued: Valued, columns: Columns, language: Language
) -> None:
    """`rows` are where the valued homes stand in `results`."""
    count = len(results["estimate"])
    results["difference_percent"], results["percentile"] = np.full((2, count), np.nan)
    results["grade"] = np.full(count, "", object)
    for row, verdict in zip(rows, verdicts(valued, columns), strict=True):
        if isinstance(verdict, Standing):
            for name, figure in verdict._asdict().items():
                results[name][row] = figure
        else:
            reason = Message("row_not_judged", reason=verdict).text(language)
            results["warnings"][row] = f"{reason} {results['warnings'][row]}".strip()


def _month(number: int | None) -> str:
    return month_text(number) if number else "undated"
