"""What a person's message means: its words, its photo and its files."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from avm import AvmError, Doubt, InputError, chat, valuation, views
from avm.base import Language, Message, files, limits, say
from avm.chat import Answer, Conversation
from avm.home import describe_home
from avm.listings import Judge
from avm_slack import replies
from avm_slack.bot import Bot
from avm_slack.outbox import Destination
from avm_slack.uploads import Upload

# Up to this, a table is valued in seconds, and does not wait for a larger one.
SMALL_TABLE_BYTES = limits.MB // 4


def last_conversation(bot: Bot, to: Destination, language: Language) -> Conversation:
    if last := bot.conversations.last(to):
        return last
    if to.is_direct or to.thread_ts == to.ts:
        return Conversation()
    # A shared card that heads this thread may be posted, and not yet kept.
    with bot.jobs.turn(bot.jobs.conversations, replace(to, thread_ts=None).line, to, language):
        return bot.conversations.last(to) or Conversation()


def take(
    bot: Bot, to: Destination, text: str, uploads: Sequence[Upload], last: Conversation, language: Language
) -> None:
    photo = next((upload for upload in uploads if upload.kind == "photo"), None)
    has_readable = any(upload.is_readable for upload in uploads)
    has_only_unreadable = bool(uploads) and not (text or photo)
    if has_readable or has_only_unreadable:
        _with_files(bot, to, text, uploads, last, language)
        return
    if photo and not text:
        bot.outbox.send(to, replies.text_reply(_keep_photo(bot, to, photo, last, language)))
        return
    answer = bot.ask(to, text, last, language)
    answer = _in_a_shared_thread(bot, to, answer, last)
    if unread := [upload.name for upload in uploads if upload is not photo]:
        answer = answer.warning_of(say("files_unread", language, names=unread))
    if chat.declines_photo(text):
        bot.photos.keep(to.own_part, answer.conversation, None)
    elif photo:
        kept = _keep_photo(bot, to, photo, answer.conversation, language)
        if not answer.attachments:
            answer = answer.warning_of(kept)
    bot.send(to, answer)


def _in_a_shared_thread(bot: Bot, to: Destination, answer: Answer, last: Conversation) -> Answer:
    """With what one who joins the thread cannot know."""
    if not to.read_in or to.thread_ts == to.ts:
        return answer
    if answer.error and not (last.language or answer.conversation.home):
        return answer.followed_by(say("thread_unread", answer.language))
    is_borrowed = any(one in last.comparables for one in answer.conversation.comparables)
    if is_borrowed and not bot.conversations.has_spoken_of(to, last):
        return answer.warning_of(say("comparables_of_another", answer.language))
    return answer


def _keep_photo(bot: Bot, to: Destination, photo: Upload, now: Conversation, language: Language) -> str:
    """What to tell the user of it."""
    bot.photos.keep(to.own_part, now, photo)
    if "area_m2" not in now.home:
        return say("photo_waits", language, name=photo.name)
    return say("photo_kept", language, name=photo.name, home=describe_home(now.home, language))


def _with_files(
    bot: Bot, to: Destination, text: str, uploads: Sequence[Upload], last: Conversation, language: Language
) -> None:
    """Words beside files may say what the files are for, and are answered only if they ask something."""
    are_comparables = last.awaits_comparables
    if text:
        answer = bot.ask(to, text, last, language)
        is_news = answer.conversation.homes != last.homes
        if answer.conversation.awaits_comparables:
            # A mere "here is the sheet" gives no comparables to a home that only others have spoken of.
            if is_news or chat.names_comparables(text) or bot.conversations.has_spoken_of(to, last):
                last, are_comparables = answer.conversation, True
                bot.conversations.keep(to, last)
        elif _is_worth_sending(answer, is_news):
            # Comparables that were asked for one home are not for another that the words bring.
            are_comparables = are_comparables and _is_same_home(answer.conversation, last)
            last = answer.conversation
            bot.send(to, answer)
    take_files(bot, to, uploads, are_comparables, last, language)


def take_files(
    bot: Bot,
    to: Destination,
    uploads: Sequence[Upload],
    are_comparables: bool,
    last: Conversation,
    language: Language,
) -> None:
    for upload in uploads:
        with bot.jobs.reporting("file", to, language):
            if found := _file_answer(bot, to, upload, are_comparables, last, language):
                last = found.conversation
                bot.send(to, found)
            else:
                _queue_table(bot, to, upload, language)


def _is_worth_sending(answer: Answer, is_news: bool) -> bool:
    """Beside a file, "quanto vale?" is about the file, and not about the earlier home."""
    if answer.kind in ("appraisal", "listing") and not (is_news or answer.attachments):
        return False
    return bool(answer.result or (answer.choices and isinstance(answer.error, Doubt)))


def _is_same_home(now: Conversation, before: Conversation) -> bool:
    return (now.current, now.places) == (before.current, before.places)


def _file_answer(
    bot: Bot, to: Destination, upload: Upload, is_comparables: bool, last: Conversation, language: Language
) -> Answer | None:
    """None for a table to be valued. JSON is one listing's data, unless it is an array or has no listing."""
    if not upload.is_readable:
        raise InputError(Message("file_unreadable", name=upload.name))
    if upload.kind == "table" and not is_comparables:
        return None
    with bot.jobs.turn(bot.jobs.files, to.user, to, language):
        data = upload.download(bot.client)
        appraiser, member = bot.appraiser(to), bot.member(to)
        judge = Judge(appraiser, language)
        if upload.kind == "text":
            text = files.decode(data, upload.name)
            return chat.ask(appraiser, text, last, chat.language_for(text, language), member=member)
        if upload.kind == "page":
            return chat.listing_answer(judge.saved(data, upload.name), last, member=member)
        if upload.kind == "json" and data.lstrip().startswith(b"{"):
            with suppress(AvmError):
                return chat.listing_answer(judge.saved(data, upload.name), last, member=member)
        if is_comparables:
            return chat.comparables_answer(appraiser, data, upload.name, last, language, member=member)
        return None


def _queue_table(bot: Bot, to: Destination, upload: Upload, language: Language) -> None:
    """It may take minutes and is of no home of the conversation, which therefore goes on."""
    queue = bot.jobs.small_tables if upload.size <= SMALL_TABLE_BYTES else bot.jobs.large_tables
    bot.jobs.start("table", to, language, partial(_value_table, bot, to, upload, language), queue, to.user)


def _value_table(bot: Bot, to: Destination, upload: Upload, language: Language) -> None:
    try:
        valued = valuation.value_upload(bot.appraiser(to), upload.download(bot.client), upload.name, language)
    except InputError as error:
        if upload.content is None:
            raise
        raise InputError(Message("pasted_cells_unread", name=upload.name, why=error.text(language))) from None
    bot.upload(to, valued.name, valued.content, views.summary_card(valued.summary), language)
