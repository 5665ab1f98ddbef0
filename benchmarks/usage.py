"""The memory and CPU time that a system's processes use."""

import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass

import psutil

from benchmarks import work
from benchmarks.work import Figures
from workbench.stack.status import SERVERS


@dataclass
class Usage:
    pids: dict[str, int | None]  # By role. A process counts with its children.

    def megabytes(self) -> Figures:
        """Resident memory, by role. A page that processes share counts in each of them."""
        sizes = dict.fromkeys(self.pids, 0.0)
        for role, process in self._processes():
            with suppress(psutil.NoSuchProcess):
                sizes[role] += process.memory_info().rss / 1e6
        return sizes

    def memory(self) -> Figures:
        sizes = self.megabytes()
        servers = {f"memory, MB: {role}": sizes.pop(role) for role in SERVERS if role in sizes}
        python = sum(sizes.values())
        return {work.ALL_MEMORY: python + sum(servers.values()), work.PYTHON_MEMORY: python, **servers}

    def cpu_seconds(self) -> Counter[str]:
        used = dict.fromkeys(self.pids, 0.0) | {"load generator": time.process_time()}
        for role, process in self._processes():
            with suppress(psutil.NoSuchProcess):
                used[role] += sum(process.cpu_times()[:4])  # With that of its children that have ended.
        return Counter(used)

    @contextmanager
    def cost(self, figures: Figures, kind: str, sagas: int) -> Iterator[None]:
        before = self.cpu_seconds()
        yield
        for role, used in (self.cpu_seconds() - before).items():
            figures[f"CPU ms a saga, {kind}: {role}"] = 1000 * used / sagas

    def _processes(self) -> Iterator[tuple[str, psutil.Process]]:
        for role, pid in self.pids.items():
            assert pid, f"{role} has ended"
            yield role, (process := psutil.Process(pid))
            if role != "launcher":  # Its children are the other roles.
                yield from ((role, child) for child in process.children(recursive=True))
