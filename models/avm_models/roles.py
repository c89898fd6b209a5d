"""Trains the classifier of numbers' roles, and prints how it does on each writer when taught by the others.

uv run python -m avm_models.roles ../shared/data/messages

It is a logistic regression on a number's shape and size, the words around it, the rules' role, what was just
asked and the known price. The messages name no known price, so training draws one near any that they have.

On 4,888 model-labelled numbers of 25 writers, left out in six groups, its likeliest role is right for 84%,
against the rules' 50%. It is sure of 49%. The threshold is the lowest at which 2% of those are wrong, so it
was set on these same figures.
"""

import math
import random
import sys
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix
from sklearn.linear_model import LogisticRegression
from threadpoolctl import threadpool_limits

from avm import Appraiser
from avm.base.arrays import Floats
from avm.places.resolver import PlaceResolver
from avm.reading import learned_roles
from avm.reading.claims import Sheet
from avm.reading.classifier import Classifier, feature_keys
from avm.reading.figures import number_of
from avm.reading.free_text import proposed
from avm.reading.markup import without_markup
from avm.reading.terms import Term
from avm_models.labelled import OWN, Labelled, messages

MOST_WRONG = 0.02
# Writers are left out in this many groups, since a fit for each of them would take too long.
FOLDS = 6
_HOME = {"area_m2": 80, "bedrooms": 2, "suites": 1, "bathrooms": 2, "parking": 1, "floor": 5, "age": 20}
_LIKE_THE_PRICE = ("price", "offer", "opinion", "deal")


class Example(NamedTuple):
    writer: str
    features: list[str]
    by_rules: learned_roles.Opinion
    role: str
    is_ordinal: bool


def examples(message: Labelled, places: PlaceResolver, chance: random.Random) -> Iterator[Example]:
    last = None if message.context in ("-", "market") else _HOME
    asked = message.context.partition("asked:")[2] or None
    sheet = proposed(Sheet.of(message.text, last, asked), places)
    roles = {number: role for number in learned_roles.unsettled(sheet) if (role := _role(message, number))}
    price = _known_price(roles, chance) if message.context in ("price", "homes", "comps") else None
    for number, role in roles.items():
        named = learned_roles.features(sheet, number, message.context, price)
        by_rules, is_ordinal = learned_roles.opinion_of(sheet, number), number_of(number, role).is_ordinal
        yield Example(message.writer, named, by_rules, role, is_ordinal)


def _role(message: Labelled, number: Term) -> str | None:
    """A word that the writer did not mark is no number: "segundo o corretor"."""
    for mark in message.marks:
        start, end = (len(without_markup(message.text[:at])) for at in (mark.start, mark.end))
        if start < number.end and number.start < end:
            return mark.role
    return "none" if number.plain.isalpha() else None


def _known_price(roles: dict[Term, str], chance: random.Random) -> float:
    """The messages do not say what price was known, so one is drawn: near any price that the message has."""
    said = [number.value for number, role in roles.items() if role in _LIKE_THE_PRICE]
    return said[0] * chance.lognormvariate(0, 0.3) if said else chance.lognormvariate(math.log(7e5), 0.7)


def without_unmarked_positions(taught: Sequence[Example]) -> list[Example]:
    """Some writers had no role for the "terceiro" of "tira o terceiro", so their "none" says nothing."""
    marking = {one.writer for one in taught if one.role == "position"}
    return [one for one in taught if one.writer in marking or not (one.is_ordinal and one.role == "none")]


def fit(taught: Sequence[Example]) -> Classifier:
    rows = [feature_keys(example.features) for example in taught]
    every, counts = np.unique(np.concatenate(rows), return_counts=True)
    keys = every[counts > 1]
    known = [keys.searchsorted(row[np.isin(row, keys, assume_unique=True, kind="sort")]) for row in rows]
    values = np.repeat([len(row) ** -0.5 for row in rows], [len(row) for row in known])
    starts = np.cumsum([0, *map(len, known)])
    matrix = csr_matrix((values, np.concatenate(known), starts), shape=(len(rows), len(keys)))
    model = LogisticRegression(C=300, solver="saga", tol=0.015, random_state=0)
    model.fit(matrix, [example.role for example in taught])
    return Classifier(model.classes_, keys, model.coef_.T.astype(np.float16), model.intercept_, np.zeros(()))


def left_out(taught: Sequence[Example]) -> tuple[NDArray[np.str_], Floats]:
    """Each example's likeliest role and how sure it is, from a classifier that never saw its writer."""
    folds = {writer: at % FOLDS for at, writer in enumerate(sorted({one.writer for one in taught}))}
    fitted = {fold: fit([one for one in taught if folds[one.writer] != fold]) for fold in set(folds.values())}
    best = [next(iter(fitted[folds[one.writer]].probabilities(one.features).items())) for one in taught]
    sure = [one.by_rules.confidence(*found) for one, found in zip(taught, best, strict=True)]
    return np.array([role for role, _ in best]), np.array(sure)


def threshold(chances: Floats, is_wrong: NDArray[np.bool_]) -> float:
    """The lowest at which no more than `MOST_WRONG` of the answers are wrong."""
    order = np.argsort(-chances)
    shares = np.cumsum(is_wrong[order]) / np.arange(1, len(order) + 1)
    return float(chances[order][shares <= MOST_WRONG].min(initial=1))


def main(folders: Sequence[Path]) -> None:
    places, chance = Appraiser().places, random.Random(0)
    taught = [one for message in messages([OWN, *folders]) for one in examples(message, places, chance)]
    taught = without_unmarked_positions(taught)
    roles, chances = left_out(taught)
    true, by_rules = np.array([one.role for one in taught]), np.array([one.by_rules.role for one in taught])
    is_wrong = roles != true
    least = threshold(chances, is_wrong)
    replace(fit(taught), threshold=np.array(least)).save(learned_roles.WEIGHTS)
    is_sure = chances >= least
    print(f"{len(taught)} unsettled numbers from {len({one.writer for one in taught})} writers")
    print(f"Right: the rules {np.mean(by_rules == true):.1%}, the classifier {np.mean(~is_wrong):.1%}")
    print(f"Sure of {is_sure.mean():.1%} at {least:.2f}, of which wrong {is_wrong[is_sure].mean():.1%}")


if __name__ == "__main__":
    with threadpool_limits(1):
        main([Path(folder) for folder in sys.argv[1:]])
