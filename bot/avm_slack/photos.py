"""Which home each photo is of. Only its address in Slack is kept, and it is fetched for a report."""

from typing import Any, NamedTuple

from avm.chat import Conversation
from avm_slack.recent import Recent
from avm_slack.uploads import Upload

# With another value for any of these it is another home.
IDENTITY = ("city", "neighborhood", "address", "property_type", "area_m2", "floor")


class HomePhoto(NamedTuple):
    upload: Upload | None
    facts: dict[str, Any]


class Photos:
    def __init__(self) -> None:
        self._of_homes: Recent[HomePhoto] = Recent(5_000)  # by sender's thread, and the home's turn in it
        self._waiting: Recent[Upload | None] = Recent(5_000)  # by thread, until it has a home

    def keep(self, thread: str, conversation: Conversation, upload: Upload | None) -> None:
        """For the current home, or else the next. None takes its photo away."""
        if "area_m2" not in conversation.home:
            self._waiting.put(thread, upload)
            return
        facts = {name: conversation.home[name] for name in IDENTITY if name in conversation.home}
        self._of_homes.put(f"{thread} {conversation.current}", HomePhoto(upload, facts))
        self._waiting.put(thread, None)

    def of(self, thread: str, conversation: Conversation) -> Upload | None:
        """The current home's. A photo that came before any home is now this one's."""
        if waiting := self._waiting.get(thread):
            self.keep(thread, conversation, waiting)
        photo = self._of_homes.get(f"{thread} {conversation.current}")
        if photo and photo.facts.items() <= conversation.home.items():
            return photo.upload
        return None
