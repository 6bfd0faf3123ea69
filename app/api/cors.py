"""CORS, for answers that may be cached."""

from starlette.datastructures import MutableHeaders
from starlette.middleware.cors import CORSMiddleware
from starlette.types import Message, Receive, Scope, Send


class Cors(CORSMiddleware):
    """Starlette 1.6 may leave out `Vary: Origin`. A cache would then hand an answer that has no
    CORS headers to a browser that needs them."""

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_vary(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).setdefault("Vary", "Origin")
            await send(message)

        await super().__call__(scope, receive, send_with_vary)
