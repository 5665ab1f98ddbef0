"""The set-up of DBOS and of the connection pools."""

import sqlite3
from contextlib import closing
from pathlib import Path

from dbos import DBOS
from sqlalchemy import create_engine, make_url

from orchestrated.plumbing import database

THREADS = 4  # For steps and checkpoints. More only compete for the interpreter's lock.
# DBOS resumes only workflows of its own version, which is by default a hash of their source. With a fixed version, a
# deployment resumes the orders in flight, and a change to the order of the steps needs `DBOS.patch_async`.
VERSION = "1"


def on_sqlite(directory: Path, executor: str) -> None:
    directory.mkdir(parents=True, exist_ok=True)
    for name in ("shop.db", "dbos.db"):
        with closing(sqlite3.connect(directory / name)) as file:
            file.execute("PRAGMA journal_mode = WAL")
    # SQLite has one writer. To wait for the pool's only connection is quicker than to wait for the file's lock.
    database.connect(create_engine(f"sqlite:///{directory / 'shop.db'}", pool_size=1, max_overflow=0))
    _configure(f"sqlite:///{directory / 'dbos.db'}", executor)


def on_postgres(url: str, executor: str) -> None:
    database.connect(create_engine(make_url(url).set(drivername="postgresql+psycopg"), pool_size=THREADS + 2))
    _configure(url, executor)


def _configure(url: str, executor: str) -> None:
    DBOS(
        config={
            "name": "shop",
            "system_database_url": url,
            "application_version": VERSION,
            "executor_id": executor,
            "max_executor_threads": THREADS,
            "sys_db_pool_size": THREADS + 4,
            "db_engine_kwargs": {"pool_pre_ping": False},
            "log_level": "WARNING",
        }
    )
