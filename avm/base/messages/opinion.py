"""Verdicts, the user's own comparables, and what would narrow a value."""

MESSAGES: dict[str, tuple[str, str]] = {}
