"""The address at which a request reached the server, through whatever tunnel or proxy.

Its sender can forge it. So it goes only into their own answers and their own webhook's posts, and is never
remembered for anybody else.
"""

import re
from collections.abc import Callable, Sequence

Header = Callable[[str], Sequence[str]]  # gives the values of the one of that name
_SITE = re.compile(r"https?://[a-z0-9_.:\[\]-]{1,120}")
_THIS_COMPUTER = re.compile(r"(https?://)?(localhost|127\.[0-9.]+|\[::1\])(:[0-9]+)?")


def is_this_computer(address: str) -> bool:
    return bool(_THIS_COMPUTER.fullmatch(address))


def listed(header: Header, name: str) -> list[str]:
    """One that is missing has one empty item."""
    return [item.strip().lower() for value in header(name) for item in value.split(",")] or [""]


def site_of(header: Header, origin: str = "") -> str:
    """`origin` is a handshake's, once it is known to be ours. Only that has the port behind every proxy."""
    host = listed(header, "Host")[0]
    if is_this_computer(host):  # some tunnels put the real one aside, after any that the sender made up
        host = listed(header, "X-Forwarded-Host")[-1] or host
    scheme = "https" if listed(header, "X-Forwarded-Proto")[0] == "https" else "http"
    return next(filter(_SITE.fullmatch, [origin.lower(), f"{scheme}://{host}"]), "http://localhost")
