"""What can happen in a room. An event holds what was decided, so that no later rule can change it.

These are stored: add kinds, and fields with defaults. Any other change needs a new format.
"""

from collections.abc import Iterable
from typing import Annotated, Literal

from pydantic import BaseModel, Field, TypeAdapter

from crescent_server.race.any_origin import AnyOrigin
from crescent_server.race.record import Connection, Deal, PendingStart, RoomRecord, Seat
from crescent_server.race.results import Result, Ruling
from crescent_server.race.settings import Settings
from crescent_shared.solver.advice import Advice


class Opened(BaseModel):
    """The first event of a log: the room's creation, or its lobby when the log restarts."""

    kind: Literal["opened"] = "opened"
    record: RoomRecord


class Seated(BaseModel):
    kind: Literal["seated"] = "seated"
    seat: Seat


class Came(BaseModel):
    kind: Literal["came"] = "came"
    player: str
    connection: Connection


class Went(BaseModel):
    kind: Literal["went"] = "went"
    player: str


class SignedOut(BaseModel):
    """The seat is kept, but no connection holds it."""

    kind: Literal["signed_out"] = "signed_out"
    player: str
    banned: bool


class Unseated(BaseModel):
    kind: Literal["unseated"] = "unseated"
    player: str
    kicked: bool = False
    banned: bool = False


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
    pending: PendingStart | None  # None withdraws the request


class Started(BaseModel):
    kind: Literal["started"] = "started"
    players: list[str]
    starts_at: int | None  # None: after the room's own countdown
    length_ms: int
    closes_by: int | None  # on the calendar
    practice: bool


class Began(BaseModel):
    kind: Literal["began"] = "began"
    calendar: int | None = None


class DroppedIn(BaseModel):
    """They have just been seated, and get a run in the race under way."""

    kind: Literal["dropped_in"] = "dropped_in"
    player: str


class Planned(BaseModel):
    kind: Literal["planned"] = "planned"
    player: str
    plan: list[tuple[int, str]]


class Moved(BaseModel):
    kind: Literal["moved"] = "moved"
    player: str
    moves: list[str]


class PlayedOut(BaseModel):
    """The rest of a bot's run, at the times that it would have taken."""

    kind: Literal["played_out"] = "played_out"
    player: str
    plan: list[tuple[int, str]]


class TakenUp(BaseModel):
    """What was played with no server, on the player's own clock."""

    kind: Literal["taken_up"] = "taken_up"
    player: str
    plan: list[tuple[int, str]]
    elapsed_ms: int


class Advised(BaseModel):
    kind: Literal["advised"] = "advised"
    player: str
    advice: Advice


class GraceBegan(BaseModel):
    """Somebody has won, and the others have at most this long."""

    kind: Literal["grace"] = "grace"
    ms: int


class Stopped(BaseModel):
    kind: Literal["stopped"] = "stopped"
    player: str
    barred: bool = False  # by a tournament, which may think again


class Resumed(BaseModel):
    kind: Literal["resumed"] = "resumed"
    player: str


class HandedOver(BaseModel):
    """The seat and its run pass to another player."""

    kind: Literal["handed_over"] = "handed_over"
    player: str
    to: str


class Closed(BaseModel):
    kind: Literal["closed"] = "closed"
    void: bool = False


class Settled(BaseModel):
    """The race is archived and counted, so its result may be told."""

    kind: Literal["settled"] = "settled"
    result: Result
    winner: str | None
    sealed: bool


class Judged(BaseModel):
    """The last race has been checked or struck, or a held run in it cleared."""

    kind: Literal["judged"] = "judged"
    result: Result
    struck: bool = False


class Ruled(BaseModel):
    kind: Literal["ruled"] = "ruled"
    ruling: Ruling


class Unsealed(BaseModel):
    kind: Literal["unsealed"] = "unsealed"


class Condemned(BaseModel):
    """The operator has closed the room. It goes once its result is told."""

    kind: Literal["condemned"] = "condemned"


class OriginChanged(BaseModel):
    kind: Literal["origin"] = "origin"
    origin: AnyOrigin


class Paused(BaseModel):
    kind: Literal["paused"] = "paused"
    paused: bool


class Extended(BaseModel):
    kind: Literal["extended"] = "extended"
    ms: int


class Peeked(BaseModel):
    kind: Literal["peeked"] = "peeked"
    player: str
    target: str | None  # None when they look away


class Looked(BaseModel):
    """For the first time in this race, at an open board."""

    kind: Literal["looked"] = "looked"
    player: str


class Said(BaseModel):
    kind: Literal["said"] = "said"
    player: str
    text: str


class Unsaid(BaseModel):
    """All the lines of a player who is banned or deleted."""

    kind: Literal["unsaid"] = "unsaid"
    player: str


class ResultSeen(BaseModel):
    kind: Literal["result_seen"] = "result_seen"
    player: str


class Muted(BaseModel):
    kind: Literal["muted"] = "muted"
    player: str
    muted: bool


Event = (
    Opened
    | Seated
    | Came
    | Went
    | SignedOut
    | Unseated
    | HostChanged
    | Readied
    | LobbySet
    | Dealt
    | StartAsked
    | Started
    | Began
    | DroppedIn
    | Planned
    | Moved
    | PlayedOut
    | TakenUp
    | Advised
    | GraceBegan
    | Stopped
    | Resumed
    | HandedOver
    | Closed
    | Settled
    | ResultSeen
    | Ruled
    | Judged
    | Unsealed
    | Condemned
    | OriginChanged
    | Paused
    | Extended
    | Peeked
    | Looked
    | Said
    | Unsaid
    | Muted
)
EVENTS: TypeAdapter[list[Event]] = TypeAdapter(list[Annotated[Event, Field(discriminator="kind")]])


def newcomers(event: Event) -> Iterable[str]:
    """Those whom the room may show from then on."""
    match event:
        case Opened(record=record):
            return record.people()
        case Seated(seat=seat) if seat.label is None:
            return (seat.id,)
        case Said(player=player) | HandedOver(to=player):
            return (player,)
    return ()
