"""The trees' table: a row for each home, and a column for each feature of the manifest."""

import numpy as np
from numpy.typing import NDArray

from avm.base.arrays import Floats
from avm.model.effects import total_effect, with_implied
from avm.model.homes import UNSEEN, Homes, amenity_bits
from avm.model.keys import Keyer
from avm.model.manifest import Feature, Manifest
from avm.model.place_means import COUNT, EFFECT, SIZE, SPREAD, PlaceMeans

MEASURES = ("price", "premium", "count", "size", "spread")


class Features:
    """One function serves training and appraising."""

    def __init__(self, manifest: Manifest) -> None:
        self.manifest = manifest
        self.keys = Keyer(manifest.encoding, manifest.levels)
        self.area_column = manifest.column("fact", "area_m2")
        self.offsets = [
            (at, feature.offset) for at, feature in enumerate(manifest.features) if feature.offset
        ]
        self._ancestry = _ancestry(manifest)
        self._priors = [(at, level.prior) for at, level in enumerate(manifest.levels) if level.prior]
        self._fields: dict[int, Feature] = {}
        amenities: dict[int, int] = {}
        means: dict[int, int] = {}
        for at, feature in enumerate(manifest.features):
            if feature.kind == "amenity":
                amenities[at] = amenity_bits(manifest.encoding.amenities, (feature.name,))
            elif feature.kind == "place_mean":
                level = manifest.level_names.index(feature.name)
                means[at] = MEASURES.index(str(feature.measure)) * len(manifest.levels) + level
            else:
                self._fields[at] = feature
        self._amenity_columns = np.array(list(amenities), int)
        self._amenity_bits = np.array(list(amenities.values()), np.uint64)
        self._mean_columns = np.array(list(means), int)
        self._mean_sources = np.array(list(means.values()), int)

    def table(self, homes: Homes, means: PlaceMeans) -> NDArray[np.float32]:
        table = np.empty((len(homes), len(self.manifest.features)), np.float32, order="F")
        homes = with_implied(self.manifest.encoding, homes)
        for at, feature in self._fields.items():
            is_effects = feature.kind == "effects"
            table[:, at] = (
                total_effect(self.manifest.effects, homes) if is_effects else _field(homes, feature)
            )
        table[:, self._amenity_columns] = (homes["amenities"][:, None] & self._amenity_bits) != 0
        table[:, self._mean_columns] = self._measures(homes, means)[:, self._mean_sources]
        return table

    def offset(self, table: Floats, slope: Floats) -> Floats:
        """The part of the log price that the trees do not have to learn."""
        total = slope * np.log(table[:, self.area_column].astype(float))
        for column, weight in self.offsets:
            total = total + weight * table[:, column]
        return total

    def _measures(self, homes: Homes, means: PlaceMeans) -> Floats:
        """Each of `MEASURES` at each level."""
        keys = self.keys(homes)
        stats = means.of(keys)
        count, effect = stats[..., COUNT], stats[..., EFFECT]
        for at, figure in self._priors:
            effect[:, at] += np.where(np.isnan(homes[figure]), 0, homes[figure])
        price = (effect[..., None] * self._ancestry).sum(axis=1)
        enough = count >= self.manifest.serving.spread_rows
        return np.concatenate(
            [
                price,
                price - price[:, :1],
                np.where(keys == 0, np.nan, count),
                np.where(count == 0, np.nan, stats[..., SIZE]),
                np.where(enough, stats[..., SPREAD], stats[:, :1, SPREAD]),
            ],
            axis=1,
        )


def _ancestry(manifest: Manifest) -> NDArray[np.float32]:
    """A column for each level, with 1 in the rows of itself and its ancestors."""
    ancestry = np.eye(len(manifest.levels), dtype=np.float32)
    for column, level in enumerate(manifest.levels):
        if level.parent:
            ancestry[:, column] += ancestry[:, manifest.level_names.index(level.parent)]
    return ancestry


def _field(homes: Homes, feature: Feature) -> Floats:
    if feature.kind == "source_effect":
        return homes["source_effect"]
    if feature.name == "unknown_neighborhood":
        return np.where(homes["hood"] == 0, np.nan, homes["hood"] == UNSEEN)
    if feature.name == "street_number":
        return np.where(homes["street"] == 0, np.nan, homes["street"] != homes["building"])
    values = homes[feature.name]
    return np.where(np.isnan(values), homes[feature.fallback], values) if feature.fallback else values
