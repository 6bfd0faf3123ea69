"""What can be wrong with a request, and where in it. `problems` gives each its status and code."""

from collections.abc import Iterator
from contextlib import contextmanager

from solver import InvalidRules, SolverError

from ..errors import Refusal
from ..play.errors import PlayError


class MalformedJson(Refusal): ...


class NotFound(Refusal): ...


class MethodNotAllowed(Refusal): ...


class BodyTooLarge(Refusal): ...


class UnsupportedMediaType(Refusal): ...


class InvalidRequest(Refusal): ...


class Located(Exception):
    """An error, and the path to the part of the body that caused it."""

    def __init__(self, error: Exception, *path: str | int) -> None:
        self.error, self.path = error, path


@contextmanager
def blame(*path: str | int) -> Iterator[None]:
    """Within this block, errors point at this path in the body."""
    try:
        yield
    except InvalidRules:
        raise  # it names its own field
    except (SolverError, PlayError, Refusal) as error:
        raise Located(error, *path) from None
