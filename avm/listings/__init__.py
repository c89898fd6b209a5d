"""Listings on the web: fetching, reading, judging and collecting."""
