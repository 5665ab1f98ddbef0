"""How the embedded broker wakes a consumer in another process: a named pipe for each topic and group."""

import asyncio
import fcntl
import os
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path

from chassis.failure import Misconfigured


def ring(folder: Path, topics: Collection[str]) -> None:
    for topic in topics:
        with suppress(FileNotFoundError), os.scandir(folder / topic) as pipes:
            for pipe in pipes:
                # Nobody is listening, or the pipe is full of rings already.
                with (
                    suppress(OSError),
                    os.fdopen(os.open(pipe, os.O_WRONLY | os.O_NONBLOCK), "wb", 0) as bell,
                ):
                    bell.write(b"!")


class Doorbell:
    """Only one process can hold a group's doorbell, which keeps the group to one consumer."""

    def __init__(self, folder: Path, group: str, topics: Collection[str]) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self._lock = (folder / f"{group}.lock").open("w")
        try:
            fcntl.flock(self._lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            self._lock.close()
            raise Misconfigured(f"{group} is already running on this data; replicas need --kafka") from None
        self._rung = asyncio.Event()
        self._pipes = [self._listen(folder / topic / group) for topic in topics]

    def _listen(self, path: Path) -> int:
        path.parent.mkdir(exist_ok=True)
        with suppress(FileExistsError):
            os.mkfifo(path)
        pipe = os.open(path, os.O_RDWR | os.O_NONBLOCK)  # Being a writer too, it never reads end-of-file.
        asyncio.get_running_loop().add_reader(pipe, self._answer, pipe)
        return pipe

    def _answer(self, pipe: int) -> None:
        os.read(pipe, 65536)
        self._rung.set()

    def clear(self) -> None:
        self._rung.clear()

    async def wait(self, seconds: float) -> bool:
        """Whether it has rung since `clear`, or does within that time."""
        if seconds:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._rung.wait(), seconds)
        return self._rung.is_set()

    def close(self) -> None:
        while self._pipes:
            asyncio.get_running_loop().remove_reader(pipe := self._pipes.pop())
            os.close(pipe)
        self._lock.close()
