"""Work that goes on after the ack. Each kind has its own threads, so hanging fetches delay nothing else."""

import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor


class Lane:
    def __init__(self, threads: int, limit: int) -> None:
        """`limit` counts the jobs running and waiting."""
        self._pool = ThreadPoolExecutor(threads)
        self._room = threading.BoundedSemaphore(limit)

    def submit(self, job: Callable[[], None]) -> bool:
        """False when the lane is full."""
        if not self._room.acquire(blocking=False):
            return False
        self._pool.submit(job).add_done_callback(lambda _: self._room.release())
        return True

    def finish(self) -> None:
        self._pool.shutdown()


class Workers:
    def __init__(self) -> None:
        self.answers = Lane(threads=8, limit=200)
        self.fetches = Lane(threads=32, limit=64)
        self.files = Lane(threads=1, limit=30)  # one at a time bounds the memory
        self.deals = Lane(threads=1, limit=30)  # each refits the office's model
        self.reports = Lane(threads=1, limit=30)
        self.forms = Lane(threads=4, limit=50)  # a trigger lasts 3 s, so a form must not wait its turn
        self.apologies = Lane(threads=4, limit=5_000)

    def finish(self) -> None:
        """In this order, since a job may start one in a later lane."""
        lanes = self.answers, self.fetches, self.files, self.deals, self.reports, self.forms, self.apologies
        for lane in lanes:
            lane.finish()
