from dataclasses import replace

from chassis.settings import Settings
from observer.waiting import account
from workbench.roles import saga


def test_a_declaration_that_tells_a_debt_from_events_keeps_its_sentence():
    declared = replace(saga(), owed=lambda story: f"Owed, after {len(story)} events.")
    assert account(declared, {}, [], Settings()).owed == "Owed, after 0 events."
    assert account(saga(), {}, [], Settings()).owed is None
