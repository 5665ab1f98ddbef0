"""Each `saga` command."""

import csv
import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from benchmarks import work
from benchmarks.features.filling import LINE, TROUBLED, Filled
from benchmarks.features.routes import PARKED, parked
from benchmarks.features.stopwatch import NOTHING, Stopwatch
from benchmarks.versions import CHECKOUT, ROOT
from shop.declaration import SHOP

PACKAGES = ("contracts", "inventory", "logistics", "orders", "payments", "shop")


def names(command: Any, name: str = "saga") -> Iterator[str]:
    if not hasattr(command, "commands"):
        yield name
    for word, each in getattr(command, "commands", {}).items():
        yield from names(each, f"{name} {word}")


async def operating(watch: Stopwatch, filled: Filled) -> None:
    command, order = watch.command, filled.shipped[0]
    await command("explain", order, says="shipped")
    await command("redeliver", order, says="Every role has handled every event")
    await command("calls list", says=f"{2 * TROUBLED * watch.scale} parked", grows=PARKED)
    first, second, *_ = await parked(watch, "payments", "/calls")
    paid = "PaidByOtherMeans", f"amount={LINE['unit_price']}"
    await command("calls resolve", first, *paid, says="has the answer", grows=PARKED)
    await command("calls retry", second, says="is due again", grows=PARKED)
    await command("dlq list", says=r"\n[1-9]\d* dead letters", grows=PARKED)
    await command("dlq show", (await parked(watch, "orders", "/dead-letters"))[0], says="junk", grows=PARKED)


async def clearing(watch: Stopwatch) -> None:
    """Junk fails again when it is redriven."""
    await watch.command("dlq redrive --all", says=r"Redrove 0; [1-9]\d* failed again", status=1, grows="dead letters")
    await watch.command("dlq discard --all", says=r"Discarded [1-9]", grows="dead letters")


async def on_a_stopped_stack(watch: Stopwatch) -> None:
    await watch.command("migrate", says="orders is up to date")
    await watch.command("accept-restore", "orders", says="orders will start")
    async with watch.server("run", "orders", "--port", 0, says="serving"):
        pass


async def without_a_stack(watch: Stopwatch) -> None:
    command, scale = watch.command, watch.scale
    await command("flow", says="PedidoCriado", grows=NOTHING)
    await command("new", "audits", says="audits", grows=NOTHING)
    await command("revision", "orders", "Nothing", says="Nothing has changed", grows=NOTHING)
    export = _export(watch.data / "export.csv", 2000 * scale)
    await command("import --dry-run", export, "--json", says=r'"rejected": ?\[\]', grows="orders in the file")
    export = _export(watch.data / "demo.csv", 100 * scale)
    await command("demo", export, "--json", says=rf'"shipped": ?{100 * scale}\b', grows="orders in the file")

    assert SHOP.scenarios
    (scenarios := watch.data / "scenarios").mkdir()
    for path in sorted(SHOP.scenarios.glob("*.yaml"))[: 5 * scale]:
        shutil.copy(path, scenarios)
    await command("replay --html", "player.html", scenarios, says=f"{5 * scale} passed", grows="scenarios")
    await command("simulate", "--seeds", 10 * scale, says=f"{10 * scale} seeds, no violation", grows="seeds")
    cut_short = "--max-states", 300 * scale
    await command("verify", *cut_short, says="cut short", status=3, grows="states")
    earlier = _release(watch.data / "earlier")
    await command("verify --from", earlier, *cut_short, says="cut short", status=3, grows="states")
    program = CHECKOUT.program, "run", "inventory"
    await command("conform", "inventory", "--", *program, says="conforms to inventory", grows=NOTHING)


def _release(folder: Path) -> Path:
    """The checkout with other code in Payments, which `verify --from` then has to compare with the installed one."""
    for package in PACKAGES:
        shutil.copytree(ROOT / package, folder / package)
    with (folder / "payments" / "handlers.py").open("a") as source:
        source.write("IS_EARLIER = True\n")
    return folder


def _export(path: Path, count: int) -> Path:
    with path.open("w", newline="") as file:
        rows = [(order["id"], *line.values()) for order in work.orders("export", count) for line in order["lines"]]
        csv.writer(file).writerows([("order", "sku", "quantity", "price"), *rows])
    return path
