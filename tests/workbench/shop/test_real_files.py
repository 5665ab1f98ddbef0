"""Invoices from the UCI Online Retail data set (Chen, Sain and Guo, 2012; CC BY 4.0), in $REAL_ORDER_FILES."""

import json
import os
from pathlib import Path

import pytest

from tests.stack import environment, saga

pytestmark = pytest.mark.slow

COLUMNS = "order=InvoiceNo,sku=StockCode,quantity=Quantity,price=UnitPrice"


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
