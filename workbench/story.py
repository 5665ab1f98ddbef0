"""An order's events, told as a timeline."""

from collections.abc import Iterable

from rich.text import Text

from observer.history import ObservedEvent, gloss, in_order
from workbench.terminal import out, printable

STYLES = {"forward": "green", "refusal": "red", "compensation": "magenta"}
MARKS = {"forward": "→", "refusal": "✗", "compensation": "↩"}


def duration(seconds: float) -> str:
    return f"{seconds * 1000:.0f} ms" if abs(seconds) < 1 else f"{seconds:.1f} s"


def describe(observed: ObservedEvent) -> Text:
    meaning = ": ".join(filter(None, (gloss(observed.type), observed.gist())))
    name = printable(f"{MARKS[observed.kind]} {observed.type:<20}")
    return Text.assemble((name, STYLES[observed.kind]), " ", (printable(meaning), "dim"))


def tell(events_seen: Iterable[ObservedEvent]) -> None:
    story = in_order(events_seen)
    for observed in story:
        since = duration((observed.time - story[0].time).total_seconds())
        out.print(Text.assemble((f"  {since:>8}  ", "dim"), printable(f"{observed.source:<11}"), describe(observed)))
