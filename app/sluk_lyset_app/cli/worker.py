"""One process that serves the app under uvicorn."""

import asyncio
import gc
import logging
import re
import socket
import sys
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from ipaddress import IPv4Network, ip_network
from threading import Timer
from urllib.parse import unquote

from starlette.datastructures import MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from uvicorn import Config, Server

from .. import create_app
from ..load import DEADLINE_SECONDS
from ..play.daily import Secret
from ..settings import Settings
from . import exit_now, set_up_server_process
from .supervisor import Heartbeat

# A proxy usually keeps an idle connection for 60 s. If we closed it first, a request that was
# just being sent on it would fail.
_KEEP_ALIVE_SECONDS = 75
_REQUESTS_END_SECONDS = DEADLINE_SECONDS + 0.3  # by then, only a stalled client is still there
STOP_SECONDS = DEADLINE_SECONDS + 1.2
_TICKS_A_SECOND = 10
_ORIGIN = re.compile(rb"https?://[^/]*", re.IGNORECASE)


def work(
    settings: Settings,
    secret: Secret,
    listener: socket.socket,
    heartbeat: Heartbeat = lambda: True,
    on_ready: Callable[[], None] = lambda: None,
) -> None:
    """Serve on a migrated database, until a signal or the heartbeat says to stop."""
    set_up_server_process()
    # uvicorn's warnings are about what clients send: two for each request from Java, for one.
    logging.getLogger("uvicorn.error").setLevel(logging.ERROR)
    # psycopg cannot run on the event loop that is the default on Windows.
    needs_selector = sys.platform == "win32" and settings.database_url.startswith("postgres")
    config = Config(
        _ForOlderClients(create_app(settings, migrate=False, secret=secret)),
        http="zttp",  # httptools drops the body of a request that has `Upgrade: h2c`
        loop="asyncio:SelectorEventLoop" if needs_selector else "auto",
        workers=1,  # or uvicorn reads WEB_CONCURRENCY, and fails if that is no number
        lifespan="on",
        ws="none",
        log_config=None,
        access_log=False,  # paths hold game ids
        server_header=False,
        forwarded_allow_ips=list(_in_both_families(settings.trusted_proxies)),
        timeout_keep_alive=_KEEP_ALIVE_SECONDS,
    )
    gc.freeze()  # or each full collection walks all of numba, and every request waits for it
    sys.setswitchinterval(0.001)  # the event loop waits this long for a solver after each call
    _Server(config, heartbeat, on_ready).run([listener])


def _in_both_families(proxies: Iterable[str]) -> Iterator[str]:
    """On an IPv6 socket, 127.0.0.1 arrives as ::ffff:127.0.0.1. Either spelling means both."""
    for network in map(ip_network, proxies):
        yield str(network)
        if isinstance(network, IPv4Network):
            yield f"::ffff:{network.network_address}/{network.prefixlen + 96}"
        elif mapped := network.network_address.ipv4_mapped:
            yield f"{mapped}/{network.prefixlen - 96}"


class _ForOlderClients:
    """Two duties of an HTTP/1 server that uvicorn does with httptools, but not with zttp."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http":
            if origin := _ORIGIN.match(scope["raw_path"]):  # GET http://example.org/v1/daily
                scope["raw_path"] = scope["raw_path"][origin.end() :] or b"/"
                scope["path"] = unquote(scope["raw_path"])
            if scope["http_version"] == "1.0":  # or `ab -k` waits for ever for us to hang up
                send = partial(_send_and_close, send)
        await self._app(scope, receive, send)


async def _send_and_close(send: Send, message: Message) -> None:
    if message["type"] == "http.response.start":
        MutableHeaders(scope=message)["connection"] = "close"
    await send(message)


class _Server(Server):
    def __init__(self, config: Config, heartbeat: Heartbeat, on_ready: Callable[[], None]) -> None:
        super().__init__(config)
        self._heartbeat, self._on_ready = heartbeat, on_ready

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        self._on_ready()

    async def on_tick(self, counter: int) -> bool:
        if counter % _TICKS_A_SECOND == 0 and not self._heartbeat():
            self.should_exit = True
        return await super().on_tick(counter)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        # Every answered change is committed, so nothing is lost by not waiting for a telemetry
        # collector or a database that has gone silent.
        last_resort = Timer(STOP_SECONDS, exit_now)
        last_resort.daemon = True
        last_resort.start()
        asyncio.get_running_loop().call_later(_REQUESTS_END_SECONDS, self._hang_up)
        await super().shutdown(sockets)

    def _hang_up(self) -> None:
        for connection in list(self.server_state.connections):
            connection.transport.abort()
