"""The user's own comparables: reading them, weighing them, and moving a value by them."""
