"""A call that was refused is parked until a person answers. `GET /calls` lists those that wait."""

from dbos import DBOS

from orchestrated.plumbing.database import Transaction
from orchestrated.plumbing.steps import transaction_step
from orchestrated.rules.values import Answer, Order

A_DAY = 24 * 60 * 60


async def ask(order: Order, call: str, problem: str) -> Answer:
    """The call's id is the message's topic, so an answer that was meant for an earlier attempt is never taken."""
    id = f"{order.id}/{call}"
    await _park(id, order, problem)
    while not (answer := await DBOS.recv_async(id, timeout_seconds=A_DAY)):
        DBOS.logger.warning("%s still waits for an operator: %s", id, problem)
    await _unpark(id)
    return Answer(answer)


@transaction_step
def _park(db: Transaction, id: str, order: Order, problem: str) -> None:
    db.run(
        "INSERT INTO parked_calls VALUES (:id, :order, :problem) ON CONFLICT DO NOTHING",
        id=id,
        order=order.id,
        problem=problem,
    )


@transaction_step
def _unpark(db: Transaction, id: str) -> None:
    db.run("DELETE FROM parked_calls WHERE id = :id", id=id)
