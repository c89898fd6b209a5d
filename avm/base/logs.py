"""The servers' log, on stderr: the start, and one line a request. It holds no token and no user's text."""

import logging
import time
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from avm import __version__

log = logging.getLogger("avm.requests")
_LINE = "%(asctime)s %(levelname)s %(name)s: %(message)s"


@dataclass
class Request:
    outcome: str = "ok"


def start_log(program: str, how: str) -> None:
    """Libraries tell only of trouble, since their other lines hold what was sent."""
    # force: the MCP SDK has by now set a handler that wraps a line over several.
    logging.basicConfig(level=logging.WARNING, format=_LINE, force=True)
    for package in ("avm", "avm_mcp", "avm_slack"):
        logging.getLogger(package).setLevel(logging.INFO)
    logging.getLogger("avm").info("%s %s starting: %s", program, __version__, how)


def fault_of(error: BaseException) -> str:
    """Its kind and where it rose, without its message, which may quote the user."""
    return f"{type(error).__name__}\n{''.join(traceback.format_tb(error.__traceback__))}".rstrip()


@contextmanager
def logged_request(name: str) -> Iterator[Request]:
    """`name` and the outcome are the program's own words, never the caller's."""
    request, started = Request(), time.perf_counter()
    try:
        yield request
    except BaseException:
        if request.outcome == "ok":
            request.outcome = "failed"
        raise
    finally:
        log.info("%s %s %d ms", name, request.outcome, 1000 * (time.perf_counter() - started))
