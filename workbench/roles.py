"""The roles that are installed. Any package adds one through the `order_saga.roles` entry point group."""

from collections.abc import Iterable
from importlib.metadata import distribution, entry_points

from chassis.role import Role
from workbench.terminal import BadInput

GROUP = "order_saga.roles"


def names() -> list[str]:
    """In the order in which they get ports: Orders first, and added services last."""
    own = _own()
    return sorted(entry_points(group=GROUP).names, key=lambda name: (name != "orders", name not in own, name))


def _own() -> set[str]:
    return distribution("order-saga").entry_points.select(group=GROUP).names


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
    return [role for role in load_all(name for name in names() if name in _own()) if role.handlers]
