"""The forward path and the endings of sagas that are shaped unlike the shop."""

from chassis.ops.edges import Edge
from observer.paths import Paths

KINDS = {"Full": "refusal", "RoomFreed": "compensation", "SeatFreed": "compensation"}


def paths(*rows):
    edges = [Edge(role=role, on=on, emits=emits) for role, on, *emits in rows]
    return Paths(edges, lambda event: KINDS.get(event, "forward"), ["Failed"])


def events(links):
    return [link.event for link in links]


def test_a_step_that_runs_beside_the_refused_one_is_still_undone():
    found = paths(
        ("trips", "start", "Started"),
        ("flights", "Started", "SeatHeld", "Full"),
        ("hotels", "Started", "RoomHeld"),
        ("trips", "Full", "Failed"),
        ("flights", "Failed", "SeatFreed"),
        ("hotels", "Failed", "RoomFreed"),
    )
    assert events(found.forward) == ["Started", "SeatHeld", "RoomHeld"]
    assert {name: events(links) for name, links in found.endings().items()} == {"Full": ["Full", "Failed", "RoomFreed"]}


def test_a_failure_with_no_refusal_is_named_for_its_cause_and_what_follows_it_is_not_forward():
    found = paths(
        ("trips", "start", "Started"),
        ("risk", "Started", "Scored"),
        ("trips", "Scored", "Booked", "Failed"),
        ("mail", "Failed", "Mailed"),
    )
    assert events(found.forward) == ["Started", "Scored", "Booked"]
    assert {name: events(links) for name, links in found.endings().items()} == {"Scored": ["Failed", "Mailed"]}
