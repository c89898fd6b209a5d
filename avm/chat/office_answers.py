"""Answers about an office's stock and its earlier appraisals."""

from dataclasses import replace
from typing import TYPE_CHECKING

from avm.base.errors import AvmError, InputError
from avm.base.message import Message, say
from avm.chat.answer import Answer, Attachment, Choice, refusal
from avm.chat.commands import AskOfOffice, RecallAppraisal
from avm.chat.conversation import Subject
from avm.chat.office_changes import with_office_home
from avm.chat.request import Request
from avm.chat.valuing import valued
from avm.views.history_cards import day_text, history_card, history_line

if TYPE_CHECKING:
    from avm.office.history import KeptAppraisal

MOST_OFFERED = 5
_XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


def office_answer(request: Request, command: AskOfOffice) -> Answer:
    request.checked_member()
    request = request.but(now=request.now.but(is_of_an_office=True, asked=None))
    return _review(request) if command.topic == "review" else _history(request, command.words)


def recall_appraisal(request: Request, command: RecallAppraisal) -> Answer:
    from avm.office.history import kept_appraisal  # a start with no office loads no database

    kept = kept_appraisal(request.checked_member(), command.id)
    if not kept:
        raise InputError(Message("history_none"), "question")
    return _then_and_now(request, kept)


def _review(request: Request) -> Answer:
    from avm.office.listing_review import review
    from avm.views.office_cards import review_card, review_workbook
    from avm.views.review_tables import review_tables

    office, language = request.checked_member().office, request.language
    found = review(office)
    name, title = say("review_file", language, day=office.today()), say("review_file_title", language)
    workbook = Attachment(name, _XLSX, title, lambda: review_workbook(found, language))
    return Answer(
        "office",
        review_card(found, language),
        language,
        figures=found,
        conversation=request.now,
        tables=review_tables(found, language),
        attachments=(workbook,) if found.listings else (),
    )


def _history(request: Request, words: str) -> Answer:
    from avm.office.history import History, find_appraisals

    member, language = request.checked_member(), request.language
    found = _newest_of_each_home(find_appraisals(member.office, words, member.private_of))
    if not found:
        raise InputError(Message("history_none"), "question")
    if len(found) == 1:
        return _then_and_now(request, found[0])
    history = History(appraisals=tuple(found))
    card = replace(history_card(history, language, MOST_OFFERED), title=say("history_which", language))
    choices = [
        Choice(f"{number}. {history_line(one, language)}", (RecallAppraisal(id=one.id),))
        for number, one in enumerate(found[:MOST_OFFERED], 1)
    ]
    return Answer("office", card, language, figures=history, conversation=request.now).asking(
        "choice", choices
    )


def _newest_of_each_home(appraisals: list["KeptAppraisal"]) -> list["KeptAppraisal"]:
    """Follow-ups leave several of one home. A what-if stands for the home that it was made from."""
    newest: dict[object, KeptAppraisal] = {}
    for one in appraisals:
        facts = (one.subject or {}).get("original") or one.facts
        home = one.code or tuple(facts.get(name) for name in ("city", "neighborhood", "address", "area_m2"))
        newest.setdefault(home, one)
    return list(newest.values())


def _then_and_now(request: Request, kept: "KeptAppraisal") -> Answer:
    language = request.language
    subject = Subject.model_validate(kept.subject or {"facts": kept.facts, "id": kept.code})
    request = with_office_home(request, subject.but(operation=kept.operation))
    then = {"day": day_text(kept.at, language), "estimate": kept.estimate}
    try:
        answer = valued(request)
    except AvmError as error:  # today's model may not cover it
        answer = refusal(error, language, request.now)
    if not answer.appraisal:
        return answer.led_by(say("history_then", language, **then))
    return answer.led_by(say("history_then_and_now", language, today=answer.appraisal.estimate, **then))
