"""Notifications by Web Push."""

from typing import Annotated, Literal

from pydantic import Field

from crescent_shared.protocol.base import Reply, Request
from crescent_shared.protocol.vocabulary import PushKind

Endpoint = Annotated[str, Field(max_length=2048)]
Base64Url = Annotated[str, Field(max_length=128, pattern="^[0-9A-Za-z_-]+={0,2}$")]


class Pushes(Reply):
    type: Literal["pushes"] = "pushes"
    key: str = Field(description="The `applicationServerKey` to subscribe with.")
    off: list[PushKind | str] = Field(description="The kinds that the player has turned off, on all their devices.")
    devices: int = Field(description="How many subscriptions the player has.")


class PushesRequest(Request[Pushes]):
    type: Literal["pushes"] = "pushes"
    off: Annotated[list[PushKind], Field(max_length=20)] | None = Field(default=None, description="Replaces the list.")
    turn_off: PushKind | None = None
    turn_on: PushKind | None = None


class PushSubscribe(Request[Pushes]):
    """The fields are those of the browser's subscription. It lasts as long as the sender's token."""

    type: Literal["push_subscribe"] = "push_subscribe"
    endpoint: Endpoint
    p256dh: Base64Url
    auth: Base64Url


class PushUnsubscribe(Request[Pushes]):
    type: Literal["push_unsubscribe"] = "push_unsubscribe"
    endpoint: Endpoint


class Looking(Reply):
    type: Literal["looking"] = "looking"


class LookingRequest(Request[Looking]):
    """No push goes to a player who is looking. A connection is, until it says that it is not."""

    type: Literal["looking"] = "looking"
    looking: bool
