"""The dashboard, in a real browser."""

import re
import shutil
import sqlite3
from contextlib import closing

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.shop import order
from tests.stack import up

pytestmark = pytest.mark.slow

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
expect.set_options(timeout=60_000)


@pytest.fixture(scope="module")
def chromium():
    return shutil.which("chromium") or shutil.which("google-chrome") or pytest.skip("needs chromium on the PATH")


@pytest.fixture(scope="module")
def stack(chromium, tmp_path_factory):
    with up(tmp_path_factory.mktemp("dashboard")) as stack:
        yield stack


@pytest.fixture
def page(chromium, stack):
    with sync_playwright() as playwright:
        page, trouble, home = (
            playwright.chromium.launch(executable_path=chromium, args=QUIET).new_page(),
            [],
            stack.urls["dashboard"],
        )
        page.on("pageerror", trouble.append)
        page.on("request", lambda request: request.url.startswith(home) or trouble.append(request.url))
        page.goto(home)
        yield page
        assert trouble == []


@pytest.mark.parametrize(
    ("kind", "status", "compensations"),
    [
        ("Ships", "shipped", []),
        ("Card declined", "cancelled: payment_declined", []),
        ("Out of stock", "cancelled: out_of_stock", ["PagamentoEstornado"]),
        ("No delivery slot", "cancelled: no_delivery_slot", ["EstoqueLiberado", "PagamentoEstornado"]),
    ],
)
def test_a_visitor_places_an_order_and_sees_how_it_ends(page, kind, status, compensations):
    page.get_by_role("button", name=kind).click()
    expect(page.locator("#timeline h2 .badge")).to_have_text(status)
    expect(shown := page.locator("#timeline .compensation .name")).to_have_count(len(compensations))
    assert sorted(shown.all_text_contents()) == [f"↩ {name}" for name in compensations]


def test_a_visitor_cancels_a_slow_charge_and_sees_the_refund_arrive(page):
    page.get_by_role("button", name="Slow charge").click()
    page.get_by_role("button", name="Cancel").click()
    expect(page.locator("#timeline h2 .badge")).to_have_text("cancelled: customer")
    expect(page.locator("#timeline .compensation .name")).to_have_text("↩ PagamentoEstornado")


def test_a_dead_letter_is_redriven_from_the_page_and_users_text_stays_text(page, stack):
    id_, sku = "<img src=x> & #1", "<script>"
    with closing(sqlite3.connect(stack.data / "payments.db")) as db:
        db.execute("CREATE TRIGGER fault BEFORE INSERT ON payments BEGIN SELECT RAISE(ABORT, '<b>a fault'); END")
        stack.place(order(id_, {sku: 1}, payment_token="tok_secret")).raise_for_status()
        page.get_by_role("link", name="Dead letters").click()
        page.get_by_role("button", name="Redrive").click()
        expect(page.locator("#notice")).to_contain_text(re.compile("it failed again: .*<b>a fault"))
        assert '"sku":"<script>"' in page.locator("#letters-view").text_content()
        assert "tok_secret" not in page.content()
        db.execute("DROP TRIGGER fault")
    page.get_by_role("button", name="Redrive").click()
    expect(page.locator("#letters-view")).to_contain_text("No dead letters")

    page.get_by_role("link", name="Orders").click()
    page.get_by_label("Search").fill(sku)
    expect(page.locator("#order-list td small")).to_have_text(["1 x <script>"])
    page.get_by_role("link", name=id_).click()
    expect(page.locator("#timeline")).to_contain_text("missing <script>")
    assert page.locator("main script, main img").count() == 0
    page.get_by_label("Search").fill("tok_secret")
    expect(page.locator("#order-list")).to_contain_text("No orders found")


def test_a_stream_moves_the_counts_and_goes_on_after_an_instance_is_killed(page):
    count = page.locator(".tile", has_text="delivery dispatched").locator(".count")
    page.get_by_role("link", name="Instances").click()
    payments = page.locator("tr", has=page.get_by_text("payments", exact=True))
    pid = payments.locator("td").nth(1).text_content()
    payments.get_by_role("button", name="Kill").click()
    expect(payments).to_contain_text(re.compile(rf"payments(?!{pid})\d+ready"))
    page.get_by_role("link", name="Flow").click()
    before = count.text_content()
    page.get_by_role("button", name="Start a stream").click()
    expect(count).not_to_have_text(before)
    page.get_by_role("button", name="Stop the stream").click()
    expect(page.locator("#flow-view .undeclared")).to_have_count(0)
