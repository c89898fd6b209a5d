"""Fitting one estimator, for sale or for rent, as members of a model file."""

import numpy as np
import pandas as pd

from avm.data.privacy import public_address, public_link
from avm.home.property import Family
from avm.home.vocabulary import Operation
from avm.measures.functions import Outcomes
from avm.model.about import Coverage, Description, Source, Support
from avm.model.homes import encode, id_keys, identity_keys
from avm.model.kernel import Kernel
from avm.model.market import Market
from avm.model.model import folder_of
from avm.model.parts import members_of
from avm.model.upgrade import KERNEL
from avm.places import census
from avm.places.records import City
from avm.places.regions import is_divided
from avm.training import coverage, design, folds, reference, standing
from avm.training.ages import trees_learn_age
from avm.training.lookups import fit_groups
from avm.training.places import ModelPlaces
from avm.training.pricer import TrainingSet
from avm.training.range_scales import RangeScales, scales_of
from avm.training.recipe import Progress, Recipe
from avm.training.scorecard import LEVELS, score
from avm.training.series import Trend, Trends, indexed
from avm.training.trials import Trials

Members = dict[str, bytes]
# With this many listings from the open market, a neighbourhood that has almost none is not a usual one.
WHOLE_CITY_ROWS = 5_000
# A city with this many neighbourhoods is too uneven for its own figure to stand for one that is missing.
MAPPED_CITY = 100


def _kernel() -> Kernel:
    return Kernel.model_validate_json(KERNEL.read_bytes()).with_km_from("spot_latitude")


class EstimatorFitter:
    def __init__(
        self, operation: Operation, rows: pd.DataFrame, places: ModelPlaces, recipe: Recipe, trials: Trials
    ) -> None:
        self.operation, self.places, self.recipe, self.trials = operation, places, recipe, trials
        self.folder = folder_of(operation, recipe.basis)
        self.range_scales: RangeScales = {}  # until the listings are fitted
        self.manifest = design.manifest(operation, trees_learn_age(rows, recipe))
        self.homes = encode(self.manifest.encoding, rows, *places.of_rows(rows))
        self.homes["source_effect"] = rows["source_effect"] * rows["is_skewed"]
        if recipe.shareable:  # a street number is one building's, and stays out
            self.homes["building"] = self.homes["street"]
        self.log_price = np.log(rows["price"].to_numpy())
        self.rows = rows.assign(
            city_id=self.homes["city"].astype(int), hood_id=self.homes["hood"].astype(int)
        )
        if self.manifest.has_effect("age"):  # its usual value is the place's, and not the size's
            self.rows["age"] = np.nan

    def fit_listings(self, is_trial: bool, progress: Progress) -> Members:
        recipe, fold = self.recipe, self.rows["fold"].to_numpy()
        copies = self.rows["copy"].to_numpy()
        training = TrainingSet(
            self.manifest, self.homes, self.log_price, copies, recipe.smallest, recipe.seed
        )
        members = members_of(fit_groups(self.manifest, self.homes, self.log_price), f"{self.folder}/groups")
        if is_trial:
            market, self.range_scales = folds.fit_untested(training)
        else:
            market, self.range_scales, test = folds.fit_market(
                training, fold, None if recipe.shareable else self._kept(), progress
            )
            progress("measuring the test")
            members[f"{self.folder}/scorecard.json"] = self._scorecard(market, test)
        return members | members_of(market, f"{self.folder}/market{coverage.LISTINGS_MARKET}")

    def fit_reference(self, progress: Progress) -> Members:
        """From cities that have their own level, with their places as only the census knows them."""
        progress("fitting the cities with no listings")
        rows = self.rows
        has_level = reference.has_own_level(rows, self.recipe.levels[self.operation])
        usable = np.flatnonzero(has_level & ~rows["is_skewed"])
        chosen = usable[reference.reference_rows(rows.iloc[usable], self.recipe.seed)]
        homes, hoods = self.homes[chosen], self.places.hoods.set_index("id")
        # Some reference cities have the other operation's listings and some have none, so both are taught.
        figure = hoods[f"{self.operation}_first"].where(
            hoods.index % 3 == 0, hoods[f"{self.operation}_by_census"]
        )
        homes[f"hood_{self.operation}_standing"] = figure.reindex(homes["hood"].astype(int))
        market = reference.fit_reference(self.manifest, homes, self.log_price[chosen], self.recipe.seed)
        return members_of(market, f"{self.folder}/market{coverage.REFERENCE_MARKET}")

    def describe(self, trends: Trends, doubts: dict[str, float], has_reference: bool) -> Members:
        pooled = coverage.pooled_support(self.rows, self.trials.allowances)
        listed, cities = dict(iter(self.rows.groupby("city_id"))), {}
        for name, city in self.places.cities.items():
            by_level = self._reference(city, pooled) if has_reference else None
            if city.id in listed:
                own = self._listed(listed[city.id], pooled, trends.get(name, Trend()))
                doubt = round(doubts.get(listed[city.id]["municipality"].iloc[0], 0), 3)
                lacks_a_family = own.families.keys() < pooled.keys()
                update = {"allowance": doubt, "reference": by_level if lacks_a_family else None}
                cities[city.id] = own.model_copy(update=update)
            elif by_level:
                cities[city.id] = by_level
        description = Description(
            manifest=self.manifest,
            area_kind=self.rows["area_kind"].iloc[0],
            sources=self._sources(),
            index_name=self.recipe.index_name if self.recipe.index_for(self.operation) else None,
            cities=cities,
        )
        return {
            f"{self.folder}/estimator.json": description.model_dump_json().encode(),
            f"{self.folder}/kernel.json": _kernel().model_dump_json().encode(),
        }

    def _listed(self, rows: pd.DataFrame, pooled: dict[Family, Support], trend: Trend) -> Coverage:
        own = coverage.listed_city(rows, pooled, trend, self.recipe.smallest)
        hoods = self.places.hoods[self.places.hoods["id"].isin(rows["hood_id"])]
        enclaves = standing.enclaves(hoods, self.operation)
        # In a model of one's own listings, a name means what those listings mean by it.
        is_national = self.recipe.is_national
        namesakes = standing.namesakes(hoods, self.operation) if is_national else set()
        families = {}
        for family, support in own.families.items():
            counts = rows["hood_id"][rows["family"].isin([family, ""])].value_counts()
            unsupported = frozenset(enclaves - set(counts.index[counts >= self.recipe.smallest]) | namesakes)
            upscale = coverage.upscale_places(rows, family) if is_national else None
            families[family] = support.model_copy(update={"unsupported": unsupported, "upscale": upscale})
        is_whole = is_national and len(rows) >= WHOLE_CITY_ROWS
        families = {family: self._with_ranges(support, rows, family) for family, support in families.items()}
        return own.model_copy(update={"families": families, "lists_every_usual_place": is_whole})

    def _with_ranges(self, support: Support, rows: pd.DataFrame, family: Family) -> Support:
        """`rows` are one city's."""
        state, city, city_id = rows[["state", "city", "city_id"]].iloc[0]
        scales = self.range_scales.get((city_id, family), support.range_scales)
        allowance = self.trials.allowance_in(state, city, family)
        return support.model_copy(update={"range_scales": scales, "allowance": allowance})

    def _reference(self, city: City, pooled: dict[Family, Support]) -> Coverage | None:
        """The Distrito Federal's one level says too little of any one of its regions."""
        municipality = None if is_divided(city.state) else census.municipality(city.name, city.state)
        level = self.recipe.levels.get(self.operation, {}).get(municipality.code) if municipality else None
        if not level:
            return None
        trend = indexed(self.recipe.index_for(self.operation), city.state, city.name)
        found = coverage.reference_city(level, pooled, trend)
        return found.model_copy(update={"lists_every_usual_place": len(city.neighborhoods) >= MAPPED_CITY})

    def _kept(self) -> folds.Kept:
        texts = self.rows.reindex(columns=["id", "url"])
        ids, links = np.array([id_keys(texts["id"]), identity_keys(texts["url"])], np.uint64)
        return folds.Kept(self._labels(), ids, links, self.rows["listed"].to_numpy(float))

    def _labels(self) -> bytes:
        lines = []
        for address, city, state, url in self.rows[["address", "city", "state", "url"]].fillna("").to_numpy():
            lines += [public_address(address, city, state), public_link(url)]
        return "".join(f"{line or ''}\n" for line in lines).encode(errors="replace")

    def _scorecard(self, market: Market, test: folds.Predictions) -> bytes:
        """Each test home's price as it was listed, against its estimate for that month."""
        rows = self.rows.iloc[test.rows]
        listed, estimate = rows["listed"].to_numpy(), np.exp(test.log_price - rows["growth"].to_numpy())
        markets = zip(rows["state"], rows["city"], rows["family"], strict=True)
        allowance = np.array([self.trials.allowance_in(*market) for market in markets])
        scale = test.scale * scales_of(self.range_scales, rows, test.case)
        spread = market.ranges.spread(scale, test.case, allowance)
        rows = rows.assign(typical=spread.own_width(0.5))
        by_level = {}
        for level in LEVELS:
            factor = np.exp(spread.width(level))
            by_level[level] = Outcomes(listed, estimate, estimate / factor, estimate * factor)
        city_ids = {name: city.id for name, city in self.places.cities.items()}
        return score(rows, by_level, self.trials, city_ids, self.recipe.smallest).model_dump_json().encode()

    def _sources(self) -> tuple[Source, ...]:
        return tuple(
            Source(
                name=name,
                credit=self.recipe.credits.get(name, ""),
                rows=len(months),
                months=(int(months.min()), int(months.max())) if months.notna().any() else None,
            )
            for name, months in self.rows.groupby("source")["month"]
        )
