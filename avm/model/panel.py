"""Kriging: the best linear guess at a home's residual, from the residuals of priced homes in its market.

It weighs near and like homes most, and counts several from one building as less than as many apart. The same
steps serve a handful of comparables and an agency's whole stock.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from avm.base.arrays import Floats, Ints
from avm.model.kernel import Kernel
from avm.model.traits import Traits

# A part's expected variance counts as much as this many independent sights of it.
PRIOR_SIGHTS = 4
FITTING_STEPS = 2
# The same, for a scale on several parts at once.
SCALE_SIGHTS = 3
SCALE_STEPS = 2
# In the model's own SDs from the median: a residual beyond this would be all that the variances fit.
FAR = 3
# Prices have heavy tails. One that the others foretell badly gets this share of its excess as noise.
DISTRUST = 0.5
DISTRUST_STEPS = 2


@dataclass(frozen=True, eq=False)
class Panel:
    """Priced homes of one market. Variances and residuals are in units of the model's own error."""

    kernel: Kernel
    homes: Traits
    residuals: Floats
    variances: Floats
    noise: Floats  # each home's variance beyond the usual

    def covariance(self) -> Floats:
        covariance = self.kernel.covariance(self.variances, self.homes, self.homes)
        np.fill_diagonal(covariance, self.variances.sum() + self.noise)
        return covariance

    @cached_property
    def precision(self) -> Floats:
        return np.linalg.inv(self.covariance())

    def shared_with(self, homes: Traits) -> Floats:
        """A fact that none of the panel's homes states sets no other home apart from them."""
        homes = homes.copy()
        for name in self._unstated:
            homes[name] = np.nan
        return self.kernel.covariance(self.variances, homes, self.homes)

    @cached_property
    def _unstated(self) -> list[str]:
        imputed = [one.trait for one in self.kernel.nearnesses.values() if one.unknown is not None]
        return [name for name in imputed if np.isnan(self.homes[name]).all()]

    def weights(self, shared: Floats) -> Floats:
        """A row for each home of `shared_with`. What a row leaves of 1 is the model's own weight."""
        return shared @ self.precision

    def without(self, weights: Floats, rows: Ints) -> Floats:
        """One home's weights, exactly as they would be had the panel never held these rows."""
        own = self.precision[rows]
        return weights - np.linalg.solve(own[:, rows], weights[rows]) @ own

    def variance_left(self, weights: Floats, shared: Floats) -> Floats:
        """Of the error, with the best weights."""
        return np.maximum(self.variances.sum() - (weights * shared).sum(axis=-1), self.variances[0])

    def misses(self) -> Floats:
        """Of each residual, as the others foretell it."""
        return self.precision @ self.residuals / self.precision.diagonal()

    def sight_of(self, marked: Floats) -> tuple[float, float]:
        """How far the marked residuals stand above the rest, times its precision; and that precision."""
        pulled = self.precision @ marked
        return float(pulled @ self.residuals), float(pulled @ marked)


def fit_panel(kernel: Kernel, expected: Floats, homes: Traits, residuals: Floats) -> Panel:
    """Variances move from the `expected` ones as far as the prices show, so homes that agree earn say."""
    shares = stacked_shares(kernel, homes)
    variances = expected = _rescaled(shares, expected, residuals)
    for _ in range(FITTING_STEPS):
        squares, sights = sights_of_parts(shares, variances, residuals)
        variances = (squares + PRIOR_SIGHTS * expected) / (sights + PRIOR_SIGHTS)

    covariance, noise = _covariance(shares, variances), np.zeros(len(homes))
    for _ in range(DISTRUST_STEPS):
        precision = np.linalg.inv(covariance + np.diag(noise))
        miss = precision @ residuals / precision.diagonal()  # of each price, as the others foretell it
        usual = 1 / precision.diagonal() - noise
        noise = DISTRUST * np.maximum(miss**2 - usual, 0)
    return Panel(kernel, homes, residuals, variances, noise)


def _rescaled(shares: Floats, expected: Floats, residuals: Floats) -> Floats:
    """Even a few prices can tell two scales: of what these homes share, and of what sets them apart."""
    count = len(residuals)
    overlap = (shares.sum(axis=(1, 2)) - count) / max(count * (count - 1), 1)
    is_shared, variances = np.append(False, overlap > 0.5), expected.copy()
    for _ in range(SCALE_STEPS):
        squares, sights = sights_of_parts(shares, variances, residuals)
        for group in (is_shared, ~is_shared):
            scale = ((squares / expected)[group].sum() + SCALE_SIGHTS) / (sights[group].sum() + SCALE_SIGHTS)
            variances[group] = scale * expected[group]
    return variances


def stacked_shares(kernel: Kernel, homes: Traits) -> Floats:
    """A matrix for each part. A home has each part whole, even one that it states too little to share."""
    shares = np.empty((len(kernel.parts), len(homes), len(homes)), np.float32)
    for matrix, share in zip(shares, kernel.shares(homes, homes), strict=True):
        matrix[:] = share
        np.fill_diagonal(matrix, 1)
    return shares


def sights_of_parts(shares: Floats, variances: Floats, residuals: Floats) -> tuple[Floats, Floats]:
    """For each variance: the sum of squares that falls to it, and how many sights of it that amounts to.

    Their ratio is a likelier variance (MacKay's update).
    """
    middle = np.median(residuals)
    precision = np.linalg.inv(_covariance(shares, variances))
    pulls = precision @ residuals.clip(middle - FAR, middle + FAR)
    flat = shares.reshape(len(shares), -1)
    squares = np.append(pulls @ pulls, flat @ np.outer(pulls, pulls).astype(np.float32).ravel())
    sights = np.append(np.trace(precision), flat @ precision.astype(np.float32).ravel())
    return variances**2 * squares.clip(0), variances * sights.clip(0)


def _covariance(shares: Floats, variances: Floats) -> Floats:
    covariance = np.tensordot(variances[1:].astype(np.float32), shares, 1).astype(float)
    return covariance + variances[0] * np.eye(len(covariance))
