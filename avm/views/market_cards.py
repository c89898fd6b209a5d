"""Cards for questions about places' prices."""
