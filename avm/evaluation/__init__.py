"""Measures, the paper's tournament and the audit of an appraiser's sample."""
