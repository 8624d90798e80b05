"""Checks each request before the application sees it, and hardens each response."""

import asyncio
import re
import socket
from collections.abc import Iterable
from ipaddress import IPv4Address, IPv6Address, ip_address

from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ppstream.errors import InputError

# What one request may ask for
MAX_TEXT = 2_000  # characters; a paragraph
MAX_BODY = 32_768  # bytes; room for MAX_TEXT even if JSON spends twelve on each character
MAX_URL = 8_192  # bytes
MAX_HEAD = 65_536  # bytes of URL and headers; other programs on localhost set cookies too
MAX_RESULTS = 100
MAX_OBJECTS = 20
MAX_CONNECTIONS = 256
BODY_TIMEOUT = 10  # seconds

_HOST = re.compile(r"(?:\[([0-9a-f:.]+)\]|([a-z0-9_.-]+))(?::[0-9]{1,5})?").fullmatch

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


class Hosts:
    """Which Host headers are answered.

    Any web site can point its own name at 127.0.0.1 and so read a local server through the
    visitor's browser (DNS rebinding). Such a request still carries that site's name.
    """

    def __init__(self, bound: str = "127.0.0.1", allowed: Iterable[str] = ()) -> None:
        self._names = {"localhost", "127.0.0.1", "::1", _name(bound)} - {None}
        address = _address(bound)
        # On every interface, the server has addresses that it cannot list; rebinding needs a name.
        self._any_address = address is not None and address.is_unspecified
        if self._any_address:
            self._names.add(socket.gethostname().lower())
        for host in allowed:
            if (name := _name(host)) is None:
                raise InputError(f"{host!r} is not a host name. Give one like news.example.org.")
            self._names.add(name)

    def allow(self, header: str) -> bool:
        name = _name(header)
        return name in self._names or self._any_address and _address(name or "") is not None


def is_loopback(host: str) -> bool:
    address = _address(host)
    return address is not None and address.is_loopback


def _name(host: str) -> str | None:
    """Without the port, which a tunnel or a proxy may change."""
    if address := _address(host):
        return str(address)
    match = _HOST(host.lower())
    return (match[1] or match[2]).rstrip(".") if match else None


def _address(host: str) -> IPv4Address | IPv6Address | None:
    try:
        return ip_address(host)
    except ValueError:
        return None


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
