"""The differential test: the same seeded orders and kills for the choreographed shop and the orchestrated one."""

import secrets
import shutil
from contextlib import ExitStack
from dataclasses import replace
from urllib.parse import urlsplit

import pytest

from tests.examples.differential import differences, mistakes, run
from tests.examples.known_orders import KINDS, SLOW_KINDS, waves
from tests.examples.two_shops import Choreographed, OrchestratedOnPostgres, OrchestratedOnSqlite, run_on_postgres
from tests.orchestrated import EXAMPLE, orchestrated, skip_without_dbos
from tests.shop import STEPS
from tests.stack import up

pytestmark = pytest.mark.slow

SHORT_LEASES = {"SAGA_CALL_TIMEOUT": "1"}  # A call that a kill cuts off is made again when its lease ends.
FEW = waves(seed=1, count=2, size=12, kinds=KINDS)


def both(started, folder, roles, example=EXAMPLE):
    skip_without_dbos()
    stack = started.enter_context(up(folder, env=SHORT_LEASES, ready=False))
    other = started.enter_context(orchestrated(folder, example=example))
    stack.wait_until_ready()
    return [Choreographed(stack, roles), OrchestratedOnSqlite(other)]


def assert_alike_and_right(first, *others):
    for each in (first, *others):
        assert mistakes(each) == [], each.name
        assert all(each.in_flight), f"a kill found no order in flight in the {each.name} shop"
    for other in others:
        assert differences(first, other) == {}


@pytest.fixture(scope="module")
def few(tmp_path_factory):
    with ExitStack() as started:
        return run(both(started, tmp_path_factory.mktemp("shops"), ["payments", "orders"]), FEW)


def test_an_order_of_each_kind_ends_alike_in_both_shops_through_kills(few):
    assert set(few[0].ends) == {order.id for wave in FEW for order in wave}
    assert {order.name for order in few[0].orders} == set(KINDS)
    assert_alike_and_right(*few)


def test_a_second_refund_or_a_lost_unit_in_one_shop_is_reported(few):
    ours, theirs = few
    id_ = next(order.id for order in theirs.orders if order.name == "no-slot")
    twice = theirs.ends[id_]._replace(refunds=theirs.ends[id_].refunds * 2)
    wrong = replace(theirs, ends=theirs.ends | {id_: twice}, stock=theirs.stock | {"ONLY-THREE": (2, 0, 0)})
    assert list(differences(ours, wrong)) == [id_, "ONLY-THREE"]
    assert [mistake.split()[0] for mistake in mistakes(wrong)] == [id_, "ONLY-THREE"]


@pytest.mark.long
def test_a_workflow_that_forgets_a_refund_is_caught(tmp_path):
    copy = shutil.copytree(EXAMPLE, tmp_path / "copy")
    workflow = copy / "orchestrated/rules/workflow.py"
    cancel = "await orders.cancel(order.id, Reason.OUT_OF_STOCK)\n"
    before, after = workflow.read_text().split(f"{cancel}        await refund(order)\n")
    workflow.write_text(before + cancel + after)
    with ExitStack() as started:
        ours, theirs = run(both(started, tmp_path, ["inventory"], copy), FEW)
    assert mistakes(ours) == []
    assert set(differences(ours, theirs)) == {order.id for order in ours.orders if "no-stock" in order.name}


@pytest.fixture
def postgres_url(servers):
    server, name = urlsplit(servers.postgres_url.get_secret_value()), f"orchestrated_{secrets.token_hex(4)}"
    run_on_postgres(server._replace(path="/postgres").geturl(), f"CREATE DATABASE {name}")
    return server._replace(path=f"/{name}").geturl()


@pytest.mark.long
def test_a_thousand_orders_end_alike_in_both_shops_through_kills(tmp_path, postgres_url):
    (second := tmp_path / "postgres").mkdir()
    with ExitStack() as started:
        shops = both(started, tmp_path, list(STEPS))
        on_postgres = started.enter_context(orchestrated(second, "--database-url", postgres_url))
        shops.append(OrchestratedOnPostgres(on_postgres, postgres_url))
        runs = run(shops, waves(seed=2, count=10, size=100, kinds=KINDS | SLOW_KINDS))
    assert_alike_and_right(*runs)
    for each in runs:
        print(f"{each.name}: {[len(orders) for orders in each.in_flight]} orders in flight at the kills")
        assert len(each.ends) == 1000
        assert any(order.kind.token != "pix" for orders in each.in_flight for order in orders)
