import random
import threading
from collections import Counter

import pytest
from slack_sdk import WebClient

from avm import InputError
from avm_slack.jobs import Jobs
from avm_slack.outbox import Outbox
from avm_slack.status import Status
from avm_slack.turns import MOST_FOR_A_KEY, Queue


@pytest.mark.parametrize("seed", range(5))
def test_a_queue_keeps_its_bound_and_each_keys_order_and_is_never_idle(seed):
    pick, queue, turns = random.Random(seed), Queue(at_once=2, limit=500, patience=0), []
    for _ in range(300):
        running = [turn for turn in turns if turn.has_come.is_set()]
        firsts = {turn.key: turn for turn in reversed(turns)}
        assert len(running) == min(2, len(firsts)) and all(firsts[turn.key] is turn for turn in running)
        if running and (pick.random() < 0.5 or MOST_FOR_A_KEY in Counter(t.key for t in turns).values()):
            queue.leave(done := pick.choice(running))
            turns.remove(done)
        else:
            turns.append(queue.join(pick.choice("abcd")))


def test_a_job_that_gets_no_thread_does_not_hold_up_its_line(no_bot_yet, monkeypatch):
    client, done, start = (
        WebClient(base_url=f"{no_bot_yet.url}/api/"),
        threading.Event(),
        threading.Thread.start,
    )
    jobs, refusals = Jobs(Outbox(client), Status(client)), [RuntimeError("can't start new thread")]

    def start_all_but_the_first_job(thread):
        if refusals and threading.current_thread().name.startswith("ThreadPool"):
            raise refusals.pop()
        start(thread)

    monkeypatch.setattr(threading.Thread, "start", start_all_but_the_first_job)
    for job in (list, done.set):
        jobs.start("test", None, "pt", job, jobs.conversations, "line")
    assert done.wait(30) and not refusals
    jobs.finish()


def test_one_key_cannot_fill_a_queue():
    queue = Queue(at_once=2, limit=100, patience=0)
    for _ in range(MOST_FOR_A_KEY):
        queue.join("a")
    with pytest.raises(InputError, match="busy"):
        queue.join("a")
    assert queue.join("b").has_come.is_set()
