"""Input past each limit, and text made to slow the parsers, under a 2 GB cap: python -m benchmarks.limits"""

import io
import resource
import subprocess
import tempfile
import time
import zipfile
from contextlib import closing
from pathlib import Path

from avm import Appraiser
from avm.base import limits
from benchmarks.common import show
from benchmarks.slack import SLOW_SECONDS, largest_workbook, memory
from tests.data.spreadsheets import ods, xls, xlsx
from tests.helpers import script
from tests.slack.loopback import Slack

CAP = 2 * 2**30
BOT_MB = 512
SECONDS = 30
SLOW = (
    "1",
    "1.",
    "1 ",
    "R$ ",
    "R$ 1 ",
    "rua a ",
    "a",
    "a-",
    "1 m2 ",
    "quartos ",
    "vila de ",
    "1 quarto ",
    "<",
    "iptu ",
    "sem ",
)


def expanding(name):
    with (
        zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
        archive.open(name, "w") as member,
    ):
        for _ in range(1100):
            member.write(bytes(limits.MB))
    return buffer.getvalue()


def attempt(*arguments):
    start = time.perf_counter()
    run = subprocess.run(
        [script("avm"), *map(str, arguments)],
        capture_output=True,
        text=True,
        timeout=SECONDS,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_DATA, (CAP, CAP)),
    )
    assert run.returncode in (0, 2) and "Traceback" not in run.stderr, run.stderr
    return time.perf_counter() - start, run.returncode, run.stderr.strip().rpartition("\n")[2][:70]


def measurements(folder):
    def file(content=b"", size=0):
        with (path := folder / "input").open("wb") as written:
            written.write(content)
            written.truncate(size or len(content))
        return path

    out = ("--output", folder / "out.csv")
    yield "Text", *attempt("ask", "a" * (limits.TEXT_CHARS + 1), "--lang", "en")
    yield "Page size", *attempt("listing", file(size=limits.PAGE_BYTES + 1))
    yield "Page depth", *attempt("listing", file(b"<div>" * 1_000_000))
    yield "Table size", *attempt("batch", file(size=limits.TABLE_BYTES + 1), *out)
    yield "Rows", *attempt("batch", file(b"city,area_m2\n" + b"Rio,80\n" * limits.TABLE_ROWS), *out)
    yield "Columns", *attempt("batch", file((b"a," * limits.TABLE_COLUMNS + b"a\n") * 5_000), *out)
    yield "A line of 10 MB", *attempt("batch", file((b"a," * 5_000_000 + b"\n") * 2), *out)
    yield "Workbook expansion", *attempt("batch", file(expanding("xl/sheet.xml")), *out)
    for far in ("XFD5000", "Z1048576"):
        yield f"An .xlsx with a cell at {far}", *attempt("batch", file(xlsx(far)), *out)
    yield "An .xls with a cell at IV65536", *attempt("batch", file(xls((65_535, 255))), *out)
    yield "An .ods with a repeated cell", *attempt("batch", file(ods(1_000_000, 900, "x")), *out)
    yield "JSON depth", *attempt("batch", file(b"[" * 5_000_000), *out)
    yield "Merged cells", *attempt("batch", file(b"<table>" + b"<tr><td colspan=999>a" * 60_000), *out)
    yield "Model expansion", *attempt("places", "--model", file(expanding("avm-format")))
    feed = file(b"<ListingDataFeed>" + b"<a>" * 1_000_000)
    yield "Feed depth", *attempt("collect", feed, "--output", folder / "collected.csv")
    yield "Slowest repeated text", *max(attempt("ask", (part * 4000)[:3990]) for part in SLOW)
    lines = (b"<h1>Casa</h1>" + (b"<p>" + (part * 4000)[:4000].encode()) * 1200 for part in SLOW[:-3])
    yield "Slowest repeated page", *max(attempt("listing", file(page)) for page in lines)


def uploads(folder):
    workbooks = {f"A cell at {far}": xlsx(far) for far in ("XFD5000", "Z1048576")}
    workbooks["The largest"] = largest_workbook(Appraiser())
    with closing(Slack()) as slack, slack.running_bot(folder / "log") as bot:
        for name, content in workbooks.items():
            slack.direct("", files=[slack.file("a.xlsx", content)])
            slack.next("files.completeUploadExternal", SLOW_SECONDS)
            _, peak = memory(bot.pid)
            assert peak < BOT_MB, peak
            yield name, len(content) / limits.MB, peak


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        show("Input|Seconds|Exit|Message", list(measurements(Path(folder))))
        show("An .xlsx through the bot|MB|Its peak so far, MB", list(uploads(Path(folder))))
