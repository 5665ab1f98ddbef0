"""What each step of a scenario does: a method of that name."""

from datetime import timedelta
from functools import partial
from typing import Any

from pydantic import ValidationError

from chassis import dead_letters, inbox
from chassis.brokers.interface import Record
from chassis.ops.letters import letters
from inventory.routes import NewStock, set_stock
from logistics.routes import set_slots
from orders import commands
from orders.request import NewOrder
from orders.tables import Order
from workbench.replay.scenario import Answer, Crash, Deliver, Scenario, Selector
from workbench.replay.world import DEFAULTS, World


class Impossible(Exception):
    """The step cannot be done, so the scenario fails."""


class Steps:
    def __init__(self, world: World, manual: bool) -> None:
        self._world, self._faults, self._wire, self._manual = world, world.faults, world.stage.wire, manual
        self._placed = 0

    async def set_up(self, scenario: Scenario) -> None:
        nodes = self._world.nodes
        for sku, shelf in scenario.stock.items():
            await nodes["inventory"].database.run(partial(set_stock, sku=sku, new=NewStock(**vars(shelf))))
        for region, available in scenario.slots.items():
            await nodes["logistics"].database.run(partial(set_slots, region=region, available=available))

    async def place(self, request: NewOrder) -> None:
        if not self._world.can_move("orders"):
            raise Impossible("Orders is down, so it cannot take an order")
        self._placed += 1
        request = request.model_copy(update={"id": request.id or f"order-{self._placed}"})
        placing = commands.placing(request, self._world.stage.now, DEFAULTS.order_deadline)
        (outcome,), _ = await commands.place(self._world.nodes["orders"], [placing], room=1)
        if not isinstance(outcome, Order):
            raise Impossible(f"a different order was placed as {request.id} already")

    async def refuse(self, body: dict[str, Any]) -> None:
        try:
            NewOrder.model_validate(body)
        except ValidationError:
            return
        raise Impossible("expected Orders to refuse this order, but it is valid")

    async def cancel(self, id_: str) -> None:
        if self._world.can_move("orders"):
            await commands.cancel(self._world.nodes["orders"], id_)

    async def wait(self, duration: timedelta) -> None:
        until = self._world.stage.now + duration
        if not self._manual:
            await self._world.pass_time(until)
        self._world.set_clock(until)

    async def hold(self, selector: Selector) -> None:
        self._faults.holds.append((selector, True))

    async def release(self, selector: Selector) -> None:
        self._faults.holds.append((selector, False))

    async def duplicate(self, selector: Selector) -> None:
        mailbox = self._wire.mailboxes[selector.to]
        covered = (r for r in mailbox.done if selector.covers(r.header("ce_type"), selector.to, r.header("ce_subject")))
        again = {record.header("ce_id"): record for record in covered}
        mailbox.add(again.values())
        self._faults.fired["duplicate"] += len(again)

    async def forget(self, role: str) -> None:
        with self._world.moving(role) as node:
            while await inbox.prune(node):
                pass
            self._faults.fired["inbox pruned"] += 1

    async def stop(self, role: str) -> None:
        self._world.stopped.add(role)
        self._world.restart(role)
        self._faults.fired["stop"] += 1

    async def start(self, role: str) -> None:
        if role in self._world.stopped:
            self._world.stopped.remove(role)
            self._world.restart(role)

    async def disconnect(self, role: str) -> None:
        self._faults.disconnected.add(role)

    async def reconnect(self, role: str) -> None:
        self._faults.disconnected.discard(role)
        self._world.set_clock(self._world.stage.now)  # Whatever fell due meanwhile is tried again.

    async def crash(self, crash: Crash) -> None:
        self._faults.crashes.append(crash)

    async def break_(self, selector: Selector) -> None:
        self._faults.broken.append(selector)

    async def junk(self, topic: str) -> None:
        await self._wire.publish([Record(topic, b"junk", [], b"\xff\x00 not an event")])

    async def redrive(self, role: str) -> None:
        self._faults.broken = [selector for selector in self._faults.broken if selector.to != role]
        with self._world.moving(role, "before_commit") as node:
            for letter in await letters(node):
                await dead_letters.redrive(node, letter.id)
                self._faults.fired["parked, then redriven"] += 1

    async def discard(self, role: str) -> None:
        with self._world.moving(role) as node:
            for letter in await letters(node):
                await dead_letters.discard(node, letter.id)

    # The single moves. One that finds nothing to do does nothing, which lets a failure be shrunk.

    async def relay(self, role: str) -> None:
        if role not in self._world.stopped:
            await self._world.relay(role)

    async def deliver(self, delivery: Deliver) -> None:
        waiting, batch = await self._wire.mailboxes[delivery.to].deliverable(), list[Record]()
        for id_ in delivery.events:
            batch += [record for record in waiting if record.header("ce_id") == id_ and record not in batch][:1]
        if batch and delivery.to not in self._world.stopped:
            self._faults.fired["reordered"] += batch != waiting[: len(batch)]
            await self._world.deliver(delivery.to, batch)

    async def claim(self, role: str) -> None:
        if role not in self._world.stopped:
            await self._world.claim(role)

    async def answer(self, answer: Answer) -> None:
        if claim := next((claim for claim in self._world.claimed[answer.role] if claim.key == answer.key), None):
            await self._world.answer(answer.role, claim, answer.lose)

    async def sweep(self, role: str) -> None:
        if role not in self._world.stopped:
            await self._world.sweep()
