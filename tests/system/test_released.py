"""The programs and data of earlier releases still work. They meet today's code only from outside, as a user's do."""

import asyncio
import hashlib
import json
import os
import shutil
import sqlite3
import subprocess
import sys
import sysconfig
from contextlib import closing
from urllib.parse import quote

import asyncpg
import pytest
from aiokafka import AIOKafkaConsumer, AIOKafkaProducer, TopicPartition
from aiokafka.admin import AIOKafkaAdminClient, NewTopic

from tests.installing import install
from tests.stack import ROOT, environment, saga, up, wait_for

pytestmark = pytest.mark.slow

RELEASED = ROOT / "tests" / "released"
FORMAT_1 = RELEASED / "format-1"

# How each stored order must end: status, reason, charges, refunds and parcels.
SHIPPED = ("shipped", None, 1, 0, 1)
ABORTED = ("cancelled", "customer", 1, 1, 0)
REFUNDED = ("cancelled", "out_of_stock", 1, 1, 0)
SEVEN = {
    **dict.fromkeys(("done", "parcel-queued", "on-topic", "parked", "charging", "in-outbox"), SHIPPED),
    "aborting": ABORTED,
}
SEVENTEEN = {
    **dict.fromkeys(("in-outbox", "order-unread", "offset-uncommitted", "approval-unread", "parked"), SHIPPED),
    **dict.fromkeys(("charge-queued", "charge-claimed", "charge-unrecorded", "cobrança nº 7/注文"), SHIPPED),
    **dict.fromkeys(("parcel-queued", "parcel-unrecorded", "shipped"), SHIPPED),
    **dict.fromkeys(("refund-queued", "refund-unrecorded", "refunded"), REFUNDED),
    "aborting": ABORTED,
    "declined": ("cancelled", "payment_declined", 0, 0, 0),
}


def test_no_frozen_file_is_edited_added_or_removed():
    listed = dict(
        line.split("  ")[::-1] for file in RELEASED.glob("*.sha256") for line in file.read_text().splitlines()
    )
    found = {
        str(path.relative_to(RELEASED)): hashlib.sha256(path.read_bytes()).hexdigest()
        for path in RELEASED.glob("*/**/*")
        if path.is_file() and "__pycache__" not in path.parts
    }
    assert found and found == listed


def test_every_scenario_passes():
    done = saga("replay", FORMAT_1 / "scenarios")
    assert done.returncode == 0, done.stdout + done.stderr
    assert "37 passed, 0 failed" in done.stdout


def test_a_copy_of_the_chassis_runs_a_second_domain_where_no_order_code_can_be_imported(settings, tmp_path):
    shutil.copytree(FORMAT_1 / "library", tmp_path, dirs_exist_ok=True)
    shutil.copytree(ROOT / "chassis", tmp_path / "chassis")
    (tmp_path / "contracts").mkdir()
    shutil.copy(ROOT / "contracts" / "envelope.py", tmp_path / "contracts")

    def python(*arguments):  # -S skips the .pth file that puts this checkout on the path.
        env = environment(settings) | {"PYTHONPATH": sysconfig.get_path("purelib")}
        return subprocess.run([sys.executable, "-S", *arguments], cwd=tmp_path, env=env, capture_output=True, text=True)

    for module in ("orders", "contracts.events"):
        assert "ModuleNotFoundError" in python("-c", f"import {module}").stderr
    done = python("loans.py")
    assert done.returncode == 0, done.stderr
    assert json.loads(done.stdout) == {"Iracema": "first", "Ubirajara": "second"}


@pytest.fixture
def listener(tmp_path):
    """A folder that has the effect of installing the notifications listener, when it is on PYTHONPATH."""
    return install(FORMAT_1 / "notifications", tmp_path / "listener")


def test_the_listeners_own_test_passes(listener):
    env = os.environ | {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    done = subprocess.run([sys.executable, "-m", "pytest"], cwd=listener, env=env, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


class Embedded:
    flags = ()

    def __init__(self, data):
        self.data, self.env = data, {}

    def restore(self, saved):
        self.data.mkdir()
        for dump in saved.glob("*.sql"):
            with closing(sqlite3.connect(self.data / f"{dump.stem}.db")) as db:
                db.executescript(dump.read_text(encoding="utf-8"))

    def rows(self, database, query):
        with closing(sqlite3.connect(self.data / f"{database}.db")) as db:
            return db.execute(query).fetchall()


class KafkaAndPostgres:
    flags = ("--kafka",)

    def __init__(self, env):
        self.env = env
        self.prefix, self.kafka, self.postgres = env["SAGA_PREFIX"], env["SAGA_KAFKA_SERVERS"], env["SAGA_POSTGRES_URL"]

    def restore(self, saved):
        for dump in saved.glob("*.sql"):
            name = f"{self.prefix}saga_{dump.stem}"
            asyncio.run(self._on("postgres", asyncpg.Connection.execute, f'CREATE DATABASE "{name}"'))
            asyncio.run(self._on(name, asyncpg.Connection.execute, dump.read_text(encoding="utf-8")))
        broker = json.loads((saved / "broker.json").read_text())
        self.env["SAGA_PARTITIONS"] = str(broker["partitions"])
        records = map(json.loads, (saved / "records.jsonl").read_text(encoding="utf-8").splitlines())
        asyncio.run(asyncio.wait_for(self._restore_broker(records, **broker), 120))

    def rows(self, database, query):
        found = asyncio.run(self._on(f"{self.prefix}saga_{database}", asyncpg.Connection.fetch, query))
        return list(map(tuple, found))

    async def _on(self, database, method, sql):
        db = await asyncpg.connect(self.postgres, database=database)
        try:
            return await method(db, sql)
        finally:
            await db.close()

    async def _restore_broker(self, records, partitions, topics, offsets):
        """The records get today's timestamps, or Kafka would drop them as too old."""
        admin = AIOKafkaAdminClient(bootstrap_servers=self.kafka)
        try:
            await admin.start()
            await admin.create_topics([NewTopic(self.prefix + topic, partitions, 1) for topic in topics])
        finally:
            await admin.close()
        async with AIOKafkaProducer(bootstrap_servers=self.kafka, enable_idempotence=True) as producer:
            for record in records:
                sent = await producer.send_and_wait(
                    self.prefix + record["topic"],
                    record["value"].encode(),
                    record["key"].encode(),
                    record["partition"],
                    headers=[(name, value.encode()) for name, value in record["headers"]],
                )
                assert sent.offset == record["offset"]
        for group, positions in offsets.items():
            read = {TopicPartition(self.prefix + topic, partition): offset for topic, partition, offset in positions}
            options = {"group_id": self.prefix + group, "enable_auto_commit": False}
            async with AIOKafkaConsumer(bootstrap_servers=self.kafka, **options) as consumer:
                consumer.assign(list(read))
                await consumer.commit(read)


@pytest.mark.parametrize(
    ("base", "saved", "expected"),
    [("embedded", "embedded-1", SEVEN), ("embedded", "embedded-2", SEVENTEEN), ("kafka", "kafka", SEVENTEEN)],
    ids=["embedded-1", "embedded-2", "kafka"],
    indirect=["base"],
)
def test_stored_sagas_finish_and_the_listener_hears_of_each(settings, saved, expected, listener, tmp_path):
    """Each order's id says where it was when the data was saved."""
    stores = KafkaAndPostgres(environment(settings)) if saved == "kafka" else Embedded(tmp_path / "data")
    stores.restore(FORMAT_1 / "data" / saved)
    # The stored inboxes must count however old they get.
    env = stores.env | {"PYTHONPATH": str(listener), "SAGA_INBOX_RETENTION": "3e9"}

    with up(tmp_path, *stores.flags, env=env) as stack:

        def command(*arguments):
            done = saga("--data", stack.data, *arguments, env=env)
            assert done.returncode == 0, done.stdout + done.stderr
            return done.stdout

        (letter,) = stack.http.get(f"{stack.urls['inventory']}/dead-letters").json()
        assert letter["subject"] == "parked"
        command("dlq", "redrive", letter["id"])
        audit = json.loads(command("audit", "--wait", 90, "--json"))
        assert (audit["verdict"], audit["findings"], audit["dead_letters"]) == ("ok", [], 0)

        ledger = stores.rows("payment_provider", "SELECT order_id, kind FROM ledger")
        parcels = stores.rows("carrier", "SELECT order_id FROM ledger")

        def outcome(id_):
            order = stack.http.get(f"{stack.urls['orders']}/orders/{quote(id_)}").json()
            counts = ledger.count((id_, "charge")), ledger.count((id_, "refund")), parcels.count((id_,))
            return order["status"], order["reason"], *counts

        assert {id_: outcome(id_) for id_ in expected} == expected
        _, _, charges, refunds, shipped = zip(*expected.values(), strict=True)
        assert (audit["charges"], audit["refunds"]) == (sum(charges), sum(refunds))
        assert audit["net_charged"] == {"BRL": f"{20 * sum(shipped)}.00"}
        assert stack.http.get(f"{stack.urls['inventory']}/stock/CAFE").json()["available"] == 100 - 2 * sum(shipped)

        def observed(id_):
            return stack.http.get(f"{stack.urls['dashboard']}/api/order", params={"id": id_}).json().get("status")

        wait_for(lambda: all(observed(id_) == status for id_, (status, *_) in expected.items()))

        assert dict(stores.rows("notifications", "SELECT order_id, message FROM notices")) == {
            id_: f"Order {id_} was cancelled: {reason}." if reason else f"Order {id_} is confirmed."
            for id_, (_, reason, *_) in expected.items()
        }
