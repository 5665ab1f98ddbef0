"""What the chassis needs from a broker. Delivery is at least once, and in order for one key of one topic."""

from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Collection, Sequence
from typing import NamedTuple

# Kafka takes 1 MiB, framing included. A larger outbox row could never leave, and would block the rest.
MAX_RECORD_BYTES = 1_000_000
# In place of a topic, in a record that stands for lost ones. Its value says which. Its offset is -1 if the
# broker does not know how far the group had read.
GAP = "gap"
NEVER_SENT = -2  # In place of a partition, in the dead letter of a record that the broker refused.


class Record(NamedTuple):
    topic: str
    key: bytes | None
    headers: Sequence[tuple[str, bytes | None]]
    value: bytes | None
    partition: int = -1  # The broker sets these two.
    offset: int = -1

    def header(self, name: str) -> str | None:
        """A header as text, for skipping and for display. `Envelope.read` is the one that validates."""
        for key, value in reversed(self.headers):  # As there, the last of that name counts.
            if key == name:
                return None if value is None else value.decode(errors="replace")
        return None


class Position(NamedTuple):
    """How far a group has read in a partition, and where the partition ends."""

    read: int
    end: int


Progress = dict[tuple[str, int], Position]


def lag(progress: Progress) -> int:
    return sum(max(position.end - position.read, 0) for position in progress.values())


class Consumer(ABC):
    """One member of a group. A new group starts from the oldest record."""

    @abstractmethod
    async def poll(self, limit: int, wait_seconds: float) -> Sequence[Record]:
        """The next records. Until `commit`, it gives the same ones again, so a failed batch is not lost."""

    @abstractmethod
    async def commit(self) -> None:
        """The records last polled are done with. A crash may still bring them back."""

    @abstractmethod
    def partitions(self) -> dict[str, list[int]] | None:
        """What this member owns, by topic; None while it is not in the group."""

    @abstractmethod
    async def close(self) -> None: ...


class Broker(ABC):
    """Every method raises `Unavailable` rather than hang."""

    warnings: Sequence[str] = ()  # Unsafe settings that `prepare` has found, each with its cure.

    async def require_access(self, role: str, reads: Collection[str], writes: Collection[str]) -> None:  # noqa: B027
        """Raise `Denied` if the role may not log in, or use its groups and these topics. By default, it may."""

    @abstractmethod
    async def prepare(self, topics: Collection[str]) -> None:
        """Create the topics that are missing, and check the others."""

    @abstractmethod
    async def publish(self, records: Sequence[Record]) -> None:
        """Return once the broker has them all. After an error, it may have any of them. `TooLarge` is for good."""

    @abstractmethod
    def consumer(self, group: str, topics: Collection[str]) -> Consumer: ...

    @abstractmethod
    async def progress(self, group: str, topics: Collection[str]) -> Progress:
        """A group that never committed has read nothing."""

    @abstractmethod
    def unread(self, group: str, topics: Collection[str], since: Progress | None = None) -> AsyncIterator[Record]:
        """Look at what a group has yet to read, or had at that earlier `progress`, without joining it."""

    @abstractmethod
    async def checkpoint(self, name: str, number: int | None = None, topic: str = "") -> int:
        """A number that the broker keeps under a name: set it, or just read it. It is 0 until it is set.

        A name can also have a number on each topic, which is deleted with that topic.
        """

    @abstractmethod
    async def close(self) -> None: ...
