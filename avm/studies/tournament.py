"""The tournament of Marzagão et al. (2021) on any listings, with this product's model as a sixth row."""

import warnings
from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import Any

import numpy as np
import pandas as pd
from joblib import Parallel, cpu_count, delayed, parallel_config
from sklearn.base import clone
from sklearn.ensemble import HistGradientBoostingRegressor
from sklearn.linear_model import Ridge
from sklearn.neural_network import MLPRegressor
from sklearn.pipeline import make_pipeline
from sklearn.svm import SVR

from avm.base.arrays import Floats, Ints
from avm.base.errors import InputError
from avm.base.result import Result
from avm.data.cleaning import copies_of
from avm.home.vocabulary import Operation
from avm.measures import functions
from avm.measures.functions import Outcomes
from avm.model.ranges import DEFAULT_LEVEL
from avm.studies.forest import FOREST_ROWS, TREES, encoder, forest, jackknife_sd, plain_features
from avm.training.fit import MIN_ROWS, Recipe, fit_model
from avm.training.folds import TEST, TEST_SHARE, split
from avm.valuation.appraiser import Appraiser

PAPER_WITHIN_ONE_SD = 94.68
# Rows that a fit may see, so that four at once stay within 8 GB and finish.
CAPS = {"SVM": 8_000, "Neural network": 30_000, "Random forest": FOREST_ROWS}
MOST_ROWS = 200_000
WORKERS = 4
JACKKNIFE_ROWS = 2_000
QUICK_TREES = 200
OURS = "AVM Brasil"
ProgressBar = Callable[[str, int], AbstractContextManager[Callable[[int], None]]]


class Entry(Result):
    algorithm: str
    setting: str
    cv_median_ae: float
    cv_median_ape: float
    test_median_ae: float | None = None  # only for each algorithm's best setting
    test_median_ape: float | None = None


class Jackknife(Result):
    trees: int
    n: int
    without_sd: int
    within_one_sd: float | None
    paper_within_one_sd: float = PAPER_WITHIN_ONE_SD


class Tournament(Result):
    training_rows: int
    test_rows: int
    folds: int
    entries: tuple[Entry, ...]
    capped: dict[str, int]
    jackknife: Jackknife
    range_coverage: float


def contenders(quick: bool, seed: int) -> dict[str, dict[str, Any]]:
    def network(*layers: int) -> Any:
        return MLPRegressor(
            hidden_layer_sizes=layers, alpha=0.01, early_stopping=True, max_iter=300, random_state=seed
        )

    def boosted(rounds: int, leaves: int) -> Any:
        return HistGradientBoostingRegressor(
            max_iter=rounds,
            max_leaf_nodes=leaves,
            min_samples_leaf=5,
            early_stopping=False,
            random_state=seed,
        )

    settings = {
        "Linear regression": {f"ridge {alpha:g}": Ridge(alpha) for alpha in (1, 0.001, 10)},
        "SVM": {f"RBF, C={c}": SVR(C=c, epsilon=0.05) for c in (1, 3, 10)},
        "Neural network": {f"layers {layers}": network(*layers) for layers in ([64], [256], [128, 64])},
        "Boosted trees": {
            f"{r} rounds, {n} leaves": boosted(r, n) for r, n in ((100, 31), (400, 15), (400, 63))
        },
        "Random forest": {
            "100 trees": forest(seed, 100),
            "300 trees, a third of the features": forest(seed, 300, max_features=1 / 3),
            f"{TREES} trees": forest(seed),
        },
    }
    return {name: dict(list(options.items())[: 1 if quick else None]) for name, options in settings.items()}


class Course:
    """The rows, and the splits that every contender runs on. A home's copies stay on one side of each."""

    def __init__(self, rows: pd.DataFrame, folds: int, seed: int) -> None:
        self.features, self.price = plain_features(rows), rows["price"].to_numpy()
        in_test, rng = split(rows, seed) == TEST, np.random.default_rng(seed)
        self.training, self.test = rng.permutation(np.flatnonzero(~in_test)), np.flatnonzero(in_test)
        fold = pd.factorize(copies_of(rows)[self.training])[0] % folds
        self.folds = [(self.training[fold != k], self.training[fold == k]) for k in range(folds)]
        self.held = np.concatenate([asked for _, asked in self.folds])

    def errors(self, at: Ints, estimate: Floats, prefix: str) -> dict[str, Any]:
        outcomes = Outcomes(self.price[at], estimate)
        return {
            f"{prefix}_median_ae": functions.median_ae(outcomes),
            f"{prefix}_median_ape": functions.median_ape(outcomes),
        }


def run_tournament(
    rows: pd.DataFrame, folds: int, quick: bool, seed: int, bar: ProgressBar, operation: Operation = "sale"
) -> Tournament:
    course = _course(rows, folds, seed)
    settings, entries = contenders(quick, seed), list[Entry]()
    with bar("fitting", sum(map(len, settings.values())) * folds + len(settings) + folds + 2) as advance:
        for name, options in settings.items():
            entries += _entries(course, name, options, advance)
        ours = []
        for known, asked in (*course.folds, (course.training, course.test)):
            ours.append(held_out_outcomes(rows, known, asked, seed, operation))
            advance(1)
        with parallel_config("threading"):  # the forest is needed whole, on this machine
            jackknife = _jackknife(course, QUICK_TREES if quick else TREES, seed)
        advance(1)
    *by_fold, tested = ours
    cross_validated = course.errors(course.held, np.concatenate([one.estimate for one in by_fold]), "cv")
    figures = cross_validated | course.errors(course.test, tested.estimate, "test")
    caps = {name: CAPS.get(name, MOST_ROWS) for name in settings}
    return Tournament(
        training_rows=len(course.training),
        test_rows=len(course.test),
        folds=folds,
        entries=(*entries, Entry(algorithm=OURS, setting="defaults", **figures)),
        capped={name: cap for name, cap in caps.items() if cap < len(course.training)},
        jackknife=jackknife,
        range_coverage=functions.coverage(tested),
    )


def _course(rows: pd.DataFrame, folds: int, seed: int) -> Course:
    if len(rows) > MIN_ROWS:
        course = Course(rows, folds, seed)
        if all(len(known) >= MIN_ROWS and len(asked) for known, asked in course.folds):
            return course
    least = int(MIN_ROWS / (1 - TEST_SHARE) * folds / (folds - 1)) + 2
    raise InputError(
        f"Only {len(rows)} usable listings: {folds} folds need at least {least} homes. Add more."
    )


def _entries(
    course: Course, name: str, options: dict[str, Any], advance: Callable[[int], None]
) -> list[Entry]:
    """Every setting of one algorithm is cross-validated, and only the best sees the test."""
    cap, features = CAPS.get(name, MOST_ROWS), course.features

    def predict(estimator: Any, splits: list[tuple[Ints, Ints]]) -> Floats:
        jobs = (
            delayed(_fit_predict)(
                estimator, features.iloc[known[:cap]], course.price[known[:cap]], features.iloc[asked]
            )
            for known, asked in splits
        )
        found = []
        for estimate in Parallel(min(cpu_count(), WORKERS), return_as="generator")(jobs):
            found.append(estimate)
            advance(1)
        return np.concatenate(found)

    tried = {
        setting: course.errors(course.held, predict(model, course.folds), "cv")
        for setting, model in options.items()
    }
    best = min(tried, key=lambda setting: tried[setting]["cv_median_ape"])
    tested = predict(options[best], [(course.training, course.test)])
    tried[best] |= course.errors(course.test, tested, "test")
    return [Entry(algorithm=name, setting=setting, **found) for setting, found in tried.items()]


def _fit_predict(estimator: Any, known: pd.DataFrame, price: Floats, asked: pd.DataFrame) -> Floats:
    log_price = np.log(price)
    # A fold stays on its worker, and a network that has not converged still competes.
    with parallel_config("sequential"), warnings.catch_warnings(action="ignore"):
        fitted = make_pipeline(encoder(), clone(estimator)).fit(known, log_price - log_price.mean())
        return np.exp((fitted.predict(asked) + log_price.mean()).clip(0, 25))


def held_out_outcomes(
    rows: pd.DataFrame, known: Ints, asked: Ints, seed: int, operation: Operation = "sale"
) -> Outcomes:
    """A home that the model refuses counts as a miss of 100%."""
    appraiser = Appraiser(fit_model({operation: rows.iloc[known].reset_index(drop=True)}, Recipe(seed=seed)))
    homes = rows.iloc[asked]
    screened = appraiser.screen(homes.astype(object).where(homes.notna(), None))
    values, columns = appraiser.value(screened), np.zeros((3, len(asked)))
    columns[:, screened.rows] = values.estimate, *values.range(DEFAULT_LEVEL)
    return Outcomes(homes["price"].to_numpy(), *columns)


def _jackknife(course: Course, trees: int, seed: int) -> Jackknife:
    features, price = course.features, course.price
    known, asked = course.training[:FOREST_ROWS], course.test[:JACKKNIFE_ROWS]
    encode = encoder().fit(features.iloc[known])
    training, test = (encode.transform(features.iloc[rows]) for rows in (known, asked))
    fitted = forest(seed, trees, n_jobs=-1).fit(training, np.log(price[known]))
    sd = jackknife_sd(fitted, training.shape, test, seed)
    inside = (np.abs(fitted.predict(test) - np.log(price[asked])) <= sd)[~np.isnan(sd)]
    share = 100 * inside.mean() if len(inside) else None
    return Jackknife(trees=trees, n=len(asked), without_sd=len(asked) - len(inside), within_one_sd=share)
