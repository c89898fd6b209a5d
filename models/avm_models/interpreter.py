"""Trains the built-in interpreter's classifiers of commands and of their tags.

    python -m avm_models.interpreter [FOLDER ...]

Each folder adds messages to those in `messages/`. Their labels may be coarser, and need have no tags.
"""

import sys
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from scipy import optimize, sparse, special
from sklearn.svm import LinearSVC

from avm import Appraiser
from avm.base.arrays import Floats
from avm.chat.conversation import Asked, Conversation, MarketQuestion, Subject
from avm.chat.intent_features import features
from avm.chat.intents import by_family, family_of
from avm.chat.utterance import Utterance
from avm.home.priced import PricedHome
from avm.places.resolver import PlaceResolver
from avm.reading.classifier import Classifier, feature_keys
from avm_models import COMMAND_TAGS, COMMANDS
from avm_models.labelled import OWN, Labelled, messages

# Of all the messages of a writer that it has not seen.
MOST_WRONG = 0.02
# The manual's own phrases are not a user's voice, so they are always taught and never tested.
MANUAL = "manual"
FEWEST_USES = 2
PENALTY_C = 2.0
# Weights are rounded to this, which makes the files a tenth of the size and changes no answer that matters.
STEP = 1 / 32
# Whatever the reading states is applied anyway, so beside another label these are not the main one.
_BACKGROUND = ("new_home", "change", "repeat", "thanks", "help")
_SECOND_LABELS = ("new_home", "change", "pick_home", "adjust", "undo", "remove", "ask_rent")

_FLAT = Subject(facts={"state": "SP", "city": "São Paulo", "neighborhood": "Moema", "area_m2": 70})
_CONVERSATIONS = {
    "-": Conversation(),
    "home": Conversation(homes=(_FLAT,)),
    "price": Conversation(homes=(_FLAT.but(price=800_000),)),
    "homes": Conversation(homes=(_FLAT, _FLAT)),
    "comps": Conversation(homes=(_FLAT.but(comparables=(PricedHome(),)),)),
    "market": Conversation(market=MarketQuestion(name="price")),
}


class Examples(NamedTuple):
    labelled: Sequence[Labelled]
    keys: Any  # the features' hashes, sorted
    matrix: Any  # a row for each message, and a column for each key


def main(folders: Sequence[Path]) -> None:
    own = messages([OWN])
    examples = examples_of([*own, *messages(folders)], Appraiser().places)
    names = np.array([main_label(one) for one in examples.labelled])
    tested, scores = left_out_scores(examples, names, {one.writer for one in own} - {MANUAL})
    sharpness = _sharpness(scores, np.unique(names).searchsorted(names[tested]))
    sureness, is_right = outcomes(examples, names, tested, sharpness * scores)
    threshold = _threshold(sureness, is_right)

    fitted = _fit(examples.matrix, names)
    weights, intercepts = sharpness * fitted.coef_.T, sharpness * fitted.intercept_
    _classifier(fitted.classes_, examples.keys, weights, intercepts, threshold).save(COMMANDS)
    tag_classifier(examples, len(own)).save(COMMAND_TAGS)

    is_sure = sureness >= threshold
    print(f"{len(names)} messages, {len(tested)} tested unseen: first choice right {is_right.mean():.1%}")
    print(
        f"At {threshold:.2f}: right {(is_sure & is_right).mean():.1%}, "
        f"wrong {(is_sure & ~is_right).mean():.1%}, unsure {(~is_sure).mean():.1%}"
    )


def conversation_for(context: str) -> Conversation:
    if context.startswith("asked:"):
        return Conversation(homes=(_FLAT,), asked=Asked(field=context.removeprefix("asked:")))
    return _CONVERSATIONS[context]


def examples_of(labelled: Sequence[Labelled], places: PlaceResolver) -> Examples:
    """The values are those that `Classifier.scores` gives the features."""
    rows = [
        feature_keys(features(Utterance(one.text, conversation_for(one.context), places))) for one in labelled
    ]
    keys, columns, uses = np.unique(np.concatenate(rows), return_inverse=True, return_counts=True)
    sizes = np.array([len(row) for row in rows])
    matrix = sparse.csr_matrix((np.repeat(1 / np.sqrt(sizes), sizes), columns, np.r_[0, sizes.cumsum()]))
    return Examples(labelled, keys[uses >= FEWEST_USES], matrix[:, uses >= FEWEST_USES])


def main_label(message: Labelled) -> str:
    names = [name for name, _ in message.commands]
    if foreground := [name for name in names if name not in _BACKGROUND]:
        return foreground[-1]
    return min(names, key=_BACKGROUND.index)


def tags_of(message: Labelled) -> set[str]:
    tags = {tag for _, tags in message.commands for tag in tags}
    return tags | {name for name, _ in message.commands if name in _SECOND_LABELS}


def left_out_scores(examples: Examples, names: Any, writers: set[str]) -> tuple[Any, Floats]:
    """The rows of these writers, and their scores from a classifier that never saw the row's writer."""
    written_by = np.array([one.writer for one in examples.labelled])
    labels = np.unique(names)
    scores = np.full((len(names), len(labels)), -2.0)
    for writer in sorted(writers):
        is_theirs = written_by == writer
        fitted = _fit(examples.matrix[~is_theirs], names[~is_theirs])
        columns = labels.searchsorted(fitted.classes_)
        scores[np.ix_(is_theirs, columns)] = fitted.decision_function(examples.matrix[is_theirs])
    tested = np.flatnonzero(np.isin(written_by, sorted(writers)))
    return tested, scores[tested]


def outcomes(examples: Examples, names: Any, tested: Any, scores: Floats) -> tuple[Floats, Any]:
    """The probability of each tested message's first choice, and whether that is one of its labels."""
    labels, sureness, is_right = np.unique(names), [], []
    for row, probabilities in zip(tested, special.softmax(scores, axis=1), strict=True):
        ranked = {labels[at]: probabilities[at] for at in np.argsort(-probabilities)}
        name, probability = by_family(ranked, examples.labelled[row].context)[0]
        sureness.append(probability)
        is_right.append(family_of(name) == family_of(names[row]))
    return np.array(sureness), np.array(is_right)


def tag_classifier(examples: Examples, tagged: int) -> Classifier:
    """A tag is learnt from the messages whose main label may carry it. The first `tagged` have tags."""
    labelled = examples.labelled[:tagged]
    families = np.array([family_of(main_label(one)) for one in labelled])
    tags = [tags_of(one) for one in labelled]
    labels = sorted(tag for tag, uses in Counter(tag for own in tags for tag in own).items() if uses > 1)
    fits = []
    for tag in labels:
        has_it = np.array([tag in own for own in tags])
        # A second label may stand beside any other, and a list's lines are asked whether they were sold.
        is_general = tag in (*_SECOND_LABELS, "sold", "same_building")
        rows = np.flatnonzero(np.isin(families, families[has_it]) | is_general)
        fits.append(_fit(examples.matrix[rows], has_it[rows], "balanced"))
    weights = np.column_stack([fitted.coef_[0] for fitted in fits])
    return _classifier(labels, examples.keys, weights, np.array([one.intercept_[0] for one in fits]), 0)


def _fit(matrix: Any, labels: Any, class_weight: str | None = None) -> Any:
    """A support vector machine fits in a tenth of a logistic regression's time, and is as often right."""
    model = LinearSVC(C=PENALTY_C, class_weight=class_weight, dual=True, tol=0.05, random_state=0)
    return model.fit(matrix, labels)


def _sharpness(scores: Floats, truths: Any) -> float:
    """The factor that makes the softmax of the scores the likeliest probabilities."""

    def loss(factor: float) -> float:
        return -special.log_softmax(factor * scores, axis=1)[np.arange(len(scores)), truths].mean()

    return optimize.minimize_scalar(loss, bounds=(1, 20), method="bounded").x


def _threshold(sureness: Floats, is_right: Any) -> float:
    """The lowest at which no more than `MOST_WRONG` of all messages get a wrong command."""
    wrong = np.sort(sureness[~is_right])[::-1]
    allowed = int(MOST_WRONG * len(sureness))
    return float(wrong[allowed]) + 1e-6 if allowed < len(wrong) else 0.0


def _classifier(labels: Any, keys: Any, weights: Floats, intercepts: Floats, threshold: float) -> Classifier:
    step = STEP * np.ceil(np.abs(weights).max() / 8)
    rounded: Any = (np.round(weights / step) * step + 0.0).astype(np.float16)
    return Classifier(np.array(labels), keys, rounded, intercepts, np.array(threshold))


if __name__ == "__main__":
    main([Path(folder) for folder in sys.argv[1:]])
