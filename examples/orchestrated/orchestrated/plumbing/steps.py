"""Plain functions as DBOS steps.

The workflow is a coroutine, so one that waits holds no thread. Each step borrows a thread while it runs. A step that
raises is retried until it succeeds, and one that a crash interrupts is run again, so every step must be idempotent.
"""

import asyncio
import sys
from collections.abc import Awaitable, Callable
from functools import wraps
from typing import Concatenate, ParamSpec, TypeVar

from dbos import DBOS

from orchestrated.plumbing.database import Transaction, transaction

P = ParamSpec("P")
R = TypeVar("R")


class NotYet(Exception):
    """The step has no result yet. Like any error, this makes DBOS try it again later."""


def step(function: Callable[P, R]) -> Callable[P, Awaitable[R]]:
    @wraps(function)
    async def in_a_thread(*args: P.args, **kwargs: P.kwargs) -> R:
        return await asyncio.to_thread(function, *args, **kwargs)

    as_step = DBOS.step(retries_allowed=True, max_attempts=sys.maxsize, max_interval_seconds=30)
    registered: Callable[P, Awaitable[R]] = as_step(in_a_thread)
    return registered


def transaction_step(function: Callable[Concatenate[Transaction, P], R]) -> Callable[P, Awaitable[R]]:
    """A step that is one transaction, which it gets as its first argument."""

    @wraps(function)
    def in_a_transaction(*args: P.args, **kwargs: P.kwargs) -> R:
        with transaction() as db:
            return function(db, *args, **kwargs)

    return step(in_a_transaction)
