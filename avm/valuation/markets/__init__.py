"""Prices, rents and trends of places."""
