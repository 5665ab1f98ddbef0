"""The player's page, opened from a file with the network off."""

import pytest
from playwright.sync_api import expect

from tests.browser import launched, visiting
from tests.installing import install, on_path
from tests.stack import ROOT, saga
from workbench.check.replay.files import SHIPPED

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def browser():
    with launched() as browser:
        yield browser


@pytest.fixture
def watch(browser, tmp_path):
    """Opens the page that the test has written, and reads every step's sentence by keyboard."""

    def watch():
        page.goto((tmp_path / "page.html").as_uri())
        said = []
        for _ in range(int(page.locator("#position").get_attribute("max"))):
            page.keyboard.press("ArrowRight")
            said.append(page.locator("#why").text_content())
        assert all(said)
        return page, said

    with visiting(browser, "file:", offline=True) as page:
        yield watch


def card(page, owner):
    return page.locator("section", has=page.locator("h2", has_text=owner))


def test_a_crash_is_shown_with_the_ledger_ahead_of_the_row_and_stepping_back_undoes_it(watch, tmp_path):
    assert saga("replay", SHIPPED / "20-crash-after-charge.yaml", "--html", tmp_path / "page.html").returncode == 0
    page, said = watch()
    assert said[-1].startswith("passed")
    page.get_by_role("button", name="crash").click()
    expect(page.locator("#why")).to_contain_text("payments crashes before it records the answer")
    expect(card(page, "payments")).to_contain_text("status: charging")
    expect(card(page, "provider")).to_contain_text("A/charge")
    for _ in range(2):
        page.keyboard.press("ArrowLeft")
    expect(card(page, "provider")).not_to_contain_text("A/charge")


def test_duplicates_and_time_outs_are_marked_and_users_text_stays_text(watch, tmp_path):
    hostile = "</script><img src=x onerror=alert(1)><!--"
    (file := tmp_path / "hostile.yaml").write_text(
        f"name: '{hostile}'\nstock: {{'{hostile}': 1}}\nsteps:\n"
        f"  - place: {{id: '{hostile}', payment_token: lost_reply,\n"
        f"    lines: [{{sku: '{hostile}', quantity: 1, unit_price: 1}}]}}\n"
        "  - duplicate: {event: PedidoCriado, to: payments}\n"
    )
    assert saga("replay", file, "--html", tmp_path / "page.html").returncode == 0
    page, _ = watch()
    assert [mark.partition(": ")[2] for mark in page.locator("#marks button").all_text_contents()] == [
        "time-out",
        "duplicate",
    ]
    expect(card(page, "inventory")).to_contain_text(hostile)
    assert page.locator("img").count() == 0


@pytest.mark.parametrize("command", ["verify", "simulate"])
@pytest.mark.long_for("simulate")
def test_a_counter_example_ends_in_its_finding(watch, tmp_path, command):
    assert saga(command, "--bug", "no-stock-tombstone", "--html", "page.html", cwd=tmp_path).returncode == 1
    _, said = watch()
    assert said[-1].startswith("failed") and "its stock is still reserved" in said[-1]


def test_it_works_for_another_saga(watch, tmp_path):
    trips = install(ROOT / "examples" / "trips", tmp_path / "trips")
    done = saga("--saga", "trips", "replay", "--html", tmp_path / "page.html", env=on_path(trips))
    assert done.returncode == 0, done.stderr
    page, said = watch()
    assert any("writes TripBooked to its outbox" in sentence for sentence in said)
    assert page.locator("#run option").count() == 5
    expect(card(page, "bank")).to_contain_text("kind: charge")
