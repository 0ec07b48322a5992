"""The part of a room that lasts from race to race. It is stored whole when the log restarts."""

from pydantic import BaseModel

from crescent_shared.protocol.replies import Person, Result, Standing
from crescent_shared.protocol.settings import Settings
from crescent_shared.protocol.vocabulary import BotLevel, RoomKind


class Seat(Person):
    bot: bool = False
    level: BotLevel | None = None  # set for a bot that the server plays
    ready: bool = False
    late: bool = False  # watches until the rematch
    score: int = 0
    connection: str | None = None  # the newest one to take the seat, as "node.number.window.attempt"
    banned: bool = False  # the operator has taken it from its connection
    present: bool = False
    since: int = 0  # when it last came or went


class Deal(BaseModel):
    race: str
    seed: str | None  # None while a winnable one is sought
    proven: bool = False
    not_found: bool = False


class Orders(BaseModel):
    """What a tournament wants of one of its rooms."""

    tournament: str
    round: int
    revision: int = 0
    starts_at: int | None = None
    paused: bool = False
    extra_ms: int = 0
    barred: list[str] = []
    void: bool = False


class Ghost(BaseModel):
    """A finished run, raced against in a challenge."""

    race: str
    standing: Standing
    curve: list[tuple[int, int]]  # milliseconds, cards home
    ended_ms: int


class ChatLine(BaseModel):
    number: int
    player: Person
    text: str


class Table(BaseModel):
    code: str
    kind: RoomKind = "casual"
    settings: Settings
    deal: Deal
    host: str | None = None
    seed_setter: str | None = None
    seats: dict[str, Seat] = {}
    kicked: list[str] = []
    muted: list[str] = []
    chat: list[ChatLine] = []
    last_result: Result | None = None
    sealed: bool = False  # others may still play the last race's deal for a score
    start_forced: bool | None = None  # not None: the host asked to start before the deal was found
    checked_in: bool = False  # the tournament has heard that everyone here is ready
    orders: Orders | None = None
    day: str | None = None
    ghost: Ghost | None = None

    @property
    def is_attended(self) -> bool:
        return any(seat.present for seat in self.seats.values())

    @property
    def is_on_offer(self) -> bool:
        """Whether it belongs in the list of open rooms."""
        return self.settings.listed and self.is_attended
