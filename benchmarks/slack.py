"""50 commands at once while every listing fetch hangs, and the bot's memory: python -m benchmarks.slack"""

import statistics
import tempfile
import time
from pathlib import Path

import psutil

from benchmarks.common import show
from tests.helpers import HOME
from tests.portal import Portal, listing_page
from tests.slack.loopback import Slack

PLACES = ("Moema", "Copacabana", "Setor Bueno", "Asa Sul", "Campeche", "Meireles")


def burst(slack, text):
    """Milliseconds to each ack."""
    sent = {slack.command("/appraise", text): start for start in (time.monotonic() for _ in range(50))}
    for envelope in sent:
        slack.ack(envelope)
    waits = [1e3 * (slack.acks[envelope].at - start) for envelope, start in sent.items()]
    return statistics.median(waits), max(waits)


def measurements(slack, portal, bot):
    def memory():
        return round(psutil.Process(bot.pid).memory_info().rss / 2**20)

    yield (
        "50 listings whose fetch hangs",
        *burst(slack, portal.serve("/imovel/1", portal.hanging(listing_page(1e6)))),
        memory(),
    )
    yield "50 appraisals meanwhile", *burst(slack, HOME), memory()
    portal.released.set()
    for place in PLACES:
        slack.command("/appraise", f"apto 80 m2 {place}")
    card = [slack.next("respond") for _ in range(100 + len(PLACES))][-1]
    slack.command("/avm", "metrics")
    slack.next("respond")
    yield "After every market and the metrics", "", "", memory()
    slack.click(card, "report")
    slack.files["a.csv"] = b"neighborhood,area_m2\n" + b"Moema,80\n" * 1000
    slack.direct("", files=[{"name": "a.csv", "url_private": f"{slack.url}/files/a.csv"}])
    for _ in range(2):
        slack.next("files.completeUploadExternal")
    yield "After a report and a spreadsheet", "", "", memory()


if __name__ == "__main__":
    slack = Slack()
    with (
        tempfile.TemporaryDirectory() as folder,
        Portal() as portal,
        slack.running_bot(Path(folder, "log"), AVM_ALLOW_HOSTS=portal.host) as bot,
    ):
        show("Load|Median ack, ms|Slowest ack, ms|Bot's memory, MB", list(measurements(slack, portal, bot)))
