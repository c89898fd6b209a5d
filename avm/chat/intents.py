"""What a message asks for, as two linear classifiers tell it. `avm_models.interpreter` trains them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache

from avm.base.folding import words
from avm.chat.intent_features import features
from avm.chat.utterance import Utterance
from avm.reading.classifier import Classifier, feature_keys
from avm_models import COMMAND_TAGS, COMMANDS

# The names of a family lead to the same commands, or differ only in what the reading itself shows.
FAMILIES = {
    "new_home": "home",
    "change": "home",
    "repeat": "home",
    "adjust": "home",
    "help": "courtesy",
    "thanks": "courtesy",
}


@dataclass(frozen=True)
class Intent:
    """`name` is the message's main label, and its other labels are among the tags."""

    name: str
    probability: float  # of its whole family
    tag_scores: Mapping[str, float]  # over 0 for a tag that applies

    @property
    def is_sure(self) -> bool:
        return self.probability >= float(_classifiers()[0].threshold)

    def has(self, tag: str) -> bool:
        return self.tag_scores.get(tag, 0) > 0

    def likeliest(self, tags: Iterable[str]) -> str:
        return max(tags, key=lambda tag: self.tag_scores.get(tag, -float("inf")))


def intents_of(said: Utterance) -> list[Intent]:
    """One for each family, likeliest first."""
    commands, tags = _classifiers()
    seen = features(said)
    scores = dict(zip(map(str, tags.labels), map(float, tags.scores(seen)), strict=True))
    ranked = by_family(commands.probabilities(seen), said.conversation.context)
    return [Intent(name, probability, scores) for name, probability in ranked]


def by_family(probabilities: Mapping[str, float], context: str) -> list[tuple[str, float]]:
    """Each family's likeliest name, with the family's probability. Likeliest first, as they are given."""
    families: dict[str, tuple[str, float]] = {}
    for name, probability in probabilities.items():
        if name == "market_vary" and context != "market":
            continue
        first, so_far = families.get(family_of(name), (name, 0.0))
        families[family_of(name)] = (first, so_far + probability)
    return sorted(families.values(), key=lambda family: -family[1])


def family_of(name: str) -> str:
    return FAMILIES.get(name, name)


def is_known(word: str) -> bool:
    """Whether the labelled messages use it. A word that they do not use may be a name."""
    return feature_keys([f"word:{words(word)}"])[0] in _classifiers()[0].keys


@cache
def _classifiers() -> tuple[Classifier, Classifier]:
    return Classifier.load(COMMANDS), Classifier.load(COMMAND_TAGS)
