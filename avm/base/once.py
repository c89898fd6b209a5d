"""A cache for what is large to load."""

import threading
from collections.abc import Callable
from functools import cache, wraps
from typing import ParamSpec, TypeVar

Arguments = ParamSpec("Arguments")
Loaded = TypeVar("Loaded")


def loaded_once(load: Callable[Arguments, Loaded]) -> Callable[Arguments, Loaded]:
    """With `functools.cache` alone, a server's first requests would each load a copy at the same time."""
    cached: Callable[..., Loaded] = cache(load)
    lock = threading.Lock()

    @wraps(load)
    def one_at_a_time(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Loaded:
        with lock:
            return cached(*args, **kwargs)

    return one_at_a_time
