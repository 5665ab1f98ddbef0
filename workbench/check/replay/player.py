"""`--html`: one page that steps through scenarios, and needs no server or network."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from chassis.settings import Settings
from workbench.check.replay.play import Play, play
from workbench.check.replay.scenario import Scenario
from workbench.check.replay.stage import open_stage
from workbench.check.replay.verdict import SearchResult
from workbench.text.terminal import note

TEMPLATE = Path(__file__).with_name("player.html")


def write(page: Path, plays: Sequence[Play]) -> None:
    runs = [played.run().model_dump() for played in plays]
    data = json.dumps(runs).replace("<", "\\u003c")  # So that no text can end the script element.
    page.write_text(TEMPLATE.read_text(encoding="utf-8").replace("RUNS_AS_JSON", data), encoding="utf-8")
    note(f"To step through it, open {page.resolve().as_uri()}")


async def play_alone(scenario: dict[str, Any], page: Path | None = None, search: SearchResult | None = None) -> Play:
    """Play a scenario that a checker has made, and write its page if one is wanted."""
    async with open_stage(Settings.model_construct(), kafka=False) as stage:
        played = await play(stage, Scenario.model_validate(scenario), record=bool(page))
    played.search = search
    if page:
        write(page, [played])
    return played
