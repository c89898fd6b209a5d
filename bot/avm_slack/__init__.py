"""The Slack door: `avm-slack`."""
