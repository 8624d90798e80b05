"""Puts the API, the pages and the guard together, and serves them on a socket."""

import json
import socket
from collections.abc import Callable
from functools import partial
from importlib.metadata import version
from pathlib import Path
from typing import Any

import uvicorn
from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp

from ppstream import InputError, PpstreamError, Store, StoreError, UnknownWordError
from ppstream.web.guard import MAX_CONNECTIONS, MAX_HEAD, Guard, Hosts, refusal
from ppstream.web.routes import make_router

_STATIC = Path(__file__).parent / "static"
_PAGES = {"index.html": "/", "docs.html": "/docs"}
# Not left to `mimetypes`: some systems call .js plain text, which a browser will not run.
_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}


def make_app(store: Store, method: str | None = None, hosts: Hosts | None = None) -> ASGIApp:
    # FastAPI's own documentation pages load their scripts from the internet.
    app = FastAPI(
        title="ppstream",
        version=version("ppstream"),
        description="A read-only view of one store. Every answer reflects its latest commit.",
        docs_url=None,
        redoc_url=None,
    )
    app.include_router(make_router(store, method))
    app.openapi = partial(_without_suffixes, app.openapi)  # type: ignore[method-assign]
    for file in _STATIC.iterdir():
        if file.suffix in _TYPES:
            _add_file(app, file)

    @app.exception_handler(PpstreamError)
    async def cannot_answer(request: Request, error: PpstreamError) -> Response:
        if isinstance(error, UnknownWordError):
            return refusal(404, str(error), error.suggestions)
        return refusal(409 if isinstance(error, StoreError) else 400, str(error))

    @app.exception_handler(RequestValidationError)
    async def malformed(request: Request, error: RequestValidationError) -> Response:
        faults = (f"{'.'.join(map(str, each['loc']))}: {each['msg']}." for each in error.errors())
        return refusal(422, " ".join(faults))

    @app.exception_handler(HTTPException)
    async def not_served(request: Request, error: HTTPException) -> Response:
        response = refusal(error.status_code, f"{error.detail}. /docs lists the routes.")
        response.headers.update(error.headers or {})
        return response

    return Guard(app, hosts or Hosts())


def _without_suffixes(document: Callable[[], dict[str, Any]]) -> Any:
    """In the OpenAPI document every shape is a record, so `PPRecord` is just `PP` there."""
    return json.loads(json.dumps(document()).replace('Record"', '"'))


def _add_file(app: FastAPI, file: Path) -> None:
    """A route for each file, so no request ever names a path on disk."""
    content = file.read_bytes()

    async def send(request: Request) -> Response:
        return Response(content, media_type=_TYPES[file.suffix])

    app.add_route(_PAGES.get(file.name, f"/static/{file.name}"), send, include_in_schema=False)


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
