"""Choosing a real provider. Roles are wired to sandboxes, and only this module replaces one.

`serve` calls it, and so does the audit, to read the provider's records. The checkers do not import it.
"""

from collections.abc import Mapping
from dataclasses import replace
from pkgutil import resolve_name

from chassis.failure import Misconfigured, describe
from chassis.role import Role


def with_real_provider(role: Role, environment: Mapping[str, str]) -> Role:
    """The role with the provider that its setting names, or unchanged if that names the sandbox."""
    provider = role.provider
    if not provider or (name := environment.get(provider.setting) or "sandbox") == "sandbox":
        return role
    try:
        connect = resolve_name(provider.adapters.get(name, name))
    except (ImportError, AttributeError, ValueError) as error:
        raise Misconfigured(f"{provider.setting}: cannot load {name}: {describe(error)}") from error
    if not callable(connect):
        raise Misconfigured(f"{provider.setting} must be sandbox, or module:name of an async function, not {name}")
    return replace(role, provider=replace(provider, connect=connect))
