"""Someone else's message, forwarded to the bot or picked with its shortcut."""

from avm import chat
from avm.base import Language, files, say
from avm.chat import Conversation
from avm_slack import messages
from avm_slack.bot import Bot
from avm_slack.content import Content
from avm_slack.outbox import Destination


def take(bot: Bot, to: Destination, content: Content, last: Conversation, language: Language) -> None:
    """Its photos may be of any home, so they go on no report."""
    ad, appraiser = _ad_in(bot, to, content, language), bot.appraiser(to)
    readable = [one for one in content.uploads if one.is_readable and one.kind != "text"]
    with bot.turn_to_answer(to, ad, None, language):
        are_comparables = _are_comparables(bot, to, content.text, last)
        answer = chat.forwarded_answer(appraiser, ad, content.text, last, language, bot.member(to))
    if readable and not answer.result:  # its words are only "here it is"
        messages.take(bot, to, content.text, readable, last, language)
        return
    if answer.result and (unread := [one.name for one in content.uploads if not one.is_readable]):
        answer = answer.warning_of(say("files_unread", language, names=unread))
    bot.send(to, answer)
    messages.take_files(bot, to, readable, are_comparables, answer.conversation, language)


def _are_comparables(bot: Bot, to: Destination, said: str, last: Conversation) -> bool:
    """A mere "here is the sheet" gives none to a home that only others have spoken of."""
    is_meant = (
        last.awaits_comparables or chat.names_comparables(said) or bot.conversations.has_spoken_of(to, last)
    )
    return is_meant and chat.offers_comparables(bot.appraiser(to), said, last)


def _ad_in(bot: Bot, to: Destination, content: Content, language: Language) -> str:
    """Slack turns a long text into a snippet."""
    texts = [content.forwarded]
    for snippet in (one for one in content.uploads if one.kind == "text"):
        with bot.jobs.turn(bot.jobs.files, to.user, to, language):
            texts.append(files.decode(snippet.download(bot.client), snippet.name))
    return "\n\n".join(filter(None, texts))
