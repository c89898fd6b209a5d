"""What the bot does once a request is acked: ask the core, send a view."""

import json
import logging
import secrets
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

import httpx
from slack_sdk import WebClient
from slack_sdk.errors import SlackApiError

from avm import Appraiser, AvmError, Doubt, InputError, chat, valuation, views
from avm.base import LANGUAGES, Language, Message, fault_of, files, logged_request, say
from avm.chat import Answer, Attachment, Conversation
from avm.home import describe_home
from avm.listings import Judge
from avm.office import Member, Models
from avm_slack import blocks, form, home, markup, replies
from avm_slack.audience import Audience, Readers
from avm_slack.notes import Notes
from avm_slack.outbox import Destination, Outbox, error_code
from avm_slack.photos import Photos
from avm_slack.recent import Recent
from avm_slack.state import State
from avm_slack.uploads import Upload
from avm_slack.workers import Lane, Workers

log = logging.getLogger(__name__)


def log_failure(error: BaseException) -> None:
    code = error_code(error) if isinstance(error, SlackApiError) else "failed"
    log.error("%s: %s", code, fault_of(error))


def _conversation_in(note: str | None) -> Conversation | None:
    try:
        return Conversation.model_validate_json(note) if note else None
    except ValueError:  # another release wrote it
        return None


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
        self.outbox, self.workers, self.audience = Outbox(client), Workers(), Audience(client)
        self.photos = Photos()
        self._conversations = Notes(models.office, "conversation", 5_000)  # by thread, or by user
        self._languages = Notes(models.office, "language", 5_000)  # by user
        self._cards = Notes(models.office, "card", 500)  # each one's conversation, by the id in its buttons
        self._shares = Notes(models.office, "share", 500)  # what sharing a private card posts, by that id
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

    def language(self, user: str, text: str = "") -> Language:
        noted = self._languages.get(user)
        last = next((one for one in LANGUAGES if one == noted), self.default_language)
        if (language := chat.language_for(text, last)) != last:
            self.keep_language(user, language)
        return language

    def keep_language(self, user: str, language: Language) -> None:
        self._languages.put(user, language, user)

    def last_conversation(self, to: Destination) -> Conversation:
        return _conversation_in(self._conversations.get(to.conversation)) or Conversation()

    def keep_conversation(self, to: Destination, conversation: Conversation) -> None:
        self._conversations.put(to.conversation, conversation.model_dump_json(), to.user)

    def conversation_of(self, to: Destination, state: State) -> Conversation:
        """Without its comparables a home would get another value, so a forgotten card is refused."""
        if state.is_inside and not to.is_inside:
            raise InputError(Message("office_members_only"))
        if conversation := _conversation_in(self._cards.get(state.id or "")) or state.conversation:
            return conversation
        raise InputError(Message("expired"))

    def serve(
        self, kind: str, lane: Lane, to: Destination, language: Language, job: Callable[[Destination], Any]
    ) -> None:
        """Starts a request's job, once it is known who reads the reply."""
        self.start(lane, to, language, lambda: job(self.admitted(to, to.read_in)), kind)

    def start(
        self, lane: Lane, to: Destination | None, language: Language, job: Callable[[], Any], kind: str
    ) -> None:
        """Runs a job in the background. Whatever happens, `to` hears something, and `kind` is logged."""

        def tell(text: str) -> None:
            try:
                if to:
                    self.outbox.send(to, replies.text_reply(text))
            except Exception as error:
                log_failure(error)

        def logged() -> None:
            with logged_request(kind) as request:
                try:
                    job()
                except AvmError as error:
                    request.outcome = "refused"
                    tell(error.text(language))

        def guarded() -> None:
            try:
                logged()
            except Exception as error:
                log_failure(error)
                tell(say("failed_try_again", language))

        if not lane.submit(guarded):
            log.warning("busy: a request was turned away")
            self.workers.apologies.submit(lambda: tell(say("busy", language)))

    def lane_for(self, text: str) -> Lane:
        return self.workers.fetches if chat.URL.search(text) else self.workers.answers

    def send(self, to: Destination, answer: Answer) -> None:
        self.keep_conversation(to, answer.conversation)
        if self.models.office and not to.is_inside:  # or a member would get two values with no reason
            footer = f"{answer.card.footer} {say('office_not_used', answer.language)}"
            answer = answer.with_card(footer=footer.strip())
        is_review = answer.kind == "office"
        photo = None if is_review else self.photos.of(to.conversation, answer.conversation)
        # Slack draws the charts itself.
        documents = [one for one in answer.attachments if not one.media_type.startswith("image/")]
        if not documents or is_review:  # a file's comment cannot hold a table
            self.outbox.send(to, replies.answer_reply(answer, self._remember(to, answer), to))
        for document in documents:
            told = replace(answer, card=views.Card(document.title)) if is_review else answer
            job = partial(self._attach, to, told, document, photo)
            self.start(self.workers.reports, to, answer.language, job, "report")

    def _remember(self, to: Destination, answer: Answer) -> str:
        answer_id = secrets.token_hex(8)
        self._cards.put(answer_id, answer.conversation.model_dump_json(), to.user)
        if to.private and not answer.error:
            self._shares.put(answer_id, json.dumps(replies.shared_reply(answer, answer_id, to)), to.user)
        return answer_id

    def _ask(self, to: Destination, text: str, last: Conversation | None, language: Language) -> Answer:
        return chat.ask(self.appraiser(to), text, last, language, self.language_model, member=self.member(to))

    def _in_turn(
        self, to: Destination, last: Conversation, language: Language, job: Callable[[], Any]
    ) -> None:
        """A reply may confirm a deal, which refits the model. Other answers must not wait for that."""
        if last.awaits_deal:
            self.start(self.workers.deals, to, language, job, "deal")
        else:
            job()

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
        self._upload(to, document.name, document.make(), answer.card, answer.language)

    def _upload(
        self, to: Destination, name: str, content: bytes, card: views.Card, language: Language
    ) -> None:
        if not self.outbox.upload(to, name, content, replies.text_of(card)):
            self.outbox.send(to, replies.text_reply(say("file_sent", language)))

    def command(self, to: Destination, text: str, language: Language, trigger: str) -> None:
        """A slash command starts afresh. What it lacks is asked for in the form."""
        answer = self._ask(to, text, None, language)
        state = State(language=language, conversation=answer.conversation, is_inside=to.is_inside)
        if not (replies.lacks_a_fact(answer) and self.outbox.open(trigger, self._home_form(to, state))):
            self.send(to, answer)

    def message(self, to: Destination, text: str, uploads: Sequence[Upload], language: Language) -> None:
        last = self.last_conversation(to)
        photo = next((upload for upload in uploads if upload.kind == "photo"), None)
        has_readable = any(upload.is_readable for upload in uploads)
        has_only_unreadable = bool(uploads) and not (text or photo)
        if has_readable or has_only_unreadable:
            self._message_with_files(to, text, uploads, last, language)
        elif photo and not text:
            self.outbox.send(to, replies.text_reply(self._keep_photo(to, photo, last, language)))
        else:
            self._in_turn(to, last, language, lambda: self._words(to, text, uploads, photo, last, language))

    def _words(
        self,
        to: Destination,
        text: str,
        uploads: Sequence[Upload],
        photo: Upload | None,
        last: Conversation,
        language: Language,
    ) -> None:
        answer = self._ask(to, text, last, language)
        if unread := [upload.name for upload in uploads if upload is not photo]:
            answer = answer.warning_of(say("files_unread", language, names=unread))
        if chat.declines_photo(text):
            self.photos.keep(to.conversation, answer.conversation, None)
        elif photo:
            kept = self._keep_photo(to, photo, answer.conversation, language)
            if not answer.attachments:
                answer = answer.warning_of(kept)
        self.send(to, answer)

    def _keep_photo(self, to: Destination, photo: Upload, now: Conversation, language: Language) -> str:
        """What to tell the user of it."""
        self.photos.keep(to.conversation, now, photo)
        if "area_m2" not in now.home:
            return say("photo_waits", language, name=photo.name)
        return say("photo_kept", language, name=photo.name, home=describe_home(now.home, language))

    def _message_with_files(
        self, to: Destination, text: str, uploads: Sequence[Upload], last: Conversation, language: Language
    ) -> None:
        """Words beside files may say what the files are for, and are answered only if they ask something."""
        are_comparables = last.awaits_comparables
        if text:
            answer = self._ask(to, text, last, language)
            if answer.conversation.awaits_comparables:
                are_comparables = True
                self.keep_conversation(to, answer.conversation)
            elif answer.result or (answer.choices and isinstance(answer.error, Doubt)):
                self.send(to, answer)
        for upload in uploads:
            job = partial(self._take_file, to, upload, are_comparables, language)
            self.start(self.workers.files, to, language, job, "file")

    def _take_file(self, to: Destination, upload: Upload, is_comparables: bool, language: Language) -> None:
        if not upload.is_readable:
            raise InputError(Message("file_unreadable", name=upload.name))
        data = upload.download(self.client)
        last = self.last_conversation(to)
        appraiser, member = self.appraiser(to), self.member(to)
        if upload.kind == "text":
            text = files.decode(data, upload.name)
            self.send(to, chat.ask(appraiser, text, last, chat.language_for(text, language), member=member))
        elif listing := self._listing_in(to, upload, data, last, language):
            self.send(to, listing)
        elif is_comparables:
            self.send(
                to, chat.comparables_answer(appraiser, data, upload.name, last, language, member=member)
            )
        else:
            valued = valuation.value_upload(appraiser, data, upload.name, language)
            self._upload(to, valued.name, valued.content, views.summary_card(valued.summary), language)

    def _listing_in(
        self, to: Destination, upload: Upload, data: bytes, last: Conversation, language: Language
    ) -> Answer | None:
        """None for a table. JSON is one listing's data, unless it is an array or has no listing."""
        judge, member = Judge(self.appraiser(to), language), self.member(to)
        if upload.kind == "page":
            return chat.listing_answer(judge.saved(data, upload.name), last, member=member)
        if upload.kind == "json" and data.lstrip().startswith(b"{"):
            with suppress(AvmError):
                return chat.listing_answer(judge.saved(data, upload.name), last, member=member)
        return None

    def choose(self, to: Destination, action: str, state: State, trigger: str) -> None:
        last = self.conversation_of(to, state)
        self._in_turn(to, last, state.language, lambda: self._choose(to, action, state, last, trigger))

    def _choose(self, to: Destination, action: str, state: State, last: Conversation, trigger: str) -> None:
        """Nobody can type a reply to a private card, so its questions open a form."""
        appraiser, member = self.appraiser(to), self.member(to)
        if state.commands:
            answer = chat.press(appraiser, state.commands, last, state.language, member=member)
        else:
            answer = chat.ask(appraiser, state.text or "", last, state.language, member=member)
        view = None
        if to.private and answer.error and not answer.choices:
            now = State(
                language=state.language,
                id=self._remember(to, answer),
                conversation=answer.conversation,
                is_inside=to.is_inside,
            )
            if answer.conversation.awaits_comparables:
                view = form.comparables_view(to, now)
            elif getattr(answer.error, "field", None) in form.FIELDS and not answer.conversation.market:
                view = self._home_form(to, now)
        if not view:
            self.send(to, answer)
        elif not self.outbox.open(trigger, view):
            self.outbox.send(to, replies.late_form_reply(action, state))

    def open_form(self, to: Destination, state: State, trigger: str) -> None:
        if not self.outbox.open(trigger, self._home_form(to, state)):
            self.outbox.send(to, replies.late_form_reply("adjust", state))

    def open_comparables_form(self, to: Destination, state: State, trigger: str) -> None:
        self.conversation_of(to, state)  # a form that cannot be answered is not opened
        if not self.outbox.open(trigger, form.comparables_view(to, state)):
            self.outbox.send(to, replies.late_form_reply("paste", state))

    def _home_form(self, to: Destination, state: State) -> blocks.Block:
        facts, place = self.conversation_of(to, state).home, None
        with suppress(AvmError):
            place = (
                self.appraiser(to).places.resolve(*map(facts.get, ("state", "city", "neighborhood"))).label
            )
        return form.home_view(to, state, facts, place)

    def share(self, to: Destination, state: State) -> None:
        if state.is_inside and not self.admitted(to, to.channel).is_inside:
            raise InputError(Message("office_not_shared"))
        # A card that did not use the office is made again without it.
        to = replace(to, is_inside=state.is_inside)
        if kept := self._shares.get(state.id or ""):
            reply = json.loads(kept)
        else:
            last = self.conversation_of(to, state)
            answer = chat.press(self.appraiser(to), [chat.AskOfHome()], last, state.language)
            reply = replies.shared_reply(answer, self._remember(to, answer), to)
        self.outbox.send(to, reply, response_type="in_channel", delete_original=True)

    def unfurl(self, event: Mapping[str, Any], urls: Sequence[str], language: Language) -> None:
        to = self.admitted(Destination(event.get("user", "")), event["channel"])
        unfurls = {}
        for url in urls:
            with suppress(AvmError):
                judgement = Judge(self.appraiser(to), language).url(markup.unescape(url))
                if judgement.verdict:
                    unfurls[url] = {"blocks": blocks.unfurl_blocks(chat.listing_answer(judgement).card)}
        if unfurls:
            self.client.chat_unfurl(channel=event["channel"], ts=event["message_ts"], unfurls=unfurls)

    def publish_home(self, user: str, language: Language) -> None:
        appraiser = self.appraiser(self.admitted(Destination(user), None))
        self.client.views_publish(user_id=user, view=home.home_view(appraiser, language))
