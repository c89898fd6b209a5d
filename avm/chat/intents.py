"""What a message asks for, as two linear classifiers tell it. `avm_models.interpreter` trains them."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from avm.base.folding import words
from avm.base.once import loaded_once
from avm.chat.cost_figures import figures_in, names_a_cost, other_words, varies_in_words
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
# Beside a down payment or a rate, these few still leave it a follow-up: "e se eu conseguir juro de 9%?".
MOST_OTHER_WORDS = 2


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
    intents, last = _classified(said), said.conversation
    if intents[0].is_sure or not (last.market and last.asked) or said.named_places:
        return intents
    # "E se eu esticar pra 650?" varies the question about places, though ours is still open.
    apart = _classified(replace(said, conversation=last.but(asked=None)))
    return apart if apart[0].name == "market_vary" and apart[0].is_sure else intents


def _classified(said: Utterance) -> list[Intent]:
    commands, tags = _classifiers()
    seen = features(said)
    scores = dict(zip(map(str, tags.labels), map(float, tags.scores(seen)), strict=True))
    ranked = by_family(commands.probabilities(seen), said.conversation.context)
    is_unsure = not Intent(*ranked[0], {}).is_sure
    is_in_words = varies_in_words(said) or (is_unsure and names_a_cost(said))
    if is_in_words or _gives_cost_figures(said, ranked[0][0]) or _asks_costs_of_its_home(said, ranked):
        ranked = [("costs", 1.0), *((name, 0.0) for name, _ in ranked if name != "costs")]
    return [Intent(name, probability, scores) for name, probability in ranked]


def _asks_costs_of_its_home(said: Utterance, ranked: list[tuple[str, float]]) -> bool:
    """A description can drown the few words after it that ask: "…, qual a parcela?"."""
    if not said.has_area or said.is_ad or "?" not in said.text:
        return False
    if ranked[0][0] == "costs":  # that takes in the home too, so the two readings agree
        both = sum(chance for name, chance in ranked if family_of(name) in ("costs", "home"))
        return Intent("costs", both, {}).is_sure
    clause = replace(said, text=re.split(r"[,;.!] ", said.text)[-1])
    if family_of(ranked[0][0]) != "home" or clause.has_area:
        return False
    best = _classified(clause)[0]
    return best.name == "costs" and best.is_sure


def _gives_cost_figures(said: Utterance, likeliest: str) -> bool:
    """Whether it varies the last question about costs. "E em 20 anos?" has no word that shows it."""
    last = said.conversation
    if not last.costs or said.has_area or not (figures := figures_in(said)):
        return False
    if any(one.is_named and one.name != "rent" for one in figures) and likeliest != "out_of_scope":
        return other_words(said) <= MOST_OTHER_WORDS
    return len(figures) == len(said.reading.numbers) and _is_a_bare_follow_up(said, figures[0].name)


def _is_a_bare_follow_up(said: Utterance, first_figure: str | None) -> bool:
    if other_words(said) or said.signed_adjustments:
        return False
    last = said.conversation
    is_a_term = first_figure == "months" and " em " in f" {said.plain}"
    return last.is_of_costs or (is_a_term and not last.market)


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


@loaded_once
def _classifiers() -> tuple[Classifier, Classifier]:
    return Classifier.load(COMMANDS), Classifier.load(COMMAND_TAGS)
