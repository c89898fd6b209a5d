"""A user's table, as it was saved, to clean listings."""
