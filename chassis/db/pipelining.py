"""BEGIN with no round trip of its own.

PostgreSQL takes statements one after another, and holds back its answers until a Sync or Flush message. asyncpg has
no call for that, so this writes BEGIN to its socket with neither. The answer comes with that of the next statement,
and asyncpg passes over it. If BEGIN fails, the server skips that statement, which then raises BEGIN's error.
"""

import struct
from functools import cache
from typing import Any

import asyncpg


class PipeliningConnection(asyncpg.Connection):  # type: ignore[misc]
    async def execute(self, query: str, *arguments: Any, **options: Any) -> Any:
        if not query.startswith("BEGIN") or self._transport.is_closing():
            return await super().execute(query, *arguments, **options)
        self._transport.write(_without_sync(query))
        return "BEGIN"


@cache
def _without_sync(query: str) -> bytes:
    """The protocol's Parse, Bind and Execute messages, for a statement with no parameters."""
    unnamed = b"\0"
    parse = unnamed + query.encode() + b"\0" + struct.pack("!h", 0)  # No parameter types.
    bind = unnamed + unnamed + struct.pack("!hhh", 0, 0, 0)  # No parameter formats, parameters or result formats.
    execute = unnamed + struct.pack("!i", 0)  # No limit on rows.
    return _message(b"P", parse) + _message(b"B", bind) + _message(b"E", execute)


def _message(kind: bytes, body: bytes) -> bytes:
    return kind + struct.pack("!i", 4 + len(body)) + body
