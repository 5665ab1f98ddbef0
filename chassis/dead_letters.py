"""What an operator does with parked records: look, redrive, discard."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any

from pydantic import BaseModel
from sqlalchemy import Connection, Row, func, select

from chassis.batch import Batch
from chassis.broker import Record
from chassis.consume import IdReused, handle, read
from chassis.failure import Unavailable, describe, redact
from chassis.inputs import Input
from chassis.node import Node
from chassis.tables import dead_letters as table

SHOWN_BYTES = 4096
TIMER = "timer"  # The topic of a dead letter that stands for a timer.


class DeadLetter(BaseModel):
    """A parked record, for display: shortened, and with secrets blanked. The stored one is whole."""

    id: str
    role: str
    error: str
    parked_at: datetime
    topic: str
    partition: int
    offset: int
    type: str | None
    subject: str | None
    headers: list[str]
    value: str
    size: int


class NoSuchLetter(Exception):
    pass


async def letters(node: Node, limit: int | None = None) -> list[DeadLetter]:
    query = select(table).where(table.c.role == node.role.name).order_by(table.c.parked_at, table.c.offset)
    return await node.database.read(lambda db: [_display(row) for row in db.execute(query.limit(limit))])


def count(db: Connection, role: str) -> int:
    return db.execute(select(func.count()).where(table.c.role == role)).scalar_one()


async def redrive(node: Node, id_: str) -> str | None:
    """Give a letter to the role that failed on it, and to no other. Returns the error if it fails again.

    The letter goes in the transaction that handles it, so at any moment it is either parked or done.
    """

    def retry(batch: Batch) -> None:
        letter = _take(batch.db, node, id_)
        if letter.topic == TIMER:
            timer = next(kind for kind in node.role.handlers if kind.__name__ == _record(letter).header("ce_type"))
            batch.apply([Input.local(timer(), letter.key.decode())])
        elif letter.error.startswith(IdReused.__name__):  # The operator has judged that it is no duplicate.
            batch.apply([read(node, _record(letter))])
        else:
            handle(batch, [read(node, _record(letter))])

    try:
        await node.transact(retry)
    except (Unavailable, NoSuchLetter):
        raise
    except Exception as error:
        why = describe(error)
        await node.database.run(lambda db: db.execute(table.update().where(table.c.id == id_).values(error=why)))
        return why
    return None


async def discard(node: Node, id_: str) -> None:
    await node.database.run(lambda db: _take(db, node, id_))


def _take(db: Connection, node: Node, id_: str) -> Row[*tuple[Any, ...]]:
    mine = table.delete().where(table.c.id == id_, table.c.role == node.role.name)
    if (row := db.execute(mine.returning(table)).first()) is None:
        raise NoSuchLetter(id_)
    return row


def _record(row: Row[*tuple[Any, ...]]) -> Record:
    return Record(row.topic, row.key, row.headers, row.value, row.partition, row.offset)


def _display(row: Row[*tuple[Any, ...]]) -> DeadLetter:
    record = _record(row)
    headers: Sequence[tuple[str, bytes | None]] = record.headers
    return DeadLetter(
        **{name: getattr(row, name) for name in ("id", "role", "error", "parked_at", "topic", "partition", "offset")},
        type=record.header("ce_type"),
        subject=record.header("ce_subject"),
        headers=[_text(name.encode() + b": " + (value or b"")) for name, value in headers],
        value=_text(record.value or b""),
        size=len(record.value or b""),
    )


def _text(raw: bytes) -> str:
    return redact(raw[:SHOWN_BYTES].decode(errors="backslashreplace"))
