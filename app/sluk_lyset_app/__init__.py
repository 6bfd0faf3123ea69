"""The Sluk lyset server. `create_app(Settings())` is an ASGI app; nothing else here is public."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .main import create_app
    from .settings import Settings

__all__ = ["Settings", "create_app"]

_HOMES = {"Settings": ".settings", "create_app": ".main"}


def __getattr__(name: str) -> object:
    # Importing these takes seconds, which a command that does not need them should not wait for.
    if name in _HOMES:
        return getattr(import_module(_HOMES[name], __name__), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
