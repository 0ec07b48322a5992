"""What can happen in a tournament. These are stored: add kinds and fields with defaults, and change none."""

from typing import Annotated, Literal

from pydantic import BaseModel, Field, TypeAdapter

from crescent_server.tournament.state import Entry, Outcome, Ranking, Status, Tournament
from crescent_shared.protocol.replies import LogLine, Person
from crescent_shared.protocol.settings import TournamentOptions
from crescent_shared.protocol.vocabulary import FormatName


class Opened(BaseModel):
    kind: Literal["opened"] = "opened"
    tournament: Tournament


class Entered(BaseModel):
    kind: Literal["entered"] = "entered"
    entries: list[Entry]


class Invited(BaseModel):
    kind: Literal["invited"] = "invited"
    person: Person


class StatusSet(BaseModel):
    kind: Literal["status"] = "status"
    player: str
    status: Status


class Removed(BaseModel):
    kind: Literal["removed"] = "removed"
    player: str


class Configured(BaseModel):
    kind: Literal["configured"] = "configured"
    options: TournamentOptions


class Called(BaseModel):
    kind: Literal["called"] = "called"


class Stalled(BaseModel):
    kind: Literal["stalled"] = "stalled"


class RoundDrawn(BaseModel):
    kind: Literal["round"] = "round"
    stage: FormatName
    pairings: list[list[str]]


class LegOpened(BaseModel):
    """Fixes the deal for every undecided pairing. Its rooms follow from this one event."""

    kind: Literal["leg"] = "leg"
    seed: str
    proven: bool
    nonce: str


class CheckedIn(BaseModel):
    kind: Literal["checked_in"] = "checked_in"
    room: str


class LegStarted(BaseModel):
    kind: Literal["started"] = "started"


class Reported(BaseModel):
    kind: Literal["reported"] = "reported"
    race: str
    outcomes: dict[str, Outcome]


class Delivered(BaseModel):
    kind: Literal["delivered"] = "delivered"
    revision: int


class Corrected(BaseModel):
    kind: Literal["corrected"] = "corrected"
    round: int
    pairing: int
    ranking: Ranking


class Voided(BaseModel):
    kind: Literal["voided"] = "voided"


class Paused(BaseModel):
    kind: Literal["paused"] = "paused"
    paused: bool


class Extended(BaseModel):
    kind: Literal["extended"] = "extended"
    ms: int
    room: str | None


class OrganiserAdded(BaseModel):
    kind: Literal["organiser"] = "organiser"
    person: Person


class Announced(BaseModel):
    kind: Literal["announced"] = "announced"
    text: str


class Cancelled(BaseModel):
    kind: Literal["cancelled"] = "cancelled"


class Logged(BaseModel):
    kind: Literal["logged"] = "logged"
    line: LogLine


Event = (
    Opened
    | Entered
    | Invited
    | StatusSet
    | Removed
    | Configured
    | Called
    | Stalled
    | RoundDrawn
    | LegOpened
    | CheckedIn
    | LegStarted
    | Reported
    | Delivered
    | Corrected
    | Voided
    | Paused
    | Extended
    | OrganiserAdded
    | Announced
    | Cancelled
    | Logged
)
EVENTS: TypeAdapter[list[Event]] = TypeAdapter(list[Annotated[Event, Field(discriminator="kind")]])
