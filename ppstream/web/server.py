"""Runs the application on a socket."""

import socket

import uvicorn
from starlette.types import ASGIApp

from ppstream.errors import InputError
from ppstream.web.limits import MAX_CONNECTIONS, MAX_HEAD


def listen(host: str, port: int) -> socket.socket:
    """Bound here rather than by uvicorn, to name the fix on failure and to learn a free port."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family)
    except OSError as error:
        raise InputError(
            f"Cannot listen on {host}, port {port}: {error.strerror}. Try another --port or --host."
        ) from None


def url_of(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://{f'[{host}]' if ':' in host else host}:{port}/"


def make_server(app: ASGIApp) -> uvicorn.Server:
    config = uvicorn.Config(
        app,
        http="h11",  # the parser that can limit the size of the headers
        h11_max_incomplete_event_size=MAX_HEAD,
        ws="none",
        lifespan="off",
        limit_concurrency=MAX_CONNECTIONS,
        timeout_graceful_shutdown=3,
        log_level="warning",
        access_log=False,
        proxy_headers=False,
        server_header=False,
    )
    return uvicorn.Server(config)
