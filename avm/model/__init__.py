"""Fitting, pricing, ranges, comparables and the model file."""
