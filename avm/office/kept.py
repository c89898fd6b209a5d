"""What a door keeps between its restarts: conversations, and what its buttons stand for."""

from datetime import timedelta

from avm.office.changes import Update
from avm.office.office import Office

KEPT_FOR = timedelta(days=90)


def keep(office: Office, key: str, value: str, person: str) -> None:
    """Forgetting `person` removes it, and so does age."""
    now = office.now().isoformat()
    with office.writing() as connection:
        connection.execute(
            "INSERT OR REPLACE INTO kept (key, person, value, at) VALUES (?, ?, ?, ?)",
            (key, person, value, now),
        )


def kept_value(office: Office, key: str) -> str | None:
    with office.reading() as connection:
        row = connection.execute("SELECT value FROM kept WHERE key = ?", (key,)).fetchone()
    return row["value"] if row else None


def drop_old(office: Office) -> None:
    with office.writing() as connection:
        connection.execute("DELETE FROM kept WHERE at < ?", ((office.now() - KEPT_FOR).isoformat(),))


def unannounced(office: Office) -> dict[int, Update]:
    """The updates that no digest has told of, by id, oldest first."""
    with office.reading() as connection:
        rows = connection.execute(
            "SELECT id, summary FROM updates WHERE NOT announced ORDER BY id"
        ).fetchall()
    return {row["id"]: Update.model_validate_json(row["summary"]) for row in rows}


def set_announced(office: Office, update_id: int, is_announced: bool) -> bool:
    """Whether that changed it, so that of two bots only one posts."""
    with office.writing() as connection:
        change = "UPDATE updates SET announced = :to WHERE id = :id AND announced != :to"
        return connection.execute(change, {"to": is_announced, "id": update_id}).rowcount > 0
