"""How every route reads its request and writes its answer."""

import asyncio
import json
import re
from collections.abc import Callable, Coroutine, Mapping
from functools import cached_property
from typing import Any, TypeVar

from fastapi import Request, Response
from fastapi.routing import APIRoute
from pydantic_core import from_json, to_json
from starlette.requests import ClientDisconnect

from ..errors import NotStarted
from ..services import Services
from ..work import Task, Ticket
from .errors import BodyTooLarge, MalformedJson, UnsupportedMediaType
from .query import refuse_misplaced

MAX_BODY_BYTES = 1 << 20
_SHORT_BODY_BYTES = 2048
_QUICK_TO_PARSE_BYTES = 128 << 10
_JSON_TYPE = re.compile(r"application/([^/]+\+)?json")
NO_STORE = {"Cache-Control": "no-store"}

T = TypeVar("T")


class Call(Request):
    """A request to the API."""

    _content = b""
    _parsed: Any = None

    @property
    def services(self) -> Services:
        services: Services | None = self.scope.get("state", {}).get("services")
        if services is None:
            raise NotStarted
        return services

    @property
    def is_short(self) -> bool:
        """Whether any board in the body can be read in microseconds."""
        return len(self._content) <= _SHORT_BODY_BYTES

    @property
    def address(self) -> str:
        return self.client.host if self.client else ""

    async def queue(self, task: Task[T]) -> T:
        """Run a task off the event loop. Raises Busy, TooMuchWork or ClientDisconnect."""
        return await self._while_client_waits(self.services.work.run(task, self._ticket))

    async def _while_client_waits(self, step: Coroutine[Any, Any, T]) -> T:
        work = asyncio.create_task(step)
        gone = asyncio.create_task(self._client_gone())
        try:
            await asyncio.wait([work, gone], return_when=asyncio.FIRST_COMPLETED)
        finally:
            gone.cancel()
            work.cancel()
        if not work.done():
            raise ClientDisconnect
        return work.result()

    @cached_property
    def _ticket(self) -> Ticket:
        # With the route, since many people may share one address.
        sender = (self.address, self.scope["route"].path)
        return Ticket(sender, asyncio.get_running_loop().time(), len(self._content))

    async def _client_gone(self) -> None:
        while (await self.receive())["type"] != "http.disconnect":
            pass

    async def body(self) -> bytes:
        return self._content

    async def json(self) -> Any:
        return self._parsed

    async def read_json(self) -> None:
        """Read the body ahead of FastAPI, whose own errors for it are plain text or puzzling."""
        self._content = body = await self._read_within_limit()
        if not body:
            return
        media_type = self.headers.get("content-type", "").partition(";")[0].strip().lower()
        if media_type and not _JSON_TYPE.fullmatch(media_type):
            raise UnsupportedMediaType("Send the body with 'Content-Type: application/json'.")
        if len(body) > _QUICK_TO_PARSE_BYTES:
            await self._while_client_waits(self.services.work.turn_to_parse(self._ticket))
        try:
            # Windows tools save JSON with a byte order mark, and some as UTF-16.
            self._parsed = from_json(body.decode(json.detect_encoding(body)), allow_inf_nan=False)
        except UnicodeError:
            raise MalformedJson("The body is not UTF-8 text.") from None
        except ValueError as error:
            raise MalformedJson(f"The body is not JSON: {error}.") from None

    async def _read_within_limit(self) -> bytes:
        declared = self.headers.get("content-length", "")
        too_large = declared.isdecimal() and int(declared) > MAX_BODY_BYTES
        body = bytearray()
        more = True
        while more and not too_large:
            message = await self.receive()
            if message["type"] == "http.disconnect":
                raise MalformedJson("The body was cut off.")
            body += message.get("body", b"")
            more, too_large = message.get("more_body", False), len(body) > MAX_BODY_BYTES
        if too_large:
            raise BodyTooLarge("A body is at most 1 MiB.")
        return bytes(body)


class JsonRoute(APIRoute):
    def __init__(self, path: str, endpoint: Callable[..., Any], **options: Any) -> None:
        # `Call` has checked the content type, and lets a body with none pass as JSON.
        options.update(operation_id=endpoint.__name__, strict_content_type=False)
        super().__init__(path, endpoint, **options)

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle = super().get_route_handler()
        has_body = self.body_field is not None
        parameters = (self.openapi_extra or {}).get("parameters", ())
        taken = frozenset(parameter["name"] for parameter in parameters)

        async def handle_call(request: Request) -> Response:
            if query := request.scope["query_string"]:
                refuse_misplaced(query, taken)
            call = Call(request.scope, request.receive)
            if has_body:
                await call.read_json()
            return await handle(call)

        return handle_call


def answer(
    content: object, headers: Mapping[str, str] | None = None, status: int = 200
) -> Response:
    """Serialise here, so that a large answer is written by the thread that made it."""
    return Response(to_json(content), status, headers, "application/json")
