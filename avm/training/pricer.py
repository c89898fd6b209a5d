"""Fitting a pricer: place means, then boosted trees on listings as they are and with facts hidden."""

from dataclasses import dataclass, replace

import numpy as np

from avm.base.arrays import Flags, Floats, Ints
from avm.model.effects import total_effect, with_implied
from avm.model.features import Features
from avm.model.homes import Homes
from avm.model.manifest import Manifest
from avm.model.place_means import PlaceMeans
from avm.model.pricer import Pricer
from avm.model.trees import LEAVES, MISSING, Trees
from avm.training.boosting import Binned, Stage
from avm.training.masks import bare, masked
from avm.training.place_means import Grouping

# Chosen by cross-validation on the benchmarks' training rows.
INNER_FOLDS = 8
STAGES = 8
ROUNDS = {300: 12, 1_000: 18, 4_000: 36}  # of each stage, by the number of listings
RATE = 0.12
FLOOR_ERROR = 0.025
ROWS_PER_LEAF = 60
# A listing appears at most three times, so every leaf holds five or more.
LEAF_ROWS = 15
# Past this many, masked copies add time and no accuracy.
MASKED_ROWS = 60_000
# Past this many, more listings add little to the trees.
TREE_ROWS = 160_000
TRENDS = {"rising": 1, "falling": -1}


@dataclass(frozen=True)
class TrainingSet:
    """What a pricer learns from."""

    manifest: Manifest
    homes: Homes
    log_price: Floats
    copies: Ints  # a number that each listing shares with the other copies of its home
    smallest: int  # the fewest listings that a place mean may rest on
    seed: int

    def __getitem__(self, rows: Flags) -> "TrainingSet":
        return replace(self, homes=self.homes[rows], log_price=self.log_price[rows], copies=self.copies[rows])


def fit_pricer(training: TrainingSet) -> Pricer:
    manifest, homes, log_price = training.manifest, training.homes, training.log_price
    rng, features = np.random.default_rng(training.seed), Features(manifest)
    premium, elasticity = _premium(features, homes, log_price)
    grouping = Grouping(manifest, homes, premium)
    means = grouping.means(np.ones(len(homes), bool), training.smallest)

    shown = _shown_to_trees(homes, rng)
    copied = rng.permutation(shown)[:MASKED_ROWS]
    rows = np.concatenate([shown, copied, copied])
    examples = np.concatenate([homes[shown], masked(homes[copied], rng, 0.1), bare(homes[copied], rng)])
    fold = rng.integers(INNER_FOLDS, size=training.copies.max() + 1)[training.copies]
    table = _left_out_table(features, grouping, examples, fold, rows, training.smallest)
    _steady_descriptions(features, table, examples, means)

    # With few listings the trees cannot learn the effect of area, so the straight line takes more of it.
    slope = np.array([elasticity * np.interp(np.log(len(homes)), np.log([300, 5_000]), [0.85, 0.5])])
    target = log_price[rows] - features.offset(table, slope)
    return Pricer(manifest, means, _boost(manifest, table, target, len(shown), training.seed), slope)


def with_means_of(pricer: Pricer, training: TrainingSet, rows: Flags) -> Pricer:
    """The same trees, on the place means of these rows alone."""
    premium, _ = _premium(pricer.features, training.homes, training.log_price)
    grouping = Grouping(training.manifest, training.homes, premium)
    return replace(pricer, means=grouping.means(rows, training.smallest))


def _shown_to_trees(homes: Homes, rng: np.random.Generator) -> Ints:
    """At most TREE_ROWS listings, of which the largest cities give up the most. Place means use them all."""
    _, city, size = np.unique(homes["city"], return_inverse=True, return_counts=True)
    order = rng.random(len(homes)) * np.sqrt(size[city])
    return np.sort(np.argsort(order, kind="stable")[:TREE_ROWS])


def _left_out_table(
    features: Features, grouping: Grouping, examples: Homes, fold: Ints, rows: Ints, smallest: int
) -> Floats:
    """A row's place means leave that row out, as they will for a new home."""
    table = np.empty((len(rows), len(features.manifest.features)), np.float32, order="F")
    for k in range(INNER_FOLDS):
        inside = fold[rows] == k
        table[inside] = features.table(examples[inside], grouping.means(fold != k, smallest))
    return table


def _steady_descriptions(features: Features, table: Floats, examples: Homes, means: PlaceMeans) -> None:
    """Counts and sizes hold no price. If they varied by fold, the trees could work out the left-out one."""
    manifest, whole = features.manifest, features.table(examples, means)
    seen = {name: table[:, manifest.column("place_mean", name, "count")] > 0 for name in manifest.level_names}
    for column, feature in enumerate(manifest.features):
        if feature.measure == "spread":
            table[:, column] = whole[:, column]
        elif feature.measure in ("count", "size"):
            table[:, column] = np.where(seen[feature.name], whole[:, column], table[:, column])


def _premium(features: Features, homes: Homes, log_price: Floats) -> tuple[Floats, float]:
    """Each price less a straight-line allowance for the home itself; and the slope on area."""
    manifest = features.manifest
    log_price = log_price - total_effect(manifest.effects, with_implied(manifest.encoding, homes))
    names = [name for name in ("parking", "suites", "age") if not manifest.has_effect(name)]
    facts = np.column_stack([np.log(homes["area_m2"]), *(homes[name] for name in names)])
    stated = np.maximum((~np.isnan(facts)).sum(axis=0), 1)
    facts = np.nan_to_num(facts - np.nansum(facts, axis=0) / stated).astype(float)
    facts[:, 1:3] = facts[:, 1:3].clip(-3, 3)

    # The line is fitted within neighbourhoods, so that it does not take their prices for the facts' effects.
    hood = features.keys(homes)[:, manifest.level_names.index("hood")]
    _, member, size = np.unique(hood, return_inverse=True, return_counts=True)
    *local, target = (x - (np.bincount(member, x) / size)[member] for x in (*facts.T, log_price))
    effects = np.linalg.lstsq(np.column_stack(local), target, rcond=1e-6)[0]
    return log_price - log_price.mean() - facts @ effects, float(np.clip(effects[0], 0.3, 1.1))


def _boost(manifest: Manifest, table: Floats, target: Floats, listings: int, seed: int) -> Trees:
    """Least absolute error by reweighting: scikit-learn's own such loss breaks monotonic constraints."""
    bins = [1 if feature.trend == "unseen" else 128 for feature in manifest.features]
    bins[manifest.column("fact", "area_m2")] = MISSING
    binned = Binned.of(table, bins)
    start = float(np.median(target))
    left, boosters = target - start, list[Stage]()
    for stage in range(STAGES):
        booster = Stage(
            max_iter=int(np.interp(listings, list(ROUNDS), list(ROUNDS.values()))),
            learning_rate=RATE,
            max_leaf_nodes=int(np.clip(listings / ROWS_PER_LEAF, 4, LEAVES)),
            min_samples_leaf=LEAF_ROWS,
            max_features=0.4,
            monotonic_cst=[TRENDS.get(manifest.features[column].trend, 0) for column in binned.columns],
            early_stopping=False,
            random_state=seed + stage,
        )
        booster.previous = boosters[-1] if boosters else None
        weights = 1 / np.maximum(np.abs(left), FLOOR_ERROR) if stage else None
        boosters.append(booster.fit(binned.codes, left, sample_weight=weights))
        left = left - booster.predict(binned.codes)
    return binned.export(boosters, start)
