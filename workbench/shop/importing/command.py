"""`saga import`."""

from pathlib import Path

import httpx

from chassis.settings import Settings
from observer import peers
from workbench.shop.importing import client
from workbench.shop.importing.options import Options
from workbench.shop.importing.order_file import OrderFile, Rejected
from workbench.shop.importing.reading import read_orders
from workbench.stack.stack_file import find, no_stack
from workbench.stack.status import look
from workbench.terminal import BadInput, Exit, note, progress_bar, say, say_json


async def main(settings: Settings, path: Path, options: Options, restock: bool, dry_run: bool, as_json: bool) -> Exit:
    file = read(path, options)
    if not dry_run:
        settings = find(settings)
        async with peers.client(settings, timeout_seconds=60) as http:
            urls = (await look(settings, http)).urls
            if not urls:
                raise no_stack(settings)
            if silent := {"orders", "inventory" if restock else "orders"} - urls.keys():
                raise BadInput(f"{' and '.join(sorted(silent))} does not answer; see `saga status`")
            if restock:
                http.base_url = urls["inventory"]
                await client.restock(http, file.units)
            http.base_url = urls["orders"]
            await place(http, file)
    if as_json:
        say_json(file.summary())
    else:
        show(file, "Would accept" if dry_run else "Accepted")
    return Exit.FAILED if file.rejected else Exit.FINE


def read(path: Path, options: Options) -> OrderFile:
    file = read_orders(path, options)
    for remark in file.remarks:
        note(remark, "yellow")
    return file


async def place(http: httpx.AsyncClient, file: OrderFile) -> None:
    """Send the file's orders. Any that Orders refuses moves to the file's rejected ones."""
    offered, file.orders = file.orders, []
    with progress_bar() as bar:
        task = bar.add_task("Placing orders", total=len(offered))
        async for order, refusal in client.send(http, offered):
            bar.advance(task)
            if refusal:
                file.rejected.append(Rejected(order.id, order.row, refusal))
            else:
                file.orders.append(order)


def show(file: OrderFile, verb: str) -> None:
    for refusal in sorted(file.rejected, key=lambda refusal: refusal.row):
        say(f"Refused {refusal.order or 'a row'} (row {refusal.row}): {refusal.why}", "yellow")
    if file.ignored_columns:
        say(f"Ignored columns: {', '.join(file.ignored_columns)}")
    worth = ", ".join(f"{total} {currency}" for currency, total in file.totals().items()) or "nothing"
    say(f"{verb} {len(file.orders)} orders worth {worth}; refused {len(file.rejected)}.", "bold")
