"""Checks each request before the application sees it, and hardens each response."""

import asyncio

from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ppstream.web.hosts import Hosts
from ppstream.web.limits import BODY_TIMEOUT, MAX_BODY, MAX_URL

_HEADERS = {
    # With trusted types, the browser itself refuses to read a string as markup.
    "content-security-policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
        "require-trusted-types-for 'script'"
    ),
    "x-content-type-options": "nosniff",
    "referrer-policy": "no-referrer",
    "cross-origin-resource-policy": "same-origin",
    "cache-control": "no-cache",  # counts change with every commit
}
_TOO_LARGE = f"A request body has at most {MAX_BODY:,} bytes."


def refusal(status: int, message: str, suggestions: list[str] | None = None) -> JSONResponse:
    return JSONResponse({"error": message, "suggestions": suggestions or []}, status)


class Guard:
    def __init__(self, app: ASGIApp, hosts: Hosts) -> None:
        self._app = app
        self._hosts = hosts

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)

        async def send_hardened(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        try:
            self._check_head(scope)
            unread = [await _whole_body(receive)]
        except HTTPException as error:
            response = refusal(error.status_code, error.detail)
            return await response(scope, receive, send_hardened)

        async def receive_again() -> Message:
            return unread.pop() if unread else await receive()

        return await self._app(scope, receive_again, send_hardened)

    def _check_head(self, scope: Scope) -> None:
        headers = Headers(scope=scope)
        if not self._hosts.allow(headers.get("host", "")):
            raise HTTPException(
                400, "This host name is not allowed. Start the server with --allowed-host NAME."
            )
        if len(scope["raw_path"]) + len(scope["query_string"]) > MAX_URL:
            raise HTTPException(414, f"A URL has at most {MAX_URL:,} bytes.")
        if int(headers.get("content-length", 0)) > MAX_BODY:
            raise HTTPException(413, _TOO_LARGE)


async def _whole_body(receive: Receive) -> Message:
    """Counts the bytes as they come, since a chunked body declares no length."""
    body = b""
    try:
        async with asyncio.timeout(BODY_TIMEOUT):
            while (message := await receive())["type"] == "http.request":
                body += message.get("body", b"")
                if len(body) > MAX_BODY:
                    raise HTTPException(413, _TOO_LARGE)
                if not message.get("more_body"):
                    return {"type": "http.request", "body": body}
    except TimeoutError:
        raise HTTPException(408, f"The body did not arrive within {BODY_TIMEOUT} s.") from None
    return message  # the client has left
