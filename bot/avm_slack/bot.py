"""What the bot does once a request is acked: ask the core, send a view."""

import logging
import secrets
import traceback
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import asdict
from pathlib import PurePath
from typing import Any

from slack_sdk import WebClient
from slack_sdk.errors import SlackApiError

from avm import AmbiguousPlace, Appraiser, AvmError, InputError, MissingFact, chat
from avm.base import Language, Message, files, say
from avm.chat import Answer
from avm.listings import Judge
from avm_slack import blocks, form, home, markup
from avm_slack.outbox import Destination, Outbox, error_code
from avm_slack.recent import Recent
from avm_slack.uploads import Upload
from avm_slack.workers import Lane, Workers

log = logging.getLogger(__name__)


def log_failure(error: BaseException) -> None:
    """An exception's own message may quote a user or a token, so only its kind and place are logged."""
    code = error_code(error) if isinstance(error, SlackApiError) else ""
    log.error("%s %s\n%s", type(error).__name__, code, "".join(traceback.format_tb(error.__traceback__)))


class Bot:
    def __init__(self, appraiser: Appraiser, client: WebClient, default_language: Language = "pt") -> None:
        self.appraiser, self.client, self.default_language = appraiser, client, default_language
        self.outbox, self.workers = Outbox(client), Workers()
        self.homes: Recent[Mapping[str, Any]] = Recent(5_000)  # by conversation
        self.languages: Recent[Language] = Recent(5_000)  # by user
        self.private: Recent[Answer] = Recent(500)  # by share id
        self._events: Recent[bool] = Recent(20_000)

    def is_new(self, event_id: str) -> bool:
        """Slack redelivers an event whose ack it missed."""
        return self._events.put(event_id, True)

    def language(self, user: str, text: str = "") -> Language:
        language = chat.language_for(text, self.languages.get(user) or self.default_language)
        self.languages.put(user, language)
        return language

    def start(self, lane: Lane, to: Destination | None, language: Language, job: Callable[[], Any]) -> None:
        """Runs a job in the background. Whatever happens, `to` hears something."""

        def tell(text: str) -> None:
            try:
                if to:
                    self.outbox.send(to, blocks.text_message(text))
            except Exception as error:
                log_failure(error)

        def guarded() -> None:
            try:
                job()
            except AvmError as error:
                tell(error.text(language))
            except Exception as error:
                log_failure(error)
                tell(say("failed_try_again", language))

        if not lane.submit(guarded):
            log.warning("busy: a request was turned away")
            self.workers.apologies.submit(lambda: tell(say("busy", language)))

    def lane_for(self, text: str) -> Lane:
        return self.workers.fetches if chat.URL.search(text) else self.workers.answers

    def ask(self, to: Destination, text: str, language: Language, trigger: str | None = None) -> None:
        """A slash command starts afresh, and has a `trigger` with which to open the form."""
        answer = chat.ask(
            self.appraiser, text, None if trigger else self.homes.get(to.conversation), language
        )
        incomplete = isinstance(answer.error, MissingFact)
        if not (trigger and incomplete and self.opened_form(to, trigger, answer.facts, language)):
            self.send(to, answer)

    def send(self, to: Destination, answer: Answer) -> None:
        if answer.appraisal or isinstance(answer.error, MissingFact | AmbiguousPlace):
            self.homes.put(to.conversation, answer.facts)
        share_id = secrets.token_hex(8) if to.private else None
        if share_id:
            self.private.put(share_id, answer)
        self.outbox.send(to, blocks.answer_message(answer, share_id))

    def value(self, facts: Mapping[str, Any], language: Language) -> Answer:
        return chat.facts_answer(self.appraiser, facts, language)

    def open_form(self, to: Destination, trigger: str, facts: Mapping[str, Any], language: Language) -> None:
        if not self.opened_form(to, trigger, facts, language):
            self.outbox.send(to, blocks.late_form_message(facts, language))

    def opened_form(
        self, to: Destination, trigger: str, facts: Mapping[str, Any], language: Language
    ) -> bool:
        """False when the trigger has expired."""
        place = None
        with suppress(AvmError):
            place = self.appraiser.places.resolve(*map(facts.get, ("state", "city", "neighborhood"))).label
        unshown = {name: facts[name] for name in ("latitude", "longitude", "date") if name in facts}
        metadata = {"to": asdict(to), "language": language, "place": place, "unshown": unshown}
        view = form.form_view(blocks.short_facts(facts), place, language, metadata)
        try:
            self.client.views_open(trigger_id=trigger, view=view)
        except SlackApiError as error:
            if error_code(error) != "expired_trigger_id":
                raise
            return False
        return True

    def share(self, to: Destination, state: Mapping[str, Any]) -> None:
        language = state["language"]
        answer = self.private.get(state["id"]) or (state["facts"] and self.value(state["facts"], language))
        if not answer:
            return self.outbox.send(to, blocks.text_message(say("expired", language)))
        message = blocks.answer_message(answer)
        byline = {"type": "mrkdwn", "text": say("shared_by", language, user=f"<@{to.user}>")}
        message["blocks"].insert(0, {"type": "context", "elements": [byline]})
        return self.outbox.send(to, message, response_type="in_channel", delete_original=True)

    def send_report(self, to: Destination, facts: Mapping[str, Any], language: Language) -> None:
        from avm.views import home_page

        appraisal = self.appraiser.appraise("", language=language, **facts)
        page = home_page(self.appraiser, appraisal).encode()
        if not self.outbox.upload(to, say("report_file", language), page, say("report_comment", language)):
            self.outbox.send(to, blocks.text_message(say("report_sent", language)))

    def take_file(self, to: Destination, upload: Upload, language: Language) -> None:
        if upload.kind == "other":
            raise InputError(Message("file_unreadable", name=upload.name))
        data = upload.download(self.client)
        if upload.kind == "text":
            text = files.decode(data, upload.name)
            return self.ask(to, text, chat.language_for(text, language))
        if upload.kind != "table":
            return self.send(
                to, chat.listing_answer(Judge(self.appraiser, language).saved(data, upload.name))
            )
        from avm.valuation import value_file

        content, summary = value_file(self.appraiser, data, upload.name, language)
        if not self.outbox.upload(to, f"{PurePath(upload.name).stem[:80]}-avm.csv", content, summary):
            self.outbox.send(to, blocks.text_message(say("file_sent", language)))
        return None

    def unfurl(self, event: Mapping[str, Any], urls: Sequence[str], language: Language) -> None:
        unfurls = {}
        for url in urls:
            with suppress(AvmError):
                judgement = Judge(self.appraiser, language).url(markup.unescape(url))
                if judgement.verdict:
                    unfurls[url] = {"blocks": blocks.unfurl_blocks(chat.listing_answer(judgement).card)}
        if unfurls:
            self.client.chat_unfurl(channel=event["channel"], ts=event["message_ts"], unfurls=unfurls)

    def publish_home(self, user: str, language: Language) -> None:
        self.client.views_publish(user_id=user, view=home.home_view(self.appraiser, language))
