"""Who is asking, and the appraisals that the office's people have asked for."""

import json
import sqlite3
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from avm.base.folding import code_key, words
from avm.base.result import Result
from avm.home.appraisal import Appraisal
from avm.home.vocabulary import Operation
from avm.office.office import Office

# They tell no home from another, and people shorten or drop them: "Av. Paulista", "aquele da Pascal".
_SMALL_WORDS = frozenset(
    words(
        "o a os as um uma de da do das dos na no em com pra para que aquele aquela imovel avaliacao "
        "rua r av avenida al alameda m m2 metros the that one on in at of for home street"
    ).split()
)
_TYPE_WORDS = {"apto": "apartment", "apartamento": "apartment", "ap": "apartment", "casa": "house"}
_VISIBLE = "(NOT is_private OR asker = :private_of)"


@dataclass(frozen=True)
class Member:
    """One of the office's people. A guest is none, and nothing of the office is shown or stored for them."""

    office: Office
    person: str | None = None  # the CLI and MCP know none
    is_private: bool = False  # nobody else sees this conversation
    may_record: bool = False  # a closed deal
    is_in_group: bool = False  # a closed one: what is asked there is kept as private, and none is shown

    @property
    def private_of(self) -> str | None:
        """Whose private appraisals may be shown here."""
        return self.person if self.is_private else None


class KeptAppraisal(Result):
    id: int
    at: datetime
    asker: str | None
    is_private: bool
    code: str | None  # the office's, if it is one of its homes
    facts: dict[str, Any]
    operation: Operation
    estimate: float
    low: float
    high: float
    provenance: dict[str, Any] | None
    subject: dict[str, Any] | None  # the conversation's home, with its price, comparables and adjustments


class History(Result):
    appraisals: tuple[KeptAppraisal, ...]  # the newest first


def keep_appraisal(
    member: Member, appraisal: Appraisal, code: str | None = None, subject: Mapping[str, Any] | None = None
) -> None:
    """Once a day for the same person, home and value. Raises an `OfficeError` if it cannot be stored."""
    row = {
        "at": member.office.now().isoformat(),
        "asker": member.person,
        "is_private": member.is_private or member.is_in_group,
        "label": code,
        "facts": json.dumps(appraisal.property.stated(), sort_keys=True),
        "operation": appraisal.operation,
        "estimate": appraisal.estimate,
        "low": appraisal.low,
        "high": appraisal.high,
        "provenance": json.dumps(appraisal.model_dump(mode="json", include={"provenance"})["provenance"]),
        "subject": json.dumps(subject, sort_keys=True),
    }
    compared = ("asker", "is_private", "label", "facts", "estimate", "subject")
    same = " AND ".join(f"{name} IS :{name}" for name in compared)
    with member.office.writing() as connection:
        connection.execute(
            f"INSERT INTO appraisals ({', '.join(row)}) SELECT {', '.join(f':{name}' for name in row)} "
            f"WHERE NOT EXISTS (SELECT 1 FROM appraisals WHERE date(at) = date(:at) AND {same})",
            row,
        )


def find_appraisals(office: Office, text: str = "", private_of: str | None = None) -> list[KeptAppraisal]:
    """Those whose home has every word of `text`, newest first. No private one but that person's."""
    wanted = {_TYPE_WORDS.get(word, word.removesuffix("m2")) for word in _telling(text)}
    with office.reading() as connection:
        rows = connection.execute(
            f"SELECT * FROM appraisals WHERE {_VISIBLE} ORDER BY at DESC, id DESC", {"private_of": private_of}
        )
        return [_kept(row) for row in rows if _is_named(row, text, wanted)]


def kept_appraisal(member: Member, id: int) -> KeptAppraisal | None:
    """None if it was forgotten, or is not for this member to see here."""
    with member.office.reading() as connection:
        row = connection.execute(
            f"SELECT * FROM appraisals WHERE id = :id AND {_VISIBLE}",
            {"id": id, "private_of": member.private_of},
        ).fetchone()
    return _kept(row) if row else None


def _telling(text: str) -> set[str]:
    return set(words(text).split()) - _SMALL_WORDS


def _is_named(row: sqlite3.Row, text: str, wanted: set[str]) -> bool:
    code = code_key(row["label"] or "")
    if not wanted or (code and code == code_key(text)):
        return True
    facts = json.loads(row["facts"])
    names = [facts.get(name, "") for name in ("address", "neighborhood", "city", "state", "property_type")]
    known = " ".join([*names, code, row["label"] or "", f"{facts['area_m2']:.0f}"])
    return wanted <= set(words(known.replace("_", " ")).split())


def _kept(row: sqlite3.Row) -> KeptAppraisal:
    decoded = {name: json.loads(row[name] or "null") for name in ("facts", "provenance", "subject")}
    return KeptAppraisal.model_validate(dict(row) | decoded | {"code": row["label"]})
