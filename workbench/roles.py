"""The roles that are installed. Any package adds one through the `order_saga.roles` entry point group."""

from collections.abc import Iterable
from importlib.metadata import entry_points

from chassis.role import Role
from workbench.terminal import BadInput

GROUP = "order_saga.roles"


def names() -> list[str]:
    """Orders is first, so that it gets the first port."""
    return sorted(entry_points(group=GROUP).names, key=lambda name: (name != "orders", name))


def require(name: str) -> str:
    if name not in names():
        raise BadInput(f"no role is called {name!r}; there are: {', '.join(names())}")
    return name


def load(name: str) -> Role:
    role: Role = entry_points(group=GROUP)[require(name)].load()
    return role


def load_all(wanted: Iterable[str] = ()) -> list[Role]:
    return [load(name) for name in wanted or names()]


def steps() -> list[Role]:
    """This distribution's roles that have handlers: the saga itself, with no listener added."""
    own = {point.name for point in entry_points(group=GROUP) if point.dist and point.dist.name == "order-saga"}
    return [role for role in load_all(name for name in names() if name in own) if role.handlers]
