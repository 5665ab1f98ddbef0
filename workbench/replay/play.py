"""Playing one scenario: its steps, then rest, then its expectations and the audit."""

from dataclasses import dataclass, field
from datetime import timedelta
from typing import NamedTuple, Self

from observer.history import ObservedEvent
from workbench.audit import books, invariants
from workbench.audit.verdict import audit
from workbench.bugs import planted
from workbench.replay.expectations import mismatches
from workbench.replay.files import Location
from workbench.replay.scenario import Expectation, Scenario, Step
from workbench.replay.stage import Stage
from workbench.replay.steps import Impossible, Steps
from workbench.replay.world import Restless, World

REST_WITHIN = timedelta(hours=1)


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
    _taken: int = 0
    _checked: int = 0

    @classmethod
    async def begin(cls, stage: Stage, scenario: Scenario) -> Self:
        world = await World(stage, planted(scenario.bug)).open()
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
                await getattr(self.steps, name)(argument)
            if not self.scenario.manual:
                await self.world.run()
        except Impossible as error:
            self.failures.append(Failure("step", str(error), at))
        except Restless:
            self.failures.append(Failure("unsettled", "events never stop", at))
        await self._check_shipped()

    async def finish(self) -> list[Failure]:
        world = self.world
        world.faults.holds.clear()
        world.stage.wire.in_transit = False
        for role in world.nodes:
            await self.steps.start(role)
            await self.steps.reconnect(role)
        try:
            await world.run()
            await world.pass_time(world.stage.now + REST_WITHIN)
        except Restless:
            self.failures.append(Failure("unsettled", "events never stop"))
        await self._compare(self.scenario.expect, ())
        result = await audit(world.stage, list(world.parts.roles.values()))
        kind = "parked" if result.dead_letters else result.verdict
        prefix = "rest never came" if result.verdict == "unsettled" else "the audit says"
        self.failures += [Failure(kind, f"{prefix}: {finding}") for finding in result.findings]
        return self.failures

    def stories(self) -> dict[str, list[ObservedEvent]]:
        stories: dict[str, list[ObservedEvent]] = {}
        for record in self.world.stage.wire.published:
            if observed := ObservedEvent.of(record, self.world.stage.now):
                stories.setdefault(observed.subject, []).append(observed)
        return stories

    async def _compare(self, expected: Expectation, at: Location) -> None:
        async for where, message in mismatches(self.world, expected):
            self.failures.append(Failure("expectation", message, (*at, "expect", *where)))

    async def _check_shipped(self) -> None:
        """The invariant that holds at every moment, checked as soon as it could break."""
        recent, self._checked = self.world.faults.transitions[self._checked :], len(self.world.faults.transitions)
        if shipped := [subject for subject, transition in recent if transition.after == "shipped"]:
            for account in (await books.accounts(self.world.stage, shipped)).values():
                self.failures += [Failure("violated", finding) for finding in invariants.always(account)]


async def play(stage: Stage, scenario: Scenario) -> Play:
    played = await Play.begin(stage, scenario)
    for step in scenario.steps:
        await played.take(step)
    await played.finish()
    for crash in played.world.faults.crashes:
        at = next(index for index, step in enumerate(scenario.steps) if step.crash == crash)
        played.failures.append(
            Failure("step", f"{crash.role} never got to {crash.at}, so never crashed", ("steps", at))
        )
    return played
