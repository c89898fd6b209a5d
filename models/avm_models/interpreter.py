"""Trains the built-in interpreter's classifiers of commands and of their tags.

    python -m avm_models.interpreter [FOLDER ...]

Each folder adds messages to those in `messages/`. Their labels may be coarser, and need have no tags.

`manual.tsv` holds the manual's phrases and the buttons' labels, and a test holds the classifier to them.

Each label and tag gets a support vector machine. With `../shared/data/messages`, about 7,200 model-labelled
messages whose writers are left out in four groups, the likeliest label is right for 84%. It is sure and right
for 62%, sure and wrong for 2%, and under the threshold for 36%. The threshold is the lowest at which 2% are
wrong, so it was set on these same figures.
"""

import sys
from collections import Counter
from collections.abc import Sequence
from itertools import cycle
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
from avm.chat.interpreter import OF_A_HOME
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
STRESS, MANUAL_STRESS = 1.5, 10.0
FEWEST_USES = 2
# Each fold leaves out whole writers.
FOLDS = 4
PRIOR_USES = 3
LEAST_SCALE = 0.3
# Weights are rounded to about this many steps, so that the files compress well.
STEPS = 128
# Whatever the reading states is applied anyway, so beside another label these are not the main one.
_BACKGROUND = ("new_home", "change", "repeat", "thanks", "help")
_OF_THEIR_CONTEXT = ("change", "choose", "market_vary", "undo", "remove", "pick_home")
MOVED_EVERY = 5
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
    stress: Floats  # how much it costs to get each message wrong


def main(folders: Sequence[Path]) -> None:
    own = with_other_contexts(messages([OWN]))
    examples = examples_of([*own, *messages(folders)], Appraiser().places)
    labels = sorted({main_label(one) for one in examples.labelled})
    asks = np.array([[label in _asked_for(one) for label in labels] for one in examples.labelled])
    rows, scores = left_out_scores(examples, asks, sorted({one.writer for one in own} - {MANUAL}))
    tested = [examples.labelled[row] for row in rows]
    sharpness = _sharpness(scores, [labels.index(main_label(one)) for one in tested])
    sureness, is_right, is_wrong = outcomes(tested, labels, sharpness * scores)
    threshold = _threshold(sureness, is_wrong)

    weights, intercepts = _stacked([_fit(examples.matrix, column, examples.stress) for column in asks.T])
    _classifier(labels, examples.keys, sharpness * weights, sharpness * intercepts, threshold).save(COMMANDS)
    tag_classifier(examples, len(own)).save(COMMAND_TAGS)

    is_sure = sureness >= threshold
    print(f"{len(asks)} messages, {len(tested)} tested unseen: first choice right {is_right.mean():.1%}")
    print(
        f"At {threshold:.2f}: right {(is_sure & is_right).mean():.1%}, "
        f"wrong {(is_sure & is_wrong).mean():.1%}, unsure {(~is_sure).mean():.1%}"
    )


def with_other_contexts(labelled: Sequence[Labelled]) -> list[Labelled]:
    """People ignore our question or change the subject, more often than writers show them to."""
    contexts = cycle(("asked:choice", "market", "asked:place", "asked:price", "market", "asked:comparables"))
    movable = [one for one in labelled if main_label(one) not in _OF_THEIR_CONTEXT]
    moved = [one._replace(context=next(contexts)) for one in movable[::MOVED_EVERY]]
    # After a question about places, one about the rent or the reasons may be of those places.
    return [*labelled, *(one for one in moved if one.context != "market" or main_label(one) not in OF_A_HOME)]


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
    stress = np.array([MANUAL_STRESS if one.writer == MANUAL else STRESS for one in labelled])
    return Examples(labelled, keys[uses >= FEWEST_USES], matrix[:, uses >= FEWEST_USES], stress)


def main_label(message: Labelled) -> str:
    names = [name for name, _ in message.commands]
    if foreground := [name for name in names if name not in _BACKGROUND]:
        return foreground[-1]
    return min(names, key=_BACKGROUND.index)


def tags_of(message: Labelled) -> set[str]:
    tags = {tag for _, tags in message.commands for tag in tags}
    return tags | {name for name, _ in message.commands if name in _SECOND_LABELS}


def _asked_for(message: Labelled) -> set[str]:
    names = {name for name, _ in message.commands}
    return {main_label(message), *(names - {*_BACKGROUND, *_SECOND_LABELS})}


def left_out_scores(examples: Examples, asks: Any, writers: Sequence[str]) -> tuple[Any, Floats]:
    """The rows of these writers, and their scores from a classifier that never saw the row's writer."""
    written_by = np.array([one.writer for one in examples.labelled])
    scores = np.zeros(asks.shape)
    for fold in range(FOLDS):
        is_out = np.isin(written_by, writers[fold::FOLDS])
        taught, stress = examples.matrix[~is_out], examples.stress[~is_out]
        weights, intercepts = _stacked([_fit(taught, column, stress) for column in asks[~is_out].T])
        scores[is_out] = examples.matrix[is_out] @ weights + intercepts
    rows = np.flatnonzero(np.isin(written_by, writers))
    return rows, scores[rows]


def outcomes(tested: Sequence[Labelled], labels: Sequence[str], scores: Floats) -> tuple[Floats, Any, Any]:
    """The probability of each message's first choice, whether that is right, and whether it is wrong.

    To decline, or to take in only the facts of a message that also asks something, is neither.
    """
    sureness, is_right, is_wrong = [], [], []
    for message, probabilities in zip(tested, special.softmax(scores, axis=1), strict=True):
        ranked = {labels[at]: probabilities[at] for at in np.argsort(-probabilities)}
        name, probability = by_family(ranked, message.context)[0]
        allowed = {"out_of_scope", *(family_of(label) for label, _ in message.commands)}
        if main_label(message) == "out_of_scope":  # chatter may be met with courtesy
            allowed.add("courtesy")
        sureness.append(probability)
        is_right.append(family_of(name) in map(family_of, _asked_for(message)))
        is_wrong.append(family_of(name) not in allowed)
    return np.array(sureness), np.array(is_right), np.array(is_wrong)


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
        balance = None if is_general else "balanced"
        fits.append(_fit(examples.matrix[rows], has_it[rows], examples.stress[rows], balance))
    return _classifier(labels, examples.keys, *_stacked(fits), threshold=0)


def _fit(matrix: Any, applies: Any, stress: Floats, class_weight: str | None = None) -> tuple[Floats, float]:
    """The weights and intercept of one label against the rest.

    Each feature is first scaled by how much it alone tells, so that "pdf" outweighs a long description.
    A support vector machine fits in a tenth of a logistic regression's time.
    """
    share = applies.mean()
    uses_for, uses_against = (matrix[rows].getnnz(axis=0) for rows in (applies, ~applies))
    odds = (uses_for / share + PRIOR_USES) / (uses_against / (1 - share) + PRIOR_USES)
    scale = np.abs(np.log(odds)) + LEAST_SCALE
    scaled = matrix.copy()
    scaled.data *= scale[scaled.indices]
    model = LinearSVC(class_weight=class_weight, dual=True, tol=0.1, random_state=0)
    model.fit(scaled, applies, stress)
    return model.coef_[0] * scale, model.intercept_[0]


def _stacked(fits: Sequence[tuple[Floats, float]]) -> tuple[Floats, Floats]:
    weights, intercepts = zip(*fits, strict=True)
    return np.column_stack(weights), np.array(intercepts)


def _sharpness(scores: Floats, truths: Any) -> float:
    """The factor that makes the softmax of the scores the likeliest probabilities."""

    def loss(factor: float) -> float:
        return -special.log_softmax(factor * scores, axis=1)[np.arange(len(scores)), truths].mean()

    return optimize.minimize_scalar(loss, bounds=(1, 20), method="bounded").x


def _threshold(sureness: Floats, is_wrong: Any) -> float:
    """The lowest at which no more than `MOST_WRONG` of all messages get a wrong command."""
    wrong = np.sort(sureness[is_wrong])[::-1]
    allowed = int(MOST_WRONG * len(sureness))
    return float(wrong[allowed]) + 1e-6 if allowed < len(wrong) else 0.0


def _classifier(labels: Any, keys: Any, weights: Floats, intercepts: Floats, threshold: float) -> Classifier:
    step = 2 ** np.floor(np.log2(np.abs(weights).max() / STEPS))
    rounded: Any = (np.round(weights / step) * step + 0.0).astype(np.float16)
    return Classifier(np.array(labels), keys, rounded, intercepts, np.array(threshold))


if __name__ == "__main__":
    main([Path(folder) for folder in sys.argv[1:]])
