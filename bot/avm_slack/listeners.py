"""Slack's requests. A listener only acks and hands the work on, so every ack is immediate."""

import json
import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from slack_bolt import Ack, App

from avm import AvmError, chat
from avm.base import Language, say
from avm.chat import Answer
from avm.home import typed_facts
from avm.views import meaning_card
from avm_slack import form
from avm_slack.bot import Bot, log_failure
from avm_slack.markup import typed_text
from avm_slack.outbox import Destination
from avm_slack.uploads import Upload
from avm_slack.workers import Lane

Payload = dict[str, Any]
MOST_LINKS = 3
PLACE_OPTIONS = 50


def register(app: App, bot: Bot) -> None:
    for group in (_commands, _messages, _other_events, _buttons, _form):
        group(app, bot)

    @app.error
    def failed(error: Exception) -> None:
        log_failure(error)


def _commands(app: App, bot: Bot) -> None:
    def begin(ack: Ack, command: Payload) -> tuple[Destination, str, Language]:
        ack()
        text, user = typed_text(command.get("text")), command["user_id"]
        return (
            Destination(user, command.get("channel_id"), None, command["response_url"], private=True),
            text,
            bot.language(user, text),
        )

    @app.command("/appraise")
    def appraise(ack: Ack, command: Payload) -> None:
        to, text, language = begin(ack, command)
        trigger = command["trigger_id"]
        if text:
            bot.start(bot.lane_for(text), to, language, lambda: bot.ask(to, text, language, trigger))
        else:
            bot.start(bot.workers.forms, to, language, lambda: bot.open_form(to, trigger, {}, language))

    @app.command("/avm")
    def avm(ack: Ack, command: Payload) -> None:
        to, text, language = begin(ack, command)

        def answer() -> None:
            found = chat.command(bot.appraiser, text, language)
            if found.kind == "help":
                found = replace(found, card=replace(found.card, footer=say("slack_help", language)))
            bot.send(to, found)

        bot.start(bot.lane_for(text), to, language, answer)


def from_a_person(event: Payload) -> bool:
    written = event.get("subtype") in (None, "file_share", "thread_broadcast") and "edited" not in event
    return written and "user" in event and not event.get("bot_id")


def _messages(app: App, bot: Bot) -> None:
    def reply(event: Payload, thread_ts: str | None) -> None:
        to, text = Destination(event["user"], event["channel"], thread_ts), typed_text(event.get("text"))
        language = bot.language(to.user, text)
        uploads = [Upload.of(file) for file in event.get("files", [])]
        if text and all(upload.kind == "other" for upload in uploads):  # an ad, with its photos
            uploads = []
        for upload in uploads:
            bot.start(bot.workers.files, to, language, partial(bot.take_file, to, upload, language))
        if not uploads:
            bot.start(bot.lane_for(text), to, language, lambda: bot.ask(to, text, language))

    @app.event("app_mention")
    def mention(event: Payload, body: Payload) -> None:
        if from_a_person(event) and bot.is_new(body["event_id"]):
            reply(event, event.get("thread_ts") or event["ts"])

    @app.event("message")
    def direct_message(event: Payload, body: Payload) -> None:
        if event.get("channel_type") == "im" and from_a_person(event) and bot.is_new(body["event_id"]):
            reply(event, event.get("thread_ts"))


def _other_events(app: App, bot: Bot) -> None:
    @app.event("link_shared")
    def link_shared(event: Payload, body: Payload) -> None:
        still_typing = event.get("source") == "composer" or event.get("channel") == "COMPOSER"
        if not still_typing and bot.is_new(body["event_id"]):
            urls, language = (
                [link["url"] for link in event["links"][:MOST_LINKS]],
                bot.language(event.get("user", "")),
            )
            bot.start(bot.workers.fetches, None, language, lambda: bot.unfurl(event, urls, language))

    @app.event("app_home_opened")
    def home_opened(event: Payload) -> None:
        if event.get("tab") == "home":
            language = bot.language(event["user"])
            bot.start(bot.workers.answers, None, language, lambda: bot.publish_home(event["user"], language))


def _buttons(app: App, bot: Bot) -> None:
    def on(
        action_id: str | re.Pattern[str],
        job: Callable[[Destination, Payload, Payload], Any],
        lane: Lane = bot.workers.answers,
    ) -> None:
        @app.action(action_id)
        def clicked(ack: Ack, body: Payload, action: Payload) -> None:
            ack()
            to, state = _clicked_from(body), json.loads(action["value"])
            bot.start(lane, to, state["language"], lambda: job(to, state, body))

    def choose_place(to: Destination, state: Payload, body: Payload) -> None:
        bot.send(
            to, bot.value(state["facts"] | bot.appraiser.places.facts_of(state["place"]), state["language"])
        )

    def explain(to: Destination, state: Payload, body: Payload) -> None:
        language = state["language"]
        bot.send(to, Answer("glossary", meaning_card(bot.appraiser.model, language), language))

    def switch_language(to: Destination, state: Payload, body: Payload) -> None:
        bot.languages.put(to.user, state["language"])
        bot.publish_home(to.user, state["language"])

    on(
        "adjust",
        lambda to, state, body: bot.open_form(to, body["trigger_id"], state["facts"], state["language"]),
        bot.workers.forms,
    )
    on(
        "report",
        lambda to, state, body: bot.send_report(to, state["facts"], state["language"]),
        bot.workers.files,
    )
    on("share", lambda to, state, body: bot.share(to, state))
    on("meaning", explain)
    on("language", switch_language)
    on(re.compile(r"^place_\d+$"), choose_place)


def _clicked_from(body: Payload) -> Destination:
    """The reply goes where the button is. It is private, unless that is a thread or a direct conversation."""
    user, channel = body["user"]["id"], (body.get("channel") or {}).get("id")
    thread_ts = (body.get("message") or {}).get("thread_ts")
    in_conversation = thread_ts or not channel or channel.startswith("D")
    private = body.get("container", {}).get("is_ephemeral") or not in_conversation
    return Destination(user, channel, thread_ts, body.get("response_url"), private)


def _form(app: App, bot: Bot) -> None:
    @app.options("place")
    def places(ack: Ack, payload: Payload) -> None:
        found = bot.appraiser.places.search(payload.get("value", "")[:100], PLACE_OPTIONS)
        ack(options=[form.option(place.label) for place in found])

    @app.view("appraise")
    def submitted(ack: Ack, view: Payload) -> None:
        metadata, values = json.loads(view["private_metadata"]), form.form_values(view)
        to, language, place = Destination(**metadata["to"]), metadata["language"], values.pop("place", "")
        unshown = {
            name: v for name, v in metadata["unshown"].items() if name == "date" or place == metadata["place"]
        }
        try:
            answer = bot.value(unshown | typed_facts(values) | bot.appraiser.places.facts_of(place), language)
        except AvmError as error:
            answer = chat.refusal(error, language)
        if answer.error:
            field = getattr(answer.error, "field", None)
            ack(
                response_action="errors",
                errors={field if field in form.FIELDS else "place": answer.error.text(language)},
            )
        else:
            ack()
            bot.start(bot.workers.answers, to, language, lambda: bot.send(to, answer))
