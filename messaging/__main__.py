"""`python -m messaging relay DATABASE_URL KAFKA_SERVERS` runs the relay alone, until it is stopped."""

import asyncio
import sys
from contextlib import suppress

from .kafka import run_relay

match sys.argv[1:]:
    case ["relay", database_url, kafka_servers]:
        with suppress(KeyboardInterrupt):
            asyncio.run(run_relay(database_url, kafka_servers))
    case _:
        sys.exit(f"usage: python -m {__package__} relay DATABASE_URL KAFKA_SERVERS")
