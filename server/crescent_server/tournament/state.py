"""A tournament, as stored. Rounds hold pairings, and a pairing is decided by one heat or several.

The heats of a round that start together on one deal are a *leg*. Replays, best-of-N and reruns add legs.
"""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from pydantic import BaseModel

from crescent_server.race.results import Person
from crescent_server.race.settings import Settings
from crescent_shared.codes import Code
from crescent_shared.language import Refusal
from crescent_shared.protocol.vocabulary import EntryStatus, FormatName, Seeding, TieBreakName

Status = Literal["active", "withdrawn", "disqualified", "applied"]
Step = Literal[
    "registration",
    "preparing",  # a leg is wanted: its deal is sought, and its round drawn if that is new
    "stalled",  # no deal was found for it
    "check_in",
    "racing",
    "break",
    "over",
]
Ranking = dict[str, int | None]  # each player's place, None for the absent


class Options(BaseModel):
    rounds: int | None
    check_in: int
    auto_advance: int | None
    registration: bool
    drop: int
    finalists: int
    best_of: int
    seeding: Seeding


class Entrant(Person):
    bot: bool = False
    from_roster: bool = False
    erased: bool = False
    rating: int = 1000
    status: Status = "active"
    returned_after: int = 0  # absences up to this round are forgiven


class Outcome(BaseModel):
    place: int | None
    home: int
    won: bool
    time_ms: int


class Heat(BaseModel):
    """One race in one room."""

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
    heats: list[Heat] = []
    forfeits: list[str] = []
    ranking: Ranking | None = None  # once decided
    points: dict[str, float] = {}  # likewise

    @property
    def outcomes(self) -> list[dict[str, Outcome]]:
        """Of each heat that counts."""
        return [heat.outcomes for heat in self.heats if heat.outcomes and not heat.void]

    @property
    def winner(self) -> str | None:
        firsts = [player for player, place in (self.ranking or {}).items() if place == 1]
        return firsts[0] if len(firsts) == 1 else None


class Leg(BaseModel):
    seed: str
    proven: bool
    revision: int  # its rooms exist once this revision is delivered
    ends_at: int  # of check-in; after that, of the race
    starts_at: int | None = None


class Round(BaseModel):
    number: int
    stage: FormatName  # the tournament's format, or that of its final
    pairings: list[Pairing]
    leg: Leg | None = None  # the latest
    over_at: int | None = None
    reruns: int = 0

    def heats(self) -> Iterator[tuple[Pairing, Heat]]:
        return ((pairing, heat) for pairing in self.pairings for heat in pairing.heats)

    def open_heats(self) -> Iterator[Heat]:
        return (heat for _, heat in self.heats() if heat.is_open)

    @property
    def has_open_heat(self) -> bool:
        return next(self.open_heats(), None) is not None


class Term(NamedTuple):
    """One term in the sum of a tie-break."""

    value: float
    weight: float | None = None
    against: str | None = None  # a player, or BYE


BYE = "*"


class FinalRow(BaseModel):
    player: str
    place: int
    points: float
    status: EntryStatus
    dropped: list[int]
    tie_breaks: dict[TieBreakName, list[Term]]


class Final(BaseModel):
    """The standings as they were worked out at the end."""

    rounds: int  # as many as were planned
    rows: list[FinalRow]


NAMES = "{names}"


class LogLine(BaseModel):
    round: int
    when: str
    by: str
    act: str
    detail: str
    reason: str
    by_id: str | None = None  # None where the line has only names: the server's own, and those of format 1
    people: list[Person] = []  # whose names stand for NAMES in the detail

    @property
    def worded(self) -> str:
        return self.detail.replace(NAMES, ", ".join(one.name for one in self.people)) if self.people else self.detail


class Tournament(BaseModel):
    code: str
    name: str
    format: FormatName
    options: Options
    settings: Settings
    organisers: list[Person]
    step: Step = "registration"
    entrants: dict[str, Entrant] = {}
    invited: dict[str, Person] = {}  # admitted before they asked; they enter by joining
    left: dict[str, Entrant] = {}  # withdrawn before they played, the latest last
    seeds: list[str] = []  # fixed at the start; latecomers follow
    main_rounds: int | None = None  # promised at the start; a final comes on top
    rounds: list[Round] = []
    final: Final | None = None
    paused_at: int | None = None
    cancelled: bool = False
    announcement: str | None = None
    log: list[LogLine] = []
    rooms_made: int = 0
    revision: int = 0  # of the orders for its rooms...
    delivered: int = 0  # ...and the latest that all of them have heard
    facts: int = 0  # counts the events that may decide a match, a round or the standings...
    concluded: int = 0  # ...and how many of them nothing more follows from

    @property
    def latest_round(self) -> Round | None:
        return self.rounds[-1] if self.rounds else None

    @property
    def open_round(self) -> Round | None:
        latest = self.latest_round
        return latest if latest and latest.over_at is None else None

    @property
    def is_concluded(self) -> bool:
        return self.concluded == self.facts

    @property
    def is_over(self) -> bool:
        return self.step == "over"

    @property
    def rooms_exist(self) -> bool:
        latest = self.latest_round
        return latest is None or latest.leg is None or self.delivered >= latest.leg.revision

    def is_sealed(self, round_number: int) -> bool:
        return self.open_round is not None and self.open_round.number == round_number

    def people(self) -> list[Person]:
        return [*self.entrants.values(), *self.left.values(), *self.invited.values(), *self.organisers]

    def is_organiser(self, player: str) -> bool:
        return any(organiser.id == player for organiser in self.organisers)

    def clock(self, now: int) -> int:
        return now if self.paused_at is None else self.paused_at


def no_such_tournament() -> Refusal:
    return Refusal(Code.NO_SUCH_TOURNAMENT, "There is no tournament with that code.")
