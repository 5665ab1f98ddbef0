"""The saga on DBOS: a worker process. Workflows are called directly, with no queue and no HTTP."""

import sys
import time
from concurrent.futures import ThreadPoolExecutor

from dbos import DBOS, SetWorkflowID

from benchmarks import peer_steps
from benchmarks.work import Order, jobs

THREADS = 2

place, charge, reserve, book, ship, cancel, refund = (
    DBOS.step()(getattr(peer_steps, name))
    for name in ("place", "charge", "reserve", "book", "ship", "cancel", "refund")
)


@DBOS.workflow()
def saga(order: Order) -> float:
    place(order)
    if not charge(order):
        return float(cancel(order))
    if not reserve(order):
        decided = cancel(order)
        refund(order)
        return float(decided)
    book(order)
    return float(ship(order))


def run(order: Order, due: float) -> float:
    time.sleep(max(due - time.time(), 0))
    with SetWorkflowID(order["id"]):
        return float(saga(order)) - due


def main(url: str, worker: str) -> None:
    peer_steps.connect(url, THREADS)
    tuned = {"sys_db_pool_size": THREADS + 2, "use_listen_notify": False, "db_engine_kwargs": {"pool_pre_ping": False}}
    DBOS(config={"name": "saga", "system_database_url": url, "executor_id": worker, "log_level": "ERROR", **tuned})
    DBOS.launch()
    with ThreadPoolExecutor(THREADS) as threads:
        for batch, report in jobs():
            report(list(threads.map(run, *zip(*batch, strict=True))))
    DBOS.destroy()


if __name__ == "__main__":
    main(*sys.argv[1:3])
