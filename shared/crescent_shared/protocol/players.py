"""A player's account, blocks and reports."""

from typing import Literal

from pydantic import Field

from crescent_shared.protocol.base import (
    Count,
    Id,
    Line,
    Name,
    Ordinal,
    Person,
    Reply,
    Request,
    ShortCode,
    Who,
)


class Link(Reply):
    type: Literal["link"] = "link"
    code: str
    remaining_ms: int


class LinkRequest(Request[Link]):
    type: Literal["link"] = "link"


class Recovery(Reply):
    type: Literal["recovery"] = "recovery"
    key: str


class RecoveryRequest(Request[Recovery]):
    """It replaces any earlier key."""

    type: Literal["recovery"] = "recovery"


class Account(Reply):
    type: Literal["account"] = "account"
    player: Person
    has_key: bool
    devices: int = Field(description="How many tokens sign this player in.")
    blocked: list[Person]
    shown_as: str | None = Field(default=None, description="Outside their tournament, for a roster's player.")


class AccountRequest(Request[Account]):
    type: Literal["account"] = "account"


class Rename(Request[Account]):
    type: Literal["rename"] = "rename"
    name: Name


class SignOutOthers(Request[Account]):
    """Voids every token but the sender's, and the recovery key."""

    type: Literal["sign_out_others"] = "sign_out_others"


class Block(Request[Account]):
    type: Literal["block"] = "block"
    player: Who
    blocked: bool = True


class OwnData(Reply):
    type: Literal["own_data"] = "own_data"
    text: str = Field(description="One part of a JSON file; join the parts in order.")
    more: bool


class OwnDataRequest(Request[OwnData]):
    type: Literal["own_data"] = "own_data"
    part: Count = 0


class SignedOut(Reply):
    type: Literal["signed_out"] = "signed_out"


class ShutOut(Reply):
    """Unasked: what this connection followed has ended. Its next request, or a new `hello`, is told why."""

    type: Literal["shut_out"] = "shut_out"


class SignOut(Request[SignedOut]):
    """Voids the sender's token, and no other. A second copy gets `bad_token`."""

    type: Literal["sign_out"] = "sign_out"


class Erased(Reply):
    type: Literal["erased"] = "erased"


class Erase(Request[Erased]):
    repeatable = False

    type: Literal["erase"] = "erase"
    player: Id = Field(description="The sender's own id, so that nobody is deleted by mistake.")


class Reported(Reply):
    type: Literal["reported"] = "reported"


class ReportRequest(Request[Reported]):
    """Of a player's name; with `room` and `line`, of what they said; or with `race`, of cheating in it."""

    type: Literal["report"] = "report"
    player: Who
    room: ShortCode | None = None
    line: Ordinal | None = Field(default=None, description="The `number` of their `chat`; otherwise their latest.")
    race: Id | None = None
    reason: Line = ""
