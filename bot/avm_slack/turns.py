"""A fair queue. Turns with one key are taken one at a time and in order, and the keys go round."""

import threading
from collections.abc import Hashable
from dataclasses import dataclass, field

from avm import InputError
from avm.base import Message

# So that one person or conversation cannot fill a queue.
MOST_FOR_A_KEY = 50


@dataclass(eq=False)
class Turn:
    queue: "Queue"
    key: Hashable
    sent_at: float | None
    has_come: threading.Event = field(default_factory=threading.Event)


class Queue:
    def __init__(self, at_once: int, limit: int, patience: float) -> None:
        """`limit` counts turns running and waiting. Who waits for `patience` seconds is to be told."""
        self._at_once, self._limit, self.patience = at_once, limit, patience
        self._lines: dict[Hashable, list[Turn]] = {}  # the key that has waited longest is first
        self._running = self._size = 0
        self._lock = threading.Lock()

    def join(self, key: Hashable | None, sent_at: float | None = None) -> Turn:
        """It does not wait. With no key, the turn has a line of its own."""
        turn = Turn(self, object() if key is None else key, sent_at)
        with self._lock:
            if self._size >= self._limit or len(self._lines.get(turn.key, ())) >= MOST_FOR_A_KEY:
                raise InputError(Message("busy"))
            line = self._lines.setdefault(turn.key, [])
            place = len(line)
            while place and _goes_before(turn, line[place - 1]):
                place -= 1
            line.insert(place, turn)
            self._size += 1
            self._call_next()
        return turn

    def leave(self, turn: Turn) -> None:
        with self._lock:
            line = self._lines.pop(turn.key)
            line.remove(turn)
            if line:
                self._lines[turn.key] = line
            self._size -= 1
            self._running -= turn.has_come.is_set()
            self._call_next()

    def _call_next(self) -> None:
        for first, *_ in self._lines.values():
            if self._running == self._at_once:
                return
            if not first.has_come.is_set():
                self._running += 1
                first.has_come.set()


def _goes_before(new: Turn, other: Turn) -> bool:
    """Slack may deliver a message after one that was sent later."""
    if new.sent_at is None or other.sent_at is None or other.has_come.is_set():
        return False
    return new.sent_at < other.sent_at
