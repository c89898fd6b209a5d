"""The bot's acks under load, and its memory after each kind of work: python -m benchmarks.slack"""

import io
import random
import statistics
import tempfile
import time
from contextlib import closing
from pathlib import Path

import openpyxl

from avm import Appraiser
from avm.base import limits
from avm.valuation import find_places
from avm_slack.uploads import FILE_BYTES
from benchmarks.common import show
from tests.helpers import HOME
from tests.portal import Portal, listing_page
from tests.slack.loopback import Slack

BURST = 50
HEADER = ("Código", "Bairro", "Cidade", "UF", "Tipo", "Área útil", "Quartos", "Vagas", "Condomínio")
QUESTIONS = (
    "apto 2 quartos 70 m2 em {}",
    "quanto aluga uma casa de 3 quartos e 150 m2 em {}?",
    "bairros mais caros de {}",
    "como evoluíram os preços em {}?",
)
SLOW_SECONDS = 900


def burst(slack, text):
    """Milliseconds to each ack."""
    sent = {slack.command("/appraise", text): start for start in (time.monotonic() for _ in range(BURST))}
    for envelope in sent:
        slack.ack(envelope)
    waits = [1e3 * (slack.acks[envelope].at - start) for envelope, start in sent.items()]
    return statistics.median(waits), max(waits)


def homes(appraiser):
    """Made-up rows, without end, from every neighbourhood that has listings."""
    places = [place for place in appraiser.places.places if place.neighborhood and place.listings]
    pick = random.Random(0)
    while True:
        place, bedrooms = pick.choice(places).facts, pick.randint(1, 4)
        where = (place["neighborhood"], place["city"], place["state"])
        size = (30 * bedrooms + pick.randint(5, 40), bedrooms, pick.randint(0, 3), pick.randint(300, 1500))
        yield f"AP{pick.randrange(10**7)}", *where, pick.choice(("Apartamento", "Casa")), *size


def largest_csv(rows):
    content = bytearray(f"{';'.join(HEADER)}\n".encode())
    while len(content) < FILE_BYTES - 200:
        content += f"{';'.join(map(str, next(rows)))}\n".encode()
    return bytes(content)


def workbook(rows, count):
    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet()
    sheet.append(HEADER)
    for _ in range(count):
        sheet.append(next(rows))
    book.save(file := io.BytesIO())
    return file.getvalue()


def largest_workbook(appraiser):
    """Just under the largest file that the bot takes."""
    count = int(0.99 * FILE_BYTES / len(workbook(homes(appraiser), 20_000)) * 20_000)
    return workbook(homes(appraiser), min(count, limits.UPLOAD_ROWS - 1))


def acks(slack, portal):
    yield (
        "50 listings whose fetch hangs",
        *burst(slack, portal.serve("/imovel/1", portal.hanging(listing_page(1e6)))),
    )
    yield "50 appraisals meanwhile", *burst(slack, HOME)
    portal.released.set()
    for _ in range(2 * BURST):
        while "na fila" in slack.next("respond").text:
            pass


def work(slack):
    """Does each kind of work in turn, and yields its name."""
    appraiser = Appraiser()
    yield "The two bursts"
    cities = [found.place for found in find_places(appraiser, None, 1_000)]
    for text in (*(question.format(city) for city in cities for question in QUESTIONS), "metrics"):
        slack.command("/avm", text)
        slack.next("respond")
    yield f"Values, rents, rankings and trends of {len(cities)} cities"
    slack.direct(f"🏠 {HOME}, manda o relatório")
    slack.next("files.completeUploadExternal")
    yield "A report"
    for name, content in (("a.csv", largest_csv(homes(appraiser))), ("a.xlsx", largest_workbook(appraiser))):
        slack.direct("", files=[slack.file(name, content)])
        slack.next("files.completeUploadExternal", SLOW_SECONDS)
        yield f"{name}, {len(content) / 2**20:.1f} MB"


def memory(pid):
    """Resident MB now, and at its highest so far. Linux only."""
    status = dict(line.split(":", 1) for line in Path(f"/proc/{pid}/status").read_text().splitlines())
    return [round(int(status[name].split()[0]) / 1024) for name in ("VmRSS", "VmHWM")]


if __name__ == "__main__":
    with (
        closing(Slack()) as slack,
        tempfile.TemporaryDirectory() as folder,
        Portal() as portal,
        slack.running_bot(Path(folder, "log"), AVM_ALLOW_HOSTS=portal.host) as bot,
    ):
        sizes = [("Starting", *memory(bot.pid))]
        show("Load|Median ack, ms|Slowest ack, ms", list(acks(slack, portal)))
        sizes += [(done, *memory(bot.pid)) for done in work(slack)]
        show("After|Bot's memory, MB|Its peak so far, MB", sizes)
        assert slack.violations == []
