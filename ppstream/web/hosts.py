"""Which Host headers are answered.

Any web site can point its own name at 127.0.0.1 and so read a local server through the visitor's
browser (DNS rebinding). Such a request still carries that site's name.
"""

import re
import socket
from collections.abc import Iterable
from ipaddress import IPv4Address, IPv6Address, ip_address

from ppstream.errors import InputError

_HOST = re.compile(r"(?:\[([0-9a-f:.]+)\]|([a-z0-9_.-]+))(?::[0-9]{1,5})?").fullmatch


class Hosts:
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
