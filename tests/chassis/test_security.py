"""Safe defaults: who may ask, where things listen, and what stays out of logs."""

import base64

import psutil
import pytest
from pydantic import SecretStr

from chassis.brokers.kafka.client import connection
from chassis.failure import Misconfigured, redact
from chassis.ops.http.server import listen
from chassis.runtime.node import Node
from chassis.settings import Settings
from tests.shop import STEPS, only_embedded, order
from tests.stack import up
from workbench.stack.in_process import client_of


@pytest.fixture
async def ask(backend):
    node = await Node(STEPS["orders"], backend).open()

    async def ask(path="/stats", token=None, **headers):
        backend.settings.api_token = token and SecretStr(token)
        async with client_of(node) as http:
            http.headers.pop("authorization", None)
            return (await http.get(path, headers=headers)).status_code

    yield ask
    await node.consumer.close()


@only_embedded
async def test_without_a_token_a_foreign_host_or_origin_is_refused(ask):
    for host in ("localhost", "127.0.0.1:8000", "[::1]:8000", "[::1]"):
        assert await ask(host=host) == await ask(host=host, origin=f"http://{host}") == 200
    for host in ("shop.example", "localhost.example:8000", "127.0.0.1.example"):
        assert await ask(host=host) == 403
    for origin in ("http://shop.example", "null", "http://localhost:9999"):
        assert await ask(host="localhost:8000", origin=origin) == 403


@only_embedded
async def test_with_a_token_only_the_probes_are_open(ask):
    basic = "Basic " + base64.b64encode(b"anyone:s3cret").decode()
    assert await ask(token="s3cret", authorization="Bearer s3cret", host="shop.example") == 200
    assert await ask(token="s3cret", authorization=basic) == await ask("/health", token="s3cret") == 200
    assert await ask(token="s3cret", authorization=basic, origin="http://shop.example") == 403
    for wrong in ("", "Bearer", "Bearer s3cre", "Basic !", b"Bearer \xff"):
        assert await ask(token="s3cret", authorization=wrong) == await ask("/metrics", token="s3cret") == 401


def test_listening_beyond_loopback_needs_a_token():
    with pytest.raises(Misconfigured, match="set SAGA_API_TOKEN"):
        listen(Settings(host="0.0.0.0", port=0))


@pytest.mark.parametrize(
    "text",
    [
        '{"payment_token": "hunter2", "a": 1}',
        '{"payment_token":"hun\\"ter hunter2',
        '{"payment_token": ["hunter2"]}',
        '"{\\"token\\":\\"hunter2\\"}"',
        "password='hunter2'",
        "Authorization: Bearer hunter2",
    ],
)
def test_secrets_are_blanked_even_in_broken_text(text):
    assert "hunter2" not in redact(text)


@pytest.mark.slow
@pytest.mark.long
def test_a_stack_listens_on_loopback_alone_and_logs_no_secret(can_start_servers, tmp_path):
    env = {"SAGA_API_TOKEN": "api-hunter2", "SAGA_LOG_LEVEL": "DEBUG", "SAGA_PARTITIONS": "2"}
    with up(tmp_path, "--kafka", env=env) as stack:
        family = psutil.Process(stack.process.pid)
        sockets = [c for p in (family, *family.children()) for c in p.net_connections() if c.status == "LISTEN"]
        assert {connection.laddr.ip.removeprefix("::ffff:") for connection in sockets} == {"127.0.0.1"}
        assert stack.place(order("A")).status_code == 401
        stack.http.headers["Authorization"] = "Bearer api-hunter2"
        assert stack.place(order("A", payment_token="tok_hunter2")).status_code == 202
        assert "hunter2" not in stack.place(order("B", payment_token="tok_hunter2\0")).text
        assert stack.json("audit", "--wait", 60)["refunds"] == 1
        said = stack.run("status").output + stack.run("status", "--json").output
        assert (stack.data / "stack.json").stat().st_mode & 0o077 == 0
    said += "".join(log.read_text() for log in (tmp_path / "up.log", *(stack.data / "logs").iterdir()))
    assert "A/PagamentoEstornado" in said
    assert "hunter2" not in said and (stack.data / "postgres" / "password").read_text() not in said


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"kafka_username": "orders"}, "PLAIN needs SAGA_KAFKA_USERNAME and SAGA_KAFKA_PASSWORD"),
        ({"kafka_sasl_mechanism": "OAUTHBEARER"}, "need each other"),
        ({"kafka_token_provider": "tests.cluster.secured:UnsignedTokens"}, "need each other"),
        ({"kafka_sasl_mechanism": "OAUTHBEARER", "kafka_token_provider": "no_such:Tokens"}, "cannot load no_such"),
        ({"kafka_sasl_mechanism": "OAUTHBEARER", "kafka_token_provider": "builtins:dict"}, "is no subclass"),
    ],
)
def test_an_incomplete_kafka_login_is_refused_before_connecting(given, cause):
    with pytest.raises(Misconfigured, match=cause):
        connection(Settings(kafka_servers="127.0.0.1:1", kafka_security_protocol="SASL_PLAINTEXT", **given))
