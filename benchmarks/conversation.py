"""How well people's own messages are answered, in the conversations of benchmarks/messages.

    uv run python -m benchmarks.conversation                    # the built-in interpreter
    uv run python -m benchmarks.conversation --language-model   # the one that AVM_LLM_* set
    uv run python -m benchmarks.conversation --misses           # lists each miss

Whoever trains or tunes the interpreter must not read the misses: the messages would no longer be unseen.
"""

import argparse
import logging
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from avm import Appraiser, AvmError, chat
from avm.base.errors import NotCovered
from avm.chat import Answer, Conversation
from benchmarks.common import show
from benchmarks.conversation_marks import RIGHT, Mark, mark
from benchmarks.conversation_script import Turn, conversations, plain_change, plain_state

Ask = Callable[[str, Conversation | None], Answer]
Marked = tuple[Turn, Mark, Answer]
# Later turns do not depend on these.
ASIDES = ("comparables", "explanation", "report", "closing", "deal", "glossary", "decline", "chatter")


class FallBacks(logging.Handler):
    """Counts the language model's failures, so that a dead server does not pass for a good model."""

    count = 0

    def emit(self, record: logging.LogRecord) -> None:
        self.count += 1


def play(turns: list[Turn], ask: Ask, ask_plainly: Ask) -> Iterator[Marked]:
    """A miss is mended before the next turn. A turn that needs what could not be mended is not scored."""
    conversation, lost = None, "nothing"
    for turn in turns:
        answer = ask(turn.text, conversation)
        result = RIGHT if _is_rightly_refused(turn, answer, ask_plainly) else mark(turn, answer)
        if lost == "home" and "new" in turn.labels:
            lost = "history"
        yield turn, Mark("unscored") if _needs(turn, lost) else result, answer
        if result == RIGHT:
            conversation = answer.conversation
        elif turn.kind not in ASIDES:
            conversation, lost = _mended(turn, conversation, lost, ask_plainly)


def _needs(turn: Turn, lost: str) -> bool:
    looks_back = "undo" in turn.labels or "back" in turn.labels
    return lost == "home" or (lost == "history" and looks_back)


def _is_rightly_refused(turn: Turn, answer: Answer, ask: Ask) -> bool:
    """For want of coverage: the same thing, asked plainly, is refused in the same way."""
    if not isinstance(answer.error, NotCovered) or answer.error.field == "question":
        return False
    plain = _said(plain_state(turn), None, ask)
    return isinstance(plain.error, NotCovered) and plain.error.field == answer.error.field


def _mended(turn: Turn, before: Conversation | None, lost: str, ask: Ask) -> tuple[Conversation | None, str]:
    """The conversation as the turn should have left it, and what it lacks: nothing, history or home.

    Saying the one change again keeps the earlier homes and what can be undone, so that is tried first.
    """
    for messages, start, lacks in ((plain_change(turn), before, lost), (plain_state(turn), None, "history")):
        answer = _said(messages, start, ask)
        if mark(turn, answer) == RIGHT or _is_rightly_refused(turn, answer, ask):
            return answer.conversation, lacks
    return before, "home"


def _said(messages: list[str], conversation: Conversation | None, ask: Ask) -> Answer:
    for text in messages:
        answer = ask(text, conversation)
        conversation = answer.conversation
    return answer


def shares(name: str, marked: list[Marked]) -> list[object]:
    counts = Counter(result.outcome for _, result, _ in marked)
    scored = len(marked) - counts["unscored"]
    cells = [
        f"{counts[outcome]} ({counts[outcome] / max(scored, 1):.1%})"
        for outcome in ("right", "question", "wrong")
    ]
    return [name, scored, *cells, counts["unscored"]]


def report(marked: list[Marked]) -> None:
    groups: dict[str, list[Marked]] = {"All": marked, "First messages": [], "Follow-ups": []}
    kinds: dict[str, list[Marked]] = {}
    for one in marked:
        turn = one[0]
        groups["Follow-ups" if turn.is_follow_up else "First messages"].append(one)
        groups.setdefault(f"Writer: {turn.writer}", []).append(one)
        kinds.setdefault(turn.kind, []).append(one)
    for title, table in (("Messages", groups), ("Expected", kinds)):
        show(f"{title}|Scored|Right|Question|Wrong|Not scored", [shares(*group) for group in table.items()])
    uncovered = [turn for turn, result, answer in marked if result == RIGHT and _is_uncovered(turn, answer)]
    print(f"Of the right answers, {len(uncovered)} are refusals for want of coverage.")


def _is_uncovered(turn: Turn, answer: Answer) -> bool:
    return isinstance(answer.error, NotCovered) and turn.kind not in ("decline", "chatter")


def list_misses(marked: list[Marked]) -> None:
    for turn, result, answer in marked:
        if result != RIGHT:
            said = " ".join(answer.card.text().split())[:200]
            print(f"{result.outcome} ({result.reason}), expected {turn.kind}: {turn.text}\n    {said}")


def operators_model(seconds: float | None) -> "chat.LanguageModel":
    try:
        model = chat.LanguageModel.from_environment()
    except AvmError as error:
        raise SystemExit(str(error)) from None
    if not model:
        raise SystemExit("No language model is set. Set AVM_LLM_URL and AVM_LLM_MODEL.")
    return replace(model, seconds=seconds) if seconds else model


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--language-model", action="store_true", help="use the one that AVM_LLM_* set")
    parser.add_argument("--seconds", type=float, help="how long to wait for each of its replies")
    parser.add_argument("--misses", action="store_true", help="list each miss")
    options = parser.parse_args()

    ask = built_in = partial(chat.ask, Appraiser())
    fall_backs = FallBacks(logging.WARNING)
    if options.language_model:
        ask = partial(built_in, language_model=operators_model(options.seconds))
        logging.getLogger("avm.chat.language_model").addHandler(fall_backs)
    marked = [one for turns in conversations() for one in play(turns, ask, built_in)]
    if options.misses:
        list_misses(marked)
    report(marked)
    if options.language_model:
        print(
            f"The language model failed on {fall_backs.count} messages; the built-in interpreter took them."
        )


if __name__ == "__main__":
    main()
