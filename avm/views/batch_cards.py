"""Cards for a valued table."""
