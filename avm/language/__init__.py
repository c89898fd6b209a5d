"""Text to a home or a question, and results to words, in Portuguese and English."""
