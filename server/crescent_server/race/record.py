"""The part of a room that lasts from race to race. It is stored whole when the log restarts."""

from typing import NamedTuple

from pydantic import BaseModel

from crescent_server.race.any_origin import AnyOrigin
from crescent_server.race.results import Racer, Result, Ruling
from crescent_server.race.settings import Settings
from crescent_shared.protocol.vocabulary import BotLevel


class Connection(NamedTuple):
    node: str
    number: int  # unique on that node
    window: str  # the same for each connection of one tab or process
    attempt: int  # counts that window's connections


class Sender(NamedTuple):
    player: str
    connection: Connection | None  # None for somebody who only watches


class Seat(Racer):
    bot: bool = False
    level: BotLevel | None = None  # set for a bot that the server plays
    ready: bool = False
    late: bool = False  # watches until the rematch
    at_result: bool = False  # it has not moved on from the last one
    has_news: bool = False  # it raced others, and has not said that it saw the result
    score: int = 0
    connection: Connection | None = None  # the newest one to take the seat
    banned: bool = False  # the operator has taken it from its connection
    present: bool = False
    since: int = 0  # when it last came or went

    @property
    def is_here(self) -> bool:
        return self.present or self.level is not None

    def is_held_by(self, sender: Sender) -> bool:
        return sender.connection is not None and self.connection == sender.connection


class Deal(BaseModel):
    race: str
    seed: str | None  # None while a winnable one is sought
    proven: bool = False
    not_found: bool = False

    @property
    def is_sought(self) -> bool:
        return self.seed is None and not self.not_found


class PendingStart(BaseModel):
    """The host asked to start before the deal was found."""

    force: bool


class ChatLine(BaseModel):
    number: int
    player: str
    text: str


class RoomRecord(BaseModel):
    code: str
    origin: AnyOrigin
    settings: Settings
    deal: Deal
    host: str | None = None
    seed_setter: str | None = None
    seats: dict[str, Seat] = {}
    scores_left: dict[str, int] = {}  # of those who have left, for when they come back
    kicked: list[str] = []
    banned: list[str] = []  # who lost their seats to a ban
    handed_over: list[str] = []  # whose seats have passed to others
    muted: list[str] = []
    chat: list[ChatLine] = []
    last_unsaid: int = 0  # a removal takes a number as a line does, so none that has gone is used again
    last_result: Result | None = None
    ruling: Ruling = Ruling()  # on a tournament's race
    struck_race: str | None = None  # the operator has struck it
    sealed: bool = False  # others may still play the last race's deal for a score
    pending_start: PendingStart | None = None
    paused: bool = False
    condemned_at: int | None = None
    extra_ms: int = 0  # added to the time limit

    def score_of(self, player: str) -> int:
        return self.seats[player].score if player in self.seats else self.scores_left.get(player, 0)

    def people(self) -> set[str]:
        """Whose names must be looked up."""
        seated = (seat.id for seat in self.seats.values() if seat.label is None)
        ghosts = (ghost.standing.id for ghost in self.origin.ghosts())
        ranked = self.last_result.people() if self.last_result else ()
        return {*seated, *ghosts, *ranked, *(line.player for line in self.chat)}

    def is_servers_bot(self, player: str) -> bool:
        return player in self.seats and self.seats[player].level is not None

    @property
    def next_line(self) -> int:
        return max(self.last_unsaid, self.chat[-1].number if self.chat else 0) + 1

    @property
    def is_attended(self) -> bool:
        return any(seat.present for seat in self.seats.values())

    @property
    def is_on_offer(self) -> bool:
        """Whether it belongs in the list of open rooms."""
        return self.settings.listed and self.is_attended and self.condemned_at is None
