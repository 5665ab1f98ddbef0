"""A runbook may name an answer that the role refuses. The checkers then report that, and do not crash."""

from dataclasses import replace

from chassis.settings import Settings
from shop.declaration import SHOP
from shop.workloads import paid_with
from workbench.check.replay.play import Play
from workbench.check.replay.stage import open_stage
from workbench.check.scenarios.reading import read_scenario
from workbench.check.verify.command import explore, searches
from workbench.saga import Case, Cause, Remedy

WORKLOAD = paid_with("refund_refused")
PAY_NOTHING = Remedy("nothing was paid", "resolve ID PaidByOtherMeans amount=0", lambda row, records: True)
SAGA = replace(SHOP, runbook=lambda row: Cause("Refused", "Pay.", [PAY_NOTHING]), cases=[Case("one", [WORKLOAD])])
FINDING = (
    "for A, payments refuses the remedy `resolve ID PaidByOtherMeans amount=0`: "
    "PaidByOtherMeans: the amount must be more than 0, and at most the 24.90 USD that can be owed"
)


def test_verify_gives_the_steps_that_lead_to_it():
    (search,) = searches(SAGA)
    explored = explore(SAGA, search, None, 10_000)
    assert explored.findings == [FINDING]
    assert explored.counter_example[-1] == "Refund(A) is answered"


async def test_a_scenario_with_an_operator_fails_with_it():
    scenario = read_scenario(SAGA, {**WORKLOAD.supplies, "operator": True, "steps": [{"place": WORKLOAD.requests[0]}]})
    async with open_stage(SAGA, Settings(), kafka=False) as stage:
        assert (await Play.through(stage, scenario)).failures[0].message == FINDING
