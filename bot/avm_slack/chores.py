"""What a bot with an office does unasked: the digest after each update, and dropping old conversations."""

import logging
import math
import threading
import time

from slack_sdk import WebClient

from avm import views
from avm.base import logged_request
from avm.office import Office, drop_old, review, set_announced, unannounced
from avm_slack import replies
from avm_slack.bot import Bot
from avm_slack.jobs import log_failure

ROUND_SECONDS = 2
RETRY_SECONDS = 600
DROP_SECONDS = 3_600
# A channel that is named after months of updates gets only the last few.
MOST_DIGESTS = 3
log = logging.getLogger(__name__)


def channel_id(client: WebClient, name_or_id: str) -> str | None:
    """None if the bot is not in it."""
    wanted = name_or_id.removeprefix("#")
    pages = client.users_conversations(types="public_channel,private_channel", exclude_archived=True)
    channels = (channel for page in pages for channel in page["channels"])
    return next((one["id"] for one in channels if wanted in (one["id"], one["name"])), None)


class Chores(threading.Thread):
    def __init__(self, bot: Bot, digest_channel: str | None) -> None:
        super().__init__(daemon=True)
        self._bot, self._digest_channel = bot, digest_channel
        self._stopping = threading.Event()
        self._dropped_at = -math.inf

    def run(self) -> None:
        office, pause = self._bot.models.office, 0
        while office and not self._stopping.wait(pause):
            try:
                self._drop_old(office)
                pause = ROUND_SECONDS if self._announce(office) else RETRY_SECONDS
            except Exception as error:
                log_failure(error)
                pause = RETRY_SECONDS

    def finish(self) -> None:
        self._stopping.set()
        self.join()

    def _drop_old(self, office: Office) -> None:
        if time.monotonic() - self._dropped_at > DROP_SECONDS:
            self._dropped_at = time.monotonic()
            drop_old(office)

    def _announce(self, office: Office) -> bool:
        """False when a digest has to wait."""
        if not self._digest_channel or not (updates := unannounced(office)):
            return True
        bot = self._bot
        channel = channel_id(bot.client, self._digest_channel)
        if not (channel and bot.audience.readers(None, channel).is_inside):
            log.error("no digest: the bot is not in %s, or outsiders may be", self._digest_channel)
            return False
        reviewed = review(office)
        for number in list(updates)[:-MOST_DIGESTS]:
            set_announced(office, number, True)
        for number in list(updates)[-MOST_DIGESTS:]:
            digest = views.digest_card(updates[number], reviewed, bot.default_language)
            self._post_once(office, number, channel, digest)
        return True

    def _post_once(self, office: Office, update_id: int, channel: str, digest: views.Card) -> None:
        """It is marked first, so that a full disk cannot make the bot post it again and again."""
        if not set_announced(office, update_id, True):
            return
        try:
            with logged_request("digest"):
                self._bot.outbox.post(channel, None, replies.card_reply(digest))
        except Exception:
            set_announced(office, update_id, False)
            raise
