"""Registered transfers."""

MESSAGES: dict[str, tuple[str, str]] = {}
