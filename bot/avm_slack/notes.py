"""What the bot remembers: in the office if there is one, where it outlasts a restart, and else in memory."""

import logging

from avm import AvmError
from avm.office import Office, keep, kept_value
from avm_slack.recent import Recent

log = logging.getLogger(__name__)


class Notes:
    """Of one kind. What the office holds is not cached, so that `avm office forget` counts at once."""

    def __init__(self, office: Office | None, kind: str, most_in_memory: int) -> None:
        self._office, self._kind = office, kind
        self._unsaved: Recent[str | None] = Recent(most_in_memory)

    def get(self, key: str) -> str | None:
        if (value := self._unsaved.get(key)) or not self._office:
            return value
        try:
            return kept_value(self._office, f"{self._kind} {key}")
        except AvmError as error:
            log.error("no %s could be read: %s", self._kind, error)
            return None

    def put(self, key: str, value: str, person: str) -> None:
        self._unsaved.put(key, value)
        if not self._office:
            return
        try:
            keep(self._office, f"{self._kind} {key}", value, person)
        except AvmError as error:  # a full disk must not stop the answers
            log.error("a %s is kept only in memory: %s", self._kind, error)
        else:
            self._unsaved.put(key, None)
