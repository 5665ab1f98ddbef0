"""The `saga-orchestrated` command."""

from argparse import ArgumentParser
from pathlib import Path

import uvicorn

from orchestrated.plumbing import runtime
from orchestrated.plumbing.app import app


def main() -> None:
    parser = ArgumentParser(prog="saga-orchestrated", description="Run the shop as a DBOS application.")
    parser.add_argument("--data", type=Path, default=Path(".saga/orchestrated"), metavar="DIR", help="SQLite's files")
    parser.add_argument("--database-url", metavar="URL", help="use this PostgreSQL database, and not SQLite")
    parser.add_argument("--port", type=int, default=8100, metavar="N", help="on 127.0.0.1 (default: 8100)")
    parser.add_argument(
        "--executor",
        default="main",
        metavar="NAME",
        help="a name for each process that shares a PostgreSQL database; a restart under it resumes its orders",
    )
    options = parser.parse_args()
    if options.database_url:
        runtime.on_postgres(options.database_url, options.executor)
    else:
        runtime.on_sqlite(options.data, options.executor)
    # An idle connection is kept for longer than clients keep it, so that no request meets a closing one.
    uvicorn.run(app, host="127.0.0.1", port=options.port, access_log=False, timeout_keep_alive=75)


if __name__ == "__main__":
    main()
