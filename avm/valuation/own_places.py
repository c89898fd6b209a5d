"""The cities that a refined model covers through the user's homes alone."""

from collections import Counter
from typing import NamedTuple

from avm.base.folding import words
from avm.home.vocabulary import Operation
from avm.model.model import Model
from avm.places import census
from avm.valuation.place_keys import city_key
from avm.valuation.stand_in import ENOUGH


class OwnCity(NamedTuple):
    name: str
    state: str
    homes: int
    operation: Operation

    @property
    def label(self) -> str:
        return f"{self.name} - {self.state}"

    def is_named_in(self, text: str) -> bool:
        return f" {words(self.name)} " in f" {words(text)} "


def own_cities(model: Model) -> list[OwnCity]:
    """The file keeps a city only as a key, so each of Brazil's is tried against those."""
    found = []
    for estimator in model.estimators:
        if not (own := estimator.own_homes):
            continue
        counts = Counter[int]()
        for key, count in zip(own.homes["city"].tolist(), own.counts.tolist(), strict=True):
            counts[key] += count
        known = estimator.description.cities
        covered = {(city.municipality, city.state) for city in model.about.cities if city.id in known}
        for town in census.municipalities():
            homes = counts[city_key(town.name, town.state)]
            if homes >= ENOUGH and (town.name, town.state) not in covered:
                found.append(OwnCity(town.name, town.state, homes, estimator.operation))
    return sorted(found, key=lambda city: -city.homes)
