"""Which of a model's own listings is the very home that is being valued, and so no evidence for it."""

from functools import lru_cache

import numpy as np

from avm.base.arrays import Columns, Flags, Ints, Keys
from avm.data.copies import DTYPE, Marks, marks_of, same_home
from avm.home.property import FAMILIES
from avm.model.comparables import Comparables, with_area
from avm.model.homes import UNSEEN, Homes, id_keys
from avm.model.identities import Identities
from avm.valuation.screening import Screened
from avm.valuation.traits import link_keys, street_and_building_keys

# Of the listings that share a key with a home, this many of the nearest in area are looked at.
WINDOW = 8
# Homes at a time.
CHUNK = 5_000
_SCATTER = np.uint64(0x9E3779B97F4A7C15)  # odd, so that small numbers times it make distinct keys


def own_listings(screened: Screened, columns: Columns) -> Ints:
    """For each screened home, its row among the listings of its market, or −1."""
    found = np.full(len(screened.rows), -1)
    market_of = np.array([one.coverage.market for one in screened.submarkets], int)[screened.submarket_of]
    for number in set(market_of.tolist()):
        voters = screened.estimator.market(number).voters
        if not (voters and voters.listings.identities):
            continue
        finder = _finder_of(voters.listings, voters.listings.identities)
        streets, buildings = street_and_building_keys(screened)
        members = np.flatnonzero(market_of == number)
        for start in range(0, len(members), CHUNK):
            at = members[start : start + CHUNK]
            ids, links, prices = (_cells(columns, name, screened.rows[at]) for name in ("id", "url", "price"))
            told = {"id": id_keys(ids), "link": link_keys(links), "price": np.array(prices, float)}
            told |= {"street": streets[at], "building": buildings[at]}
            found[at] = finder.rows_of(_marks(screened.homes[at], told))
    return found


def _cells(columns: Columns, name: str, rows: Ints) -> list[object]:
    return [columns[name][row] for row in rows.tolist()] if name in columns else [None] * len(rows)


class _Finder:
    """Listings in order of each key that a home may share with its own. A search does not grow with them."""

    def __init__(self, listings: Comparables, identities: Identities) -> None:
        told = {"id": identities.ids, "link": identities.links, "price": identities.listed_prices}
        self.marks = _marks(listings.homes, told)
        keys = _search_keys(self.marks)
        entries, rows = with_area(keys, self.marks)[keys != 0], np.nonzero(keys)[0]
        order = np.argsort(entries, kind="stable")
        self.entries, self.rows = entries[order], rows[order].astype(np.int32)

    def rows_of(self, homes: Marks) -> Ints:
        keys = _search_keys(homes)
        start = self.entries.searchsorted(with_area(keys, homes)[keys != 0]) - WINDOW // 2
        listing = self.rows.take(start[:, None] + np.arange(WINDOW), mode="clip").ravel()
        home = np.nonzero(keys)[0].repeat(WINDOW)
        a, b = homes.take(home), self.marks.take(listing)
        # In a portal's thousands, a flat of one plan at nearly the same price is often the next door's.
        a["price"][np.abs(a["price"] - b["price"]) >= 1] = np.nan
        found = np.full(len(homes), -1)
        for is_itself in (_is_one_dwelling(a, b), same_home(a, b)):  # the surer has the last word
            found[home[is_itself]] = listing[is_itself]
        return found


_finder_of = lru_cache(maxsize=2)(_Finder)


def _is_one_dwelling(a: Marks, b: Marks) -> Flags:
    """At any price. A flat of the same plan in its building is a neighbour, unless on the same floor."""
    at_one_price = a.copy()
    at_one_price["price"] = b["price"]
    at_one_number = (a["building"] == b["building"]) & (a["building"] != a["street"])
    has_other_id = (a["id"] != b["id"]) & (a["id"] != 0) & (b["id"] != 0)
    is_house = b["family"] == FAMILIES.index("house")
    return (
        same_home(at_one_price, b) & at_one_number & ~has_other_id & (is_house | (a["floor"] == b["floor"]))
    )


def _marks(homes: Homes, told: Columns) -> Marks:
    fields = {name: homes[name] for name in homes.dtype.names or () if name in (DTYPE.names or ())}
    marks = marks_of({**fields, **told}, len(homes))
    marks["hood"][marks["hood"] == UNSEEN] = 0
    marks["price"][~(marks["price"] > 0)] = np.nan
    return marks


def _search_keys(marks: Marks) -> Keys:
    """A row for each home, with 0 for a key that it lacks."""
    price = np.nan_to_num(marks["price"]).clip(0, 1e15).astype(np.uint64) * _SCATTER
    priced = [(price + marks[place]) * _SCATTER * (price != 0) for place in ("building", "hood")]
    return np.column_stack([marks["id"], marks["link"], marks["building"], *priced])
