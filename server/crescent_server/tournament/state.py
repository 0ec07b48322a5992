"""A tournament in memory. Rounds hold pairings, and a pairing is decided by one game or several.

The games of a round that start together on one deal are a *leg*. Replays, best-of-N and reruns add legs.
"""

from collections.abc import Iterator
from typing import Literal

from pydantic import BaseModel

from crescent_shared.codes import Code
from crescent_shared.language import Refusal
from crescent_shared.protocol.replies import LogLine, Person
from crescent_shared.protocol.settings import Settings, TournamentOptions
from crescent_shared.protocol.vocabulary import FormatName

Status = Literal["active", "withdrawn", "disqualified", "applied"]
Ranking = dict[str, int | None]  # each player's place, None for the absent


class Entry(Person):
    bot: bool = False
    from_roster: bool = False
    rating: int = 1000
    status: Status = "active"
    returned_after: int = 0  # absences up to this round are forgiven


class Outcome(BaseModel):
    place: int | None
    home: int
    won: bool
    time_ms: int


class Game(BaseModel):
    room: str
    race: str
    outcomes: dict[str, Outcome] | None = None
    checked_in: bool = False
    extra_ms: int = 0
    void: bool = False
    void_since: int = 0  # the revision of the orders that say so

    @property
    def is_open(self) -> bool:
        return self.outcomes is None and not self.void


class Pairing(BaseModel):
    players: list[str]  # the higher seed first
    games: list[Game] = []
    forfeits: list[str] = []
    ranking: Ranking | None = None  # once decided


class Leg(BaseModel):
    seed: str
    proven: bool
    revision: int  # its rooms exist once this revision is delivered
    ends_at: int  # of check-in; after that, of the race
    starts_at: int | None = None


class Round(BaseModel):
    number: int
    stage: FormatName
    pairings: list[Pairing]
    leg: Leg | None = None  # the latest
    over_at: int | None = None
    reruns: int = 0

    def games(self) -> Iterator[tuple[Pairing, Game]]:
        return ((pairing, game) for pairing in self.pairings for game in pairing.games)

    @property
    def has_open_game(self) -> bool:
        return any(game.is_open for _, game in self.games())


class Tournament(BaseModel):
    code: str
    name: str
    format: FormatName
    options: TournamentOptions
    settings: Settings
    organisers: list[Person]
    entries: dict[str, Entry] = {}
    invited: dict[str, Person] = {}  # admitted before they asked; they enter by joining
    left: dict[str, Entry] = {}  # withdrawn before they played, the latest last
    seeds: list[str] = []  # fixed at the start; latecomers follow
    main_rounds: int | None = None  # promised at the start; a series' final comes on top
    rounds: list[Round] = []
    called: bool = False  # a leg is wanted
    stalled: bool = False  # no deal was found for it
    paused_at: int | None = None
    finished: bool = False
    cancelled: bool = False
    announcement: str | None = None
    log: list[LogLine] = []
    rooms_made: int = 0
    revision: int = 0  # of the orders for its rooms
    delivered: int = 0

    @property
    def current(self) -> Round | None:
        return self.rounds[-1] if self.rounds else None

    @property
    def open_round(self) -> Round | None:
        return self.current if self.current and self.current.over_at is None else None

    def is_sealed(self, round_number: int) -> bool:
        return self.open_round is not None and self.open_round.number == round_number

    def people(self) -> list[Person]:
        return [*self.entries.values(), *self.left.values(), *self.invited.values(), *self.organisers]

    def is_organiser(self, player: str) -> bool:
        return any(organiser.id == player for organiser in self.organisers)

    def clock(self, now: int) -> int:
        return now if self.paused_at is None else self.paused_at


def no_such_tournament() -> Refusal:
    return Refusal(Code.NO_SUCH_TOURNAMENT, "There is no tournament with that code.")
