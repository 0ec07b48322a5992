"""How an HTTP request reads: through the socket's services, within the limits of its address."""

import re
from collections.abc import Awaitable, Callable
from http import HTTPStatus
from typing import Any, TypeVar, cast

from pydantic_core import to_json
from starlette.requests import Request

from crescent_server.gateway.frames import BadFrame, parse
from crescent_server.gateway.quota import AddressQuota
from crescent_server.gateway.routes import SERVICES
from crescent_server.hosting.encoding import Encoded, encode
from crescent_server.hosting.node import Node
from crescent_server.services import onlookers
from crescent_server.services.actor import Actor
from crescent_server.services.calling import admit, call, refusing
from crescent_shared.codes import Code
from crescent_shared.language import LANGUAGES, Refusal
from crescent_shared.protocol import replies, requests

R = TypeVar("R", bound=replies.Reply)
Q = TypeVar("Q", bound=requests.Request[Any])
T = TypeVar("T")
OUTAGE_RETRY_SECONDS = 5
NOT_FOUND = "not_found"  # a code that the socket has no use for
_STATUSES: dict[str, HTTPStatus] = {
    NOT_FOUND: HTTPStatus.NOT_FOUND,
    Code.HELLO_FIRST: HTTPStatus.UNAUTHORIZED,
    Code.BAD_TOKEN: HTTPStatus.UNAUTHORIZED,
    Code.BANNED: HTTPStatus.FORBIDDEN,
    Code.SEALED: HTTPStatus.FORBIDDEN,
    Code.NO_SUCH_CHALLENGE: HTTPStatus.NOT_FOUND,
    Code.NO_SUCH_PLAYER: HTTPStatus.NOT_FOUND,
    Code.NO_SUCH_RACE: HTTPStatus.NOT_FOUND,
    Code.NO_SUCH_ROOM: HTTPStatus.NOT_FOUND,
    Code.NO_SUCH_TOURNAMENT: HTTPStatus.NOT_FOUND,
    Code.LIMIT: HTTPStatus.TOO_MANY_REQUESTS,
    Code.UNAVAILABLE: HTTPStatus.SERVICE_UNAVAILABLE,
}
_WEIGHT = re.compile(r";\s*q=([01](?:\.[0-9]{0,3})?)")


def no_such_page() -> Refusal:
    refusal = Refusal(Code.BAD_FRAME, "There is no such page.")
    refusal.code = NOT_FOUND
    return refusal


def preferences(request: Request, header: str) -> list[str]:
    """What an Accept header lists, the most wanted first."""
    choices = request.headers.get(header, "").lower().split(",")[:20]
    weights = {one.partition(";")[0].strip(): float(q[1]) if (q := _WEIGHT.search(one)) else 1 for one in choices}
    return sorted((choice for choice, weight in weights.items() if weight), key=lambda choice: -weights[choice])


def language_of(request: Request) -> str:
    wanted = [request.query_params.get("lang", "").lower(), *preferences(request, "Accept-Language")]
    return next((language for tag in wanted if (language := tag.partition("-")[0]) in LANGUAGES), "en")


def checked(kind: type[Q], **fields: object) -> Q:
    """Read as a frame is, and so refused in the same words."""
    request = parse(to_json({"type": kind.wire_type(), **fields}))
    if isinstance(request, BadFrame):
        raise request.refusal
    return cast(Q, request)


class Reader:
    def __init__(self, node: Node, quota: AddressQuota, request: Request) -> None:
        self._node, self.quota, self.request = node, quota, request
        self.language = language_of(request)
        self.actor = Actor(quota=quota, language=self.language)

    @property
    def site(self) -> str:
        return self._node.config.public_url or str(self.request.base_url).rstrip("/")

    async def run(self, work: Callable[[], Awaitable[T]], *, as_stranger: bool = False) -> T:
        """All reading happens within this. Only a bearer token signs in, never the cookie. Raises only a `Refusal`."""
        scheme, _, token = self.request.headers.get("Authorization", "").partition(" ")
        try:
            with refusing("GET"):
                self.quota.take_turn()
                if scheme.lower() == "bearer" and not as_stranger:
                    await onlookers.sign_in(self._node, self.actor, token.strip())
                await admit(self._node, self.actor, for_visitors=True)
                return await work()
        except Refusal as refusal:
            self.quota.charge_refusal(refusal)
            raise

    async def frame(self, request: requests.Request[Any]) -> bytes:
        """The reply, as the socket would send it."""
        answer = await call(SERVICES[type(request)], self._node, self.actor, request)
        frame = answer.frame if isinstance(answer, Encoded) else encode(answer)
        self.quota.charge_reply(len(frame))
        return frame

    async def ask(self, request: requests.Request[R]) -> R:
        (reply,) = request.reply_types()
        return cast(R, reply.model_validate_json(await self.frame(request)))

    async def room(self, code: str) -> replies.Room:
        return await onlookers.room(self._node, self.actor, checked(requests.Watch, room=code).room)

    def verdict(self, refusal: Refusal) -> tuple[HTTPStatus, dict[str, str]]:
        """The status of a refusal, and the headers that go with it."""
        match status := _STATUSES.get(refusal.code, HTTPStatus.BAD_REQUEST):
            case HTTPStatus.UNAUTHORIZED:
                return status, {"WWW-Authenticate": "Bearer"}
            case HTTPStatus.TOO_MANY_REQUESTS:
                return status, {"Retry-After": str(self.quota.turn_away())}
            case HTTPStatus.SERVICE_UNAVAILABLE:
                return status, {"Retry-After": str(OUTAGE_RETRY_SECONDS)}
        return status, {}
