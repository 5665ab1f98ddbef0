"""Three replicas on Kafka and PostgreSQL, of which the dashboard kills one."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser import launched, visiting
from tests.shop import only_kafka, order
from tests.stack import environment, saga, up, wait_for

pytestmark = [pytest.mark.slow, pytest.mark.long]


def partitions(row):
    """Of saga.orders, as the page lists them: with commas, or as a range."""
    listed = row.locator("small", has_text="saga.orders").text_content().removeprefix("saga.orders ")
    first, dash, last = listed.partition("\N{EN DASH}")
    return list(range(int(first), int(last) + 1)) if dash else [int(number) for number in listed.split(",")]


@only_kafka
def test_the_page_shows_two_replicas_take_over_from_a_third(settings, tmp_path):
    env = environment(settings) | {"SAGA_PARTITIONS": "6"}
    with (
        up(tmp_path, "--kafka", "--replicas", "payments=3", "--no-restart", env=env) as stack,
        launched() as browser,
        visiting(browser, stack.urls["dashboard"]) as page,
    ):
        page.goto(f"{stack.urls['dashboard']}/#instances")
        payments = page.locator("#instances-view tr", has=page.get_by_text("payments", exact=True))
        states = payments.locator("td:nth-child(3) .badge")
        expect(states).to_have_text(["ready"] * 3)
        assert sorted(map(partitions, payments.all())) == [[0, 1], [2, 3], [4, 5]]

        orphaned = partitions(payments.first)
        payments.first.get_by_role("button", name="Kill").click()
        expect(states).to_have_text(["down", "ready", "ready"])
        expect(payments.last).to_contain_text("nobody reads these partitions")
        assert partitions(payments.last) == orphaned
        expect(page.locator("#trouble")).to_have_text("No answer from: payments.")
        for n in range(30):
            stack.place(order(f"o{n}", payment_token="declined")).raise_for_status()

        expect(states).to_have_text(["ended", "ready", "ready"])
        expect(page.locator("#trouble")).to_be_empty()
        shown = {int(row.locator("td").nth(1).text_content()): partitions(row) for row in payments.all()[1:]}
        assert sorted(shown.values()) == [[0, 1, 2], [3, 4, 5]]
        wait_for(lambda: stack.http.get(f"{stack.urls['orders']}/stats").json()["cancelled"] == 30)
        expect(payments.last.locator("td").nth(4)).to_have_text("0")

        done = saga("--data", stack.data, "status", "--json")
        assert done.returncode == 0, done.stdout + done.stderr
        status = json.loads(done.stdout)
        told = {p["pid"]: p["partitions"]["saga.orders"] for p in status["processes"] if p["role"] == "payments"}
        assert (status["ready"], told, status["lag"]["payments"]) == (True, shown, 0)
