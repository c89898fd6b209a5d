"""The user's own priced homes, which refine the starter: each with its residual, in panels to krige from."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import NDArray
from pydantic import Field

from avm.base.arrays import Floats, Ints, Keys
from avm.base.result import Result
from avm.home.appraisal import EarlierPrice
from avm.home.closing import Gap
from avm.home.property import Basis, Family
from avm.model.checks import is_real, reading_a_model, require
from avm.model.kernel import Kernel
from avm.model.manifest import Positive
from avm.model.panel import Panel
from avm.model.traits import NUMBERS, Traits, as_todays_traits

# Solving a panel takes the cube of its rows, so a larger market is cut into stretches of this many.
PANEL_ROWS = 1_200
# Each takes up to 12 MB.
PANELS_KEPT = 32


class OwnFit(Result):
    kernel: Kernel
    range_factor: Positive
    gap: Gap
    families: tuple[Family, ...] = Field(min_length=1)  # that a home of no stated type may well be


class Label(Result):
    """What is shown of one home, besides its traits."""

    id: str | None = None
    basis: Basis = "asking"
    date: str | None = None
    neighborhood: str | None = None
    address: str | None = None
    url: str | None = None
    earlier_prices: tuple[EarlierPrice, ...] = ()


@dataclass(frozen=True, eq=False)
class OwnHomes:
    """In a shareable model each row is the mean of several homes, and has no label."""

    manifest: OwnFit
    stored: Traits  # by market, and then by `position_of`
    residuals: Floats  # log asking price less the starter's value
    noise: Floats
    counts: Ints  # of homes in each row
    labels: NDArray[np.uint8]  # a line of JSON for each row
    # By panel: its first row, the starter's usual SD of log error there, and the variances in that unit.
    starts: Ints
    units: Floats
    variances: Floats

    def __post_init__(self) -> None:
        rows = (len(self.stored),)
        require(self.stored.dtype.names and self.stored.shape == rows and rows[0], "own homes")
        require(all(one.shape == rows and is_real(one) for one in (self.residuals, self.noise)), "own prices")
        require(
            self.counts.shape == rows and self.counts.dtype.kind == self.starts.dtype.kind == "i", "counts"
        )
        require(
            is_real(self.residuals, 30) and is_real(self.counts) and (self.counts > 0).all(), "own prices"
        )
        require(self.labels.dtype == np.uint8 and self.labels.ndim == 1, "labels")
        require(not self.has_labels or len(self._lines) == len(self.stored), "labels")
        self._check_panels()

    def _check_panels(self) -> None:
        panels = (len(self.starts),)
        sizes = np.diff(self.starts, append=len(self.stored))
        require(self.starts[0] == 0 and (sizes > 0).all() and (sizes <= PANEL_ROWS).all(), "panels")
        require(self.variances.shape == (*panels, len(self.manifest.kernel.parts) + 1), "panels")
        require(self.units.shape == panels and is_real(self.units) and is_real(self.variances), "panels")
        require((self.units > 0).all() and (self.variances > 0).all(), "panels")
        require((self.noise + self.variances.sum(axis=1).repeat(sizes) > 0).all(), "panels")

    @cached_property
    def homes(self) -> Traits:
        with reading_a_model():
            homes = as_todays_traits(self.stored)
            require(not any((np.abs(homes[name]) > 1e12).any() for name in NUMBERS), "own homes")
            require((homes["area_m2"] >= 1).all(), "areas")
            require(not ((homes["month"] < 12) | (homes["month"] >= 12 * 10_000)).any(), "dates")
            require(not self.has_labels or (homes["price"] > 0).all(), "own prices")
        return homes

    def panel_of(self, homes: Traits) -> Ints:
        """For each home, the panel that holds the rows most like it; −1 where its market has none."""
        markets, positions = self._panel_starts
        first, end = markets.searchsorted(homes["market"]), markets.searchsorted(homes["market"], "right")
        panels = np.where(first < end, first, -1)
        for start in np.unique(first[end - first > 1]):
            rows = panels == start
            later = positions[start + 1 : end[rows][0]]
            panels[rows] += later.searchsorted(position_of(homes[rows]), "right")
        return panels

    def rows_of(self, panel: int) -> slice:
        return slice(*np.append(self.starts, len(self.stored))[panel : panel + 2])

    def months_of(self, panel: int) -> list[float]:
        """The first and the last; none for undated rows."""
        months = self.homes["month"][self.rows_of(panel)]
        return [] if np.isnan(months).all() else [float(np.nanmin(months)), float(np.nanmax(months))]

    @cached_property
    def panel(self) -> Callable[[int], Panel]:
        return lru_cache(PANELS_KEPT)(self._new_panel)

    def label(self, row: int) -> Label:
        with reading_a_model():
            return Label.model_validate_json(self._lines[row])

    @property
    def has_labels(self) -> bool:
        return bool(len(self.labels))

    def _new_panel(self, number: int) -> Panel:
        rows = self.rows_of(number)
        residuals, variances = self.residuals[rows] / self.units[number], self.variances[number]
        panel = Panel(self.manifest.kernel, self.homes[rows], residuals, variances, self.noise[rows])
        with reading_a_model():
            require(is_real(panel.precision), "panels")
        return panel

    @cached_property
    def _panel_starts(self) -> tuple[Keys, Keys]:
        first = self.homes[self.starts]
        return first["market"], position_of(first)

    @cached_property
    def _lines(self) -> list[bytes]:
        return self.labels.tobytes().split(b"\n")


def position_of(homes: Traits) -> Keys:
    """An order in which like homes are close: by family, strip of the map, neighbourhood and then size.

    Stored panels are cut along it, so it must never change.
    """
    fields = (
        (homes["family"] + 1, 2),
        ((homes["hood_latitude"] + 35) / 0.04, 11),  # strips of about 4 km
        ((homes["hood_longitude"] + 75) / 0.002, 15),
        (homes["hood"] % np.uint64(1 << 16), 16),
        (np.log(homes["area_m2"]) * 1e5, 20),
    )
    position = np.zeros(len(homes), np.uint64)
    for values, bits in fields:
        position = (position << np.uint64(bits)) | np.nan_to_num(values).clip(0).astype(np.uint64)
    return position
