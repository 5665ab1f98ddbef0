"""Invoices from the UCI Online Retail data set (Chen, Sain and Guo, 2012; CC BY 4.0), in $REAL_ORDER_FILES.

The folder `cases` beside that one has a small file of each kind that shops export.
"""

import json
import os
from decimal import Decimal
from pathlib import Path
from urllib.parse import quote

import pytest

from tests.shop import only_embedded
from tests.stack import environment, saga, saga_here
from workbench.shop.importing import command
from workbench.shop.importing.options import Options

pytestmark = pytest.mark.slow

COLUMNS = "order=InvoiceNo,sku=StockCode,quantity=Quantity,price=UnitPrice"
CASES = Path(os.environ["REAL_ORDER_FILES"]).with_name("cases")
LINE_TOTAL = "quantity=Qty,line_total=Amount"


@pytest.mark.parametrize(
    ("name", "base", "accepted", "refused", "total"),
    [
        ("uci-2011-10-31.csv", "embedded", 75, 34, "57369.15"),
        ("uci-2011-10-31.csv", "kafka", 75, 34, "57369.15"),
        ("uci-2011-04-15.csv", "embedded", 55, 2, "26291.36"),
        ("uci-semicolon.csv", "embedded", 439, 73, "184248.33"),
    ],
    indirect=["base"],
)
def test_real_invoices_ship_and_are_charged_to_the_cent(name, base, accepted, refused, total):
    flags = ["--kafka"] if base.kafka_servers else []
    file = Path(os.environ["REAL_ORDER_FILES"], name)
    done = saga("demo", file, "--columns", COLUMNS, "--json", *flags, env=environment(base))
    result = json.loads(done.stdout)
    assert (result["accepted"], result["shipped"], result["cancelled"]) == (accepted, accepted, 0)
    assert (len(result["rejected"]), result["total"], result["net_charged"]) == (refused, total, total)
    assert (result["verdict"], done.returncode) == ("ok", 1)


@only_embedded
@pytest.mark.parametrize(
    ("name", "options", "charged", "sold"),
    [
        ("line-total.csv", {"columns": LINE_TOTAL}, {"L1": "30.00"}, [3]),
        ("line-total.csv", {"columns": LINE_TOTAL, "round": True}, {"L1": "30.00", "L2": "9.38"}, [3, 2]),
        ("discount-and-cancelled.csv", {}, {"#1": "0.00", "#2": "8.00"}, [1, 1]),
        ("discount-and-cancelled.csv", {"skip": ["Financial Status=voided"]}, {"#1": "0.00"}, [1]),
        ("no-sku.csv", {}, {"#1": "20.00"}, [1]),
        ("restock-twice.csv", {}, {"R1": "8.00"}, [4]),
    ],
)
async def test_each_case_imported_twice_gives_its_orders_money_and_stock(shop, name, options, charged, sold):
    for _ in range(2):
        file = command.read(CASES / name, Options(**options))
        await command.restock(shop.http["orders"], shop.http["inventory"], file)
        await command.place(shop.http["orders"], file)
        audit = await shop.settle()
    amounts = list(map(Decimal, charged.values()))
    assert {order.id: str(order.total) for order in file.orders} == charged
    assert (audit.verdict, audit.orders["shipped"]) == ("ok", len(charged))
    assert (audit.charges, sum(audit.net_charged.values())) == (sum(map(bool, amounts)), sum(amounts))
    shelves = [(await shop.http["inventory"].get(f"/stock/{quote(sku, safe='')}")).json() for sku in file.units()]
    assert [(shelf["available"], shelf["sold"]) for shelf in shelves] == [(0, units) for units in sold]


def test_the_case_of_a_free_order_replays():
    assert saga_here("replay", CASES / "zero-total.yaml").exit_code == 0
