"""What a card's buttons do, and the forms that they and a slash command open."""

from contextlib import suppress
from dataclasses import replace

from avm import AvmError, InputError, chat
from avm.base import Language, Message
from avm.views import meaning_card
from avm_slack import blocks, form, replies
from avm_slack.bot import Bot
from avm_slack.outbox import Destination
from avm_slack.state import State


def press(bot: Bot, to: Destination, action: str, state: State, trigger: str) -> None:
    """Queues a press. One that leaves the conversation as it is does not wait for it."""
    language = state.language
    if state.commands or state.text:
        bot.serve("button", to, language, lambda to: _choose(bot, to, action, state, trigger))
    elif action == "share":
        bot.serve_in(
            replace(to, private=False).line, "button", to, language, lambda to: _share(bot, to, state)
        )
    else:
        bot.serve_in(None, "button", to, language, lambda to: _show(bot, to, action, state, trigger))


def _show(bot: Bot, to: Destination, action: str, state: State, trigger: str) -> None:
    if action == "adjust":
        open_form(bot, to, state, trigger)
    elif action == "paste":
        bot.conversations.of_card(to, state)  # a form that cannot be answered is not opened
        _open(bot, to, form.comparables_view(to, state), action, state, trigger)
    elif action == "meaning":
        bot.outbox.send(to, replies.card_reply(meaning_card(bot.appraiser(to).model, state.language)))
    elif action == "language":
        bot.keep_language(to.user, state.language)
        bot.publish_home(to.user)
    else:
        raise InputError(Message("expired"))


def appraise(bot: Bot, to: Destination, text: str, language: Language, trigger: str) -> None:
    """A slash command starts afresh. What it lacks is asked for in the form."""
    answer = bot.ask(to, text, None, language)
    state = State(language=language, conversation=answer.conversation, is_inside=to.is_inside)
    if not (replies.lacks_a_fact(answer) and bot.outbox.open(trigger, _home_form(bot, to, state))):
        bot.send(to, answer)


def open_form(bot: Bot, to: Destination, state: State, trigger: str) -> None:
    _open(bot, to, _home_form(bot, to, state), "adjust", state, trigger)


def _open(bot: Bot, to: Destination, view: blocks.Block, action: str, state: State, trigger: str) -> None:
    if not bot.outbox.open(trigger, view):
        bot.outbox.send(to, replies.late_form_reply(action, state))


def _home_form(bot: Bot, to: Destination, state: State) -> blocks.Block:
    facts, place = bot.conversations.of_card(to, state).home, None
    with suppress(AvmError):
        place = bot.appraiser(to).places.resolve(*map(facts.get, ("state", "city", "neighborhood"))).label
    return form.home_view(to, state, facts, place)


def _choose(bot: Bot, to: Destination, action: str, state: State, trigger: str) -> None:
    """Nobody can type a reply to a private card, so its questions open a form."""
    last, language = bot.conversations.of_card(to, state), state.language
    with bot.turn_to_answer(to, state.text or "", last, language):
        appraiser, member = bot.appraiser(to), bot.member(to)
        if state.commands:
            answer = chat.press(appraiser, state.commands, last, language, member=member)
        else:
            answer = chat.ask(appraiser, state.text or "", last, language, member=member)
    view = None
    if to.private and answer.error and not answer.choices:
        card = bot.conversations.keep_card(to, answer)
        now = State(language=language, id=card, conversation=answer.conversation, is_inside=to.is_inside)
        if answer.conversation.awaits_comparables:
            view = form.comparables_view(to, now)
        elif getattr(answer.error, "field", None) in form.FIELDS and not answer.conversation.market:
            view = _home_form(bot, to, now)
    if view:
        _open(bot, to, view, action, state, trigger)
    else:
        bot.send(to, answer)


def _share(bot: Bot, to: Destination, state: State) -> None:
    if state.is_inside and not bot.admitted(to, to.channel).is_inside:
        raise InputError(Message("office_not_shared"))
    # A card that did not use the office is made again without it.
    to = replace(to, is_inside=state.is_inside)
    if not (reply := bot.conversations.to_share(state)):
        last = bot.conversations.of_card(to, state)
        answer = chat.press(bot.appraiser(to), [chat.AskOfHome()], last, state.language, bot.member(to))
        reply = replies.shared_reply(answer, bot.conversations.keep_card(to, answer), to)
    thread = bot.outbox.share(to, reply)
    if thread and (conversation := bot.conversations.at_card(state)):
        bot.conversations.keep(thread, conversation)
