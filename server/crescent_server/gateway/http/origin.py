"""Which pages may open a WebSocket."""

import re
from urllib.parse import urlsplit

from websockets.datastructures import Headers


def origin_is_ours(headers: Headers, public_url: str | None) -> bool:
    """A page cannot choose any of these headers, so X-Forwarded-Host needs no trusted proxy."""
    origins = headers.get_all("Origin")
    if not origins:
        return True
    hosts = [
        host.strip().lower()
        for name in ("Host", "X-Forwarded-Host")
        for value in headers.get_all(name)
        for host in value.split(",")
    ]
    try:
        origin = urlsplit(origins[0].lower())
    except ValueError:
        return False
    # nginx's usual `Host $host` leaves out the port.
    names = {origin.netloc, re.sub(r":\d+$", "", origin.netloc)} - {""}
    return origins[0].lower() == (public_url or "").lower() or not names.isdisjoint(hosts)
