"""compose.yaml, as far as it can be checked with no Docker engine."""

import asyncio
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import asyncpg
import httpx
import pytest
from sqlalchemy import make_url

from tests.shop import order
from tests.stack import ROOT, saga, wait_for
from workbench import roles
from workbench.stack import local_postgres
from workbench.stack.child import Child, free_port

pytestmark = pytest.mark.slow

TOKEN, OPERATOR_TOKEN = "a-token", "an-operators-token"
PASSWORDS = {
    f"{login}_PASSWORD": f"{login} p@ss:/?#%41'\"\\ç"
    for login in ("ORDERS", "PAYMENTS", "INVENTORY", "LOGISTICS", "OBSERVER", "POSTGRES")
}


@pytest.fixture(scope="module")
def services():
    if not shutil.which("docker-compose"):
        pytest.skip("needs docker-compose")
    command = ["docker-compose", "--profile", "tools", "config", "--format", "json"]
    env = {"PATH": os.environ["PATH"], "SAGA_API_TOKEN": TOKEN, "SAGA_OPERATOR_TOKEN": OPERATOR_TOKEN} | PASSWORDS
    return json.loads(subprocess.run(command, cwd=ROOT, env=env, capture_output=True, check=True).stdout)["services"]


def test_every_role_is_there_checked_and_published_on_loopback_at_most(services):
    assert set(services) == {*roles.names(), "kafka", "postgres", "tools"}
    assert [name for name, service in services.items() if "healthcheck" not in service] == ["tools"]
    assert {port["host_ip"] for service in services.values() for port in service.get("ports", ())} == {"127.0.0.1"}
    assert "container_name" not in services["payments"]  # That or a fixed port would forbid --scale.
    assert not any(port.get("published") for port in services["payments"]["ports"])
    assert "\nUSER 10001\n" in (ROOT / "Dockerfile").read_text()


def test_logs_are_bounded_and_every_role_gets_the_operators_token(services):
    assert all({"max-size", "max-file"} <= set(service["logging"]["options"]) for service in services.values())
    assert {services[name]["environment"]["SAGA_OPERATOR_TOKEN"] for name in (*roles.names(), "tools")} == {
        OPERATOR_TOKEN
    }


async def test_each_roles_command_environment_and_health_check_work_as_local_processes(services, servers, tmp_path):
    """Only the addresses are changed, to loopback. The logins come from the compose file's own SQL."""
    admin = make_url(servers.postgres_url.get_secret_value())
    psql = [local_postgres.binaries() / "psql", "-v", "ON_ERROR_STOP=1", "-f", ROOT / "deploy" / "databases.sql"]
    login = {"PGHOST": admin.host, "PGPORT": str(admin.port), "PGUSER": admin.username, "PGPASSWORD": admin.password}
    subprocess.run([*psql, "postgres"], env=services["postgres"]["environment"] | login, check=True)
    superuser = "CREATE ROLE postgres SUPERUSER LOGIN PASSWORD :'password'"  # The image makes this one.
    password = services["postgres"]["environment"]["POSTGRES_PASSWORD"]
    subprocess.run([psql[0], "-v", f"password={password}", "postgres"], input=superuser.encode(), env=login, check=True)
    ports = {name: free_port() for name in roles.names()}
    moved = {f"//{name}:8000": f"//127.0.0.1:{port}" for name, port in ports.items()} | {
        "0.0.0.0": "127.0.0.1",
        "kafka:9092": servers.kafka_servers,
        "@postgres:5432": f"@127.0.0.1:{admin.port}",
    }

    def environment(name):
        text = json.dumps(services[name]["environment"])
        for there, here in moved.items():
            text = text.replace(there, here)
        return json.loads(text) | {"PATH": str(Path(sys.executable).parent), "SAGA_DATA": str(tmp_path / "data")}

    def healthy(name):
        check = [part.replace(":8000", f":{ports[name]}") for part in services[name]["healthcheck"]["test"][1:]]
        return subprocess.run(check, env=environment(name), capture_output=True).returncode == 0

    migrated = saga("migrate", "orders", "payments", env=environment("tools"))  # The others migrate as they start.
    assert migrated.returncode == 0, migrated.stderr
    assert not healthy("orders")
    children = [
        Child(name, services[name]["command"], tmp_path / f"{name}.log", environment(name) | {"SAGA_PORT": str(port)})
        for name, port in ports.items()
    ]
    try:
        for child in children:
            child.start()
        wait_for(lambda: all(map(healthy, ports)), 180)
        with httpx.Client(headers={"Authorization": f"Bearer {TOKEN}"}, trust_env=False) as http:
            stock, operator = f"http://127.0.0.1:{ports['inventory']}/stock/CAFE", f"Bearer {OPERATOR_TOKEN}"
            http.put(stock, json={"available": 2}, headers={"Authorization": operator}).raise_for_status()
            http.post(f"http://127.0.0.1:{ports['orders']}/orders", json=order("A")).raise_for_status()
        audit = json.loads(saga("audit", "--wait", 60, "--json", env=environment("tools")).stdout)
        assert (audit["verdict"], audit["orders"]["shipped"]) == ("ok", 1)
        assert json.loads(saga("status", "--json", env=environment("tools")).stdout)["ready"]
    finally:
        await asyncio.gather(*(child.stop() for child in children))
    with pytest.raises(asyncpg.InsufficientPrivilegeError):
        url = environment("orders")["SAGA_POSTGRES_URL"]
        await asyncpg.connect(url, password=PASSWORDS["ORDERS_PASSWORD"], database="saga_payments")
