"""A stack's databases and broker, for the commands that look into them directly."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from chassis.backend import Backend
from chassis.role import Role
from chassis.settings import Settings
from workbench import roles
from workbench.stack.stack_file import find, no_stack


@asynccontextmanager
async def stored(settings: Settings) -> AsyncIterator[tuple[Backend, list[Role]]]:
    """An embedded stack need not be running for this. The roles are those with handlers."""
    settings = find(settings)
    if not settings.kafka_servers and not (settings.data / "broker.db").exists():
        raise no_stack(settings)
    async with Backend(settings) as backend:
        yield backend, [role for role in roles.load_all() if role.handlers]
