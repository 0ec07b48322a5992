"""Opening a connection, and what holds for the whole of it."""

from typing import Annotated, Literal

from pydantic import Field

from crescent_shared.protocol.base import (
    Count,
    Id,
    Name,
    Ordinal,
    Part,
    Person,
    Reply,
    Request,
    Secret,
    ShortCode,
    Word,
)
from crescent_shared.protocol.modes import ChallengeState, DailyState
from crescent_shared.protocol.rooms import (
    HeldSeat,
)
from crescent_shared.protocol.tournaments import (
    OwnTournament,
)
from crescent_shared.protocol.vocabulary import BotLevel, CallKind, ModeName

Revision = Annotated[Ordinal, Field(description="With 2, a large tournament's lists come as changes.")]


class Error(Reply):
    type: Literal["error"] = "error"
    code: str
    message: str
    suggestion: str | None = None
    tag: str | None = Field(default=None, description="Of an organiser's `confirm`, to send back as `agreed`.")


class AboutServer(Reply):
    public_url: str | None = None
    network_url: str | None = Field(default=None, description="For a client on the server's computer: its LAN address.")
    solver: bool = Field(default=False, description="Whether this server finds winnable deals and seats bots.")
    private: bool = Field(default=False, description="A new name needs an invitation, and a visitor reads nothing.")
    contact: str | None = Field(default=None, description="How to reach the operator, in their own words.")
    clustered: bool = Field(default=False, description="It keeps its data in Redis, so it may have other nodes.")
    pushes: bool = Field(default=False, description="It sends notifications by Web Push.")
    build: str | None = Field(default=None, description="Names the page that this server gives to browsers.")


class Welcome(AboutServer):
    type: Literal["welcome"] = "welcome"
    player: Person
    token: str
    active: list[str]
    has_key: bool = Field(default=False, description="The player has a recovery key.")


class Hello(Request[Welcome]):
    type: Literal["hello"] = "hello"
    protocol: int = Field(gt=-(2**31), lt=2**31)
    revision: Revision = 1
    name: Name | None = None
    token: Annotated[str, Field(max_length=512)] | None = None
    player: Id | None = Field(default=None, description="Whose the token was. If they are gone, the code is `deleted`.")
    code: ShortCode | None = Field(default=None, description="A one-time code, from `link` or a personal invitation.")
    key: Secret | None = Field(default=None, description="From `recovery`. It signs in anywhere, again and again.")
    invitation: Secret | None = Field(default=None, description="The operator's, for a new name on a private server.")
    nonce: Annotated[str, Field(max_length=512)] | None = None
    bot: bool = False
    language: Word = "en"
    looking: bool = Field(default=True, description="As in `looking`, from the start.")
    window: Word = Field(default="", description="Random, and the same for each connection of one tab or process.")
    attempt: Count = Field(default=0, description="Counts that window's connections, so that an old one cannot win.")


class Visit(AboutServer):
    type: Literal["visit"] = "visit"
    remembered: bool = Field(default=False, description="A cookie came, so try a `hello` with no credential.")
    token: str | None = Field(default=None, description="The one in that cookie, which may not be known here.")


class VisitRequest(Request[Visit]):
    """In place of `hello`, for somebody who only looks. A `hello` may follow."""

    for_visitors = True

    type: Literal["visit"] = "visit"
    protocol: int = Field(gt=-(2**31), lt=2**31)
    revision: Revision = 1
    language: Word = "en"


class Pong(Reply):
    type: Literal["pong"] = "pong"


class Ping(Request[Pong]):
    type: Literal["ping"] = "ping"


class Status(Reply):
    type: Literal["status"] = "status"
    available: bool


class Notice(Reply):
    """From the operator to everyone. It comes again with each `hello` or `visit` while it lasts."""

    type: Literal["notice"] = "notice"
    number: int
    text: str = Field(description="Empty when the notice is withdrawn.")
    remaining_ms: int


class Call(Part):
    """Something that is waiting for the player."""

    kind: CallKind | str
    page: str = Field(description="`r` for a room, `t` for a tournament, `c` for a challenge, `u` for a profile.")
    code: str
    text: str = Field(description="In the receiver's language.")
    urgent: bool = Field(default=False, description="It is worth a sound.")
    deadline: str | None = None


class Overview(Reply):
    type: Literal["overview"] = "overview"
    rooms: list[HeldSeat]
    tournaments: list[OwnTournament]
    challenges: list[ChallengeState] = Field(description="The sender's own.")
    challenged: list[ChallengeState] = Field(description="Sent back to the sender, and not yet attempted.")
    daily: DailyState
    online: int
    waiting: int
    waiting_for: dict[str, int] = Field(description="By way to play: those of them whom you could race.")
    racing: int
    answered: list[ChallengeState] = Field(default=[], description="Those that the sender has attempted lately.")
    calls: list[Call] = Field(default=[], description="One for each address, the weightiest first.")
    bot_level: BotLevel | str | None = Field(default=None, description="The sender's rung on the ladder of bots.")
    last_mode: ModeName | str | None = Field(default=None, description="The way that the sender last played.")
    refund: int = Field(
        default=0, description="Rating that recounts have given, until the sender reads their `profile`."
    )


class OverviewRequest(Request[Overview]):
    for_visitors = True

    type: Literal["overview"] = "overview"
    follow: bool | None = Field(
        default=None, description="Send it again, unasked, whenever it changes; false stops that."
    )
