"""Breadth-first search, so the first counter-example found is a shortest one."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import pairwise

from chassis.ops.troubled_calls import CannotDo
from workbench.check.verify.machine import Machine, Move, State


@dataclass
class Result:
    states: int
    findings: list[str] = field(default_factory=list)
    path: list[Move] = field(default_factory=list)
    cut_short: bool = False


@contextmanager
def _without_collections() -> Iterator[None]:
    """A search makes millions of tuples and no cycles."""
    gc.disable()
    try:
        yield
    finally:
        gc.enable()


def search(machine: Machine, max_faults: int | None, max_states: int, start: State | None = None) -> Result:
    """The reduced search says whether anything is wrong. Its paths skip steps, so a full one then finds the way."""
    result = breadth_first(machine, max_faults, max_states, start, reduced=True)
    return breadth_first(machine, max_faults, max_states, start, reduced=False) if result.findings else result


@_without_collections()
def breadth_first(
    machine: Machine, max_faults: int | None, max_states: int, start: State | None = None, *, reduced: bool
) -> Result:
    nodes = [(start or machine.start(), 0)]  # A state, and the faults spent in reaching it.
    index, parents = {nodes[0][0]: 0}, [0]  # For each state, the node that has spent the fewest.
    leads_from: list[list[int]] = [[]]  # By moves that are no faults.
    resting = []

    def failure(at: int, findings: list[str]) -> Result:
        if reduced:
            return Result(len(nodes), findings)
        states = [nodes[at][0]]
        while at:
            states.insert(0, nodes[at := parents[at]][0])
        path = [next(move for move in machine.moves(a) if move.to == b) for a, b in pairwise(states)]
        return Result(len(nodes), findings, path)

    for at, (state, spent) in enumerate(nodes):  # The list grows as it is walked.
        if at >= max_states:
            return Result(at, cut_short=True)
        try:
            if rests := machine.at_rest(state):
                resting.append(at)
            findings = machine.faults(state, rests)
            moves = [] if findings else machine.moves(state, faults=spent != max_faults)
        except CannotDo as error:
            findings = [*state.findings, str(error)]
        if findings:
            return failure(at, findings)
        for move in moves:
            cost = spent + (move.fault and max_faults is not None)
            after = move.to
            if reduced and after not in index:
                after = machine.without_ignored(after, max_faults is not None)
            if (to := index.get(after)) is None or nodes[to][1] > cost:
                to = index[after] = len(nodes)
                nodes.append((after, cost))
                parents.append(at)
                leads_from.append([])
            if not (move.fault or move.job.bit & state.optional):  # Rest must not depend on what may never come.
                leads_from[to].append(at)

    can_rest = set(resting)
    for at in resting:
        earlier = {source for source in leads_from[at] if source not in can_rest}
        can_rest.update(earlier)
        resting += earlier
    if len(can_rest) < len(nodes):
        why = f"; {machine.effects.last_error}" if machine.effects.last_error else ""
        return failure(min(set(range(len(nodes))) - can_rest), [f"from here the saga can never come to rest{why}"])
    return Result(len(nodes))
