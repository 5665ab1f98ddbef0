"""`saga replay`."""

from collections.abc import Sequence
from pathlib import Path

from chassis.settings import Settings
from workbench.check.coverage import Coverage
from workbench.check.parts import real_parts
from workbench.check.replay import player
from workbench.check.replay.files import SHIPPED, ScenarioFile, gather, line_of, load
from workbench.check.replay.play import Play, play
from workbench.check.replay.scenario import Selector
from workbench.check.replay.stage import open_stage
from workbench.operate import story
from workbench.text.terminal import Exit, note, say


async def main(settings: Settings, paths: Sequence[Path], kafka: bool, page: Path | None = None) -> Exit:
    files = [load(path) for path in gather(paths or [SHIPPED])]
    plays, coverage = list[Play](), Coverage()
    async with open_stage(settings, kafka) as stage:
        for file in files:
            _warn_of_idle_steps(file)
            plays.append(played := await play(stage, file.scenario, record=bool(page)))
            coverage.update(played.coverage)
            _report(file, played)
    coverage.show()
    failed = sum(bool(played.failures) for played in plays)
    # One scenario may be about a refusal. Among all of a saga's scenarios, an instance must succeed.
    empty = [] if paths else coverage.emptiness()
    for finding in empty:
        say(finding, "bold red")
    say(f"{len(files) - failed} passed, {failed} failed", "bold red" if failed or empty else "bold green")
    if page:
        player.write(page, plays)
    return Exit.FAILED if failed or empty else Exit.FINE


def _warn_of_idle_steps(file: ScenarioFile) -> None:
    for index, step in enumerate(file.scenario.steps):
        _, argument = step.only()
        if isinstance(argument, Selector) and argument.event not in real_parts().roles[argument.to].events:
            where = f"{file.path}:{line_of(file.lines, ('steps', index))}"
            note(f"{where}: {argument.to} does not handle {argument.event}, so this step does nothing", "yellow")


def _report(file: ScenarioFile, played: Play) -> None:
    say(file.scenario.name or file.path.stem, "bold")
    for subject, events_seen in played.stories().items():
        say(f"  {subject}")
        story.tell(events_seen)
    for failure in played.failures:
        say(f"  {file.path}{f':{line_of(file.lines, failure.at)}' if failure.at else ''}: {failure.message}", "red")
    say(f"  {'FAILED' if played.failures else 'ok'}: {file.path.name}\n", "red" if played.failures else "green")
