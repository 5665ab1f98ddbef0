"""An order's events, told as a timeline."""

from collections.abc import Iterable

from rich.text import Text

from observer.history import Sighting, gloss, in_order
from workbench.terminal import out, printable

STYLES = {"forward": "green", "refusal": "red", "compensation": "magenta"}
MARKS = {"forward": "→", "refusal": "✗", "compensation": "↩"}


def duration(seconds: float) -> str:
    return f"{seconds * 1000:.0f} ms" if abs(seconds) < 1 else f"{seconds:.1f} s"


def describe(sighting: Sighting) -> Text:
    meaning = ": ".join(filter(None, (gloss(sighting.type), sighting.gist())))
    name = printable(f"{MARKS[sighting.kind]} {sighting.type:<20}")
    return Text.assemble((name, STYLES[sighting.kind]), " ", (printable(meaning), "dim"))


def tell(sightings: Iterable[Sighting]) -> None:
    story = in_order(sightings)
    for sighting in story:
        since = duration((sighting.time - story[0].time).total_seconds())
        out.print(Text.assemble((f"  {since:>8}  ", "dim"), printable(f"{sighting.source:<11}"), describe(sighting)))
