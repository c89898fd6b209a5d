"""What only Slack and MCP say."""

MESSAGES: dict[str, tuple[str, str]] = {}
