"""What can go wrong in running the service, or with a request. The game adds its own refusals."""


class CannotStart(Exception):
    """The server cannot start. The message is one line for whoever runs it."""


class NotStarted(RuntimeError):
    def __init__(self) -> None:
        super().__init__(
            "The app's lifespan was not run, so it has no database. Turn lifespan on in the ASGI "
            "server, or use `with TestClient(app)`; an app that mounts this one must enter it too."
        )


class Refusal(Exception):
    """A request is turned down. The message is for the client."""


class MalformedJson(Refusal): ...


class NotFound(Refusal): ...


class MethodNotAllowed(Refusal): ...


class BodyTooLarge(Refusal): ...


class UnsupportedMediaType(Refusal): ...


class InvalidRequest(Refusal): ...


class GameNotFound(Refusal): ...


class TryLater(Refusal):
    def __init__(self, message: str, retry_after: float) -> None:
        super().__init__(message)
        self.retry_after = retry_after


class RateLimited(TryLater): ...


class Busy(TryLater): ...


class StorageUnavailable(TryLater):
    def __init__(self) -> None:
        # Nobody knows when a database will be back, but it may be at any moment.
        super().__init__(
            "The database does not answer. Retry a change with the same `revision`, which is safe "
            "even if it was stored just as the database failed.",
            retry_after=1,
        )
