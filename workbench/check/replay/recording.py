"""What the player shows: after each move of a scenario, what changed in every table, topic and ledger, and why."""

from collections import Counter
from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from pydantic_core import to_jsonable_python
from sqlalchemy import Connection, Table, select

from chassis import tables
from chassis.inputs import Call, CallQueue
from chassis.invariants import Step
from chassis.ports import Record
from chassis.role import Role
from chassis.rows import Rows
from observer.sequence import Lane, Mark
from workbench.check.replay.faults import Faults
from workbench.check.replay.frames import Change, Frame
from workbench.check.replay.scenario import SAGA
from workbench.check.replay.stage import START, Stage

Place = tuple[str, str, str]  # A role or a provider, one of its tables, and a key in it.
CRASHES = {
    "before_commit": "before the commit, so the transaction rolls back and the broker will deliver again",
    "after_commit": "after the commit and before its offset's, so the broker will deliver again",
    "after_publish": "before it deletes the outbox rows, so it will publish them again",
    "after_call": "before it records the answer, so it will make the call again with the same key",
}


@dataclass
class Recording:
    stage: Stage
    roles: Mapping[str, Role]
    faults: Faults
    steps: Sequence[Step]
    frames: list[Frame] = field(default_factory=list)
    on_frame: Callable[[int], Awaitable[None]] | None = None  # Gets each new frame's number, before anything moves.
    _shown: dict[Place, str] = field(default_factory=dict)
    _fired: Counter[str] = field(default_factory=Counter)
    _told: int = 0

    async def note(self, role: str, why: str = "", mark: str = "", *, always: bool = False) -> None:
        """Add a frame if anything has happened. The handlers that ran and any crash complete the sentence."""
        ran, self._told = self.steps[self._told :], len(self.steps)
        said = [why, *map(_sentence, ran)]
        for name in self.faults.fired - self._fired:
            if name.startswith("crash "):
                said, mark = [*said, f"{role} crashes {CRASHES[name.removeprefix('crash ')]}."], "crash"
        self._fired, now = self.faults.fired.copy(), await self._look()
        changes = [_change(at, now.get(at)) for at in now | self._shown if now.get(at) != self._shown.get(at)]
        self._shown = now
        said = said if any(said) or not changes else [f"{role or 'The service'} updates its call queue."]
        if changes or mark or always:
            seconds, sentences = (self.stage.now - START).total_seconds(), list(filter(None, said))
            marks = [each for step in ran for each in _marks(step)]
            if role and mark in ("crash", "time-out", "dead letter"):
                marks.append(Mark.model_validate({"kind": mark, "lane": role, "label": mark}))
            self.frames.append(Frame(seconds=seconds, lane=role, sentences=sentences, marks=marks, changes=changes))
            if self.on_frame:
                await self.on_frame(len(self.frames) - 1)

    def lanes(self) -> list[Lane]:
        lanes = [Lane(name="outside", kind="outside")]
        for name, role in self.roles.items():
            lanes.append(Lane(name=name, kind="service"))
            if role.provider and role.provider.sandbox:
                lanes.append(Lane(name=role.provider.sandbox.name, kind="provider"))
        return lanes

    async def delivered(self, role: str, records: Sequence[Record]) -> None:
        """Say which of these records the inbox dropped, and which were parked."""
        ids, before = [record.header("ce_id") or "junk" for record in records], self._shown
        repeats = [id_ for id_ in ids if (role, "inbox", id_) in before]
        letters = {place for place in await self._look() if place[:2] == (role, "dead letters")} - before.keys()
        said = [f"{role} gets {id_} again, and its inbox drops the duplicate." for id_ in repeats]
        said += [f"{role} cannot handle {id_}, and parks it as a dead letter." for *_, id_ in sorted(letters)]
        await self.note(role, " ".join(said), "dead letter" if letters else "duplicate" if repeats else "")

    async def _look(self) -> dict[Place, str]:
        found: dict[Place, str] = {}
        for name, role in self.roles.items():
            assert role.store
            found |= await (await self.stage.database(role.store)).read(partial(_in_database, role=role))
            mailbox = self.stage.wire.mailboxes[name]
            for record in filter(mailbox.concerns, (*mailbox.waiting, *mailbox.expected)):
                held = self.faults.held(record.header("ce_type"), name, record.header("ce_subject"))
                found[name, "in flight to it", record.header("ce_id") or "junk"] = "held back" * held
            if role.provider and (sandbox := role.provider.sandbox):
                (table,) = sandbox.store.schemas[0].metadata.tables.values()
                for entry in await (await self.stage.database(sandbox.store)).read(partial(_all, table=table)):
                    found[sandbox.name, "ledger", entry[0]] = _fields(dict(list(entry._mapping.items())[2:]))
        return found


def _in_database(db: Connection, role: Role) -> dict[Place, str]:
    found: dict[Place, str] = {}
    for rows in filter(None, (role.rows, role.shared.rows if role.shared else None)):
        for row in map(rows.build, _all(db, rows.table)):
            found[role.name, rows.table.name, getattr(row, rows.key.name)] = _row(rows, row)
    for title, table in (("outbox", tables.outbox), ("dead letters", tables.dead_letters)):
        for headers in db.scalars(select(table.c.headers).where(table.c.role == role.name)):
            found[role.name, title, Record("", None, headers, None).header("ce_id") or "junk"] = ""
    inbox = select(tables.inbox.c.event_id).where(tables.inbox.c.role == role.name)
    return found | {(role.name, "inbox", id_): "" for id_ in db.scalars(inbox)}


def _all(db: Connection, table: Table) -> Sequence[Any]:
    return db.execute(select(table)).all()


def _row(rows: Rows[Any], row: Any) -> str:
    """A queued call is shown by name only, as its arguments may be secret."""
    fields = {column.name: getattr(row, column.name) for column in rows.table.c if not column.primary_key}
    if isinstance(row, CallQueue):
        fields |= {"calls": None, "due_at": None, "next_call": row.next_call, "parked": row.call_is_parked or None}
    blank = rows.blank("") if "status" in fields else None
    return _fields({name: value for name, value in fields.items() if value != getattr(blank, name, None)})


def _fields(fields: Mapping[str, Any]) -> str:
    """One on each line. Lists, times and hashes would only crowd the page."""
    plain = to_jsonable_python({name: value for name, value in fields.items() if not hasattr(value, "tzinfo")})
    shown = {name: value for name, value in plain.items() if isinstance(value, str | int) and name != "fingerprint"}
    return "\n".join(f"{name}: {value}" for name, value in shown.items())


def _sentence(step: Step) -> str:
    if isinstance(step.input, Call):
        if step.input in step.outputs:
            return ""
        return f"{step.role} withdraws {type(step.input).__name__}, as {step.given.id} no longer needs it."
    before, after = (getattr(row, "status", None) for row in (step.before, step.after))
    did = [f"goes from {before} to {after}"] if before != after else []
    for output in step.outputs:
        name = type(output).__name__
        did.append(f"queues the call {name}" if isinstance(output, Call) else f"writes {name} to its outbox")
    if not did:
        did = [
            "updates its row"
            if step.before != step.after
            else f"changes nothing, as its row is {before or 'as it was'}"
        ]
    return f"{step.role} gets {type(step.input).__name__} for {step.given.id}, so it {' and '.join(did)}."


def _change(place: Place, text: str | None) -> Change:
    lane, table, key = place
    lines = (line.partition(": ") for line in (text or "").splitlines())
    fields = None if text is None else {name: value for name, _, value in lines}
    return Change(lane=lane, table=table, key=key, fields=fields)


def _marks(step: Step) -> list[Mark]:
    marks, name = [], type(step.input).__name__
    senders = [edge.role for edge in SAGA.edges if name in edge.emits]
    if senders:
        id_ = step.input.identify(step.given.id)
        marks.append(Mark(kind="delivered", lane=senders[0], target=step.role, label=name, id=id_))
    for output in step.outputs:
        if (name := type(output).__name__) in SAGA.events:
            id_, gloss, tone = output.identify(step.given.id), SAGA.gloss(name), SAGA.kind_of(name)
            marks.append(Mark(kind="written", lane=step.role, label=name, gloss=gloss, id=id_, tone=tone))
    return marks
