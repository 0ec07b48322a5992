"""The browser's token again, as a cookie. Safari deletes what a script has stored, and not what a server has set."""

import re
from functools import partial
from http import HTTPStatus
from urllib.parse import urlsplit

from starlette.requests import Request, cookie_parser
from starlette.responses import Response
from websockets.datastructures import Headers

from crescent_server.gateway.http.origin import origin_is_exactly_ours
from crescent_server.gateway.http.responses import respond
from crescent_server.hosting.node import Node
from crescent_server.players.services import identity
from crescent_server.services.calling import refusing
from crescent_shared.language import Refusal

KEPT_SECONDS = 400 * 86_400  # the most that browsers allow; each visit renews it
PATH = "/ws"  # a browser sends a cookie to every port of its host, and so to other programs' pages
NO_TOKEN = "none"
_TOKEN = re.compile(r"[0-9A-Za-z_-]{1,128}")


def _name(host: str) -> str:
    """All ports of a host share their cookies, and two servers there must not overwrite each other's."""
    port = re.search(r":([0-9]{1,5})$", host)
    return f"crescent-{port[1]}" if port else "crescent"


def token_in(headers: Headers, public_url: str | None) -> str | None:
    """Of a handshake."""
    if not origin_is_exactly_ours(headers, public_url):
        return None
    cookies = cookie_parser("; ".join(headers.get_all("Cookie")))
    token = cookies.get(_name(next(iter(headers.get_all("Host")), "")), "")
    return token if _TOKEN.fullmatch(token) else None


async def answer(request: Request) -> Response:
    """Sets the cookie to a token that is known, or clears it. No other site can send the header.

    An unknown token costs the browser nothing, since the server may only have been started on the wrong data.
    """
    node: Node = request.state.node
    scheme, _, token = request.headers.get("Authorization", "").partition(" ")
    if scheme.lower() != "bearer":
        return respond(HTTPStatus.BAD_REQUEST, b"Send the token as Authorization: Bearer TOKEN.\n")
    try:
        with refusing("cookie"):
            is_known = bool(_TOKEN.fullmatch(token)) and await identity.is_token(node, token)
    except Refusal as refusal:
        return respond(HTTPStatus.SERVICE_UNAVAILABLE, f"{refusal}\n".encode())
    response = respond(HTTPStatus.NO_CONTENT, b"", extra={"Cache-Control": "no-store"})
    name, secure = _name(request.headers.get("Host", "")), _is_https(request, node.config.public_url)
    set_cookie = partial(response.set_cookie, name, secure=secure, httponly=True, samesite="strict")
    # Earlier releases set it for the whole host. Only such a cookie comes to this address.
    host_wide = request.cookies.get(name, "")
    if token == NO_TOKEN:
        set_cookie("", max_age=0, path=PATH)
    elif is_known or _TOKEN.fullmatch(host_wide):
        set_cookie(token if is_known else host_wide, max_age=KEPT_SECONDS, path=PATH)
    if host_wide:
        set_cookie("", max_age=0, path="/")
    return response


def _is_https(request: Request, public_url: str | None) -> bool:
    public = urlsplit((public_url or "").lower())
    if public.netloc and public.netloc == request.headers.get("Host", "").lower():
        return public.scheme == "https"
    return request.headers.get("X-Forwarded-Proto", "").lower().startswith("https")
