"""Removes a source, a home or a person's history: from the database, from its bytes, and from the model."""

import json
import sqlite3
from collections.abc import Sequence
from functools import partial

from avm.base.errors import InputError, OfficeError
from avm.base.folding import code_key
from avm.base.message import Message
from avm.base.result import Result
from avm.office import changes, database, identity, records, sources
from avm.office.changes import Update
from avm.office.draft import Draft, drafting, locked
from avm.office.office import Office
from avm.office.records import OfficeHome
from avm.places.names import address_keys


class Forgotten(Result):
    homes: int = 0
    appraisals: int = 0
    conversations: int = 0  # and buttons
    names_on_deals: int = 0


def forget(
    office: Office, *, source: str | None = None, home: str | None = None, person: str | None = None
) -> Forgotten:
    """With both a `home` and a `source`, only that source's home of that code."""
    if bool(person) == bool(source or home):
        raise InputError(Message("office_forget_what"))
    forgotten = _forget_person(office, person) if person else _forget_homes(office, source, home)
    with database.connected(office.database_path, is_patient=True) as connection:
        # The log still holds earlier copies of the pages.
        is_held_up = connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()["busy"]
    if is_held_up:
        raise OfficeError(Message("office_forgot_partly", folder=office.folder))
    return forgotten


def _forget_person(office: Office, person: str) -> Forgotten:
    """The deals that they recorded are the office's, and stay. No model holds a name."""
    statements = {
        "appraisals": "DELETE FROM appraisals WHERE asker = ? COLLATE NOCASE",
        "conversations": "DELETE FROM kept WHERE person = ? COLLATE NOCASE",
        "names_on_deals": "UPDATE homes SET recorded_by = NULL WHERE recorded_by = ? COLLATE NOCASE",
    }
    with locked(office), office.writing(is_patient=True) as connection:
        counts = {
            name: connection.execute(statement, (person,)).rowcount for name, statement in statements.items()
        }
    if not any(counts.values()):
        raise InputError(Message("office_unknown_person", name=person))
    return Forgotten(**counts)


def _forget_homes(office: Office, source: str | None, code: str | None) -> Forgotten:
    with drafting(office) as draft:
        name = _source_named(draft, source) if source else None
        homes = [home for home in records.homes(draft.connection, code) if name in (None, home.source)]
        if code:
            _remove_homes(draft, homes, code, name)
        else:
            draft.connection.execute("DELETE FROM sources WHERE name = ?", (name,))
        counts: dict[str, int] = {}
        remove = partial(_remove_traces, homes=homes, source=None if code else name, counts=counts)
        draft.publish(is_news=False, also=remove)
    return Forgotten(homes=len(homes), **counts)


def _source_named(draft: Draft, given: str) -> str:
    """By its name, or as it was added."""
    rows = draft.connection.execute("SELECT name, location FROM sources").fetchall()
    named = [row for row in rows if row["name"] == given]
    located = [row for row in rows if row["location"] and sources.is_same_location(row["location"], given)]
    if not (found := named or located):
        known = [row["name"] for row in rows]
        raise InputError(Message("office_unknown_source", name=sources.name_of(given), known=known))
    return found[0]["name"]


def _remove_homes(draft: Draft, homes: Sequence[OfficeHome], code: str, source: str | None) -> None:
    if not homes:
        raise InputError(Message("office_unknown_home", code=code))
    names = sorted({home.source for home in homes})
    if len(names) > 1 and not all(identity.is_same_size(homes[0], home) for home in homes):
        raise InputError(Message("office_which_home", code=code, sources=names))
    for home in homes:
        draft.connection.execute(
            "DELETE FROM homes WHERE code = ? AND source = (SELECT id FROM sources WHERE name = ?)",
            (home.key, home.source),
        )
        marks = (identity.code_hash(home.id), identity.facts_hash(home))
        draft.connection.executemany(
            "INSERT INTO forgotten VALUES (?, ?)", [(source, mark) for mark in marks]
        )


def _remove_traces(
    connection: sqlite3.Connection, homes: Sequence[OfficeHome], source: str | None, counts: dict[str, int]
) -> None:
    """Past updates name homes. So do a home's appraisals, which stay if only a whole `source` goes."""
    gone = {(home.source, home.id) for home in homes}
    for row in connection.execute("SELECT id, summary FROM updates").fetchall():
        update = Update.model_validate_json(row["summary"])
        kept: dict[str, tuple[Result, ...]] = {
            kind: tuple(one for one in getattr(update, kind) if (one.source, one.id) not in gone)
            for kind in changes.CHANGE_KINDS
        }
        kept["sources"] = tuple(one for one in update.sources if one.name != source)
        summary = update.model_copy(update=kept).model_dump_json()
        connection.execute("UPDATE updates SET summary = ? WHERE id = ?", (summary, row["id"]))
    if source is None:
        rows = connection.execute("SELECT id, label, facts FROM appraisals").fetchall()
        told = [
            (row["id"],) for row in rows if any(_tells_of(home, row["label"], row["facts"]) for home in homes)
        ]
        connection.executemany("DELETE FROM appraisals WHERE id = ?", told)
        counts["appraisals"] = len(told)
    # Any conversation may hold one of the homes, as its subject or among its evidence.
    counts["conversations"] = connection.execute("DELETE FROM kept").rowcount


def _tells_of(home: OfficeHome, label: str | None, facts_json: str) -> bool:
    """Whether an appraisal was asked for by the home's code, or by its address and area."""
    facts = json.loads(facts_json)
    is_same_size = facts.get("area_m2") == home.facts["area_m2"]
    if label and code_key(label) == code_key(home.id):
        return True
    building = address_keys(home.facts.get("address", "")).building
    return bool(building) and is_same_size and building == address_keys(facts.get("address") or "").building
