"""A trained model: shared places, and an estimator for each operation and basis.

Each part is built from the file's members when it is first needed.
"""

import threading
from collections.abc import Mapping
from functools import cached_property
from typing import TYPE_CHECKING

from avm.base.errors import ModelFileError
from avm.base.message import Message
from avm.home.facts import NUMERIC
from avm.home.property import Basis
from avm.home.vocabulary import Operation
from avm.model.about import About, Description, Index
from avm.model.checks import reading_a_model, require
from avm.model.groups import Groups
from avm.model.manifest import Encoding
from avm.model.market import Market
from avm.model.parts import rebuild
from avm.model.streets import Streets

if TYPE_CHECKING:
    from avm.measures.scorecard import Scorecard
    from avm.model.kernel import Kernel
    from avm.model.own_homes import OwnHomes

Members = Mapping[str, bytes]

# Or a server's first requests would each load a copy of a market at the same time.
_LOADING = threading.Lock()


def folder_of(operation: Operation, basis: Basis) -> str:
    return f"{operation}-{basis}"


class Model:
    def __init__(self, members: Members) -> None:
        self.members = members
        self.sha256: str | None = None  # of the file that it was loaded from
        self.content: bytes | None = None  # that file's bytes
        with reading_a_model():
            self.about = About.model_validate_json(members["about.json"])
        self.estimators = [Estimator(self, operation, basis) for operation, basis in self.about.estimators]

    @property
    def main(self) -> "Estimator":
        return self.estimators[0]

    def check_whole(self) -> None:
        """Raises now what a damaged part would raise in the middle of some later request."""
        _ = self.index, self.streets
        for estimator in self.estimators:
            _ = estimator.scorecard, estimator.kernel, estimator.own_homes
            if self.about.shareable:
                _ = estimator.groups
            for number in {coverage.market for coverage in estimator.description.cities.values()}:
                estimator.market(number)

    @cached_property
    def index(self) -> Index | None:
        with reading_a_model():
            return (
                Index.model_validate_json(self.members["index.json"])
                if "index.json" in self.members
                else None
            )

    @cached_property
    def streets(self) -> Streets:
        with reading_a_model():
            return rebuild(Streets, self.members, "streets", self.about.streets)


class Estimator:
    def __init__(self, model: Model, operation: Operation, basis: Basis) -> None:
        self.operation, self.basis = operation, basis
        self._model, self._folder = model, folder_of(operation, basis)
        self._markets: dict[int, Market] = {}

    @cached_property
    def description(self) -> Description:
        with reading_a_model():
            description = Description.model_validate_json(self._member("estimator.json"))
            self._check(description.manifest.encoding)
            require(description.cities.keys() <= {city.id for city in self._model.about.cities}, "places")
        return description

    @cached_property
    def scorecard(self) -> "Scorecard":
        from avm.measures.scorecard import Scorecard  # an appraisal needs none

        with reading_a_model():
            scorecard = Scorecard.model_validate_json(self._member("scorecard.json"))
        return self.own_scorecard.over(scorecard) if self.own_scorecard else scorecard

    @cached_property
    def own_scorecard(self) -> "Scorecard | None":
        """Of the user's homes, where they were enough to test and helped."""
        from avm.measures.scorecard import Scorecard

        if f"{self._folder}/own-scorecard.json" not in self._model.members:
            return None
        with reading_a_model():
            return Scorecard.model_validate_json(self._member("own-scorecard.json"))

    @cached_property
    def kernel(self) -> "Kernel":
        from avm.model.kernel import Kernel  # most appraisals have none of the user's evidence

        with reading_a_model():
            return Kernel.model_validate_json(self._member("kernel.json"))

    @cached_property
    def own_homes(self) -> "OwnHomes | None":
        """The user's, in a model that refines the starter."""
        if self.operation not in self._model.about.refined:
            return None
        from avm.model.own_homes import OwnFit, OwnHomes

        with reading_a_model():
            fit = OwnFit.model_validate_json(self._member("own.json"))
            return rebuild(OwnHomes, self._model.members, f"{self._folder}/own", fit)

    @cached_property
    def groups(self) -> Groups:
        with reading_a_model():
            return rebuild(Groups, self._model.members, f"{self._folder}/groups", self.description.manifest)

    @cached_property
    def for_sale(self) -> "Estimator | None":
        """The model's estimator of sale values, if it takes the same records of homes as this one."""
        sale = next((one for one in self._model.estimators if one.operation == "sale"), None)
        record = self.description.manifest.encoding.dtype
        is_alike = sale and sale.description.manifest.encoding.dtype == record
        return sale if is_alike else None

    def market(self, number: int) -> Market:
        if number not in self._markets:
            folder, manifest = f"{self._folder}/market{number}", self.description.manifest
            with _LOADING, reading_a_model():
                if number not in self._markets:
                    self._markets[number] = rebuild(Market, self._model.members, folder, manifest)
        return self._markets[number]

    def _member(self, name: str) -> bytes:
        return self._model.members[f"{self._folder}/{name}"]

    def _check(self, encoding: Encoding) -> None:
        if unknown := sorted(set(encoding.facts) - set(NUMERIC)):
            raise ModelFileError(Message("model_file_fact", fact=unknown[0][:50]))
        cities = self._model.about.cities
        hood_figures = {len(hood.figures) for city in cities for hood in city.neighborhoods}
        require(hood_figures <= {len(encoding.hood_figures)}, "places")
        require({len(city.figures) for city in cities} == {len(encoding.city_figures)}, "places")
