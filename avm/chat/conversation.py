"""What a conversation remembers between messages."""

from typing import Any

from avm.base.result import Result


class Conversation(Result):
    """Small, and plain JSON, so that a door can keep it anywhere."""

    home: dict[str, Any] = {}  # noqa: RUF012 (pydantic copies it)
