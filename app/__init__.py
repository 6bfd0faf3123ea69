"""The Sluk lyset server. `create_app(Settings())` is an ASGI app; nothing else here is public."""

from typing import TYPE_CHECKING

from .settings import Settings

if TYPE_CHECKING:
    from .main import create_app

__all__ = ["Settings", "create_app"]


def __getattr__(name: str) -> object:
    # Importing galois takes seconds, which `--help` and a bad setting should not wait for.
    if name == "create_app":
        from .main import create_app

        return create_app
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
