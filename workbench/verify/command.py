"""`saga verify`: the cases that it explores, and its report."""

from typing import Any, NamedTuple

from inventory.tables import Shelf
from logistics.tables import Region
from orders.request import NewOrder
from workbench.bugs import BUGS, lesson, planted
from workbench.state_table import Transition
from workbench.terminal import Exit, progress_bar, say, say_json
from workbench.verify.machine import Machine
from workbench.verify.search import Result, search


class Case(NamedTuple):
    name: str
    orders: dict[str, tuple[str, ...]]  # The SKUs of each, one unit of each.
    supplies: tuple[tuple[int, int], ...]  # Units of each SKU and slots, for each start.
    max_faults: int | None


CASES = (
    Case("one order of two parcels", {"A": ("CAFE", "MATE")}, ((1, 1), (0, 1), (1, 0)), None),
    Case("two orders that want the last unit", {"A": ("CAFE",), "B": ("CAFE",)}, ((1, 2),), 2),
    Case("two orders that want the last slot", {"A": ("CAFE",), "B": ("CAFE",)}, ((2, 1),), 1),
)
WAREHOUSES = {"CAFE": "north", "MATE": "south"}


def explore(case: Case, bug: str | None) -> tuple[Result, set[Transition]]:
    machine = Machine(planted(bug), [_order(id_, skus) for id_, skus in case.orders.items()])
    starts = {}
    for units, slots in case.supplies:
        shelves = [Shelf(sku, warehouse, received=units, available=units) for sku, warehouse in WAREHOUSES.items()]
        state = machine.start({"inventory": shelves, "logistics": [Region("default", slots)]})
        starts[state] = f"{' and '.join(case.orders)} placed, with {units} of each SKU in stock and {slots} slots"
    with progress_bar() as bar:
        task = bar.add_task(case.name, total=None)
        result = search(machine, starts, case.max_faults, lambda n: None if n % 1000 else bar.update(task, completed=n))
        bar.remove_task(task)
    return result, machine.transitions


def _order(id_: str, skus: tuple[str, ...]) -> NewOrder:
    lines = [{"sku": sku, "quantity": 1, "unit_price": "10.00"} for sku in skus]
    return NewOrder.model_validate({"id": id_, "lines": lines})


def main(bug: str | None, list_bugs: bool, as_json: bool) -> Exit:
    if list_bugs:
        say_json({"bugs": {name: lesson(name) for name in BUGS}}) if as_json else say("\n".join(BUGS))
        return Exit.FINE
    cases: list[dict[str, Any]] = []
    for case in CASES:
        result, _ = explore(case, bug)
        cases.append({"name": case.name, "max_faults": case.max_faults, "states": result.states})
        if not as_json:
            bound = "any number of faults" if case.max_faults is None else f"faults bounded at {case.max_faults}"
            say(f"{case.name}, {bound}: {result.states:,} states")
        if result.findings:
            break
    states = sum(case["states"] for case in cases)
    if as_json:
        say_json(vars(result) | {"states": states, "violations": int(bool(result.findings)), "cases": cases})
    else:
        _show(result, states, bug)
    return Exit.FAILED if result.findings else Exit.FINE


def _show(result: Result, states: int, bug: str | None) -> None:
    if result.findings:
        say("\nThe shortest counter-example:", "bold red")
        for number, told in enumerate(result.counter_example, start=1):
            say(f"{number:>4}. {told}")
        for finding in result.findings:
            say(f"      {finding}", "red")
    else:
        say(f"No violation in {states:,} states, and every one of them can reach rest.", "bold green")
        say("A fault is a cancel, a deadline, a duplicate that changes something, or an unknown outcome.")
    if bug:
        say(f"Planted: {lesson(bug)}")
        if not result.findings:
            say(f"This explores handlers, and that bug is in the chassis: try `saga simulate --bug {bug}`.")
