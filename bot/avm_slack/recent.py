"""What the bot remembers, in memory only: a restart forgets it."""

import threading
from collections import OrderedDict
from typing import Generic, TypeVar

Value = TypeVar("Value")


class Recent(Generic[Value]):
    def __init__(self, size: int) -> None:
        self._size, self._lock = size, threading.Lock()
        self._values: OrderedDict[str, Value] = OrderedDict()

    def get(self, key: str) -> Value | None:
        return self._values.get(key)

    def put(self, key: str, value: Value) -> bool:
        """Whether the key is new."""
        with self._lock:
            new = self._values.pop(key, None) is None
            self._values[key] = value
            if len(self._values) > self._size:
                self._values.popitem(last=False)
        return new
