"""What a race leaves behind, as stored."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from typing import Literal

from pydantic import BaseModel

from crescent_server.messages import Message
from crescent_shared.game.position import ALL_HOME
from crescent_shared.game.rules import Rules
from crescent_shared.protocol.vocabulary import ModeName, RoomKind, RunState

Doubt = Literal["too_fast", "quick_win", "solver_line", "walkover", "daily_look"]
_BOT, _GHOST = "bot:", "ghost:"
Names = Mapping[str, str]  # by id

# A race keeps the rule that rated it. From 2 on, one with no card home is not rated, and a first place loses nothing.
RATING_RULE = 2


def bot_id(unique: str) -> str:
    return _BOT + unique


def ghost_id(player: str) -> str:
    return _GHOST + player


def player_behind_ghost(racer: str) -> str | None:
    return racer.removeprefix(_GHOST) if racer.startswith(_GHOST) else None


def player_behind(racer: str) -> str:
    """The same id, unless it is a ghost's."""
    return racer.removeprefix(_GHOST)


def has_account(racer: str) -> bool:
    """False for a ghost, and for a bot that the server plays."""
    return not racer.startswith((_BOT, _GHOST))


class Person(BaseModel):
    id: str
    name: str


class Racer(BaseModel):
    """A person's name is not kept here. It is looked up by id as it is shown."""

    id: str
    label: str | None = None  # the name of a bot that the server plays


class Standing(Racer):
    place: int
    state: RunState
    home: int
    moves: int
    time_ms: int | None
    bot: bool = False
    doubts: list[Doubt] = []  # why it is held, until the operator clears it
    barred: bool = False  # its player is banned
    late: bool = False  # it joined a race that had begun, and so had less time, and is not rated
    best_in: ModeName | None = None  # it has beaten its player's best in that way to play

    @property
    def is_set_aside(self) -> bool:
        """Boards and ratings are then counted as if it had not been there."""
        return bool(self.doubts) or self.barred

    @property
    def is_solved(self) -> bool:
        """A run that is won at a lower target is not."""
        return self.home == ALL_HOME


def to_be_rated(standings: Iterable[Standing], rule: int) -> list[Standing]:
    """Of a ranked race. Someone who made no move is not, and nor is one player alone."""
    rows = [row for row in standings if row.moves and has_account(row.id) and not (row.is_set_aside or row.late)]
    return rows if len(rows) > 1 and (rule < 2 or any(row.home for row in rows)) else []


class Result(BaseModel):
    """It holds the seed, so whoever shows it must check the seal."""

    room: str
    race: str
    seed: str
    ranked: bool
    standings: list[Standing]
    proven: bool = False
    rules: Rules = Rules()
    target: int = ALL_HOME
    open_boards: bool = False
    awaits_check: bool = False  # by the solver, and is counted after that

    def people(self) -> list[str]:
        """Whose names must be looked up."""
        return [standing.id for standing in self.standings if standing.label is None]

    def with_rows(self, changes: Mapping[str, Mapping[str, object]]) -> "Result":
        """`changes` has new fields, by racer."""
        rows = [row.model_copy(update=changes[row.id]) if row.id in changes else row for row in self.standings]
        return self.model_copy(update={"standings": rows})

    def doubting(self, doubt: Doubt, racers: Collection[str]) -> "Result":
        rows = (row for row in self.standings if row.id in racers and doubt not in row.doubts)
        return self.with_rows({row.id: {"doubts": [*row.doubts, doubt]} for row in rows})


@dataclass(frozen=True)
class Judged(Message):
    """To a race's room and its tournament: the result as played, now that it is known which runs are held."""

    result: Result
    struck: bool = False


class Ruling(BaseModel):
    """What a tournament says of a race. With no field set, the race stands as it was played."""

    void: bool = False
    places: dict[str, int] | None = None  # as an organiser has corrected them, by racer
    absent: list[str] | None = None  # likewise


class Ghost(BaseModel):
    """A finished run, raced against."""

    race: str
    standing: Standing
    curve: list[tuple[int, int]]  # milliseconds, cards home
    ended_ms: int


class Provenance(BaseModel):
    """What a finished race keeps of its room's origin."""

    kind: RoomKind
    tournament: tuple[str, int] | None = None  # code and round; the deal is sealed while that round is open
    title: str | None = None  # of that tournament
    withheld: bool = False  # until then, its score shows only to entrants who have played that round
    day: str | None = None  # the deal is sealed until that day is over, and the run counts on its board
    ghost_race: str | None = None
    assisted: bool = False  # hints were on offer, so it counts in no statistics
    challenge: str | None = None  # that it attempts
    retry: bool = False  # the attempt is not the player's first
    sent_back: tuple[str, str] | None = None  # the run becomes the challenge with this code, to this player
