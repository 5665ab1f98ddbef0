"""Comparing what a scenario expects with what the databases, ledgers and topics hold."""

from collections.abc import AsyncIterator
from functools import partial

from chassis import dead_letters
from contracts.envelope import DEAD_LETTERS
from inventory import tables as inventory
from logistics import tables as logistics
from workbench.audit import books
from workbench.replay.files import Location
from workbench.replay.scenario import Expectation
from workbench.replay.world import World


async def mismatches(world: World, expected: Expectation) -> AsyncIterator[tuple[Location, str]]:
    async for at, wanted, actual in _pairs(world, expected):
        if wanted != actual:
            yield at, f"{'.'.join(map(str, at))}: expected {_show(wanted)}, actual {_show(actual)}"


async def _pairs(world: World, expected: Expectation) -> AsyncIterator[tuple[Location, object, object]]:
    stage = world.stage
    for id_, account in (await books.accounts(stage, list(expected.orders))).items():
        if account.order.status == "new":
            yield ("orders", id_), "an order", "never placed"
            continue
        own = [record for record in stage.wire.published if record.header("ce_subject") == id_]
        sequence = list(dict.fromkeys(r.header("ce_type") or "" for r in own if r.topic != DEAD_LETTERS))
        actual = {
            "status": account.order.status,
            "reason": account.order.reason,
            "charges": len(account.charges),
            "refunds": len(account.refunds),
            "parcels": len(account.parcels),
            "events": sorted(sequence),
            "sequence": sequence,
        }
        for name, wanted in expected.orders[id_].model_dump(exclude_unset=True).items():
            yield ("orders", id_, name), sorted(set(wanted)) if name == "events" else wanted, actual[name]
    if expected.stock:
        shelves = {s.sku: s.available for s in await books.everything(stage, inventory.STORE, inventory.SHELF_ROWS)}
        for sku, available in expected.stock.items():
            yield ("stock", sku), available, shelves.get(sku, "never stocked")
    if expected.slots:
        regions = {r.name: r.available for r in await books.everything(stage, logistics.STORE, logistics.REGION_ROWS)}
        for region, available in expected.slots.items():
            yield ("slots", region), available, regions.get(region, "no limit")
    if expected.dead_letters is not None:
        yield ("dead_letters",), expected.dead_letters, await count_dead_letters(world)


async def count_dead_letters(world: World) -> int:
    total = 0
    for role in world.parts.roles.values():
        assert role.store
        total += await (await world.stage.database(role.store)).read(partial(dead_letters.count, role=role.name))
    return total


def _show(value: object) -> str:
    return f"[{', '.join(value)}]" if isinstance(value, list) else str(value)
