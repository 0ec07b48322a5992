"""What the server sends: replies to requests, and announcements.

A later server may send keys, values and sizes that this release has never met. So unknown keys are ignored, nothing
has bounds, and every enumeration admits any text.
"""

from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, Field, TypeAdapter, WithJsonSchema, WrapValidator

from crescent_shared.game.rules import Rules
from crescent_shared.protocol import shapes
from crescent_shared.protocol.vocabulary import (
    BoardName,
    BotLevel,
    DealState,
    EntryStatus,
    FormatName,
    ModeName,
    Outcome,
    Phase,
    Presence,
    Repeats,
    RoomKind,
    RosterDoubt,
    RunState,
    Seeding,
    Step,
    TieBreakName,
    TournamentPhase,
    UnseatReason,
)

Number = int | float
Json = dict[str, Any]
PositionJson = Annotated[Json, shapes.ShapedLike(shapes.Position)]
RecordJson = Annotated[Json, shapes.ShapedLike(shapes.GameRecord)]
AnyRules = Annotated[
    Rules,
    WrapValidator(lambda given, strictly: Rules.from_server(given) if isinstance(given, dict) else strictly(given)),
    WithJsonSchema({"type": "object", "description": "As `Rules`, but with any further keys and without bounds."}),
]


class Part(BaseModel):
    """A reply, or an object within one."""

    @classmethod
    def of(cls, source: object) -> Self:
        """Made from any object that has attributes of the same names."""
        return cls.model_validate(source, from_attributes=True)


class Reply(Part):
    # The server adds it to the encoded frame, and only when the request had one.
    ref: str | None = Field(default=None, exclude=True)


class Person(Part):
    id: str
    name: str


class RoomSettings(Part):
    rules: AnyRules
    seed: str | None
    winnable: bool
    time_limit: int
    grace: int
    countdown: int
    max_players: int
    listed: bool


class Options(Part):
    rounds: int | None
    check_in: int
    auto_advance: int | None
    registration: bool
    drop: int
    finalists: int
    best_of: int
    seeding: Seeding | str
    window: int | None = None
    starts_at: str | None = None
    season_best: int | None = None
    zone: str | None = None


class Error(Reply):
    type: Literal["error"] = "error"
    code: str
    message: str
    suggestion: str | None = None


class AboutServer(Reply):
    public_url: str | None = None
    network_url: str | None = Field(default=None, description="For a client on the server's computer: its LAN address.")
    solver: bool = Field(default=False, description="Whether this server finds winnable deals and seats bots.")
    private: bool = Field(default=False, description="A new name needs an invitation, and a visitor reads nothing.")
    contact: str | None = Field(default=None, description="How to reach the operator, in their own words.")
    clustered: bool = Field(default=False, description="It keeps its data in Redis, so it may have other nodes.")
    build: str | None = Field(default=None, description="Names the page that this server gives to browsers.")


class Welcome(AboutServer):
    type: Literal["welcome"] = "welcome"
    player: Person
    token: str
    active: list[str]
    has_key: bool = Field(default=False, description="The player has a recovery key.")


class Visit(AboutServer):
    type: Literal["visit"] = "visit"
    remembered: bool = Field(default=False, description="A cookie came, so try a `hello` with no credential.")
    token: str | None = Field(default=None, description="The one in that cookie, which may not be known here.")


class Pong(Reply):
    type: Literal["pong"] = "pong"


class Status(Reply):
    type: Literal["status"] = "status"
    available: bool


class Link(Reply):
    type: Literal["link"] = "link"
    code: str
    remaining_ms: int


class Recovery(Reply):
    type: Literal["recovery"] = "recovery"
    key: str


class Account(Reply):
    type: Literal["account"] = "account"
    player: Person
    has_key: bool
    devices: int = Field(description="How many tokens sign this player in.")
    blocked: list[Person]
    shown_as: str | None = Field(default=None, description="Outside their tournament, for a roster's player.")


class OwnData(Reply):
    type: Literal["own_data"] = "own_data"
    text: str = Field(description="One part of a JSON file; join the parts in order.")
    more: bool


class SignedOut(Reply):
    type: Literal["signed_out"] = "signed_out"


class Erased(Reply):
    type: Literal["erased"] = "erased"


class Reported(Reply):
    type: Literal["reported"] = "reported"


class Notice(Reply):
    """From the operator to everyone. It comes again with each `hello` or `visit` while it lasts."""

    type: Literal["notice"] = "notice"
    number: int
    text: str = Field(description="Empty when the notice is withdrawn.")
    remaining_ms: int


class Standing(Person):
    place: int
    state: RunState | str
    home: int
    moves: int
    time_ms: int | None
    bot: bool = False


class Result(Reply):
    type: Literal["result"] = "result"
    room: str
    race: str
    seed: str | None
    ranked: bool
    standings: list[Standing]
    proven: bool = False
    rules: AnyRules = Rules()
    void: bool = Field(default=False, description="Its tournament has set it aside, and it counts nowhere.")
    corrected: bool = Field(default=False, description="An organiser has changed its places.")


class Ruling(Reply):
    """A tournament has changed a result that was already sent."""

    type: Literal["ruling"] = "ruling"
    result: Result


class Player(Person):
    ready: bool
    connected: bool
    state: RunState | str
    home: int
    best: int
    moves: int
    reshuffles: int
    bot: bool = False
    level: BotLevel | str | None = Field(default=None, description="Of a bot that the server plays.")
    score: int = 0
    watched: bool = Field(default=False, description="Somebody who has finished is looking at this board.")


class Room(Reply):
    type: Literal["room"] = "room"
    room: str
    phase: Phase | str
    race: str
    host: str | None
    settings: RoomSettings
    remaining_ms: int | None
    last_result: Result | None
    player_count: int
    players: list[Player]
    kind: RoomKind | str = "casual"
    mode: ModeName | str | None = Field(default=None, description="The way to play that its settings amount to.")
    tournament: str | None = None
    deadline: str | None = Field(default=None, description="ISO 8601. The player's one attempt ends by then.")
    day: str | None = Field(default=None, description="Of a daily deal.")
    challenge: str | None = Field(default=None, description="The challenge that is being attempted.")
    retry: bool = Field(default=False, description="It is not the player's first attempt at that, so it is practice.")
    challenges_back: bool = Field(default=False, description="The run will be sent to the player's challenger.")
    latecomers: list[Person] = []
    muted: list[str] = []
    paused: bool = False
    practice: bool = Field(default=False, description="The deal was chosen or seen before, or a bot has a seat.")
    deal: DealState | str = "ready"
    proven: bool = False
    seeded: bool = Field(default=False, description="A chosen seed is in force, even if `settings` hides it.")
    may_peek: str | None = Field(default=None, description="The racer whose board those who have finished may see.")
    starting: bool = Field(default=False, description="The host has asked to start, and the deal is still sought.")
    flagged: list[str] = Field(default=[], description="For the host: runs faster than a person can play.")


class Board(Reply):
    type: Literal["board"] = "board"
    room: str
    race: str
    position: PositionJson
    seq: int
    elapsed_ms: int
    remaining_ms: int
    start: PositionJson | None = Field(default=None, description="Under `undo`: the first position.")
    moves: list[str] = Field(default=[], description="Under `undo`: the moves so far.")


class Ack(Reply):
    type: Literal["ack"] = "ack"
    race: str
    seq: int
    home: int
    state: RunState | str
    position: PositionJson | None = None


class Refused(Reply):
    type: Literal["refused"] = "refused"
    race: str | None
    seq: int
    code: str
    message: str
    reason: str | None = None


class Progress(Reply):
    type: Literal["progress"] = "progress"
    race: str
    players: list[Player]


class Peek(Reply):
    type: Literal["peek"] = "peek"
    player: str
    position: PositionJson


class OwnRun(Reply):
    type: Literal["own_run"] = "own_run"
    race: str
    positions: list[PositionJson] = Field(description="As the player saw them: at the start, and after each move.")
    moves: list[str]
    times: list[int]


class Hint(Reply):
    type: Literal["hint"] = "hint"
    race: str
    seq: int = Field(description="It is for the position after this many moves.")
    move: str | None = Field(description="Null if the solver found no way to get another card home.")
    home: int = Field(description="How many cards the solver's line brings home.")


class TurningPoint(Part):
    move: int = Field(description="Counted from 1.")
    played: str
    better: str
    cost: int


class Parting(Part):
    winner: Person
    move: int
    played: str
    theirs: str


class Review(Reply):
    type: Literal["review"] = "review"
    reachable: list[int] = Field(
        description="The most cards home that the solver found: at first, and after each move."
    )
    turning_points: list[TurningPoint]
    parting: Parting | None = Field(default=None, description="Where this run and the winner's last had one table.")
    progress: float = Field(description="Ask again until it is 1.")


class Unseated(Reply):
    type: Literal["unseated"] = "unseated"
    room: str
    reason: UnseatReason | str


class Left(Reply):
    type: Literal["left"] = "left"
    room: str


class Chat(Reply):
    type: Literal["chat"] = "chat"
    room: str
    number: int
    player: Person
    text: str


class OpenRoom(Part):
    room: str
    host: str
    phase: Phase | str
    player_count: int
    settings: RoomSettings


class Rooms(Reply):
    type: Literal["rooms"] = "rooms"
    rooms: list[OpenRoom]


class HeldSeat(Part):
    room: str
    race: str
    phase: Phase | str
    tournament: str | None
    player_count: int
    kind: RoomKind | str = "casual"
    mode: ModeName | str | None = None
    rivals: list[Person] = Field(default=[], description="Up to three.")
    deadline: str | None = None
    racing: bool = Field(description="The player's run is open, or about to begin.")


class Seats(Reply):
    type: Literal["seats"] = "seats"
    seats: list[HeldSeat]


class Challenge(Reply):
    type: Literal["challenge"] = "challenge"
    challenge: str


class Attempt(Standing):
    """A first attempt at a challenge. Its `place` is 1 unless the challenger did better."""

    race: str | None = Field(description="For the challenger and the one who made it.")


class ChallengeState(Part):
    challenge: str = ""
    challenger: Standing
    rules: AnyRules
    mode: ModeName | str | None = None
    attempts: list[Attempt] = Field(default=[], description="The best first. Only for those who have played the deal.")
    attempt_count: int = 0
    unseen: int = Field(default=0, description="For the challenger: attempts since they last asked `challenge_info`.")
    own: Attempt | None = None
    challenged_back: bool = False


class ChallengeInfo(ChallengeState, Reply):
    type: Literal["challenge_info"] = "challenge_info"


class DailyRun(Part):
    place: int
    home: int
    time_ms: int | None
    race: str | None


class DailyState(Part):
    day: str
    today: str
    next_ms: int = Field(description="Until the next deal, when today's is unsealed.")
    time_limit_ms: int = Field(description="What a run that began now would have.")
    players: int
    spread: list[int] = Field(description="How many brought home 0 to 11 cards, 12 to 23 and so on, and last all 96.")
    own: DailyRun | None
    streak: int = Field(description="Days in a row that the sender has played, up to yesterday or today.")
    seed: str | None = Field(description="Once the day is over.")


class DailyInfo(DailyState, Reply):
    type: Literal["daily_info"] = "daily_info"


class OwnTournament(Part):
    tournament: str
    name: str
    phase: TournamentPhase | str
    round: int
    organises: bool
    plays: bool
    invited: bool = Field(default=False, description="They play once they join.")
    league: bool = False
    to_play: bool = Field(default=False, description="Their room in this round is open.")
    deadline: str | None = Field(default=None, description="Of a league's open round.")
    starts_at: str | None = None


class Tournaments(Reply):
    type: Literal["tournaments"] = "tournaments"
    tournaments: list[OwnTournament]


class Overview(Reply):
    type: Literal["overview"] = "overview"
    rooms: list[HeldSeat]
    tournaments: list[OwnTournament]
    challenges: list[ChallengeState] = Field(description="The sender's own.")
    challenged: list[ChallengeState] = Field(description="Sent back to the sender, and not yet attempted.")
    daily: DailyState
    online: int
    waiting: int
    waiting_for: dict[str, int] = Field(description="By way to play.")
    racing: int


class Queued(Reply):
    type: Literal["queued"] = "queued"
    mode: ModeName | str | None = Field(description="Null once the sender waits no longer, and has no race.")
    remaining_ms: int | None = Field(default=None, description="Until a ghost or a bot will do.")


class Record(Reply):
    type: Literal["record"] = "record"
    record: RecordJson
    start: PositionJson = Field(description="The first position, face up, for a client that cannot deal a seed.")


class RatingChange(Part):
    before: int
    after: int


class Race(Reply):
    type: Literal["race"] = "race"
    result: Result
    curves: dict[str, list[tuple[int, int]]] = Field(description="By player: (milliseconds, cards home).")
    ratings: dict[str, RatingChange] = Field(default={}, description="By player, where the race was rated.")


class Rank(Person):
    rank: int
    value: Number
    time_ms: int | None = None


class Leaderboard(Reply):
    type: Literal["leaderboard"] = "leaderboard"
    board: BoardName | str
    rows: list[Rank]
    you: Rank | None = None
    day: str | None = None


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


class PastRace(Part):
    race: str | None = Field(description="Null only in a profile, while it would lead a stranger into a room.")
    finished: str
    kind: RoomKind | str
    ranked: bool
    seed: str | None = Field(description="In a profile, a reader who is signed in gets only those that they know.")
    sealed: bool = Field(default=False, description="Its deal may still be played for a score, so it has no replay.")
    rules: AnyRules
    player_count: int
    standing: Standing
    mode: ModeName | str | None = None
    title: str | None = Field(default=None, description="Of its tournament.")
    round: int | None = None
    day: str | None = None
    retry: bool = Field(default=False, description="A later attempt at a challenge.")
    rivals: list[Standing] = Field(default=[], description="The best three.")
    outcome: Outcome | str = "alone"
    corrected: bool = Field(default=False, description="By an organiser. Its `rating` is as it was played.")
    rating: RatingChange | None = None


class History(Reply):
    type: Literal["history"] = "history"
    races: list[PastRace]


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


class Profile(Reply):
    type: Literal["profile"] = "profile"
    stats: Stats
    ratings: list[RatingPoint] = Field(description="The oldest first. In a long career they are thinned out.")
    modes: list[ModeResults]
    races: list[PastRace]
    score: Score | None = Field(description="The sender's against this player.")


class Placing(Person):
    place: int
    points: Number
    status: EntryStatus | str = "active"
    rounds: list[Number | None] = []
    dropped: list[int] = Field(default=[], description="Rounds that do not count: the worst, or those set aside.")


class Match(Part):
    round: int
    room: str | None
    players: list[str]
    finished: bool
    race: str | None = None
    void: bool = False
    slot: int | None = Field(default=None, description="In a knockout: the match's position in its round.")
    winner: str | None = None


class LeagueScore(Part):
    id: str
    home: int
    time_ms: int


class OwnPart(Part):
    """The receiver's part in a tournament."""

    notices: list[str] = Field(default=[], description="Sentences in their language, the weightiest first.")
    may_join: bool = False
    may_withdraw: bool = False
    to_play: bool = Field(default=False, description="Their `room` is open, and they are expected there.")


class Tournament(Reply):
    type: Literal["tournament"] = "tournament"
    tournament: str
    name: str
    format: FormatName | str
    phase: TournamentPhase | str
    round: int
    rounds: int
    remaining_ms: int | None
    room: str | None
    standings: list[Placing]
    matches: list[Match]
    step: Step | str
    options: Options
    settings: RoomSettings
    organisers: list[Person]
    applicants: list[Person]
    invited: list[Person] = Field(default=[], description="Admitted before they asked. They enter by joining.")
    paused: bool
    cancelled: bool
    stalled: bool = Field(description="No winnable deal was found; `tournament_next` looks again.")
    announcement: str | None
    longest_ms: dict[int, int] = Field(description="By number of players: the longest the event can last.")
    deadline: str | None = Field(default=None, description="ISO 8601. When a league's open round closes.")
    champions: list[str] = []
    editions: list[str] = Field(default=[], description="The earlier ones of its season, the first first.")
    next_edition: str | None = None
    you: OwnPart = OwnPart()
    rounds_over: int = Field(default=0, description="How many rounds `tournament_round` can show.")
    scores: list[LeagueScore] = Field(default=[], description="Of a league's open round, for those who have played it.")
    # The server adds these to the encoded frame, and only for a large field.
    version: str | None = Field(default=None, exclude=True, description="Names what this frame's lists hold.")
    base: str | None = Field(default=None, exclude=True, description="The lists hold only changes to this `version`.")
    kept: dict[str, list[list[int]]] = Field(
        default={}, exclude=True, description="By list, the runs of `base` that stay: [fresh, start, count, shift]."
    )


class TieBreak(Part):
    name: TieBreakName | str
    value: Number
    working: str


class LogLine(Part):
    round: int
    when: str
    by: str
    act: str
    detail: str
    reason: str
    number: int = 0
    text: str = Field(default="", description="The line as a sentence in the reader's language, without the reason.")
    undone: bool = False
    may_undo: bool = False


class Report(Reply):
    type: Literal["tournament_report"] = "tournament_report"
    tournament: Tournament
    tie_breaks: dict[str, list[TieBreak]]
    tie_break_notes: dict[str, list[str]] = Field(
        default={}, description="By player: why a figure in their sums is not an opponent's points in the table."
    )
    log: list[LogLine]


class Attendance(Person):
    presence: Presence | str
    home: int | None = Field(description="Null before the start, and in a league.")


class RoundRoom(Part):
    room: str
    open: bool
    remaining_ms: int | None
    players: list[Attendance]


class RoundRooms(Reply):
    type: Literal["tournament_rooms"] = "tournament_rooms"
    round: int
    rooms: list[RoundRoom]


class GameScore(Part):
    home: int
    time_ms: int


class MatchResult(Person):
    place: int | None = Field(description="In the match; null for somebody who was absent or sat out.")
    points: Number
    games: list[GameScore | None] = Field(description="As played, whatever was corrected. Null if they made no move.")


class PastMatch(Part):
    players: list[MatchResult] = Field(description="The best first.")
    bye: bool
    decided: bool = Field(description="False if the tournament was cancelled first.")
    corrected: bool


class PastRound(Reply):
    type: Literal["tournament_round"] = "tournament_round"
    round: int
    matches: list[PastMatch]


class Season(Reply):
    type: Literal["tournament_season"] = "tournament_season"
    editions: list[str]
    names: list[str] = Field(default=[], description="Of the editions.")
    best: int | None = None
    standings: list[Placing] = Field(description="`rounds` holds the points of each edition.")


class RosterColumn(Part):
    number: int
    heading: str
    samples: list[str]


class Doubt(Part):
    about: RosterDoubt | str
    text: str


class RosterRead(Reply):
    type: Literal["roster_read"] = "roster_read"
    names: list[str]
    all_columns: list[RosterColumn]
    sheets: list[str]
    encodings: list[str]
    columns: list[int]
    first_line: int | None
    last_line: int | None
    skip_lines: list[int]
    repeats: Repeats | None = Field(description="Null if no name is on several lines.")
    encoding: str | None
    sheet: int | None
    doubts: list[Doubt]
    problem: str | None


class QrCodes(Reply):
    type: Literal["qr_codes"] = "qr_codes"
    codes: list[list[str]] = Field(description="For each link its rows, with 1 for a dark square.")


class UnusedLink(Person):
    tag: str = Field(description="Changes when the link is issued again.")


class Links(Reply):
    type: Literal["tournament_links"] = "tournament_links"
    unused: list[UnusedLink]


class PersonalLink(Reply):
    type: Literal["personal_link"] = "personal_link"
    name: str = Field(description="Of the entry that it leads to.")


class Invitation(Person):
    code: str
    tag: str = ""


class Invitations(Reply):
    type: Literal["tournament_invitations"] = "tournament_invitations"
    tournament: str
    invitations: list[Invitation]


class Export(Reply):
    type: Literal["tournament_export"] = "tournament_export"
    text: str = Field(description="One part of the file; join the parts in order.")
    more: bool


ServerMessage = (
    Error
    | Welcome
    | Visit
    | Pong
    | Status
    | Link
    | Recovery
    | Account
    | OwnData
    | SignedOut
    | Erased
    | Reported
    | Notice
    | Result
    | Ruling
    | Room
    | Board
    | Ack
    | Refused
    | Progress
    | Peek
    | OwnRun
    | Hint
    | Review
    | Unseated
    | Left
    | Chat
    | Rooms
    | Seats
    | Overview
    | Queued
    | DailyInfo
    | Challenge
    | ChallengeInfo
    | Record
    | Race
    | Leaderboard
    | Stats
    | History
    | Profile
    | Tournament
    | Report
    | Invitations
    | Export
    | Tournaments
    | RoundRooms
    | PastRound
    | Season
    | RosterRead
    | QrCodes
    | Links
    | PersonalLink
)
SERVER_MESSAGE: TypeAdapter[ServerMessage] = TypeAdapter(Annotated[ServerMessage, Field(discriminator="type")])
