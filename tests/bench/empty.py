"""The baseline: bare FastAPI, with empty async routes that read the same bodies."""

import socket

import uvicorn
from fastapi import FastAPI
from pydantic import BaseModel

app = FastAPI(openapi_url=None)


class Board(BaseModel):
    board: list[list[int]]


class Cell(BaseModel):
    row: int
    col: int


@app.get("/v1/daily")
async def daily():
    return {}


@app.post("/v1/hint")
async def hint(body: Board):
    return {}


@app.post("/v1/games/{id}/press")
async def press(id: str, body: Cell):
    return {}


if __name__ == "__main__":
    listener = socket.create_server(("127.0.0.1", 0))
    print(f"http://127.0.0.1:{listener.getsockname()[1]}", flush=True)
    config = uvicorn.Config(
        app, http="h11", log_config=None, access_log=False, server_header=False, ws="none"
    )
    uvicorn.Server(config).run([listener])
