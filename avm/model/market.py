"""The fitted parts that value the homes of some cities."""

from dataclasses import dataclass

import numpy as np

from avm.base.arrays import Floats, Ints
from avm.model.homes import Homes
from avm.model.pricer import Pricer
from avm.model.ranges import Ranges, hardness_table
from avm.model.vote import Tally, Voters

# Homes at a time: few enough for their pairs to stay in the processor's cache.
CHUNK = 1_000


@dataclass(frozen=True, eq=False)
class Market:
    pricer: Pricer
    voters: Voters | None  # None in a shareable model
    ranges: Ranges


@dataclass(frozen=True)
class Estimates:
    log_price: Floats
    hardness: Floats  # the table from which `Ranges` tells how hard each home is
    prior: Floats  # the pricer's figure, before any vote; then those of the drafts
    tally: Tally | None  # kept for up to a chunk of homes


def estimate(
    pricer: Pricer,
    voters: Voters | None,
    homes: Homes,
    itself: Ints | None = None,
    drafts: int = 0,
    has_seen: bool = False,
) -> Estimates:
    """The last `drafts` homes get the pricer's figure alone. `itself` is as for `Comparables.candidates`.

    `has_seen` says that the pricer was fitted on those rows.
    """
    if len(homes) > CHUNK:
        return _in_chunks(pricer, voters, homes, itself, has_seen)
    table = pricer.table(homes)
    prior = pricer.log_price(table)
    whole = slice(len(homes) - drafts)
    homes, log_price = homes[whole], prior[whole]
    tally = evidence = None
    if voters and len(homes):
        if has_seen and itself is not None:
            log_price = log_price + voters.listings.corrections(itself)
        tally = voters.tally(homes, log_price, itself)
        log_price, evidence = tally.log_price, tally.evidence()
    return Estimates(log_price, hardness_table(homes, table[whole], log_price, evidence), prior, tally)


def _in_chunks(
    pricer: Pricer, voters: Voters | None, homes: Homes, itself: Ints | None, has_seen: bool
) -> Estimates:
    parts = []
    for at in range(0, len(homes), CHUNK):
        chunk = slice(at, at + CHUNK)
        own = None if itself is None else itself[chunk]
        part = estimate(pricer, voters, homes[chunk], own, has_seen=has_seen)
        parts.append((part.log_price, part.hardness, part.prior))
    log_price, hardness, prior = map(np.concatenate, zip(*parts, strict=True))
    return Estimates(log_price, hardness, prior, None)
