"""What the terminal shows."""

import json
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from pydantic import BaseModel

from avm.views import Card

# Text from a page or a file must not drive the terminal.
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def out(text: str) -> None:
    print(_CONTROL.sub("", text))


def note(text: str) -> None:
    print(_CONTROL.sub("", text), file=sys.stderr, flush=True)


def show(result: BaseModel | dict[str, Any], card: Card, as_json: bool) -> None:
    data = result.model_dump(mode="json") if isinstance(result, BaseModel) else result
    out(json.dumps(data, ensure_ascii=False, indent=2, allow_nan=False) if as_json else card.text())


@contextmanager
def progress_bar(label: str, total: int) -> Iterator[Callable[[int], None]]:
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True) as progress:
        task = progress.add_task(label, total=total)
        yield lambda steps: progress.advance(task, steps)
