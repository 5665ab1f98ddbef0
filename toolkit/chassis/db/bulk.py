"""Statements over many rows at once, which is where the speed comes from.

PostgreSQL gets one array per column, so a statement's text and plan are the same for any number of rows.
"""

from collections.abc import Collection, Sequence
from functools import cache
from typing import Any, Literal, NamedTuple

from pydantic_core import to_json
from sqlalchemy import (
    ARRAY,
    Column,
    ColumnElement,
    Connection,
    CursorResult,
    Executable,
    Insert,
    Row,
    Table,
    any_,
    bindparam,
    cast,
    func,
    select,
)
from sqlalchemy.dialects import postgresql, sqlite

OnConflict = Literal["fail", "skip", "replace"]


class Write(NamedTuple):
    table: Table
    rows: Sequence[Sequence[Any]]  # Each gives the table's columns in order, less a generated id.
    on_conflict: OnConflict = "fail"


def write(db: Connection, *writes: Write) -> None:
    for each in writes:
        if each.rows:
            _execute(db, each)


def insert_new(db: Connection, table: Table, rows: Sequence[Sequence[Any]]) -> set[Any]:
    """Insert the rows that are not there yet, and return the last key column of those."""
    return set(_execute(db, Write(table, rows, "skip")).scalars()) if rows else set()


def select_by(
    db: Connection, column: Column[Any], keys: Collection[Any], *, lock: bool = False
) -> Sequence[Row[*tuple[Any, ...]]]:
    """Locks are taken in key order, so that two batches cannot deadlock."""
    return with_keys(db, _select(db.dialect.name, column, lock), keys).all() if keys else []


def delete_by(db: Connection, column: Column[Any], keys: Collection[Any]) -> None:
    if keys:
        with_keys(db, _delete(db.dialect.name, column), keys)


def with_keys(db: Connection, statement: Executable, keys: Collection[Any]) -> CursorResult[*tuple[Any, ...]]:
    """Run a statement that was built on `each_key`."""
    ordered = sorted(keys)
    return db.execute(statement, {"keys": to_json(ordered).decode() if db.dialect.name == "sqlite" else ordered})


def each_key(dialect: str, column: Column[Any]) -> ColumnElement[Any]:
    """A column with a row for each key that `with_keys` is given."""
    if dialect == "sqlite":
        return func.json_each(bindparam("keys")).table_valued("value").c.value
    return func.unnest(_array("keys", column))


def insert_into(dialect: str, table: Table) -> sqlite.Insert | postgresql.Insert:
    return sqlite.insert(table) if dialect == "sqlite" else postgresql.insert(table)


def _execute(db: Connection, each: Write) -> CursorResult[*tuple[Any, ...]]:
    statement = _insert(db.dialect.name, each.table, each.on_conflict)
    if db.dialect.name == "sqlite":
        names = [column.name for column in _given(each.table).values()]
        return db.execute(statement, [dict(zip(names, row, strict=True)) for row in each.rows])
    return db.execute(statement, dict(zip(_given(each.table), zip(*each.rows, strict=True), strict=True)))


@cache
def _given(table: Table) -> dict[str, Column[Any]]:
    """The columns that a row gives, by the name of their array."""
    return {f"{table.name}_{column.name}s": column for column in table.c if column.autoincrement is not True}


@cache
def _insert(dialect: str, table: Table, on_conflict: OnConflict) -> Insert:
    statement, columns = insert_into(dialect, table), list(_given(table).values())
    if dialect == "postgresql":
        given = (_array(name, column) for name, column in _given(table).items())
        statement = statement.from_select(columns, select(*map(func.unnest, given)))
    key = list(table.primary_key)
    if on_conflict == "skip":
        return statement.on_conflict_do_nothing(index_elements=key).returning(key[-1])
    if on_conflict == "replace":
        values = {column.name: statement.excluded[column.name] for column in columns if not column.primary_key}
        return statement.on_conflict_do_update(index_elements=key, set_=values)
    return statement.inline()


@cache
def _select(dialect: str, column: Column[Any], lock: bool) -> Executable:
    statement = select(column.table).where(among_keys(dialect, column))
    if not lock or dialect == "sqlite":
        return statement
    return statement.order_by(column.collate("C")).with_for_update()  # As Python sorts, whatever the server's locale.


@cache
def _delete(dialect: str, column: Column[Any]) -> Executable:
    return column.table.delete().where(among_keys(dialect, column))


def among_keys(dialect: str, column: Column[Any]) -> ColumnElement[bool]:
    if dialect == "sqlite":
        return column.in_(select(each_key(dialect, column)))
    return column == any_(_array("keys", column))


def _array(name: str, column: Column[Any]) -> ColumnElement[Any]:
    """The subquery hides its length from PostgreSQL, which would plan the statement anew for every short array."""
    kind = ARRAY(column.type, dimensions=1)
    return cast(select(bindparam(name, type_=kind)).scalar_subquery(), kind)
