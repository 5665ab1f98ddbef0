"""Three kinds of failure: the world is down, the set-up is wrong, or one item is bad."""

import re
from collections.abc import Awaitable, Callable, Sequence
from typing import TypeVar

from pydantic import ValidationError

T = TypeVar("T")
R = TypeVar("R")

MAX_ERROR_LENGTH = 500

# A JSON member with a secret-sounding name, even in a document that is cut short or otherwise broken.
SECRET = re.compile(
    r"""((?:token|password|secret|authorization)[\w-]{0,40}\\?["']?\s{0,40}[:=]\s{0,40})"""
    r"""("(?:\\.|[^"\\])*"?|'[^']*'?|[^,}\n]*)""",
    re.IGNORECASE,
)


class Unavailable(Exception):
    """The database or the broker is down. Nothing is wrong with the work: wait, and do it again."""


class Misconfigured(Exception):
    """Waiting will not help. The message says what to change."""


async def isolate(work: Callable[[Sequence[T]], Awaitable[Sequence[R]]], items: Sequence[T]) -> Sequence[R | Exception]:
    """Do the items together. If that fails, do them singly, so that only the culprit gets the error."""
    try:
        return await work(items)
    except Unavailable:
        raise
    except Exception as error:
        if len(items) == 1:
            return [error]
    return [(await isolate(work, [item]))[0] for item in items]


def redact(text: str) -> str:
    return SECRET.sub(r'\1"[redacted]"', text)


def describe(error: BaseException) -> str:
    """One short printable line, fit to store, log and show."""
    if isinstance(error, ValidationError):
        text = "; ".join(f"{e['msg']} ({'.'.join(map(str, e['loc'])) or 'data'})" for e in error.errors()[:3])
    else:
        text = str(error).partition("\n")[0]  # Drivers quote rows and statements on later lines.
    line = redact(f"{type(error).__name__}: {text}".removesuffix(": "))[:MAX_ERROR_LENGTH]
    return "".join(character if character.isprintable() else "?" for character in line)
