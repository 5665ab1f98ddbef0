"""`saga explain`."""

from collections.abc import Awaitable, Callable
from typing import Any

from rich.text import Text

from chassis.invariants import Instance
from chassis.ops.pending import PendingWork
from chassis.settings import Settings
from contracts.envelope import ANNOUNCEMENTS
from observer import peers
from observer.history import ObservedEvent, causal_tree
from workbench.operate import story
from workbench.operate.audit.books import Books
from workbench.operate.explain.trace import Trace, trace
from workbench.roles import saga
from workbench.stack import status
from workbench.stack.stored import stored
from workbench.text.scenario_yaml import dump
from workbench.text.terminal import BadInput, Exit, note, out, printable, say, say_json

# Given an instance, its events and whether it has finished: a scenario, and what that leaves out or guesses.
Retell = Callable[[Instance, list[ObservedEvent], bool], Awaitable[tuple[dict[str, Any], list[str]]]]
ADVICE = {
    "topic": "saga status  # is {role} behind, or stalled?",
    "outbox": "saga status  # can {role} reach the broker?",
    "provider call": "check the provider; the call is repeated until it answers, and `saga calls list` has its error",
}


async def main(settings: Settings, id_: str, as_json: bool, retell: Retell | None = None) -> Exit:
    """With `retell`, it prints a scenario."""
    chosen = saga()
    if printable(id_) != id_:
        raise BadInput("an id holds no control characters")
    async with stored(settings) as (backend, roles), peers.client(backend.settings) as http:
        instance = (await Books(backend, roles, outside={}).instances([id_]))[id_]
        state, found = chosen.status_in(instance), await trace(backend, roles, id_)
        if not state and (retell or not found.story):
            raise BadInput(f"{chosen.owner.name.title()} has no {chosen.noun} {id_}")
        state = state or f"unknown to {chosen.owner.name.title()}"
        running = {p.role for p in (await status.look(backend.settings, http)).processes if p.url}
    for work in found.pending:
        _advise(work, work.role in running)
    reason = chosen.status_of(found.story)[1] or getattr(instance.rows[chosen.owner.name], "reason", None)
    if retell:
        scenario, notes = await retell(instance, found.story, state in chosen.endings and not found.pending)
        for each in notes:
            note(each, "yellow") if as_json else print(f"# {printable(each)}")
        say_json(scenario) if as_json else print(dump(scenario), end="")
    elif as_json:
        events = [_event(observed) for observed in found.story if observed.type not in ANNOUNCEMENTS]
        facts: dict[str, object] = {"id": id_, "status": state, "reason": reason, "events": events}
        deadline = found.deadline and found.deadline.isoformat()
        facts |= {"owed": chosen.owed(found.story), "runbook": [each.model_dump() for each in found.causes]}
        say_json(
            facts | {"waiting_for": [work.model_dump(mode="json") for work in found.pending], "deadline": deadline}
        )
    else:
        say(f"{chosen.noun.title()} {id_} is {state}" + (f" ({reason})" if reason else ""), "bold")
        _show(found)
    return Exit.FINE


def _advise(work: PendingWork, running: bool) -> None:
    if not running:
        work.detail += f"; {work.role} is not running"
    work.help = work.help or (ADVICE[work.where] if running else "saga run {role}").format(role=work.role)


def _event(observed: ObservedEvent) -> dict[str, object]:
    facts = {name: getattr(observed, name) for name in ("id", "type", "source", "cause")}
    return facts | {"time": observed.time.isoformat(timespec="microseconds")}


def _show(found: Trace) -> None:
    times = {observed.id: observed.time for observed in found.story}
    if not found.story:
        say("Its history is unknown, and so is whether money is owed: the observer no longer has its events.", "yellow")
    for depth, observed in causal_tree(found.story):
        cause = times.get(observed.cause or "")
        when = "+" + story.duration((observed.time - cause).total_seconds()) if cause else f"{observed.time:%H:%M:%S}"
        who = printable(f"{observed.source:<11}")
        out.print(Text.assemble((f"  {when:>9}  ", "dim"), who, "  " * depth, story.describe(observed)))
    if owed := saga().owed(found.story):
        say(f"\n{owed}", "bold yellow")
    for work in found.pending:
        say(f"\n{work.role} owes {' or '.join(work.owes) or 'a change of its own state'}", "bold yellow")
        say(f"  where: {work.where}. {work.detail}\n  help:  {work.help}")
    for diagnosis in found.causes:
        say(f"\nCall {diagnosis.call}: {diagnosis.cause}", "bold yellow")
        say(f"  {diagnosis.advice}")
        for remedy in diagnosis.remedies:
            say(f"  If {remedy.when}:\n    {remedy.run}")
    if found.deadline:
        stranded = "" if found.pending else "Nothing is under way: was a dead letter discarded? "
        say(f"\n{stranded}Unless it is confirmed by {found.deadline:%Y-%m-%d %H:%M:%S} UTC, it will be cancelled.")
