"""How every route reads its request, has its work done and writes its answer."""

import asyncio
import json
import re
from collections.abc import Callable, Coroutine, Mapping
from functools import cached_property
from io import BytesIO
from typing import Any, TypeAlias, TypeVar
from urllib.parse import urlencode

from fastapi import Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.routing import APIRoute
from pydantic_core import from_json, to_json
from starlette.requests import ClientDisconnect

from sluk_lyset import Checkpoint, Puzzle, carry_on, is_quick

from ..errors import BodyTooLarge, MalformedJson, NotStarted, UnsupportedMediaType
from ..load.scheduler import Task, Ticket
from ..services import Services
from .schemas import pointing_at

MAX_BODY_BYTES = 1 << 20
NO_STORE = {"Cache-Control": "no-store"}
_SHORT_BODY_BYTES = 2048  # any board in one is read in microseconds
_JSON_TYPE = re.compile(r"application/([^/]+\+)?json")
# Ignoring one of these in a query would answer another question than the one asked. Other names
# pass, since caches and trackers add their own.
_FIELD_NAMES = frozenset(
    {"level", "seed", "daily", "rows", "cols", "pattern", "wrap", "states"}
    | {"revision", "limit", "count"}
)

T = TypeVar("T")
Question: TypeAlias = Callable[[Puzzle, Checkpoint], T]


class ApiRequest(Request):
    """A request, with the services that it needs."""

    _declared_bytes = 0
    _content = b""
    _parsed: Any = None

    @property
    def services(self) -> Services:
        services: Services | None = self.scope.get("state", {}).get("services")
        if services is None:
            raise NotStarted
        return services

    @property
    def address(self) -> str:
        return self.client.host if self.client else ""

    async def queue(self, task: Task[T]) -> T:
        """Run a task off the event loop. Raises Busy, TooMuchWork or ClientDisconnect."""
        return await self._while_client_waits(self.services.scheduler.run(task, self._ticket))

    async def ask(self, read: Callable[[], Puzzle], question: Question[T]) -> T:
        """Read the body's `board` and put a question to it, in the queue."""
        with pointing_at("board"):
            return await self.queue(lambda checkpoint: question(read(), checkpoint))

    async def ask_with_one_solve(self, read: Callable[[], Puzzle], question: Question[T]) -> T:
        """`ask`, for a question that takes no more than one `solve`.

        A thread costs more than solving a small board, so that stays on the event loop.
        """
        if self._is_long:
            return await self.ask(read, question)
        with pointing_at("board"):
            puzzle = read()
            if is_quick(puzzle):
                return question(puzzle, carry_on)
        return await self.ask(lambda: puzzle, question)

    async def body(self) -> bytes:
        return self._content

    async def json(self) -> Any:
        return self._parsed

    async def read_json(self) -> None:
        """Read the body ahead of FastAPI, whose own errors for it are plain text or puzzling.

        Whatever happens, `release_body` must follow.
        """
        length = self.headers.get("content-length", "")
        self._declared_bytes = int(length) if length.isdecimal() else 0
        _check_size(self._declared_bytes)
        self._content, more = await self._next_chunk()
        if more or self._is_long:
            async with self.app.state.buffers.open() as hold:
                await self._read_rest(more, hold)
                if self._is_long:
                    in_turn = self.services.pacer.parse(self._parse, self._ticket)
                    return await self._while_client_waits(in_turn)
        return self._parse()

    def release_body(self) -> None:
        if self._is_long:
            self.services.pacer.release(self._ticket)

    async def _read_rest(self, more: bool, hold: Callable[[int], None]) -> None:
        content = BytesIO()
        hold(content.write(self._content))
        while more:
            chunk, more = await self._next_chunk()
            hold(content.write(chunk))
            _check_size(content.tell())
        self._content = content.getvalue()

    async def _next_chunk(self) -> tuple[bytes, bool]:
        """Some bytes of the body, and whether more will come."""
        message = await self.receive()
        if message["type"] == "http.disconnect":
            raise MalformedJson("The body was cut off.")
        chunk = message.get("body", b"")
        _check_size(len(chunk))
        return chunk, message.get("more_body", False)

    def _check_arrived(self) -> None:
        """Some ASGI servers drop the body of a request that offers an upgrade, as to HTTP/2."""
        headers = self.headers
        # A chunked body declares no length and may be empty, so only that offer makes it suspect.
        chunks_lost = not self._content and "upgrade" in headers and "transfer-encoding" in headers
        if len(self._content) < self._declared_bytes or chunks_lost:
            raise MalformedJson(
                "The request declares a body that did not arrive. If it has an Upgrade header, "
                "send it without one, as plain HTTP/1.1."
            )

    def _parse(self) -> None:
        self._check_arrived()
        if not self._content:
            return
        media_type = self.headers.get("content-type", "").partition(";")[0].strip().lower()
        if media_type and not _JSON_TYPE.fullmatch(media_type):
            raise UnsupportedMediaType("Send the body with 'Content-Type: application/json'.")
        try:
            # Windows tools save JSON with a byte order mark, and some as UTF-16.
            text = self._content.decode(json.detect_encoding(self._content))
            self._parsed = from_json(text, allow_inf_nan=False)
        except UnicodeError:
            raise MalformedJson("The body is not UTF-8 text.") from None
        except ValueError as error:
            raise MalformedJson(f"The body is not JSON: {error}.") from None

    @property
    def _is_long(self) -> bool:
        return len(self._content) > _SHORT_BODY_BYTES

    @cached_property
    def _ticket(self) -> Ticket:
        return Ticket(self.address, self.scope["route"].path, len(self._content))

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

    async def _client_gone(self) -> None:
        while (await self.receive())["type"] != "http.disconnect":
            pass


def _check_size(body_bytes: int) -> None:
    if body_bytes > MAX_BODY_BYTES:
        raise BodyTooLarge("A body is at most 1 MiB.")


class JsonRoute(APIRoute):
    """Hands its endpoint an ApiRequest."""

    def __init__(self, path: str, endpoint: Callable[..., Any], **options: Any) -> None:
        # ApiRequest has checked the content type, and lets a body with none pass as JSON.
        options.update(operation_id=endpoint.__name__, strict_content_type=False)
        super().__init__(path, endpoint, **options)

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle = super().get_route_handler()
        has_body = self.body_field is not None
        query_models: list[Any] = [p.field_info.annotation for p in self.dependant.query_params]
        refused = _FIELD_NAMES.difference(*(model.model_fields for model in query_models))

        async def read_and_handle(plain: Request) -> Response:
            request = ApiRequest(plain.scope, plain.receive)
            if request.scope["query_string"]:
                _refuse_in_query(refused, request)
                request = _without_empty_values(request)
            try:
                if has_body:
                    await request.read_json()
                return await handle(request)
            finally:
                request.release_body()

        return read_and_handle


def _refuse_in_query(names: frozenset[str], request: Request) -> None:
    if misplaced := [name for name in request.query_params if name in names]:
        raise RequestValidationError(
            [{"type": "misplaced", "loc": ("query", name)} for name in misplaced]
        )


def _without_empty_values(request: ApiRequest) -> ApiRequest:
    """An empty value in a query counts as left out, even where a form sends it after a full one."""
    pairs = request.query_params.multi_items()
    given = [(name, value) for name, value in pairs if value]
    if given == pairs:
        return request  # which keeps its parsed query for FastAPI
    request.scope["query_string"] = urlencode(given).encode()
    return ApiRequest(request.scope, request.receive)


def answer(
    content: object, headers: Mapping[str, str] | None = None, status: int = 200
) -> Response:
    """Serialise here, so that a large answer is written by the thread that made it."""
    return Response(to_json(content), status, headers, "application/json")
