"""A table's rows as plain dataclasses: locked once per batch, and written back only if they changed."""

from collections.abc import Collection, Iterable, Sequence
from functools import cache
from operator import attrgetter
from typing import Any, Generic, TypeVar

from sqlalchemy import Connection, Executable, Table, literal, select, true

from chassis import bulk

R = TypeVar("R")


class Rows(Generic[R]):
    """`kind` has a field for each column, all with immutable values; `kind(key)` is "no row yet"."""

    def __init__(self, table: Table, kind: type[R]) -> None:
        self.table, self.kind = table, kind
        (self.key,) = table.primary_key
        self._names = [column.name for column in table.c]
        self.values = attrgetter(*self._names)

    def blank(self, key: str) -> R:
        return self.kind(**{self.key.name: key})

    def build(self, values: Sequence[Any]) -> R:
        return self.kind(**dict(zip(self._names, values, strict=False)))

    def read(self, db: Connection, keys: Collection[str]) -> dict[str, R]:
        return {getattr(row, self.key.name): self.build(row) for row in bulk.select_by(db, self.key, keys)}

    def lock(self, db: Connection, keys: Collection[str]) -> "Locked[R]":
        """Lock these keys, whether they have rows or not.

        FOR UPDATE locks nothing where no row exists, so this inserts placeholders in the same statement.
        """
        return Locked(self, bulk.with_keys(db, _upsert(db.dialect.name, self), keys) if keys else [])

    def lock_existing(self, db: Connection, keys: Collection[str]) -> "Locked[R]":
        return Locked(self, bulk.select_by(db, self.key, keys, lock=True))


class Locked(dict[str, R]):
    """Rows by key, which this transaction alone may change."""

    def __init__(self, rows: Rows[R], found: Iterable[Sequence[Any]]) -> None:
        self._rows = rows
        at = rows.table.c.keys().index(rows.key.name)
        self._before = {values[at]: tuple(values) for values in found}
        super().__init__((key, rows.build(values)) for key, values in self._before.items())

    def changes(self) -> bulk.Write:
        now = ((key, self._rows.values(row)) for key, row in self.items())
        return bulk.Write(self._rows.table, [values for key, values in now if values != self._before[key]], "replace")

    def drop_blanks(self, db: Connection) -> None:
        """Take away the placeholders that nothing was written to."""
        same = (key for key, row in self.items() if self._rows.values(row) == self._before[key])
        bulk.delete_by(db, self._rows.key, [key for key in same if self[key] == self._rows.blank(key)])


@cache
def _upsert(dialect: str, rows: Rows[Any]) -> Executable:
    table, blank = rows.table, rows.blank("")
    placeholder = (
        bulk.each_key(dialect, column) if column.primary_key else literal(getattr(blank, column.name), column.type)
        for column in table.c
    )
    # SQLite's grammar needs a WHERE between SELECT and ON CONFLICT.
    insert = bulk.insert_into(dialect, table).from_select(list(table.c), select(*placeholder).where(true()))
    touch = {rows.key.name: insert.excluded[rows.key.name]}
    return insert.on_conflict_do_update(index_elements=[rows.key], set_=touch).returning(table)
