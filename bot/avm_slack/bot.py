"""What every request needs once it is acked: its turn, who reads it, the core's answer, and sending it."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager, suppress
from dataclasses import replace
from functools import partial
from typing import Any

import httpx
from slack_sdk import WebClient

from avm import Appraiser, AvmError, chat, views
from avm.base import LANGUAGES, Language, Message, say
from avm.chat import Answer, Attachment, Conversation
from avm.listings import Judge
from avm.office import Member, Models
from avm_slack import blocks, home, markup, replies
from avm_slack.audience import Audience, Readers
from avm_slack.conversations import Conversations
from avm_slack.jobs import Jobs
from avm_slack.notes import Notes
from avm_slack.outbox import Destination, Outbox
from avm_slack.photos import Photos
from avm_slack.recent import Recent
from avm_slack.status import Status
from avm_slack.uploads import Upload

Job = Callable[[Destination], Any]


class Bot:
    def __init__(
        self,
        models: Models,
        client: WebClient,
        default_language: Language = "pt",
        language_model: chat.LanguageModel | None = None,
    ) -> None:
        self.language_model = language_model  # for typed messages, and never for a file or a button
        self.models, self.client, self.default_language = models, client, default_language
        self.outbox, self.audience, self.status = Outbox(client), Audience(client), Status(client)
        self.jobs = Jobs(self.outbox, self.status)
        self.conversations, self.photos = Conversations(models.office), Photos()
        self._languages = Notes(models.office, "language", 5_000)  # by user
        self._languages_seen: Recent[Language] = Recent(5_000)
        self._events: Recent[bool] = Recent(20_000)

    def admitted(self, to: Destination, read_in: str | None) -> Destination:
        """With whether the office may be used for a reply that is read in this channel, or by `to` alone."""
        readers = self.audience.readers(to.user, read_in) if self.models.office else Readers(is_inside=False)
        return replace(to, is_inside=readers.is_inside, is_closed=readers.is_closed)

    def appraiser(self, to: Destination) -> Appraiser:
        return self.models.current() if to.is_inside else self.models.public()

    def member(self, to: Destination) -> Member | None:
        if not (self.models.office and to.is_inside):
            return None
        is_private = to.read_in is None
        return Member(self.models.office, to.user, is_private, may_record=True, is_in_group=to.is_closed)

    def is_new(self, event_id: str) -> bool:
        """Slack redelivers an event whose ack it missed."""
        return self._events.put(event_id, True)

    def likely_language(self, user: str, text: str = "") -> Language:
        """For a listener, which must not wait for the office's disk."""
        return chat.language_for(text, self._languages_seen.get(user) or self.default_language)

    def language(self, user: str, text: str = "") -> Language:
        """For a job. That of these words becomes the user's own."""
        noted = self._languages.get(user)
        last = next((one for one in LANGUAGES if one == noted), self.default_language)
        if (language := chat.language_for(text, last)) != last:
            self.keep_language(user, language)
        self._languages_seen.put(user, language)
        return language

    def keep_language(self, user: str, language: Language) -> None:
        self._languages_seen.put(user, language)
        self._languages.put(user, language, user)

    def serve(self, kind: str, to: Destination, language: Language, job: Job) -> None:
        """Queues a job behind the earlier ones of its conversation."""
        self.serve_in(to.line, kind, to, language, job)

    def serve_in(self, line: str | None, kind: str, to: Destination, language: Language, job: Job) -> None:
        """With no line, it starts at once. The job is told whether its readers may see the office."""
        self.jobs.start(
            kind, to, language, lambda: job(self.admitted(to, to.read_in)), self.jobs.conversations, line
        )

    def turn_to_answer(
        self, to: Destination, text: str, last: Conversation | None, language: Language
    ) -> AbstractContextManager[None]:
        """A link may hang, and a yes to a deal refits the model. Other answers must not wait for those."""
        if last and last.awaits_deal:
            return self.jobs.turn(self.jobs.deals, to.user, to, language)
        queue = self.jobs.fetches if chat.URL.search(text) else self.jobs.answers
        return self.jobs.turn(queue, None, to, language)

    def ask(self, to: Destination, text: str, last: Conversation | None, language: Language) -> Answer:
        with self.turn_to_answer(to, text, last, language):
            return chat.ask(self.appraiser(to), text, last, language, self.language_model, self.member(to))

    def send(self, to: Destination, answer: Answer) -> None:
        self.conversations.keep(to, answer.conversation)
        if self.models.office and not to.is_inside:  # or a member would get two values with no reason
            footer = f"{answer.card.footer} {say('office_not_used', answer.language)}"
            answer = answer.with_card(footer=footer.strip())
        is_review = answer.kind == "office"
        photo = None if is_review else self.photos.of(to.own_part, answer.conversation)
        # Slack draws the charts itself.
        documents = [one for one in answer.attachments if not one.media_type.startswith("image/")]
        thread = None
        if not documents or is_review:  # a file's comment cannot hold a table
            reply = replies.answer_reply(answer, self.conversations.keep_card(to, answer), to)
            thread = self.outbox.send(to, reply)
        self.conversations.keep_under(to, thread, answer.conversation)
        for document in documents:
            told = replace(answer, card=views.Card(document.title)) if is_review else answer
            job = partial(self._attach, to, told, document, photo)
            self.jobs.start("report", to, answer.language, job, self.jobs.reports, to.user)

    def _attach(self, to: Destination, answer: Answer, document: Attachment, photo: Upload | None) -> None:
        if photo:
            try:
                document = chat.with_photo(
                    document, views.read_photo(photo.download(self.client), photo.name)
                )
            except (AvmError, httpx.HTTPError) as error:
                gone = Message("image_unreadable", name=photo.name).text(answer.language)
                why = error.text(answer.language) if isinstance(error, AvmError) else gone
                answer = answer.warning_of(say("photo_left_out", answer.language, why=why))
        self.upload(to, document.name, document.make(), answer.card, answer.language)

    def upload(
        self, to: Destination, name: str, content: bytes, card: views.Card, language: Language
    ) -> None:
        if not self.outbox.upload(to, name, content, replies.text_of(card)):
            self.outbox.send(to, replies.text_reply(say("file_sent", language)))

    def unfurl(self, event: Mapping[str, Any], urls: Sequence[str]) -> None:
        to = self.admitted(Destination(event.get("user", "")), event["channel"])
        language, unfurls = self.language(to.user), {}
        for url in urls:
            with suppress(AvmError):
                judgement = Judge(self.appraiser(to), language).url(markup.unescape(url))
                if judgement.verdict:
                    unfurls[url] = {"blocks": blocks.unfurl_blocks(chat.listing_answer(judgement).card)}
        if unfurls:
            self.client.chat_unfurl(channel=event["channel"], ts=event["message_ts"], unfurls=unfurls)

    def publish_home(self, user: str) -> None:
        appraiser = self.appraiser(self.admitted(Destination(user), None))
        self.client.views_publish(user_id=user, view=home.home_view(appraiser, self.language(user)))
