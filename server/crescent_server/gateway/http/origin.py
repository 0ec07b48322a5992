"""Which pages may open a WebSocket, and which may use the cookie.

A page cannot choose any of these headers on a handshake, so the forwarded ones need no trusted proxy.
"""

import re
from urllib.parse import urlsplit

from websockets.datastructures import Headers


def _listed(headers: Headers, *names: str) -> list[str]:
    return [item.strip().lower() for name in names for value in headers.get_all(name) for item in value.split(",")]


def origin_is_exactly_ours(headers: Headers, public_url: str | None) -> bool:
    """Scheme and port too, since a browser sends the cookie from every port of the host."""
    scheme = next(iter(_listed(headers, "X-Forwarded-Proto")), "http")
    public = (public_url or "").lower()
    hosts = [host for host in _listed(headers, "Host", "X-Forwarded-Host") if host != urlsplit(public).netloc]
    ours = {public, *(f"{scheme}://{host}" for host in hosts)} - {""}
    return len(origins := headers.get_all("Origin")) == 1 and origins[0].lower() in ours


def origin_is_ours(headers: Headers, public_url: str | None) -> bool:
    origins, hosts = headers.get_all("Origin"), _listed(headers, "Host", "X-Forwarded-Host")
    if not origins:
        return True
    try:
        origin = urlsplit(origins[0].lower())
    except ValueError:
        return False
    # nginx's usual `Host $host` leaves out the port.
    names = {origin.netloc, re.sub(r":\d+$", "", origin.netloc)} - {""}
    return origins[0].lower() == (public_url or "").lower() or not names.isdisjoint(hosts)
