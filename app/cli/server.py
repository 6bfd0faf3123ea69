"""Listen, migrate and start the workers, and say so once every one is warm."""

import socket
from functools import cache, partial

from ..errors import CannotStart
from ..settings import Settings
from ..storage import migrate
from .process import exit_now
from .supervisor import Supervisor
from .worker import STOP_SECONDS, work


def serve(settings: Settings, host: str, port: int, workers: int) -> None:
    """Serve until a signal ends the process. Raises CannotStart."""
    with _bind(host, port) as listener:
        # Only here, so that a worker can be replaced while the database is down.
        migrate(settings.database_url)
        if workers == 1:
            _serve_alone(settings, listener)
        else:
            _supervise(settings, listener, workers)
    exit_now()


def _serve_alone(settings: Settings, listener: socket.socket) -> None:
    announce_once = cache(partial(_announce, listener))

    def heartbeat() -> bool:
        announce_once()
        return True

    work(settings, listener, heartbeat)


def _supervise(settings: Settings, listener: socket.socket, workers: int) -> None:
    supervisor = Supervisor(partial(work, settings, listener), workers)
    try:
        supervisor.run(on_ready=partial(_announce, listener))
    finally:
        listener.close()  # or new connections would wait for workers that no longer accept any
        supervisor.stop(STOP_SECONDS)


def _bind(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    # Unless the protocol is named, asyncio leaves Nagle's algorithm on, and answers wait 40 ms.
    listener = socket.socket(family, proto=socket.IPPROTO_TCP)
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    try:
        listener.bind((host, port))
        listener.listen()  # or a second server that is starting could bind the same port
    except (OSError, TypeError) as error:
        listener.close()
        raise CannotStart(f"cannot listen on {host!r} port {port}: {error}") from None
    return listener


def _announce(listener: socket.socket) -> None:
    host, port = listener.getsockname()[:2]
    host = f"[{host}]" if ":" in host else host
    print(f"Sluk lyset is ready at http://{host}:{port}", flush=True)
