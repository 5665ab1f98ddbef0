import asyncio
import gc
import os
import signal
from contextlib import AsyncExitStack

import pytest
from hypothesis import settings as hypothesis_settings
from tenacity import AsyncRetrying, retry_if_exception_type, stop_after_delay, wait_fixed

from chassis.connections import Connections
from chassis.failure import Unavailable
from chassis.settings import Settings
from tests.shop import open_shop
from tests.template import release  # noqa: F401
from workbench.cli import GC_THRESHOLD
from workbench.stack import local_kafka, local_postgres
from workbench.stack.servers import throwaway

gc.set_threshold(GC_THRESHOLD)  # Commands and checkers run in this process too.
# A shell starts a background job with Ctrl-C ignored, and the programs that the tests interrupt would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)

hypothesis_settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=100)
hypothesis_settings.load_profile("seeded")

# Tests of data that the project does not ship exist only where that data does.
collect_ignore = [] if os.getenv("REAL_ORDER_FILES") else ["workbench/shop/test_real_files.py"]


@pytest.hookimpl(trylast=True)
def pytest_configure():
    """After the plugin has set SAGA_NAME, so that the commands in tests find the default saga as a user's do."""
    for name in [name for name in os.environ if name.startswith(("SAGA_", "OTEL_"))]:
        del os.environ[name]


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="fail a test that would be skipped")
    parser.addoption("--chaos-orders", type=int, default=600)
    parser.addoption("--chaos-rounds", type=int, default=1, help="how often each kind of fault happens")
    parser.addoption("--chaos-seed", type=int, default=1)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        parameters = item.callspec.params.values() if hasattr(item, "callspec") else ()
        if "can_start_servers" in item.fixturenames or any(each in ("kafka", ["--kafka"]) for each in parameters):
            item.add_marker("servers")
        if (cases := item.get_closest_marker("long_for")) and item.callspec.id in cases.args:
            item.add_marker("long")
    if os.getenv("PYTEST_XDIST_WORKER"):
        put_quick_files_last(items)


def put_quick_files_last(items):
    """Workers take whole files in this order. With the small pieces last, they end together."""
    slow, with_servers = ({i.path for i in items if i.get_closest_marker(name)} for name in ("slow", "servers"))
    items.sort(key=lambda item: (item.path not in slow, item.path not in with_servers))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.skipped and item.config.getoption("--no-skips"):
        report.outcome, report.longrepr = "failed", f"skipped under --no-skips: {report.longrepr[-1]}"
    return report


@pytest.fixture(scope="session")
def can_start_servers():
    if needs := local_kafka.missing() + local_postgres.missing():
        pytest.skip("needs " + "; ".join(needs))


@pytest.fixture(scope="session")
def servers(can_start_servers):
    """Settings that name a real Kafka and a real PostgreSQL, shared by the whole run."""
    with asyncio.Runner(loop_factory=asyncio.new_event_loop) as runner:
        stack = AsyncExitStack()
        settings = runner.run(stack.enter_async_context(throwaway(Settings(), kafka=True)))
        runner.run(wait_for_the_group_coordinator(settings))
        yield settings.model_copy(update={"partitions": 2, "prefix": ""})
        runner.run(stack.aclose())


async def wait_for_the_group_coordinator(settings):
    """A new Kafka makes it when it is first asked for, and refuses until then."""
    async with Connections(settings.model_copy(update={"prefix": "warm_"})) as backend:
        patient = AsyncRetrying(
            retry=retry_if_exception_type(Unavailable), wait=wait_fixed(0.2), stop=stop_after_delay(60)
        )
        await patient(backend.broker.checkpoint, "anyone")


@pytest.fixture(params=["embedded", "kafka"])
def base(request):
    """Which stack a test runs on: both, unless `only_embedded` or `only_kafka` narrows it."""
    return request.getfixturevalue("servers") if request.param == "kafka" else Settings()


@pytest.fixture
async def settings(base):
    async with throwaway(base, kafka=bool(base.kafka_servers)) as settings:
        yield settings


@pytest.fixture
async def backend(settings):
    async with Connections(settings) as backend:
        yield backend


@pytest.fixture
async def shop(backend):
    async with open_shop(backend) as shop:
        yield shop
