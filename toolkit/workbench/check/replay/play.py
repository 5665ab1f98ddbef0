"""Playing one scenario: its steps, then rest, then its expectations and the audit."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Any, NamedTuple, Self

from chassis.ops.troubled_calls import CannotDo
from chassis.settings import Settings
from observer.history import ObservedEvent
from workbench.awaiting import names
from workbench.check.bugs import planted
from workbench.check.coverage import Coverage
from workbench.check.replay.expectations import dead_letters, mismatches
from workbench.check.replay.stage import Stage, open_stage
from workbench.check.replay.steps import Impossible, Steps
from workbench.check.replay.world import Restless, World
from workbench.check.rules import ENDS, EXPECT, POSSIBLE
from workbench.check.scenarios.files import Location
from workbench.check.scenarios.format import Expectation, Scenario, Step
from workbench.check.scenarios.reading import read_scenario, read_step
from workbench.operate.audit.verdict import audit
from workbench.outside_inputs import as_step
from workbench.saga import Saga

REST_WITHIN = timedelta(hours=1)  # Of the last step, or of the last timer that is set then.
OPERATOR_ROUNDS = 5
INPUT_ROUNDS = 20


class Failure(NamedTuple):
    kind: str  # violated, unsettled, parked, expectation or step
    message: str
    at: Location = ()


@dataclass
class Play:
    world: World
    steps: Steps
    scenario: Scenario
    failures: list[Failure] = field(default_factory=list)
    coverage: Coverage = field(default_factory=Coverage)
    _finished: bool = False
    _taken: int = 0
    _checked: int = 0

    @classmethod
    async def through(cls, stage: Stage, scenario: Scenario) -> Self:
        played = await cls.begin(stage, scenario)
        for step in scenario.steps:
            await played.take(step)
        await played.finish()
        played.fail_unreached_crashes()
        return played

    @classmethod
    async def alone(cls, saga: Saga, scenario: dict[str, Any]) -> Self:
        """Play a scenario that a checker has made, on a stage of its own."""
        async with open_stage(saga, Settings.model_construct(), kafka=False) as stage:
            return await cls.through(stage, read_scenario(saga, scenario))

    @classmethod
    async def begin(cls, stage: Stage, scenario: Scenario) -> Self:
        world = await World(stage, planted(stage.saga, scenario.bug)).open()
        stage.wire.in_transit = scenario.manual
        play = cls(world, Steps(world, scenario.manual), scenario)
        await play.steps.set_up(scenario)
        return play

    async def take(self, step: Step) -> None:
        (name, argument), at = step.only(), ("steps", self._taken)
        self._taken += 1
        try:
            if name == "expect":
                await self._compare(argument, at)
            else:
                await self.steps.take(name, argument)
                await self.world.note("")
            if not self.scenario.manual:
                await self.world.run()
        except Impossible as error:
            await self.world.note("", "The scenario's next step cannot be taken.", always=True)
            self._add(Failure("step", str(error), at), POSSIBLE)
        except Restless:
            self._add(Failure("unsettled", "events never stop", at), ENDS)
        await self._check(at)

    async def finish(self) -> list[Failure]:
        world = self.world
        world.faults.holds.clear()
        world.stage.wire.in_transit = False
        for role in world.nodes:
            await self.steps.start(role)
        for name in sorted(world.faults.disconnected):
            await self.steps.reconnect(name)
        world.set_clock(world.stage.now)
        await world.note(
            "", "The scenario has no more steps. The rest runs by itself." if self.scenario.manual else None
        )
        broken_earlier: list[str] = []
        try:
            await world.run()
            until = await self._do_all_but_deadlines()
            if self.scenario.operator and await world.awaited():
                until = await self._send_awaited_inputs()
            await self._find_stalled()
            await world.pass_time(until, routine=False)
            broken_earlier = await self._broken_before_routine_timers()
            await world.do_routine_timers_once()
            for _ in range(OPERATOR_ROUNDS if self.scenario.operator else 0):
                if not await self.steps.operate():
                    break
                await world.run()
                await world.pass_time(world.stage.now + REST_WITHIN, routine=False)
        except Restless:
            self._add(Failure("unsettled", "events never stop"), ENDS)
        except CannotDo as error:
            self._add(Failure("parked", str(error)), ENDS)
        self._finished = True
        await self._check(())
        await self._compare(self.scenario.expect, ())
        result = await audit(world.saga, world.stage, list(world.parts.roles.values()))
        self.coverage.endings.update(
            {name: result.figures[f"{self.world.saga.noun}s"][name] for name in self.world.saga.endings}
        )
        if result.verdict != "ok":  # A recheck that only parks a call must not hide the rule that broke first.
            for finding in (each for each in broken_earlier if each not in result.findings):
                self._add(Failure("violated", f"the audit said, before a routine check: {finding}"), ENDS, finding)
        kind = "parked" if result.dead_letters or result.parked_calls else result.verdict
        prefix = "rest never came" if result.verdict == "unsettled" else "the audit says"
        for finding in result.findings:
            self._add(Failure(kind, f"{prefix}: {finding}"), ENDS, finding)
        if result.dead_letters:
            for message in dict.fromkeys(f"{x.role} parked {x.type}: {x.error}" for x in await dead_letters(world)):
                self._add(Failure("parked", message), ENDS)
        await world.note("", always=True)
        return self.failures

    async def _do_all_but_deadlines(self) -> datetime:
        """Returns the time by which all must be at rest."""
        until = max([self.world.stage.now, *(due for _, _, due in await self.world.timers())]) + REST_WITHIN
        await self.world.pass_time(until, deadlines=False, routine=False)
        return until

    async def _send_awaited_inputs(self) -> datetime:
        """An input that is taken again and again, and ends nothing, is no excuse for an instance that is stalled."""
        world, saga = self.world, self.world.saga
        awaited = await world.awaited()
        for turn in range(INPUT_ROUNDS):
            for id_, inputs in awaited.items():
                await self.steps.take(*read_step(saga, as_step(inputs[turn % len(inputs)], id_)).only())
            await world.run()
            until = await self._do_all_but_deadlines()
            if not (awaited := await world.awaited()):
                break
        for id_, inputs in awaited.items():
            message = f"{saga.noun} {id_} still waits for {' or '.join(names(inputs))}, after {INPUT_ROUNDS} inputs"
            self._add(Failure("violated", message), ENDS)
        return until

    async def _broken_before_routine_timers(self) -> list[str]:
        """The saga is at rest by then, as `verify` has it. After a lost webhook it cannot be right yet."""
        world = self.world
        if world.faults.fired["webhook lost"] or not await world.routine_times():
            return []
        result = await audit(world.saga, world.stage, list(world.parts.roles.values()))
        return result.findings if result.verdict == "violated" and not result.parked_calls else []

    async def _find_stalled(self) -> None:
        """A deadline is for outages. If an instance needs one although nothing is broken, a step is missing."""
        timers, awaited = await self.world.timers(), await self.world.awaited()
        waiting = [key for role, key, _ in timers if self.world.saga.has_deadline(role) and key not in awaited]
        if waiting and not (await dead_letters(self.world) or await self.world.books.parked()):
            for each in (await self.world.books.instances(waiting)).values():
                self._add(
                    Failure("violated", self.world.saga.stalled(each.id, str(self.world.saga.status_in(each)))), ENDS
                )

    def stories(self) -> dict[str, list[ObservedEvent]]:
        stories: dict[str, list[ObservedEvent]] = {}
        for record in self.world.stage.wire.published:
            if observed := self.world.saga.observe(record, self.world.stage.now):
                stories.setdefault(observed.subject, []).append(observed)
        return stories

    async def _compare(self, expected: Expectation, at: Location) -> None:
        found = [each async for each in mismatches(self.world, expected)]
        if found and not self._finished:
            await self.world.note(
                "", "The scenario checks what it expects here, and finds something else.", always=True
            )
        for where, message in found:
            self._add(Failure("expectation", message, (*at, "expect", *where)), EXPECT)

    async def _check(self, at: Location) -> None:
        """The invariants of the handlers that have run since the last check."""
        witness, changed = self.world.witness, set[str]()
        recent, self._checked = witness.steps[self._checked :], len(witness.steps)
        self._violated(witness.findings, at)
        for step in recent:
            self.coverage.note(step)
            self._violated(self.world.saga.faults_in(step), at)
            if step.before != step.after and (
                step.role == self.world.saga.owner.name or self.world.parts.roles[step.role].invariants
            ):
                changed.add(step.given.id)
        for instance in (await self.world.books.instances(sorted(changed))).values() if changed else ():
            self._violated(self.world.saga.faults_in(instance), at)

    def _violated(self, messages: Iterable[str], at: Location) -> None:
        """These rules hold at every moment, so a recording has marked them already."""
        for message in messages:
            if all(message != failure.message for failure in self.failures):
                self.failures.append(Failure("violated", message, at))

    def _add(self, failure: Failure, rule: str, finding: str = "") -> None:
        """A recording marks `rule`, unless an invariant found it. `finding` is the message without a prefix."""
        self.failures.append(failure)

    def fail_unreached_crashes(self) -> None:
        for crash in self.world.faults.crashes:
            at = next(index for index, step in enumerate(self.scenario.steps) if step.crash == crash)
            message = f"{crash.role} never got to {crash.at}, so never crashed"
            self._add(Failure("step", message, ("steps", at)), POSSIBLE)
