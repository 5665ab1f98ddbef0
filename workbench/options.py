"""Options that several commands take."""

import re
from datetime import timedelta
from typing import Annotated

from typer import Option

Json = Annotated[bool, Option("--json", help="Print one JSON object and nothing else.")]
Kafka = Annotated[bool, Option("--kafka", help="Use Kafka and PostgreSQL: those in the settings, or local ones.")]
Bug = Annotated[str | None, Option(metavar="NAME", help="Plant a bug first; see `saga verify --list-bugs`.")]

SECONDS = {"s": 1, "m": 60, "h": 3600, "d": 86400}
DURATION = re.compile(r"([0-9]{1,8}(?:\.[0-9]{1,6})?) ?([smhd])")


def duration(text: object) -> timedelta:
    if not (match := DURATION.fullmatch(str(text))):
        raise ValueError("must be a time such as 30s, 10m, 2h or 3d")
    if match[2] != "s" and float(match[1]) >= 1_000_000:  # Only a counter-example's seconds need more digits.
        raise ValueError(f"must be under 1000000{match[2]}")
    return timedelta(seconds=float(match[1]) * SECONDS[match[2]])
