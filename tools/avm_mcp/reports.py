"""How a report reaches the user: as a saved file, or over HTTP as a link. Hosts drop embedded files."""

import os
import secrets
import time
from datetime import UTC, datetime, timedelta
from itertools import count
from pathlib import Path

from anyio import to_thread
from cachetools import TTLCache
from mcp.server.mcpserver.exceptions import ResourceNotFoundError
from platformdirs import user_documents_path
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response

from avm.base import LANGUAGES, Language, files, limits, logged_request, say
from avm_mcp.results import Delivered, Pdf

ROUTE = "/reports/"
URI = "avm://reports/"
MINUTES_HELD = 60
BYTES_HELD = 64 * limits.MB
# A link is its own secret, and a report names a client.
_PRIVATE = {
    "Cache-Control": "no-store",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "X-Robots-Tag": "noindex",
}


class Reports:
    """Holds recent reports by a secret key. Its methods are async, so no two threads touch what it holds."""

    def __init__(self) -> None:
        self._held: TTLCache[str, Pdf] = TTLCache(
            BYTES_HELD, 60 * MINUTES_HELD, timer=time.time, getsizeof=lambda pdf: len(pdf.data)
        )

    async def save(self, pdf: Pdf, language: Language) -> Delivered:
        """A folder that cannot be written costs the user the file, and not the value."""
        uri, folder = URI + self._hold(pdf), reports_folder()
        try:
            path = await to_thread.run_sync(_write_new, folder, pdf)
        except OSError as error:
            note = say("report_not_saved", language, folder=folder, cause=files.cause_of(error))
            return Delivered(name=pdf.name, uri=uri, note=note)
        note = say("report_saved", language, path=path)
        return Delivered(name=path.name, uri=uri, path=str(path), note=note)

    async def link(self, pdf: Pdf, language: Language, origin: str) -> Delivered:
        key = self._hold(pdf)
        url, end = origin + ROUTE + key, datetime.now(UTC) + timedelta(minutes=MINUTES_HELD)
        note = say("report_link", language, url=url, minutes=MINUTES_HELD)
        return Delivered(
            name=pdf.name, uri=URI + key, url=url, expires_at=end.isoformat(timespec="seconds"), note=note
        )

    async def read(self, key: str) -> bytes:
        if not (pdf := self._held.get(key)):
            raise ResourceNotFoundError(say("report_expired", "en"))
        return pdf.data

    async def download(self, request: Request) -> Response:
        with logged_request("report") as logged:
            if pdf := self._held.get(request.path_params["key"]):
                named = {"Content-Disposition": f'inline; filename="{pdf.name}"'}
                return Response(pdf.data, headers=_PRIVATE | named, media_type="application/pdf")
            logged.outcome = "expired"
            advice = "\n\n".join(say("report_expired", language) for language in reversed(LANGUAGES))
            return PlainTextResponse(advice, 404, _PRIVATE)

    def _hold(self, pdf: Pdf) -> str:
        key = secrets.token_hex(16)  # with no "_" or "-", which a chat may take for markup
        self._held[key] = pdf
        return key


def reports_folder() -> Path:
    named = os.environ.get("AVM_REPORTS")
    return Path(named).expanduser().absolute() if named else user_documents_path() / "AVM Brasil"


def _write_new(folder: Path, pdf: Pdf) -> Path:
    """Under the first free name. The system grants a name to one writer only, whatever runs beside it."""
    folder.mkdir(parents=True, exist_ok=True)
    path, numbers = folder / pdf.name, count(2)
    while True:
        try:
            path.touch(exist_ok=False)
            break
        except FileExistsError:
            path = path.with_stem(f"{Path(pdf.name).stem}-{next(numbers)}")
    try:
        path.write_bytes(pdf.data)
    except OSError:
        path.unlink()
        raise
    return path
