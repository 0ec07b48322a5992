"""Which pages may open a WebSocket, and which may use the cookie.

A page cannot choose any of these headers on a handshake, so the forwarded ones need no trusted proxy.
"""

import re
from urllib.parse import urlsplit

from websockets.datastructures import Headers

from crescent_server.gateway.http.site import listed


def _hosts(headers: Headers) -> list[str]:
    return [host for name in ("Host", "X-Forwarded-Host") for host in listed(headers.get_all, name) if host]


def origin_is_exactly_ours(headers: Headers, public_url: str | None) -> bool:
    """Scheme and port too, since a browser sends the cookie from every port of the host."""
    scheme = listed(headers.get_all, "X-Forwarded-Proto")[0] or "http"
    public = (public_url or "").lower()
    hosts = [host for host in _hosts(headers) if host != urlsplit(public).netloc]
    ours = {public, *(f"{scheme}://{host}" for host in hosts)} - {""}
    return len(origins := headers.get_all("Origin")) == 1 and origins[0].lower() in ours


def origin_is_ours(headers: Headers, public_url: str | None) -> bool:
    origins, hosts = headers.get_all("Origin"), _hosts(headers)
    if not origins:
        return True
    try:
        origin = urlsplit(origins[0].lower())
    except ValueError:
        return False
    # nginx's usual `Host $host` leaves out the port.
    names = {origin.netloc, re.sub(r":\d+$", "", origin.netloc)} - {""}
    return origins[0].lower() == (public_url or "").lower() or not names.isdisjoint(hosts)
