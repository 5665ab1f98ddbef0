"""The tables that the chassis keeps in each service's database, beside the service's own."""

from pathlib import Path

from sqlalchemy import BigInteger, Column, Connection, Integer, LargeBinary, MetaData, Table, Text, select

from chassis.columns import HeaderList, Instant
from chassis.stores import Schema, Store
from messaging.tables import add_tables
from messaging.tables import inbox as inbox
from messaging.tables import outbox as outbox

metadata = MetaData()
add_tables(metadata)

dead_letters = Table(
    "dead_letters",
    metadata,
    Column("id", Text, primary_key=True),
    Column("role", Text, nullable=False),
    Column("error", Text, nullable=False),
    Column("parked_at", Instant, nullable=False),
    Column("topic", Text, nullable=False),
    Column("key", LargeBinary),
    Column("headers", HeaderList, nullable=False),
    Column("value", LargeBinary),
    Column("partition", Integer, nullable=False),
    Column("offset", BigInteger, nullable=False),
    Column("traceback", Text),
)

checkpoints = Table(
    "checkpoints", metadata, Column("role", Text, primary_key=True), Column("number", BigInteger, nullable=False)
)

providers = Table("providers", metadata, Column("role", Text, primary_key=True), Column("name", Text, nullable=False))

key_prefixes = Table("key_prefixes", metadata, Column("prefix", Text, primary_key=True))

RUNTIME = Schema(metadata, Path(__file__).with_name("migrations") / "runtime", "alembic_version_chassis")


def service_store(name: str, tables: MetaData, revisions: Path) -> Store:
    """A service's database: the chassis's tables and its own, each with its history."""
    return Store(name, (RUNTIME, Schema(tables, revisions)))


def key_prefix(db: Connection) -> str:
    """What sets this database's idempotency keys apart from any other's. Empty if it predates such prefixes."""
    return db.scalar(select(key_prefixes.c.prefix)) or ""
