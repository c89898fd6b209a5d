"""A collected table's rows, brought up to date with a whole feed: what is new, repriced and withdrawn."""

import hashlib
from collections import Counter, defaultdict
from urllib.parse import urlsplit

from avm.base.numbers import cep_digits
from avm.data.feed_rows import FeedRow
from avm.listings.listing import Listing, build
from avm.listings.store import Cells, listing_id, url_key
from avm.places import postal

WITHDRAWN = "withdrawn"


def listing_of(row: FeedRow) -> Listing:
    lists = {name: row[name].split("|") for name in ("amenities", "photos")}
    place = postal.locate(digits) if (digits := cep_digits(row["cep"])) else None
    listing = build(row | lists | {"iptu_period": "yearly"}, place._asdict() if place else {})
    kind = row["property_type"]
    if kind == "house":  # its amenities may show that it is gated
        kind = listing.property_type
    return listing.model_copy(update={"property_type": kind, "obstacle": row["status"]})


class Stock:
    """The table's rows of one feed. `rows`, the whole table, is changed in place."""

    def __init__(self, rows: list[Cells], offers: list[Cells], provider: str) -> None:
        self.rows, self.offers = rows, offers
        self.obstacles: Counter[str] = Counter()  # of the new offers whose price is not a whole home's
        codes = [offer["id"] for offer in offers]
        _tell_apart(offers)
        self.renamed = sum(
            1 for code, offer in zip(codes, offers, strict=True) if code not in ("", offer["id"])
        )
        self.feed = _feed_of(rows, offers, provider)
        self.unseen = {_key(row): row for row in rows if row["feed"] == self.feed}
        # From pages, or from a release that did not record the feed.
        self.unclaimed = {_trace(row): row for row in rows if not row["feed"]}
        self.own_ids = {_key(row)[0]: row["id"] for row in self.unseen.values()}
        self.other_ids = {row["id"] for row in rows if row["feed"] != self.feed}

    def update(self, date: str) -> Counter[str]:
        """What became of each offer, and how many rows were withdrawn."""
        counts = Counter(collect_new=0, collect_repriced=0, collect_withdrawn=0)
        offers = {_key(offer): offer for offer in self.offers}
        if repeated := len(self.offers) - len(offers):
            counts["collect_repeated"] = repeated
        if self.renamed:
            counts["collect_renamed"] = self.renamed
        counts.update(filter(None, map(self._take, offers.values())))
        for row in self.unseen.values():
            if row["status"] != WITHDRAWN and not _is_newer(row, date):
                row["status"] = WITHDRAWN
                counts["collect_withdrawn"] += 1
        if others := sum(1 for row in self.rows if row["feed"] != self.feed):
            counts["collect_others"] = others
        return counts

    def _take(self, offer: Cells) -> str | None:
        row = self.unseen.pop(_key(offer), None) or self.unclaimed.pop(_trace(offer), None)
        offer = offer | {"feed": self.feed, "id": self._id(offer["id"])}
        if row is None:
            if offer["status"]:
                self.obstacles[offer["status"]] += 1
                return None
            if reason := reason_to_skip(offer):
                return reason
            self.rows.append(offer)
            return "collect_new"
        if _is_newer(row, offer["date"]):
            return "collect_older"
        change = "collect_unchanged" if row["price"] == offer["price"] else "collect_repriced"
        if row["status"] == WITHDRAWN:
            change = "collect_relisted"
        row.update(offer)
        return change

    def _id(self, code: str) -> str:
        """Agencies use the same codes, and an id must name one home."""
        return self.own_ids.get(code) or (f"{code}@{self.feed}" if code in self.other_ids else code)


def _key(row: Cells) -> tuple[str, str]:
    return row["id"].removesuffix(f"@{row['feed']}"), row["operation"]


def _home(row: Cells) -> tuple[str, ...]:
    return urlsplit(row["url"]).netloc, row["city"], row["neighborhood"], row["area_m2"]


def _trace(row: Cells) -> tuple[str, ...]:
    """What tells an offer that has no code."""
    if row["url"]:
        return row["operation"], url_key(row["url"])
    return row["operation"], *_home(row), row["address"], row["price"]


def _tell_apart(offers: list[Cells]) -> None:
    """An offer with no code, or with one that another home has, is given an id."""
    homes: dict[str, tuple[str, ...]] = {}
    for offer in offers:
        if not offer["id"] or homes.setdefault(offer["id"], _home(offer)) != _home(offer):
            facts = [offer[name] for name in ("id", "url", "address", "bedrooms", "floor")]
            offer["id"] = listing_id(None, (*facts, *_home(offer)))


def _feed_of(rows: list[Cells], offers: list[Cells], provider: str) -> str:
    """A feed is known by its homes: files are renamed, and one provider serves many agencies.

    It is an earlier one if most of the codes that they share, for one operation, name the same homes.
    """
    prefix = "F" + hashlib.sha256(provider.encode()).hexdigest()[:6]
    by_key = {_key(offer): offer for offer in offers}
    votes: defaultdict[str, int] = defaultdict(int)
    for row in rows:
        offer = by_key.get(_key(row))
        if offer and row["feed"].startswith(prefix):
            has_same_link = bool(row["url"]) and row["url"] == offer["url"]
            votes[row["feed"]] += 1 if has_same_link or _home(row) == _home(offer) else -1
    best = max(votes, key=votes.__getitem__, default="")
    return best if votes[best] > 0 else f"{prefix}-{len(rows)}"


def _is_newer(row: Cells, date: str) -> bool:
    """By month, since a date may have no day."""
    return row["date"][:7] > date[:7]


def reason_to_skip(offer: Cells) -> str | None:
    """The key of a message, if it lacks what any row needs."""
    if not offer["area_m2"]:
        return "collect_land" if offer["property_type"] == "land" else "collect_no_area"
    return None if offer["city"] else "collect_no_city"
