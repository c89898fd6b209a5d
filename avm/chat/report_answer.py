"""The answer to a request for a home's report."""

import re
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from avm.base.folding import words
from avm.base.message import say
from avm.chat.answer import Answer, Attachment
from avm.chat.commands import AskOfHome
from avm.chat.details import detail, valued_home
from avm.chat.request import Request
from avm.home.appraisal import Appraisal
from avm.listings.judge import Judgement
from avm.valuation.appraiser import Appraiser

if TYPE_CHECKING:
    from avm.views import Photo

_NO_PHOTO = re.compile(r"\b(?:sem|tir[ae]r?|remov[ae]r?|without|no) (?:a |the )?(?:foto|photo|imagem?)\b")


@dataclass(frozen=True)
class _Pdf:
    appraiser: Appraiser
    subject: Appraisal | Judgement
    client: str | None
    photo: "Photo | None" = None

    def __call__(self) -> bytes:
        from avm.views import Agency, home_report  # slow to load

        agency = Agency.from_environment()
        return home_report(self.appraiser, self.subject, agency=agency, client=self.client, photo=self.photo)


def report_answer(request: Request, command: AskOfHome) -> Answer:
    # A buyer's offer, or another's valuation, is not the owner's price.
    if request.quoted and request.quoted.kind != "asking":
        request = request.but(quoted=None)
    valued, appraisal = valued_home(request)
    language, lines = request.language, [say("pdf_holds", request.language)]
    if command.client:
        lines.append(say("report_for", language, client=command.client))
    if valued.judgement and valued.judgement.verdict:
        lines.append(say("report_with_price", language, price=valued.judgement.listing.price))
    draw = _Pdf(request.appraiser, valued.judgement or appraisal, command.client)
    pdf = Attachment(say("pdf_file", language), "application/pdf", say("pdf_title", language), draw)
    card = detail(valued, [*lines, say("limit_laudo", language)]).card
    return replace(valued, card=card, attachments=(pdf,))


def with_photo(attachment: Attachment, photo: "Photo") -> Attachment:
    """A report with the home's photo on its first page. Any other attachment is left as it is."""
    if not isinstance(attachment.make, _Pdf):
        return attachment
    return attachment._replace(make=replace(attachment.make, photo=photo))


def declines_photo(text: str) -> bool:
    return bool(_NO_PHOTO.search(words(text)))
