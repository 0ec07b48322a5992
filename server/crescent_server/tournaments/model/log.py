"""A line of a tournament's log, as stored, with what it takes to undo its act."""

from typing import Annotated, Literal

from pydantic import BaseModel, Field

from crescent_server.race.results import Doubt, Person

Status = Literal["active", "withdrawn", "disqualified", "applied"]  # of an entrant
NAMES = "{names}"
# The acts of the server's own lines.
HELD, FLAGGED = "held", "flagged"  # only organisers see these; the second is of releases that held no run
BANNED, UNBANNED = "banned", "unbanned"  # likewise
FOR_ORGANISERS = (HELD, FLAGGED, BANNED, UNBANNED)
NOT_STARTED = "not_started"  # the start time came, and the tournament could not start
CALLED_OFF, REPEATS_NO_MORE = "called_off", "repeats_no_more"
TIME_GIVEN_BACK = "time_given_back"
ORPHANED = "orphaned"  # cancelled, since its only organiser was deleted


class StatusWas(BaseModel):
    kind: Literal["status"] = "status"
    status: Status | None  # None for somebody who was only invited


class PlaceWas(BaseModel):
    kind: Literal["place"] = "place"
    round: int
    place: int | None
    tied: bool
    is_listed: bool = False  # among the match's corrections; false in format 2


class HolderWas(BaseModel):
    kind: Literal["holder"] = "holder"
    holder: str
    from_roster: bool


class RoundWas(BaseModel):
    kind: Literal["round"] = "round"
    voided_in: int


class OrganiserWas(BaseModel):
    kind: Literal["organiser"] = "organiser"


class WasUnlisted(BaseModel):
    """Of an import, whose entries each name its line."""

    kind: Literal["unlisted"] = "unlisted"


class WasOn(BaseModel):
    kind: Literal["on"] = "on"


# What it takes to undo an act. Where that concerns somebody, it is the first of the line's people.
Before = Annotated[
    StatusWas | PlaceWas | HolderWas | RoundWas | OrganiserWas | WasUnlisted | WasOn, Field(discriminator="kind")
]


class LogLine(BaseModel):
    round: int
    when: str
    by: str
    act: str
    detail: str
    reason: str
    by_id: str | None = None  # None where the line has only names: the server's own, and those of format 1
    people: list[Person] = []  # whose names stand for NAMES in the detail
    number: int = 0  # given as it is stored
    before: Before | None = None
    undone: bool = False
    race: str | None = None  # of a held run
    racer: str | None = None  # whose run that was, or who is banned
    doubts: list[Doubt] = []

    @property
    def is_about_entries(self) -> bool:
        """Then its people have their entries' ids. The right to organise stays with a player."""
        return self.act not in ("organiser", "organiser_remove")

    @property
    def worded(self) -> str:
        return self.detail.replace(NAMES, ", ".join(one.name for one in self.people)) if self.people else self.detail
