"""A poll must make up for a lost webhook. The checkers' operator steps in only where the saga declares none."""

from datetime import timedelta

import pytest

from chassis.settings import Settings
from payments import pending
from tests.workbench.claims import recorded, untrue
from workbench.check.replay.play import play
from workbench.check.replay.scenario import Scenario
from workbench.check.replay.stage import open_stage
from workbench.check.simulate.director import run_seed

SENT_AGAIN = "webhook lost, then sent again"
ORDER = {"id": "A", "payment_token": "two_step", "lines": [{"sku": "pen", "quantity": 1, "unit_price": "1.00"}]}


@pytest.fixture
async def stage():
    async with open_stage(Settings.model_construct(), kafka=False) as stage:
        yield stage


def refund_then(last_step, operator=True):
    """The order is charged, is out of stock, and has a minute for its refund. Then webhooks are lost."""
    steps = [{"place": ORDER}, {"wait": "1m"}, {"disconnect": "webhooks"}, {last_step: "A"}]
    return Scenario.model_validate({"stock": {"pen": 0}, "operator": operator, "steps": steps})


async def test_a_refund_that_fails_unnoticed_is_reported_by_the_audit(stage):
    (failure,) = (await play(stage, refund_then("fail_refund", operator=False))).failures
    assert "charged 1.00 BRL and refunded nothing" in failure.message


async def test_and_is_paid_once_an_operator_has_payments_ask(stage):
    played, states = await recorded(stage, refund_then("fail_refund"))
    assert (played.failures, played.world.faults.fired[SENT_AGAIN]) == ([], 1)
    frames = played.run().frames
    assert ["The audit reports order A. An operator has its webhook sent again."] in [f.sentences for f in frames]
    assert not untrue(frames, states)


async def test_the_operator_does_nothing_about_a_lost_webhook_unless_the_audit_reports_it(stage):
    played = await play(stage, refund_then("webhook"))
    assert (played.failures, played.world.faults.fired) == ([], {"webhook lost": 1})


async def test_the_operator_does_not_hide_a_missing_poll(stage, monkeypatch):
    monkeypatch.setattr(pending, "_wait", lambda payment, now: timedelta(days=1000))
    played = await play(stage, refund_then("fail_refund"))
    assert played.failures
    assert played.world.faults.fired == {"webhook lost": 1}


async def test_a_seed_that_loses_such_a_webhook_passes(stage):
    run = await run_seed(stage, 7549, None)
    assert (run.failures, run.faults[SENT_AGAIN]) == ([], 1)
