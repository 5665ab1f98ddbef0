"""Databases, topics and processes for tests of programs that use `messaging` without the chassis."""

import asyncio
import secrets
import subprocess
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass
from pathlib import Path

import sqlalchemy as sa
from aiokafka import AIOKafkaConsumer, TopicPartition
from aiokafka.admin import AIOKafkaAdminClient, NewTopic

from tests.shop import eventually
from workbench.stack import local_postgres
from workbench.stack.child import free_port


def with_driver(url, driver):
    return sa.make_url(url).set(drivername=driver).render_as_string(hide_password=False)


@contextmanager
def new_database(driver, folder, servers):
    """The URL of an empty database, for this driver."""
    if driver.startswith("sqlite"):
        yield f"{driver}:///{folder}/service.db"
        return
    server, name = servers.postgres_url.get_secret_value(), f"tmp{secrets.token_hex(4)}"
    url = with_driver(f"{server}/postgres", "postgresql+psycopg")
    with sa.create_engine(url, isolation_level="AUTOCOMMIT", poolclass=sa.NullPool).connect() as db:
        db.exec_driver_sql(f"CREATE DATABASE {name}")
        yield with_driver(f"{server}/{name}", driver)
        db.exec_driver_sql(f"DROP DATABASE {name} WITH (FORCE)")


def engine_for(url):
    """The test's own way in, whichever driver the URL names."""
    driver = "sqlite" if url.startswith("sqlite") else "postgresql+psycopg"
    return sa.create_engine(with_driver(url, driver), poolclass=sa.NullPool)


def query(url, sql):
    with engine_for(url).begin() as db:
        return [tuple(row) for row in db.execute(sa.text(sql))]


@asynccontextmanager
async def own_postgres(folder):
    """A server that the test may stop, the URL of a database in it, and a function that starts it again."""
    child, url = await local_postgres.prepare(folder, free_port())

    async def start():
        child.start()
        await child.until(lambda: local_postgres.answers(url))

    try:
        await start()
        yield child, f"{url}/postgres", start
    finally:
        await child.stop()


@dataclass
class Topic:
    servers: str
    name: str
    partitions: int = 2

    @classmethod
    def unused(cls, servers):
        return cls(servers, f"tmp{secrets.token_hex(4)}")

    async def create(self):
        admin = AIOKafkaAdminClient(bootstrap_servers=self.servers)
        await admin.start()
        await admin.create_topics([NewTopic(self.name, self.partitions, 1)])
        await admin.close()
        return self

    async def records(self, at_least=0):
        """All that it has, once that is enough."""
        partitions, records = [TopicPartition(self.name, number) for number in range(self.partitions)], []
        options = {"bootstrap_servers": self.servers, "auto_offset_reset": "earliest", "fetch_max_wait_ms": 50}
        async with asyncio.timeout(60), AIOKafkaConsumer(**options) as consumer:
            consumer.assign(partitions)
            while len(records) < max(at_least, sum((await consumer.end_offsets(partitions)).values())):
                for batch in (await consumer.getmany(timeout_ms=100)).values():
                    records += batch
        return records


@dataclass
class Program:
    process: subprocess.Popen
    log: Path

    @property
    def output(self):
        return self.log.read_text()

    async def until(self, condition):
        """It must keep running meanwhile."""

        async def holds():
            assert self.process.poll() is None, self.output
            return condition()

        return await eventually(holds)

    async def says(self, text):
        await self.until(lambda: text in self.output)


@contextmanager
def running(command, folder, **options):
    log = folder / f"{secrets.token_hex(4)}.log"
    with log.open("w") as file:
        process = subprocess.Popen(command, cwd=folder, stdout=file, stderr=file, **options)
    try:
        yield Program(process, log)
    finally:
        process.kill()
        process.wait()
        print(log.read_text())  # pytest shows it if the test fails.
