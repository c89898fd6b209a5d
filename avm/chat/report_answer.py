"""The answer to a request for a home's report."""

from dataclasses import replace
from functools import partial

from avm.base.message import say
from avm.chat.answer import Answer, Attachment
from avm.chat.commands import AskOfHome
from avm.chat.details import detail, valued_home
from avm.chat.request import Request
from avm.home.appraisal import Appraisal
from avm.listings.judge import Judgement
from avm.valuation.appraiser import Appraiser


def report_answer(request: Request, command: AskOfHome) -> Answer:
    valued, appraisal = valued_home(request)
    language = request.language
    draw = partial(_pdf, request.appraiser, valued.judgement or appraisal, command.client)
    pdf = Attachment(say("pdf_file", language), "application/pdf", say("pdf_title", language), draw)
    client = say("report_for", language, client=command.client) if command.client else ""
    card = detail(valued, [say("pdf_holds", language), client, say("limit_laudo", language)]).card
    return replace(valued, card=card, attachments=(pdf,))


def _pdf(appraiser: Appraiser, subject: Appraisal | Judgement, client: str | None) -> bytes:
    from avm.views import Agency, home_report  # slow to load

    return home_report(appraiser, subject, "pdf", agency=Agency.from_environment(), client=client)
