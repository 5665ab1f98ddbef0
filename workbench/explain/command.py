"""`saga explain`."""

from rich.text import Text

from chassis.http import peers
from chassis.settings import Settings
from contracts.envelope import ANNOUNCEMENTS
from observer.history import Sighting, causal_tree
from orders.tables import Order
from workbench import story
from workbench.audit import books
from workbench.explain.retell import retell
from workbench.explain.trace import Debt, Trace, trace
from workbench.replay.files import dump
from workbench.stack import status
from workbench.stack.stored import stored
from workbench.terminal import BadInput, Exit, out, printable, say, say_json

ADVICE = {
    "topic": "saga status  # is {role} behind, or deaf?",
    "outbox": "saga status  # can {role} reach the broker?",
    "provider call": "check the provider; the call is repeated until it answers, and {role}'s log has each error",
}


async def main(settings: Settings, id_: str, as_json: bool, as_scenario: bool) -> Exit:
    if printable(id_) != id_:
        raise BadInput("an order's id holds no control characters")
    async with stored(settings) as (backend, roles), peers.client(backend.settings) as http:
        account = (await books.accounts(backend, [id_], outside={}))[id_]
        if account.order.status == "new":
            raise BadInput(f"Orders has no order {id_}")
        found = await trace(backend, roles, id_)
        running = {p.role for p in (await status.look(backend.settings, http)).processes if p.url}
    for debt in found.debts:
        _advise(debt, debt.role in running)
    order = account.order
    if as_scenario:
        finished = order.status in ("shipped", "cancelled") and not found.debts
        scenario = retell(account, found.story, finished)
        say_json(scenario) if as_json else print(dump(scenario), end="")
    elif as_json:
        events = [_event(sighting) for sighting in found.story if sighting.type not in ANNOUNCEMENTS]
        facts = {"id": id_, "status": order.status, "reason": order.reason, "events": events}
        deadline = order.deadline.isoformat() if order.deadline and order.status == "pending" else None
        say_json(facts | {"waiting_for": [debt.model_dump() for debt in found.debts], "deadline": deadline})
    else:
        _show(order, found)
    return Exit.FINE


def _advise(debt: Debt, running: bool) -> None:
    if not running:
        debt.detail += f"; {debt.role} is not running"
    debt.help = debt.help or (ADVICE[debt.where] if running else "saga run {role}").format(role=debt.role)


def _event(sighting: Sighting) -> dict[str, object]:
    facts = {name: getattr(sighting, name) for name in ("id", "type", "source", "cause")}
    return facts | {"time": sighting.time.isoformat(timespec="microseconds")}


def _show(order: Order, found: Trace) -> None:
    say(f"Order {order.id} is {order.status}" + (f" ({order.reason})" if order.reason else ""), "bold")
    times = {sighting.id: sighting.time for sighting in found.story}
    for depth, sighting in causal_tree(found.story):
        cause = times.get(sighting.cause or "")
        when = "+" + story.duration((sighting.time - cause).total_seconds()) if cause else f"{sighting.time:%H:%M:%S}"
        who = printable(f"{sighting.source:<11}")
        out.print(Text.assemble((f"  {when:>9}  ", "dim"), who, "  " * depth, story.describe(sighting)))
    for debt in found.debts:
        say(f"\n{debt.role} owes {' or '.join(debt.owes) or 'a change of its own state'}", "bold yellow")
        say(f"  where: {debt.where}. {debt.detail}\n  help:  {debt.help}")
    if order.status == "pending":
        stranded = "" if found.debts else "Nothing is under way: was a dead letter discarded? "
        say(f"\n{stranded}Unless it is confirmed by {order.deadline:%Y-%m-%d %H:%M:%S} UTC, it will be cancelled.")
