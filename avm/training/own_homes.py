"""Fitting the panels of a refined model, from the user's homes and the starter's residual for each."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from avm.base.arrays import Flags, Floats, Ints
from avm.home.closing import DEAL_SD, Gap
from avm.home.property import Grounding
from avm.model.kernel import Kernel
from avm.model.own_homes import PANEL_ROWS, OwnFit, OwnHomes, position_of
from avm.model.panel import Panel, fit_panel
from avm.model.traits import Traits, blank_traits

# Kriging gives a mean, and a value is a median. With this many homes, half of their gap is trusted.
SKEW_HOMES = 100
# Of a shareable model's row: what is kept of its homes. Each is a mean, or a key that all of them have.
_CELL_KEYS = ("city", "market", "hood", "street")
_CELL_MEANS = (
    *("area_m2", "bedrooms", "bathrooms", "parking", "age", "fee_per_m2"),
    *("family", "level", "month", "hood_latitude", "hood_longitude"),
)


@dataclass(frozen=True)
class Residuals:
    """An entry for each of the user's homes."""

    homes: Traits
    values: Floats  # log price as it was given, less the starter's value
    is_deal: Flags  # its price is a closed sale's, to be lifted to an asking one
    asked_over_closed: Floats  # in log, for a home that was listed and then sold; else NaN
    sd: Floats  # of the starter's log error
    strength: np.ndarray  # what the starter's value rests on
    labels: np.ndarray  # each a line of JSON

    def __len__(self) -> int:
        return len(self.homes)

    def __getitem__(self, rows: Flags | Ints | slice) -> "Residuals":
        return Residuals(**{name: column[rows] for name, column in vars(self).items()})

    def lifted(self, gap: Gap) -> Floats:
        return self.values + self.is_deal * gap.lift


def fit_own_homes(residuals: Residuals, fit: OwnFit, smallest: int) -> OwnHomes | None:
    """No row of the result is of fewer than `smallest` homes. None if there is no such row."""
    ordered = residuals[np.lexsort((position_of(residuals.homes), residuals.homes["market"]))]
    parts = [ordered[rows] for rows in _panel_rows(ordered.homes["market"])]
    units = [float(np.median(part.sd)) for part in parts]
    panels, gap = _panels_and_gap(parts, units, residuals, fit, smallest)
    counts = [np.ones(len(part), int) for part in parts]
    labels = b"\n".join(ordered.labels) if smallest == 1 else b""
    if smallest > 1:
        panels, counts = map(list, zip(*(_in_cells(panel, smallest) for panel in panels), strict=True))
    return _packed(fit.model_copy(update={"gap": gap}), panels, counts, units, labels)


def _packed(
    fit: OwnFit, panels: list[Panel], counts: list[Ints], units: list[float], labels: bytes
) -> OwnHomes | None:
    kept = [at for at, count in enumerate(counts) if len(count)]
    if not kept:
        return None
    return OwnHomes(
        manifest=fit,
        stored=np.concatenate([panel.homes for panel in panels]),
        residuals=np.concatenate([panel.residuals for panel in panels]),
        noise=np.concatenate([panel.noise for panel in panels]),
        counts=np.concatenate(counts),
        labels=np.frombuffer(labels, np.uint8),
        starts=np.cumsum([0, *map(len, counts)])[kept],
        units=np.array(units)[kept],
        variances=np.array([panel.variances for panel in panels])[kept],
    )


def _panels_and_gap(
    parts: list[Residuals], units: list[float], residuals: Residuals, fit: OwnFit, smallest: int
) -> tuple[list[Panel], Gap]:
    """A panel for each part of the residuals, with its deals lifted to asking prices by the gap."""
    panels, skews, pull, precision = [], [], 0.0, 0.0
    for part, unit in zip(parts, units, strict=True):
        panel = _fitted(fit.kernel, part, part.lifted(fit.gap) / unit)
        solved = replace(panel)  # the copy's matrix is freed with it
        skews.append(unit * np.median(solved.misses()) * len(part) / (len(part) + SKEW_HOMES))
        if 0 < part.is_deal.sum() < len(part):
            own_pull, own_precision = solved.sight_of(part.is_deal.astype(float))
            pull, precision = pull + own_pull / unit, precision + own_precision / unit**2
        panels.append(panel)
    gap = _own_gap(fit.gap, residuals.asked_over_closed, pull, precision, residuals.is_deal.sum() >= smallest)

    lifted = [part.lifted(gap) + skew for part, skew in zip(parts, skews, strict=True)]
    panels = [replace(panel, residuals=own) for panel, own in zip(panels, lifted, strict=True)]
    return panels, gap


def _panel_rows(markets: Ints) -> Iterator[slice]:
    """`markets` are sorted. A large one is cut into equal stretches."""
    for first, end in pairwise([*np.unique(markets, return_index=True)[1], len(markets)]):
        count = -(-(end - first) // PANEL_ROWS)
        yield from (slice(*ends) for ends in pairwise(np.linspace(first, end, count + 1).astype(int)))


def _fitted(kernel: Kernel, part: Residuals, scaled: Floats) -> Panel:
    names, counts = np.unique(part.strength, return_counts=True)
    strength: Grounding = names[counts.argmax()]
    level = np.median(scaled) if strength == "comparables" else 0  # a stand-in's own level means nothing
    return fit_panel(kernel, np.array(kernel.priors[strength].variances), part.homes, scaled - level)


def _own_gap(survey: Gap, asked_over_closed: Floats, pull: float, precision: float, may_show: bool) -> Gap:
    """From deals beside like listings, and from homes that were listed and then sold."""
    seen = asked_over_closed[np.abs(asked_over_closed - survey.lift) < 5 * DEAL_SD]
    pull, precision = pull + (survey.lift - seen).sum() / DEAL_SD**2, precision + len(seen) / DEAL_SD**2
    return survey.in_light_of(pull, precision) if precision and may_show else survey


def _in_cells(panel: Panel, smallest: int) -> tuple[Panel, Ints]:
    """Like homes, `smallest` or a few more at a time, as one row each; and the count of each."""
    cells = list(_cells(panel.homes, smallest))
    homes, trust = blank_traits(len(cells)), 1 / (panel.variances[0] + panel.noise)
    for at, rows in enumerate(cells):
        members = panel.homes[rows]
        for name in _CELL_KEYS:
            homes[name][at] = members[name][0] * (members[name] == members[name][0]).all()
        for name in _CELL_MEANS:
            homes[name][at] = members[name].mean()
    residuals = np.array([np.average(panel.residuals[rows], weights=trust[rows]) for rows in cells])
    counts = np.array([len(rows) for rows in cells], int)
    # What a cell's homes do not share averages out.
    unshared = panel.variances.sum() - panel.kernel.covariance(panel.variances, homes, homes).diagonal()
    cut = Panel(panel.kernel, homes, residuals, panel.variances, unshared * (1 / counts - 1))
    order = np.argsort(position_of(homes))
    return replace(cut, homes=homes[order], residuals=residuals[order], noise=cut.noise[order]), counts[order]


def _cells(homes: Traits, smallest: int) -> Iterator[Ints]:
    """Each home is in one cell at most, so that no cell can be taken from another to leave a single home."""
    left = np.arange(len(homes))
    family = np.nan_to_num(homes["family"], nan=-1).astype(np.int64).astype(np.uint64)
    for keys in (("hood", "street"), ("hood",), ()):
        _, group = np.unique([family[left], *(homes[key][left] for key in keys)], axis=1, return_inverse=True)
        group = group.ravel()
        sizes = np.bincount(group)
        for number in np.flatnonzero(sizes >= smallest):
            rows = left[group == number]  # in the panel's order: by neighbourhood, and then by size
            yield from np.array_split(rows, len(rows) // smallest)
        left = left[sizes[group] < smallest]
