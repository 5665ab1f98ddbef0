"""Tables, the Alembic histories that make them, and the databases that they live in."""

from dataclasses import dataclass
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.util import CommandError
from sqlalchemy import Connection, MetaData, func, select

from chassis.failure import Misconfigured

MIGRATION_LOCK = 0


@dataclass(frozen=True)
class Schema:
    """Tables with a history of their own, in a folder of Alembic revisions."""

    metadata: MetaData
    revisions: Path
    version_table: str = "alembic_version"

    def upgrade(self, db: Connection) -> None:
        if db.dialect.name == "postgresql":  # Replicas start together. SQLite's write lock does the same.
            db.execute(select(func.pg_advisory_xact_lock(MIGRATION_LOCK)))
        config = Config(attributes={"connection": db, "version_table": self.version_table})
        config.set_main_option("script_location", "chassis:migrations")
        config.set_main_option("path_separator", "newline")
        config.set_main_option("version_locations", str(self.revisions).replace("%", "%%"))
        try:
            command.upgrade(config, "head")
        except CommandError as error:
            raise Misconfigured(f"{error}. Was this data written by a later release?") from error


@dataclass(frozen=True)
class Store:
    """A database, by name, and what is in it."""

    name: str
    schemas: tuple[Schema, ...]
