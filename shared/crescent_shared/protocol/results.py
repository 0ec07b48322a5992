"""Finished races, leaderboards and profiles."""

from typing import Literal

from pydantic import Field

from crescent_shared.game.position import ALL_HOME
from crescent_shared.game.rules import Rules
from crescent_shared.protocol.base import (
    AnyRules,
    Count,
    Day,
    Id,
    Number,
    Ordinal,
    Part,
    Person,
    PositionJson,
    RecordJson,
    Reply,
    Request,
    Who,
)
from crescent_shared.protocol.vocabulary import (
    BoardName,
    ModeName,
    Outcome,
    RoomKind,
    RunState,
)


class Standing(Person):
    place: int
    state: RunState | str
    home: int
    moves: int
    time_ms: int | None
    bot: bool = False
    held: bool = Field(
        default=False, description="It keeps its place, and counts nowhere until the operator clears it."
    )


class Result(Reply):
    type: Literal["result"] = "result"
    room: str = Field(description="In the reply to a stranger's `race`, empty while the room is open and unlisted.")
    race: str
    seed: str | None
    ranked: bool
    standings: list[Standing]
    proven: bool = False
    rules: AnyRules = Rules()
    target: int = ALL_HOME
    void: bool = Field(default=False, description="Its tournament has set it aside, and it counts nowhere.")
    corrected: bool = Field(default=False, description="An organiser has changed its places.")
    absent: list[str] = Field(default=[], description="Their tournament gives them no place.")
    awaits_check: bool = Field(default=False, description="It is counted once the solver has checked it: see `ruling`.")


class Ruling(Reply):
    """A result that was already sent has changed: by its tournament, by a check, or by the operator."""

    type: Literal["ruling"] = "ruling"
    result: Result


class Record(Reply):
    type: Literal["record"] = "record"
    record: RecordJson
    start: PositionJson = Field(description="The first position, face up, for a client that cannot deal a seed.")


class RecordRequest(Request[Record]):
    for_visitors = True

    type: Literal["record"] = "record"
    race: Id
    player: Id


class RatingChange(Part):
    before: int
    after: int


class Race(Reply):
    type: Literal["race"] = "race"
    result: Result
    curves: dict[str, list[tuple[int, int]]] = Field(description="By player: (milliseconds, cards home).")
    ratings: dict[str, RatingChange] = Field(default={}, description="By player, where the race was rated.")
    struck: bool = Field(default=False, description="By the operator, so that it counts for no board or rating.")
    may_challenge: bool = Field(default=False, description="The reader's run in it can be sent as a challenge.")
    headline: str = Field(default="", description="Who won, in the reader's language.")
    notes: list[str] = Field(default=[], description="Whether it was ranked, and if not, why.")


class RaceRequest(Request[Race]):
    for_visitors = True

    type: Literal["race"] = "race"
    race: Id
    ask_first: bool = Field(default=False, description="Refuse with `confirm` if it would cost a first attempt.")


class Rank(Person):
    rank: int
    value: Number
    time_ms: int | None = None
    provisional: bool = Field(default=False, description="Of a rating that rests on too few races or rivals.")


class Leaderboard(Reply):
    type: Literal["leaderboard"] = "leaderboard"
    board: BoardName | str
    rows: list[Rank]
    you: Rank | None = None
    day: str | None = None
    mode: ModeName | str | None = None
    preset: str | None = Field(default=None, description="Of `fastest`: the name of its rules, if they have one.")


class LeaderboardRequest(Request[Leaderboard]):
    for_visitors = True

    type: Literal["leaderboard"] = "leaderboard"
    board: BoardName
    limit: Ordinal = 20
    offset: Count = 0
    rules: Rules = Rules()
    day: Day | None = None
    mode: ModeName | None = Field(
        default=None, description="For `best`; otherwise the way that the sender last played."
    )


class Stats(Reply):
    type: Literal["stats"] = "stats"
    player: Person
    races: int
    ranked: int
    wins: int
    solved: int
    cards_home: int
    best_time_ms: int | None
    rating: Number | None
    rank: int | None
    provisional: bool = False


class StatsRequest(Request[Stats]):
    for_visitors = True

    type: Literal["stats"] = "stats"
    player: Who | None = None


class PastRace(Part):
    race: str | None = Field(description="Null only in a profile, while it would lead a stranger into a room.")
    finished: str
    kind: RoomKind | str
    ranked: bool
    seed: str | None = Field(description="In a profile, a reader who is signed in gets only those that they know.")
    sealed: bool = Field(default=False, description="Its deal may still be played for a score, so it has no replay.")
    rules: AnyRules
    target: int = ALL_HOME
    player_count: int
    standing: Standing
    mode: ModeName | str | None = None
    title: str | None = Field(default=None, description="Of its tournament.")
    round: int | None = None
    day: str | None = None
    retry: bool = Field(default=False, description="A later attempt at a challenge.")
    challenge: str | None = Field(default=None, description="That it attempted. Only for the one who did.")
    rivals: list[Standing] = Field(default=[], description="The best three.")
    outcome: Outcome | str = "alone"
    corrected: bool = Field(default=False, description="By an organiser. Its `rating` is as it was played.")
    rating: RatingChange | None = None


class History(Reply):
    type: Literal["history"] = "history"
    races: list[PastRace]


class HistoryRequest(Request[History]):
    type: Literal["history"] = "history"
    limit: Ordinal = 20
    offset: Count = 0


class ModeResults(Part):
    mode: ModeName | str | None = Field(description="Null for all other settings.")
    races: int
    wins: int = Field(description="Unshared first places in ranked races, as in `stats`.")
    solved: int
    cards_home: int
    best: int


class RatingPoint(Part):
    when: str
    rating: int


class Score(Part):
    wins: int
    losses: int
    ties: int


class PlayedGame(Part):
    race: str
    when: str
    home: int
    time_ms: int
    lost: int | None = Field(description="The cards that its moves cost, once it has been reviewed.")


class ModeProgress(Part):
    """From games with no undo and no hint."""

    mode: ModeName | str
    best_home: int
    best_ms: int
    games: list[PlayedGame] = Field(description="The last 20, the oldest first.")


class Profile(Reply):
    type: Literal["profile"] = "profile"
    stats: Stats
    ratings: list[RatingPoint] = Field(description="The oldest first. In a long career they are thinned out.")
    modes: list[ModeResults]
    races: list[PastRace]
    score: Score | None = Field(description="The sender's against this player.")
    progress: list[ModeProgress] = Field(default=[], description="Only in the sender's own profile.")


class ProfileRequest(Request[Profile]):
    for_visitors = True

    type: Literal["profile"] = "profile"
    player: Who | None = None
