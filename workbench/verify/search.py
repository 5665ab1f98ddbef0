"""Breadth-first search, so the first counter-example found is a shortest one."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from contracts.events import PedidoCancelado, PedidoConfirmado
from logistics.provider import Handover
from payments.provider import Movement
from workbench.audit import invariants
from workbench.audit.books import Account
from workbench.verify.machine import Machine, State

SERVICES = ("orders", "payments", "inventory", "logistics")


@dataclass
class Result:
    states: int
    findings: list[str] = field(default_factory=list)
    counter_example: list[str] = field(default_factory=list)


def search(machine: Machine, starts: dict[State, str], max_faults: int | None, tick: Callable[[int], None]) -> Result:
    nodes = [(state, 0) for state in starts]  # A state, and the faults spent in reaching it.
    index = {node: at for at, node in enumerate(nodes)}
    trail: list[tuple[int | None, str]] = [(None, told) for told in starts.values()]
    leads_from: list[list[int]] = [[] for _ in nodes]  # By moves that are no faults.
    resting = []

    def failure(at: int | None, findings: list[str]) -> Result:
        path = []
        while at is not None:
            at, told = trail[at]
            path.append(told)
        return Result(len(nodes), findings, path[::-1])

    for at, (state, spent) in enumerate(nodes):  # The list grows as it is walked.
        tick(at)
        if rests := machine.at_rest(state):
            resting.append(at)
        if findings := list(_violations(machine, state, rests)):
            return failure(at, findings)
        for told, fault, following in machine.moves(state):
            if fault and spent == max_faults:
                continue
            node = following, spent + (fault and max_faults is not None)
            if (to := index.setdefault(node, len(nodes))) == len(nodes):
                nodes.append(node)
                trail.append((at, told))
                leads_from.append([])
            if not fault:
                leads_from[to].append(at)

    can_rest = set(resting)
    for at in resting:
        earlier = [source for source in leads_from[at] if source not in can_rest]
        can_rest.update(earlier)
        resting += earlier
    if len(can_rest) < len(nodes):
        return failure(min(set(range(len(nodes))) - can_rest), ["from here the saga can never come to rest"])
    return Result(len(nodes))


def _violations(machine: Machine, state: State, rests: bool) -> Iterator[str]:
    holdings = invariants.Holdings()
    for id_ in (str(order.id) for order in machine.orders):
        if rests or machine.row(state, "orders", id_).status == "shipped":
            account = _account(machine, state, id_)
            yield from invariants.always(account)
            if rests:
                yield from invariants.at_rest(account)
                holdings.add(account)
    if rests:
        yield from holdings.compare(machine.row(state, "inventory", ""), machine.row(state, "logistics", ""))


def _account(machine: Machine, state: State, id_: str) -> Account:
    account = Account(*(machine.row(state, role, id_) for role in SERVICES))
    for entry in (entry for entry in state.ledger if entry.order_id == id_):
        if isinstance(entry, Handover):
            account.parcels.append(entry)
        elif entry.kind != "decline":
            (account.charges if entry.kind == "charge" else account.refunds).append(Movement(*entry[:5]))
    heard = {type(input_.value) for input_ in machine.published(state) if input_.origin.subject == id_}
    account.decisions = heard & {PedidoConfirmado, PedidoCancelado}
    return account
