"""The dashboard as it is deployed: with tokens, and with Stripe's stand-in for a provider."""

import pytest
from anyio.from_thread import start_blocking_portal
from playwright.sync_api import expect

from tests.browser import visiting
from tests.observer.test_dashboard import go
from tests.observer.test_money import ANOTHER_ATTEMPT, calls, choose, go_on, parked, verdict
from tests.payments.stripe_stand_in import standing_in
from tests.shop import order
from tests.stack import up

pytestmark = pytest.mark.slow

API_TOKEN, OPERATOR_TOKEN = "customer-" * 4, "operator-" * 4


@pytest.fixture(scope="module")
def stripe():
    with (
        pytest.MonkeyPatch.context() as monkeypatch,
        start_blocking_portal() as thread,
        thread.wrap_async_context_manager(standing_in(monkeypatch)) as stripe,
    ):
        monkeypatch.setenv("SAGA_API_TOKEN", API_TOKEN)
        monkeypatch.setenv("SAGA_OPERATOR_TOKEN", OPERATOR_TOKEN)
        yield stripe


@pytest.fixture(scope="module")
def stack(stripe, tmp_path_factory):
    with up(tmp_path_factory.mktemp("stripe"), env={"SAGA_PAYMENT_PROVIDER": "stripe"}) as stack:
        stack.http.headers["Authorization"] = f"Bearer {OPERATOR_TOKEN}"
        yield stack


@pytest.fixture
def page(browser, stack):
    login = {"username": "anyone", "password": OPERATOR_TOKEN}
    with visiting(browser, stack.urls["dashboard"], http_credentials=login) as page:
        page.goto(stack.urls["dashboard"])
        yield page


def test_a_pending_payment_waits_for_the_payer_is_no_debt_and_cannot_be_paid_here(page, stack):
    stack.place(order("pix", payment_token="pm_pix", deadline_seconds=900)).raise_for_status()
    go(page, "#orders?id=pix")
    expect(page.locator("#timeline")).to_contain_text("Waiting for the customer to pay. Cancelled at")
    expect(page.locator("#owed")).to_have_text("")
    expect(page.get_by_role("button", name="Pay", exact=True)).to_have_count(0)
    expect(page.get_by_role("button", name="Pix")).to_have_count(0)
    assert stack.http.post(f"{stack.urls['dashboard']}/api/pay?id=pix").status_code == 404
    page.get_by_role("button", name="Cancel").click()
    expect(page.locator("#timeline h2 .badge")).to_have_text("cancelled: customer")


def test_a_refused_refund_is_owed_until_an_operator_settles_it(page, stack, stripe):
    stripe.new_refunds_are = "failed"
    stack.place(order("refused", {"NONE": 2}, payment_token="pm_visa")).raise_for_status()
    expect(page.locator("#owed")).to_contain_text("Owed to customers: 20.00 BRL")
    choose(page, "refused", ANOTHER_ATTEMPT)
    go_on(page)
    expect(page.locator("#notice.refusal")).to_contain_text("has failed again")

    call = parked(stack, "refused", attempts=2)
    query, body = {"id": call["id"], "role": "payments"}, {"answer": "Refunded"}
    for url in (f"{stack.urls['dashboard']}/api/resolve", f"{stack.urls['payments']}/calls/{call['id']}/resolve"):
        request = stack.http.build_request("POST", url, params=query, json=body)
        request.headers["Authorization"] = f"Bearer {API_TOKEN}"
        assert stack.http.send(request).status_code == 403
        del request.headers["Authorization"]
        assert stack.http.send(request).status_code == 401
    assert calls(stack) == [call]

    stripe.new_refunds_are = "succeeded"
    stripe.refund_by_hand("refused")
    choose(page, "refused", "the rest was refunded in the provider's dashboard")
    go_on(page)
    expect(page.locator("#owed")).to_have_text("")
    assert (verdict(stack), stripe.money()) == ("ok", ([2000], [2000]))
