"""Slack's requests. A listener only acks and hands the work on, so every ack is immediate.

Listeners run one at a time, so none may call Slack, touch a disk or value a home. Those of
`ANSWERED_IN_THE_ACK` are the exception, and run beside the others.
"""

import re
from dataclasses import replace
from functools import partial
from typing import Any

from slack_bolt import Ack, App, BoltContext

from avm import Appraiser, AvmError, chat
from avm.base import Language, say
from avm.chat import Answer, Conversation
from avm.home import typed_facts
from avm.office import Member
from avm_slack import buttons, form, forwards, messages
from avm_slack.bot import Bot
from avm_slack.content import Content, as_forwarded, content_of
from avm_slack.jobs import log_failure
from avm_slack.markup import typed_text
from avm_slack.outbox import Destination
from avm_slack.state import State
from avm_slack.uploads import Upload

Payload = dict[str, Any]
MOST_LINKS = 3
PLACE_OPTIONS = 50
# Their acks carry an answer, which takes work. The user can send nothing else until it comes.
ANSWERED_IN_THE_ACK = ("view_submission", "block_suggestion")


def register(app: App, bot: Bot) -> None:
    for group in (_commands, _messages, _other_events, _buttons, _home_form, _comparables_form):
        group(app, bot)

    @app.error
    def failed(error: Exception) -> None:
        log_failure(error)


def _commands(app: App, bot: Bot) -> None:
    def begin(ack: Ack, command: Payload) -> tuple[Destination, str, Language]:
        ack()
        text, user = typed_text(command.get("text")), command["user_id"]
        to = Destination(user, command.get("channel_id"), None, command["response_url"], private=True)
        return to, text, bot.likely_language(user, text)

    @app.command("/appraise")
    def appraise(ack: Ack, command: Payload) -> None:
        to, text, language = begin(ack, command)
        trigger = command["trigger_id"]

        def answer(to: Destination) -> None:
            buttons.appraise(bot, to, text, bot.language(to.user, text), trigger)

        def open_blank_form(to: Destination) -> None:
            blank = State(language=bot.language(to.user), conversation=Conversation())
            buttons.open_form(bot, to, blank, trigger)

        if text:
            bot.serve("command", to, language, answer)
        else:
            bot.serve_in(None, "command", to, language, open_blank_form)

    @app.command("/avm")
    def avm(ack: Ack, command: Payload) -> None:
        to, text, language = begin(ack, command)

        def answer(to: Destination) -> None:
            language = bot.language(to.user, text)
            with bot.turn_to_answer(to, text, None, language):
                found = chat.command(bot.appraiser(to), text, language, bot.language_model, bot.member(to))
            if found.kind == "help":
                found = replace(found, card=replace(found.card, footer=say("slack_help", language)))
            bot.send(to, found)

        bot.serve("command", to, language, answer)


def from_a_person(event: Payload) -> bool:
    written = event.get("subtype") in (None, "file_share", "thread_broadcast") and "edited" not in event
    return written and "user" in event and not event.get("bot_id")


def _messages(app: App, bot: Bot) -> None:
    in_agent_view = bot.status.has_agent_view  # asked of Slack now, and not before an ack

    def reply(event: Payload, thread_ts: str | None, context: BoltContext) -> None:
        to = Destination(
            event["user"], event["channel"], thread_ts, ts=event["ts"], opens_thread=in_agent_view
        )
        language = bot.likely_language(to.user, typed_text(event.get("text")))
        bot.serve("message", to, language, lambda to: _take(bot, to, content_of(event, context.bot_user_id)))

    @app.event("app_mention")
    def mention(event: Payload, body: Payload, context: BoltContext) -> None:
        if from_a_person(event) and bot.is_new(body["event_id"]):
            reply(event, event.get("thread_ts") or event["ts"], context)

    @app.event("message")
    def direct_message(event: Payload, body: Payload, context: BoltContext) -> None:
        if event.get("channel_type") == "im" and from_a_person(event) and bot.is_new(body["event_id"]):
            reply(event, event.get("thread_ts"), context)

    @app.shortcut("appraise_message")
    def shortcut(ack: Ack, body: Payload, context: BoltContext) -> None:
        ack()
        user, message = body["user"]["id"], body["message"]
        to = Destination(user, body["channel"]["id"], message.get("thread_ts"), body["response_url"], True)

        def answer(to: Destination) -> None:
            content = as_forwarded(message, context.bot_user_id).completed(bot.client)
            forwards.take(bot, to, content, Conversation(), bot.language(user))

        bot.serve("shortcut", to, bot.likely_language(user), answer)


def _take(bot: Bot, to: Destination, content: Content) -> None:
    content, language = content.completed(bot.client), bot.language(to.user, content.text)
    last = messages.last_conversation(bot, to, language)
    if content.forwarded is None:
        messages.take(bot, to, content.text, content.uploads, last, language)
    else:
        forwards.take(bot, to, content, last, language)


def _other_events(app: App, bot: Bot) -> None:
    @app.event("link_shared")
    def link_shared(event: Payload, body: Payload) -> None:
        still_typing = event.get("source") == "composer" or event.get("channel") == "COMPOSER"
        if not still_typing and bot.is_new(body["event_id"]):
            urls = [link["url"] for link in event["links"][:MOST_LINKS]]
            job = partial(bot.unfurl, event, urls)
            bot.jobs.start("unfurl", None, bot.default_language, job, bot.jobs.fetches)

    @app.event("app_home_opened")
    def home_opened(event: Payload) -> None:
        if event.get("tab") == "home":
            job = partial(bot.publish_home, event["user"])
            bot.jobs.start("home", None, bot.default_language, job, bot.jobs.answers)


def _buttons(app: App, bot: Bot) -> None:
    @app.action(re.compile(".*"))
    def clicked(ack: Ack, body: Payload, action: Payload) -> None:
        ack()
        state = State.model_validate_json(action["value"])
        buttons.press(bot, _clicked_from(body), action["action_id"], state, body["trigger_id"])


def _clicked_from(body: Payload) -> Destination:
    """The reply goes where the button is. It is private, unless that is a thread or a direct conversation."""
    user, channel = body["user"]["id"], (body.get("channel") or {}).get("id")
    thread_ts = (body.get("message") or {}).get("thread_ts")
    in_conversation = thread_ts or not channel or channel.startswith("D")
    private = body.get("container", {}).get("is_ephemeral") or not in_conversation
    return Destination(user, channel, thread_ts, body.get("response_url"), private)


def _home_form(app: App, bot: Bot) -> None:
    """An ack has 3 s and only the form's user sees it, so it goes by who could read when the form opened."""

    @app.options("place")
    def places(ack: Ack, payload: Payload, body: Payload) -> None:
        to, _ = form.origin(body["view"])
        found = bot.appraiser(to).places.search(payload.get("value", "")[:100], PLACE_OPTIONS)
        ack(options=[form.option(place.label) for place in found])

    @app.view("appraise")
    def home_submitted(ack: Ack, view: Payload) -> None:
        to, state = form.origin(view)
        if errors := _mistakes(bot, to, view, state):
            ack(response_action="errors", errors=errors)
            return
        ack()

        def answer(to: Destination) -> None:
            last = bot.conversations.of_card(to, state)
            with bot.turn_to_answer(to, "", None, state.language):
                found = _form_answer(bot.appraiser(to), view, last, state.language, bot.member(to))
            bot.send(to, found)

        bot.serve("form", to, state.language, answer)


def _mistakes(bot: Bot, to: Destination, view: Payload, state: State) -> dict[str, str]:
    """By the field that shows each. They are found by valuing the home for nobody, so nothing is kept."""
    try:
        last = bot.conversations.of_card(to, state).but(is_of_an_office=False)
        answer = _form_answer(bot.appraiser(to), view, last, state.language, None)
    except AvmError as error:
        answer = chat.refusal(error, state.language)
    if not answer.error or answer.next_steps or answer.conversation.awaits_comparables:
        return {}
    field = getattr(answer.error, "field", None)
    return {field if field in form.FIELDS else "place": answer.error.text(state.language)}


def _comparables_form(app: App, bot: Bot) -> None:
    @app.view("comparables")
    def comparables_submitted(ack: Ack, view: Payload) -> None:
        to, state = form.origin(view)
        text = (form.field(view, "pasted").get("value") or "").strip()
        uploads = [Upload.of(file) for file in form.field(view, "sheet").get("files") or []]
        if not (text or uploads):
            ack(response_action="errors", errors={"pasted": say("form_pasted_hint", state.language)})
            return
        ack()

        def answer(to: Destination) -> None:
            messages.take(bot, to, text, uploads, bot.conversations.of_card(to, state), state.language)

        bot.serve("form", to, state.language, answer)


def _form_answer(
    appraiser: Appraiser, view: Payload, last: Conversation, language: Language, member: Member | None
) -> Answer:
    values = form.home_values(view)
    place = values.pop("place", None)
    # What the form does not show is kept, but a point only while the place is the same.
    kept = ["date", "area_kind"]
    if place == form.first_place(view):
        kept += ["latitude", "longitude"]
    facts = {name: last.home[name] for name in kept if name in last.home} | typed_facts(values)
    if place:
        facts |= appraiser.places.facts_of(place)
    return chat.facts_answer(appraiser, facts, language, conversation=last, member=member)
