"""The health check of the image, which fails unless the server with that process id lives.

It finds the port as the server did: in its flags, or else in PORT. It needs Linux's /proc.
"""

import os
import sys
from argparse import ArgumentParser
from contextlib import closing
from http import HTTPStatus
from http.client import HTTPConnection
from pathlib import Path


def is_alive(pid: str) -> bool:
    parser = ArgumentParser()
    parser.add_argument("--port", type=int, default=os.environ.get("PORT") or 8000)
    command = Path("/proc", pid, "cmdline").read_text().split("\0")
    # An init process has the server's command after a "--", where argparse would stop reading.
    options, _ = parser.parse_known_args([word for word in command if word != "--"])
    with closing(HTTPConnection("127.0.0.1", options.port)) as connection:
        connection.request("GET", "/healthz")
        return connection.getresponse().status == HTTPStatus.OK


if __name__ == "__main__":
    sys.exit(not is_alive(sys.argv[1]))
