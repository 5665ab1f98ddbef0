"""Joining the caller's transaction, whether it has a session or a connection, sync or async."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Protocol, TypeAlias, TypeVar, runtime_checkable

from sqlalchemy import Connection

if TYPE_CHECKING:
    from sqlalchemy.orm import Session

T = TypeVar("T")


@runtime_checkable
class AsyncDb(Protocol):
    """An AsyncSession or an AsyncConnection."""

    async def run_sync(self, work: Callable[[Any], T], /) -> T: ...


Db: TypeAlias = "Connection | Session | AsyncDb"


def on_connection(db: Db, work: Callable[[Connection], Any]) -> Any:
    if isinstance(db, Connection):
        return work(db)
    if isinstance(db, AsyncDb):
        return db.run_sync(lambda sync_db: on_connection(sync_db, work))
    db.flush()  # The session's changes lock their rows first, so their events enter the outbox in the same order.
    return work(db.connection())
