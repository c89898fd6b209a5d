"""Text into facts."""
