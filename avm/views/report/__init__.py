"""The report that a broker hands to an owner: one content, written as PDF or as HTML."""

import datetime
import re
from pathlib import Path
from typing import Literal

from avm.base.errors import InputError
from avm.base.folding import fold
from avm.base.message import Message, say
from avm.home.appraisal import Appraisal
from avm.listings.judge import Judgement
from avm.valuation.appraiser import Appraiser
from avm.views.report.agency import Agency, checked_name
from avm.views.report.content import document_for
from avm.views.report.images import ImageSource, Photo, read_photo
from avm.views.report.opinion import opinion_of

Format = Literal["pdf", "html"]
_FORMATS: dict[str, Format] = {".pdf": "pdf", ".html": "html", ".htm": "html"}


def report_format(path: Path) -> Format:
    if path.suffix.lower() not in _FORMATS:
        raise InputError(Message("report_bad_format", name=path.name), "report")
    return _FORMATS[path.suffix.lower()]


def report_name(appraisal: Appraisal) -> str:
    """Such as avaliacao-moema-sao-paulo-sp-80m2-2026-03-09.pdf: safe on any disk, and in a header."""
    plain = Path(say("pdf_file", appraisal.language))
    place = "-".join(re.findall("[a-z0-9]+", fold(appraisal.place)[:60]))
    area = f"{appraisal.property.area_m2:.0f}m2"
    return f"{plain.stem}-{place}-{area}-{datetime.date.today()}{plain.suffix}"


def home_report(
    appraiser: Appraiser,
    subject: Appraisal | Judgement,
    format: Format = "pdf",
    *,
    asking_price: float | None = None,
    agency: Agency | None = None,
    client: str | None = None,
    photo: Photo | ImageSource | None = None,
    date: datetime.date | None = None,
) -> bytes:
    """The file's bytes, in the appraisal's language. A judgement brings its own asking price."""
    if format not in _FORMATS.values():
        raise InputError(Message("report_bad_format", name=format), "report")
    opinion = opinion_of(subject, asking_price)
    if photo is not None and not isinstance(photo, Photo):
        photo = read_photo(photo)
    client = checked_name(client, "client")
    document = document_for(
        appraiser, opinion, agency or Agency(), client, photo, date or datetime.date.today()
    )
    # Each writer loads its own library.
    if format == "pdf":
        from avm.views.report.pdf import as_pdf

        return as_pdf(document)
    from avm.views.report.html import as_html

    return as_html(document)
