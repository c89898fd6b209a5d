"""The bell on which a report or a card shows a price among those of like homes."""

from statistics import NormalDist

# The bell runs this many SDs each way, which holds 99% of homes.
REACH = 2.6
# The percentiles between the five grades, and each grade's words.
CUTS = (10, 25, 75, 90)
ZONES = ("zone_well_below", "zone_below", "zone_fair", "zone_above", "zone_well_above")


def across(percentile: float) -> float:
    """From 0 at the bell's left end to 1 at its right."""
    return (NormalDist().inv_cdf(min(max(percentile, 0.6), 99.4) / 100) + REACH) / (2 * REACH)
