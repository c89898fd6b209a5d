"""Prices, rents and trends of places."""

MESSAGES: dict[str, tuple[str, str]] = {}
