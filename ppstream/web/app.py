"""Puts the API, the pages and the guard together."""

from concurrent.futures import ThreadPoolExecutor
from importlib.metadata import version
from pathlib import Path

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp

from ppstream import PpstreamError, Store, StoreError, UnknownWordError
from ppstream.web.guard import Guard, refusal
from ppstream.web.hosts import Hosts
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
    # One thread: the analysis holds the GIL, and each further one would warm caches of its own.
    worker = ThreadPoolExecutor(1, "ppstream-web")
    app.include_router(make_router(store, method, worker))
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


def _add_file(app: FastAPI, file: Path) -> None:
    """A route for each file, so no request ever names a path on disk."""
    content = file.read_bytes()

    async def send(request: Request) -> Response:
        return Response(content, media_type=_TYPES[file.suffix])

    app.add_route(_PAGES.get(file.name, f"/static/{file.name}"), send, include_in_schema=False)
