"""Adds a source to an office, reads its sources again, and records a deal. Each ends with a new model."""

import json
import sqlite3
from collections import Counter
from collections.abc import Callable
from dataclasses import asdict
from itertools import count
from pathlib import Path

from avm.base.errors import AvmError, InputError
from avm.base.message import Language, Message, say
from avm.base.months import month_number
from avm.data.hints import Hints
from avm.data.index_file import read_index
from avm.home.facts import PRICE_BOUNDS, RENT_BOUNDS
from avm.home.priced import PricedHome
from avm.home.property import Basis
from avm.office import closing, identity, records, sources, staleness
from avm.office.changes import HomeChange, SourceChange, Update
from avm.office.draft import Draft, drafting
from avm.office.identity import Key
from avm.office.office import Office
from avm.office.records import RECORDED_DEALS, OfficeHome
from avm.office.sources import Contents, Offer

FIPE_URL = "https://downloads.fipe.org.br/indices/fipezap/fipezap-serieshistoricas.xlsx"
# Among fewer listings, a half may well sell in a week.
_FEWEST_TO_SHRINK = 4


def add(
    office: Office,
    source: str | Path,
    *,
    name: str | None = None,
    basis: Basis | None = None,
    hints: Hints | None = None,
    index: str | None = None,
    accept_shrink: bool = False,
    accept_older: bool = False,
    language: Language = "en",
    note: Callable[[str], None] = lambda line: None,
) -> Update:
    """It replaces the source that has its `name`, or else its location, or else most of its listings.

    That one's basis and hints hold, unless others are given. A source that cannot be taken raises.
    """
    location = sources.location_of(source)
    with drafting(office) as draft:
        old = _source_at(draft, location, name)
        basis, hints = _as_before(old, basis, hints)
        contents = sources.read_source(location, hints, basis)
        for line in contents.account:
            note(line.text(language))
        earlier = None if old or name else _earlier_export(draft, contents)
        old = old or earlier
        is_moved = old is not None and not sources.is_same_location(old["location"], location)
        name = old["name"] if old else _free_name(draft, name or sources.name_of(location))
        number = _source_id(draft, name)
        draft.connection.execute(
            "UPDATE sources SET location = ?, basis = ?, hints = ? WHERE id = ?",
            (location, basis, json.dumps(asdict(hints)), number),
        )
        _take(
            draft, number, name, contents, language, accept_shrink, may_be_older=is_moved and not accept_older
        )
        if earlier:
            note(say("office_next_export", language, name=name))
        _close_listings(draft)
        if index:
            _set_index(draft, index)
        return draft.publish()


def update(
    office: Office,
    *,
    index: str | None = None,
    accept_shrink: bool = False,
    language: Language = "en",
) -> Update:
    """A source that cannot be taken stays as it was, and has a `problem`.

    `index` is "fipe", a file, a URL or "none", and holds for later updates too.
    """
    with drafting(office) as draft:
        if not draft.connection.execute("SELECT 1 FROM sources").fetchone():
            raise InputError(Message("office_no_sources"))
        for source in draft.connection.execute("SELECT * FROM sources WHERE location NOT NULL").fetchall():
            try:
                contents = sources.read_source(source["location"], _hints_of(source), source["basis"])
                _take(draft, source["id"], source["name"], contents, language, accept_shrink)
            except AvmError as error:
                problem = error.text(language)
                draft.connection.execute(
                    "UPDATE sources SET problem = ? WHERE id = ?", (problem, source["id"])
                )
                draft.sources.append(SourceChange(name=source["name"], problem=problem))
        _close_listings(draft)
        if index:
            _set_index(draft, index)
        else:
            _refresh_index(draft, language)
        all_failed = bool(draft.sources) and all(source.problem for source in draft.sources)
        return draft.publish(refit=bool(index) or not all_failed)


def record_deal(office: Office, deal: PricedHome, by: str | None = None) -> Update:
    """A deal that is recorded twice counts once. One with a listing's code closes that listing."""
    offer = _offer_of(deal, f"{office.today():%Y-%m}")
    code = offer.code or identity.made_code(identity.digest(identity.facts_hash(offer), offer.price))
    with drafting(office) as draft:
        key, old = closing.place_among(records.homes(draft.connection, code), code, offer, office.today())
        number = _source_id(draft, RECORDED_DEALS)
        draft.connection.execute(
            "UPDATE sources SET basis = 'sold', read_on = ? WHERE id = ?", (draft.today, number)
        )
        draft.put(number, key, offer, old, by)
        if kind := _kind_of_change(old, offer):
            draft.changes[kind].append(_change(RECORDED_DEALS, code, offer, old))
        _close_listings(draft)
        return draft.publish(is_news=False)


def corrected_by(office: Office, deal: PricedHome) -> OfficeHome | None:
    """The recorded deal that one with this code would replace."""
    offer = _offer_of(deal, f"{office.today():%Y-%m}")
    code = offer.code or ""
    return closing.place_among(records.find_homes(office, code), code, offer, office.today())[1]


def _offer_of(deal: PricedHome, this_month: str) -> Offer:
    operation = deal.operation or "sale"
    low, high = PRICE_BOUNDS if operation == "sale" else RENT_BOUNDS
    if deal.price is None or not low <= deal.price <= high:
        raise InputError(Message("office_deal_price", low=low, high=high), "price")
    facts = sources.kept_facts({"date": this_month} | deal.stated())
    if month_number(facts["date"]) > month_number(this_month):
        raise InputError(Message("office_deal_future"), "date")
    return Offer(sources.own_code(deal.id), operation, "sold", deal.price, facts)


def _close_listings(draft: Draft) -> None:
    """A source may go on listing a home that was sold. That is no news, and its closing is told once."""
    was_listed = {(one.source, one.id, one.operation) for one in draft.before if one.is_listed}
    ended, told = set(), {}
    homes_now = records.homes(draft.connection)
    for listing, deal in closing.closed_listings(homes_now, draft.before, draft.office.today()):
        draft.withdraw(listing, "closed")
        ended.add(key := (listing.source, listing.id, listing.operation))
        if key in was_listed:
            ended.add((deal.source, deal.id, deal.operation))
            told[key] = _change(listing.source, listing.id, deal, listing)
    for kind, homes in draft.changes.items():
        draft.changes[kind] = [one for one in homes if (one.source, one.id, one.operation) not in ended]
    draft.changes["closed"] += told.values()


def _hints_of(source: sqlite3.Row) -> Hints:
    return Hints(**json.loads(source["hints"]))


def _as_before(
    old: sqlite3.Row | None, basis: Basis | None, hints: Hints | None
) -> tuple[Basis | None, Hints]:
    if not old:
        return basis, hints or Hints()
    return basis or old["basis"], hints if hints and hints != Hints() else _hints_of(old)


def _source_at(draft: Draft, location: str, name: str | None) -> sqlite3.Row | None:
    if name == RECORDED_DEALS:
        raise InputError(Message("office_name_taken", name=name))
    rows = draft.connection.execute("SELECT * FROM sources WHERE location NOT NULL").fetchall()
    named = [row for row in rows if row["name"] == name]
    located = [row for row in rows if sources.is_same_location(row["location"], location)]
    return next(iter(named or located), None)


def _earlier_export(draft: Draft, contents: Contents) -> sqlite3.Row | None:
    for source in draft.connection.execute("SELECT * FROM sources WHERE location NOT NULL").fetchall():
        if identity.is_next_export(contents.offers, list(draft.homes_of(source["name"]).values())):
            return source
    return None


def _free_name(draft: Draft, name: str) -> str:
    taken = {RECORDED_DEALS, *(row["name"] for row in draft.connection.execute("SELECT name FROM sources"))}
    numbered = (f"{name}-{number}" for number in count(2))
    return next(other for other in numbered if other not in taken) if name in taken else name


def _source_id(draft: Draft, name: str) -> int:
    """The source is made if need be."""
    if row := draft.connection.execute("SELECT id FROM sources WHERE name = ?", (name,)).fetchone():
        return row["id"]
    made = draft.connection.execute("INSERT INTO sources (name, added_on) VALUES (?, ?)", (name, draft.today))
    return made.lastrowid or 0


def _take(
    draft: Draft,
    number: int,
    name: str,
    contents: Contents,
    language: Language,
    accept_shrink: bool,
    may_be_older: bool = False,
) -> None:
    """It raises, if at all, before it changes the draft."""
    held = draft.homes_of(name)
    rows = draft.connection.execute(
        "SELECT code_hash FROM forgotten WHERE source IS NULL OR source = ?", (name,)
    )
    offers, left_out = identity.identified(contents.offers, held, {row["code_hash"] for row in rows})
    listed = {key for key, home in held.items() if home.is_listed}
    if not accept_shrink:
        _check_size(name, listed, offers)
    if may_be_older and staleness.seems_older(held, offers, draft.office.today()):
        raise InputError(Message("office_older", name=name))
    for key, offer in offers.items():
        draft.put(number, key[0], offer, held.get(key))
        if kind := _kind_of_change(held.get(key), offer):
            draft.changes[kind].append(_change(name, key[0], offer, held.get(key)))
    offered = listed | {key for key, home in held.items() if home.status == "closed"}
    absent = [
        held[key] for key in sorted(offered - offers.keys())
    ]  # a deal stays, whatever later tables omit
    for home in identity.withdrawn(absent, contents):
        draft.withdraw(home)
        if home.is_listed:
            draft.changes["withdrawn"].append(_change(name, home.id, home, None))
    draft.connection.execute(
        "UPDATE sources SET read_on = ?, problem = NULL WHERE id = ?", (draft.today, number)
    )
    unused = Counter({say(key, language): rows for key, rows in left_out.items()})
    for why, how_many in contents.unused.items():
        unused[why.text(language)] += how_many
    draft.sources.append(SourceChange(name=name, homes=len(offers), unused=dict(unused)))


def _check_size(name: str, listed: set[Key], offers: dict[Key, Offer]) -> None:
    """A listing that has become a deal is accounted for."""
    now = sum(1 for key, offer in offers.items() if offer.basis == "asking" or key in listed)
    if len(listed) >= _FEWEST_TO_SHRINK and 2 * now <= len(listed):
        raise InputError(Message("office_shrank", name=name, before=len(listed), now=now))


def _kind_of_change(old: OfficeHome | None, offer: Offer) -> str | None:
    if old is None:
        return "closed" if offer.basis == "sold" else "new"
    if old.basis == "asking" and offer.basis == "sold":
        return "closed"
    if old.status != "active" or old.basis != offer.basis:
        return "relisted"
    return "repriced" if old.price != offer.price else None


def _change(source: str, code: str, home: Offer | OfficeHome, old: OfficeHome | None) -> HomeChange:
    return HomeChange(
        source=source,
        id=code,
        operation=home.operation,
        basis=home.basis,
        price=home.price,
        old_price=old.price if old else None,
    )


def _set_index(draft: Draft, given: str) -> None:
    if given.lower() == "none":
        draft.connection.execute("DELETE FROM price_index")
        return
    location = FIPE_URL if given.lower() == "fipe" else sources.location_of(given)
    content = sources.bytes_at(location)
    try:
        read_index(draft.index_file(content))
    except InputError as error:
        raise InputError(Message("not_an_index", name=sources.name_of(location))) from error
    draft.connection.execute("DELETE FROM price_index")
    draft.connection.execute("INSERT INTO price_index VALUES (?, ?, ?)", (location, content, draft.today))


def _refresh_index(draft: Draft, language: Language) -> None:
    """If it cannot be read, its last sound copy serves."""
    if kept := draft.connection.execute("SELECT location FROM price_index").fetchone():
        try:
            _set_index(draft, kept["location"])
        except AvmError as error:
            draft.index_problem = error.text(language)
