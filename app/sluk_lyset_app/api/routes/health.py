"""For load balancers and container runtimes."""

from fastapi import APIRouter, Response
from typing_extensions import TypedDict

from ...errors import StorageUnavailable
from ..openapi import problems
from ..request import NO_STORE, ApiRequest, JsonRoute, answer

router = APIRouter(tags=["health"], route_class=JsonRoute)


class Health(TypedDict):
    status: str


@router.get("/healthz", response_model=Health, responses=problems())
async def healthz() -> Response:
    """Whether the server is alive. It does not ask the database."""
    return answer(Health(status="ok"), NO_STORE)


@router.get("/readyz", response_model=Health, responses=problems(StorageUnavailable))
async def readyz(request: ApiRequest) -> Response:
    """Whether the database answers, so that games can be played."""
    await request.services.store.ping()
    return answer(Health(status="ok"), NO_STORE)
