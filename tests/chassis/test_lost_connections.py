"""Whenever PostgreSQL ends a connection, that is an outage. Taken for anything else, it would park a good message."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from itertools import count

import asyncpg
import pytest
from sqlalchemy import select

from chassis.failure import Unavailable
from tests.shop import only_kafka

pytestmark = only_kafka


async def end(database, pid):
    server = await database.connect(None)
    assert await server.fetchval("SELECT pg_terminate_backend($1, 60000)", pid)
    await server.close()


@pytest.mark.parametrize("turns", [0, 2, 4], ids=["unheard", "farewell heard", "end of socket heard"])
async def test_at_any_step_of_setting_it_up_and_using_it(backend, monkeypatch, turns):
    def counted(method):
        async def step(connection, *arguments, **options):
            nonlocal steps_left
            if (steps_left := steps_left - 1) == 0:
                with ThreadPoolExecutor() as elsewhere:  # This loop hears nothing meanwhile.
                    elsewhere.submit(asyncio.run, end(database, connection.get_server_pid())).result()
                for _ in range(turns):
                    await asyncio.sleep(0)
            return await method(connection, *arguments, **options)

        return step

    await backend.connect("ended").create()
    for name in ("set_type_codec", "prepare"):
        monkeypatch.setattr(asyncpg.Connection, name, counted(getattr(asyncpg.Connection, name)))
    for fatal_step in count(1):
        database, steps_left = backend.connect("ended"), fatal_step
        try:
            await database.run(lambda db: db.scalar(select(1)))
        except Unavailable:
            assert await database.run(lambda db: db.scalar(select(1))) == 1
        else:
            break
        finally:
            await database.close()
    assert steps_left == 1 < fatal_step  # Only the run that outlasted every step went through.
