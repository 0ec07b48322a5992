"""What can happen in a room. These are stored: add kinds and fields with defaults, and change none."""

from typing import Annotated, Literal

from pydantic import BaseModel, Field, TypeAdapter

from crescent_server.race.table import Deal, Orders, Seat, Table
from crescent_shared.protocol.replies import Person
from crescent_shared.protocol.settings import Settings


class Opened(BaseModel):
    """The first event of a log: the room's creation, or its lobby when the log restarts."""

    kind: Literal["opened"] = "opened"
    table: Table


class Seated(BaseModel):
    kind: Literal["seated"] = "seated"
    seat: Seat


class Came(BaseModel):
    kind: Literal["came"] = "came"
    player: str
    connection: str


class Went(BaseModel):
    kind: Literal["went"] = "went"
    player: str


class Unseated(BaseModel):
    kind: Literal["unseated"] = "unseated"
    player: str
    kicked: bool = False


class HostChanged(BaseModel):
    kind: Literal["host"] = "host"
    player: str | None


class Readied(BaseModel):
    kind: Literal["readied"] = "readied"
    player: str
    ready: bool


class LobbySet(BaseModel):
    """New settings, or a rematch."""

    kind: Literal["lobby"] = "lobby"
    settings: Settings
    seed_setter: str | None
    deal: Deal


class Dealt(BaseModel):
    kind: Literal["dealt"] = "dealt"
    deal: Deal


class StartAsked(BaseModel):
    kind: Literal["start_asked"] = "start_asked"
    force: bool | None


class Started(BaseModel):
    kind: Literal["started"] = "started"
    players: list[str]
    starts_at: int | None = None  # the tournament's; otherwise after the countdown
    time_limit: int | None = None


class Began(BaseModel):
    kind: Literal["began"] = "began"


class Planned(BaseModel):
    kind: Literal["planned"] = "planned"
    player: str
    plan: list[tuple[int, str]]


class Moved(BaseModel):
    kind: Literal["moved"] = "moved"
    player: str
    moves: list[str]


class Stopped(BaseModel):
    kind: Literal["stopped"] = "stopped"
    player: str


class Closed(BaseModel):
    kind: Literal["closed"] = "closed"
    void: bool = False


class Settled(BaseModel):
    """The race is archived and counted, so its result may be told."""

    kind: Literal["settled"] = "settled"
    sealed: bool


class Unsealed(BaseModel):
    kind: Literal["unsealed"] = "unsealed"


class Ordered(BaseModel):
    kind: Literal["ordered"] = "ordered"
    orders: Orders


class CheckedIn(BaseModel):
    kind: Literal["checked_in"] = "checked_in"


class Said(BaseModel):
    kind: Literal["said"] = "said"
    player: Person
    text: str


class Muted(BaseModel):
    kind: Literal["muted"] = "muted"
    player: str
    muted: bool


Event = (
    Opened
    | Seated
    | Came
    | Went
    | Unseated
    | HostChanged
    | Readied
    | LobbySet
    | Dealt
    | StartAsked
    | Started
    | Began
    | Planned
    | Moved
    | Stopped
    | Closed
    | Settled
    | Unsealed
    | Ordered
    | CheckedIn
    | Said
    | Muted
)
EVENTS: TypeAdapter[list[Event]] = TypeAdapter(list[Annotated[Event, Field(discriminator="kind")]])
