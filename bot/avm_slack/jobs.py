"""Work that goes on after the ack. A job has a thread of its own, and waits its turn for what is scarce."""

import logging
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import Any

from slack_sdk.errors import SlackApiError

from avm import AvmError
from avm.base import Language, fault_of, logged_request, say
from avm_slack import replies
from avm_slack.outbox import Destination, Outbox, error_code
from avm_slack.recent import Recent
from avm_slack.status import Status
from avm_slack.turns import Queue, Turn

MOST_APOLOGIES = 5_000
log = logging.getLogger(__name__)


def log_failure(error: BaseException) -> None:
    code = error_code(error) if isinstance(error, SlackApiError) else "failed"
    log.error("%s: %s", code, fault_of(error))


class Jobs:
    def __init__(self, outbox: Outbox, status: Status) -> None:
        self.conversations = Queue(at_once=400, limit=400, patience=15)
        self.answers = Queue(at_once=8, limit=200, patience=15)
        self.fetches = Queue(at_once=32, limit=64, patience=15)
        # People take turns in these. Few at once bounds the memory.
        self.files = Queue(at_once=2, limit=100, patience=1)  # pages, snippets and comparables
        self.small_tables = Queue(at_once=1, limit=100, patience=1)
        self.large_tables = Queue(at_once=1, limit=100, patience=1)
        self.reports = Queue(at_once=1, limit=100, patience=15)
        self.deals = Queue(at_once=1, limit=30, patience=15)  # each refits the office's model
        self._outbox, self._status = outbox, status
        self._told_to_wait: Recent[bool] = Recent(5_000)
        self._threads: set[threading.Thread] = set()
        self._starter = ThreadPoolExecutor(1)  # starting a thread waits for it, and an ack must not
        self._apologies = ThreadPoolExecutor(4)
        self._room_to_apologize = threading.BoundedSemaphore(MOST_APOLOGIES)

    def start(
        self,
        kind: str,
        to: Destination | None,
        language: Language,
        job: Callable[[], Any],
        queue: Queue,
        key: str | None = None,
    ) -> None:
        """Takes a place in the queue at once, and runs the job in the background when its turn comes."""
        try:
            turn = queue.join(key, float(to.ts) if to and to.ts else None)
        except AvmError:
            self._turn_away(to, language)
            return

        end_status = self._status.begin(to)

        def end() -> None:
            end_status()
            self._threads.remove(thread)

        def run() -> None:
            try:
                with self._taking(turn, to, language), self.reporting(kind, to, language):
                    job()
            finally:
                end()

        def begin() -> None:
            try:
                thread.start()
            except RuntimeError:  # the system has no thread to give. The line must not wait for this one
                queue.leave(turn)
                end()
                self._tell(to, say("busy", language))

        thread = threading.Thread(target=run)
        self._threads.add(thread)
        self._starter.submit(begin)

    @contextmanager
    def turn(self, queue: Queue, key: str | None, to: Destination, language: Language) -> Iterator[None]:
        """For one step of a job, whose conversation goes on waiting for it."""
        with self._taking(queue.join(key), to, language):
            yield

    @contextmanager
    def reporting(self, kind: str, to: Destination | None, language: Language) -> Iterator[None]:
        """Whatever goes wrong inside, `to` hears of it, and `kind` is logged."""
        try:
            with logged_request(kind) as request:
                try:
                    yield
                except AvmError as error:
                    request.outcome = "refused"
                    self._tell(to, error.text(language))
        except Exception as error:
            log_failure(error)
            self._tell(to, say("failed_try_again", language))

    def finish(self) -> None:
        while self._threads:  # a job may start another
            threads = self._threads.copy()
            self._starter.submit(lambda: None).result()
            for thread in filter(threading.Thread.is_alive, threads):
                thread.join()
        self._apologies.shutdown()
        self._status.finish()

    @contextmanager
    def _taking(self, turn: Turn, to: Destination | None, language: Language) -> Iterator[None]:
        try:
            is_late = not turn.has_come.wait(turn.queue.patience)
            if is_late and to and self._told_to_wait.put(to.request, True):
                self._tell(to, say("waiting_in_line", language))
            turn.has_come.wait()
            yield
        finally:
            turn.queue.leave(turn)

    def _turn_away(self, to: Destination | None, language: Language) -> None:
        log.warning("busy: a request was turned away")
        if self._room_to_apologize.acquire(blocking=False):
            apology = self._apologies.submit(self._tell, to, say("busy", language))
            apology.add_done_callback(lambda _: self._room_to_apologize.release())

    def _tell(self, to: Destination | None, text: str) -> None:
        try:
            if to:
                self._outbox.send(to, replies.text_reply(text))
        except Exception as error:
            log_failure(error)
