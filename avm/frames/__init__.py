"""Valuing, training and evaluating from Python, with a DataFrame where a command takes a file."""
