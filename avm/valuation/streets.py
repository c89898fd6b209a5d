"""A model's streets, as the resolver of places asks for them."""

from collections.abc import Sequence

import numpy as np

from avm.model.homes import address_ids
from avm.model.model import Model


class ListedStreets:
    def __init__(self, model: Model) -> None:
        self._model = model

    @property
    def has_census(self) -> bool:
        return self._model.main.description.manifest.encoding.has_census

    @property
    def nearest_km(self) -> float:
        return self._model.main.description.manifest.serving.nearest_km

    def neighborhoods(self, address: str, cities: Sequence[int]) -> list[int]:
        return self._model.streets.neighborhoods(address, cities).tolist()

    def listings_on(self, address: str, cities: Sequence[int]) -> list[float]:
        pricer = self._model.main.market(0).pricer
        encoding = pricer.manifest.encoding
        homes = np.zeros(len(cities), encoding.dtype)
        homes["city"], homes["family"], homes["area_m2"] = cities, np.nan, 1  # the table divides by area
        _, homes["street"], _ = address_ids(encoding.spelling, address)
        return pricer.table(homes)[:, pricer.manifest.column("place_mean", "whole_street", "count")].tolist()
