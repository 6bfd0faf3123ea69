"""Run the app under uvicorn, and say so once every worker is warm and listening."""

import gc
import logging
import os
import signal
import socket
from functools import partial
from multiprocessing import parent_process
from multiprocessing.process import BaseProcess
from threading import Thread

from fastapi import FastAPI
from uvicorn import Config, Server
from uvicorn.supervisors import Multiprocess

from ..errors import CannotStart
from ..main import create_app
from ..settings import Settings
from ..storage import migrate
from ..work import DEADLINE_SECONDS

_WORKER_START_SECONDS = 120
_STOP_SECONDS = DEADLINE_SECONDS + 2  # open requests end by themselves before this


def serve(settings: Settings, host: str, port: int, workers: int) -> None:
    """Raises CannotStart."""
    with _bind(host, port) as listener:
        migrate(settings.database_url)  # here, a failure is one line instead of one for each worker
        config = Config(
            partial(_worker_app, settings),
            factory=True,
            workers=workers,
            lifespan="on",
            ws="none",
            log_config=None,
            access_log=False,  # paths hold game ids
            server_header=False,
            forwarded_allow_ips=list(settings.trusted_proxies),
            timeout_graceful_shutdown=_STOP_SECONDS,
            timeout_worker_healthcheck=_WORKER_START_SECONDS,
        )
        if workers == 1:
            _OneWorker(config).run([listener])
        else:
            _Workers(config, [listener]).run()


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


def _worker_app(settings: Settings) -> FastAPI:
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
    if parent := parent_process():
        Thread(target=_stop_after, args=[parent], daemon=True).start()
    app = create_app(settings)
    gc.freeze()  # or each full collection walks all of numba, and every request waits for it
    return app


def _stop_after(parent: BaseProcess) -> None:
    """A worker whose supervisor was killed would otherwise hold the port for ever."""
    parent.join()
    os.kill(os.getpid(), signal.SIGTERM)


def _announce(listener: socket.socket) -> None:
    host, port = listener.getsockname()[:2]
    host = f"[{host}]" if ":" in host else host
    print(f"Sluk lyset is ready at http://{host}:{port}", flush=True)


class _OneWorker(Server):
    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        for listener in sockets or ():
            _announce(listener)


class _Workers(Multiprocess):
    def init_processes(self) -> None:
        super().init_processes()
        if all(worker.wait_until_ready(_WORKER_START_SECONDS) for worker in self.processes):
            _announce(self.sockets[0])
        elif not self.signal_queue:  # if we were told to stop, that is why
            self.terminate_all()
            self.join_all()
            raise CannotStart("a worker did not start")
