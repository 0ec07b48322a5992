"""Creating a tournament, playing in it and reading it."""

from typing import Annotated, Literal

from pydantic import Field

from crescent_shared.protocol.base import (
    Count,
    Id,
    Name,
    Number,
    Ordinal,
    Part,
    Person,
    R,
    Reply,
    Request,
    ShortCode,
)
from crescent_shared.protocol.rooms import (
    RoomSettings,
)
from crescent_shared.protocol.settings import Settings, TournamentOptions
from crescent_shared.protocol.vocabulary import (
    ChatService,
    EntryStatus,
    FormatName,
    Period,
    Presence,
    Seeding,
    Step,
    TieBreakName,
    TournamentPhase,
    WebhookState,
)

WebhookUrl = Annotated[str, Field(max_length=512)]


class AboutTournament(Request[R]):
    tournament: ShortCode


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
    drop_in: bool = False
    repeat: Period | str | None = None


class OwnTournament(Part):
    tournament: str
    name: str
    phase: TournamentPhase | str
    round: int
    organises: bool
    plays: bool
    invited: bool = Field(default=False, description="They play once they join.")
    league: bool = False
    cancelled: bool = False
    paused: bool = False
    to_play: bool = Field(default=False, description="Their room in this round is open.")
    room: str | None = Field(default=None, description="Their latest in the latest round.")
    deadline: str | None = Field(default=None, description="Of a league's open round.")
    starts_at: str | None = None
    is_near: bool = Field(default=False, description="It starts soon, or is on and can still be joined.")


class Tournaments(Reply):
    type: Literal["tournaments"] = "tournaments"
    tournaments: list[OwnTournament]


class TournamentsRequest(Request[Tournaments]):
    type: Literal["tournaments"] = "tournaments"


class Placing(Person):
    place: int
    points: Number
    status: EntryStatus | str = "active"
    rounds: list[Number | None] = []
    bot: bool = False
    dropped: list[int] = Field(default=[], description="Rounds that do not count: the worst, or those set aside.")


Alone = Literal["bye", "walkover", "rest"]


class Match(Part):
    round: int
    room: str | None
    players: list[str]
    finished: bool
    race: str | None = None
    void: bool = False
    slot: int | None = Field(default=None, description="In a knockout: the match's position in its round.")
    winner: str | None = None
    wins: list[int] = Field(default=[], description="In a best of several: the games that each player has won so far.")
    alone: Alone | None = Field(default=None, description="For a player with no opponent. A `rest` scores nothing.")
    extra_ms: int = Field(default=0, description="While it is open: time that it was given, and the others were not.")


class LeagueScore(Part):
    id: str
    home: int
    time_ms: int


class Webhook(Part):
    chat: ChatService | str
    state: WebhookState | str
    text: str = Field(description="The state as a sentence.")


class OwnPart(Part):
    """The receiver's part in a tournament."""

    notices: list[str] = Field(default=[], description="Sentences in their language, the weightiest first.")
    news: list[str] = Field(default=[], description="Notices for the table too: reruns, extensions, a match's score.")
    may_join: bool = False
    may_withdraw: bool = False
    to_play: bool = Field(default=False, description="Their `room` is open, and they are expected there.")
    webhook: Webhook | None = Field(default=None, description="For organisers, if it has one.")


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
    applicants: list[Person] = Field(description="They asked to join, and wait. Like entrants, they show to everyone.")
    invited: list[Person] = Field(default=[], description="Admitted before they asked. They enter by joining.")
    paused: bool
    cancelled: bool
    stalled: bool = Field(description="No winnable deal was found; `tournament_next` looks again.")
    announcement: str | None
    announcement_number: int = Field(default=0, description="Rises with each, even if its words are the same.")
    common_ms: int | None = Field(default=None, description="As `remaining_ms`, but for matches with no `extra_ms`.")
    longest_ms: dict[int, int] = Field(description="By number of players: the longest the event can last.")
    deadline: str | None = Field(default=None, description="ISO 8601. When a league's open round closes.")
    champions: list[str] = []
    editions: list[str] = Field(default=[], description="The earlier ones of its season, the first first.")
    next_edition: str | None = None
    chat: str | None = Field(default=None, description="The `room` of a club night's `chat` lines, in every edition.")
    lasting: str | None = Field(default=None, description="If it repeats: a code that stands for the latest edition.")
    you: OwnPart = OwnPart()
    leg: int = Field(default=0, description="Rises with each round, further game and rerun.")
    rounds_over: int = Field(default=0, description="How many rounds `tournament_round` can show.")
    scores: list[LeagueScore] = Field(default=[], description="Of a league's open round, for those who have played it.")
    # The server adds these to the encoded frame, and only for a large field.
    version: str | None = Field(default=None, exclude=True, description="Names what this frame's lists hold.")
    base: str | None = Field(default=None, exclude=True, description="The lists hold only changes to this `version`.")
    kept: dict[str, list[list[int]]] = Field(
        default={}, exclude=True, description="By list, the runs of `base` that stay: [fresh, start, count, shift]."
    )


class TournamentCreate(Request[Tournament], TournamentOptions):
    repeatable = False

    type: Literal["tournament_create"] = "tournament_create"
    name: Name | None = Field(default=None, description="Needed, unless it is inherited.")
    format: FormatName = "series"
    settings: Settings | None = None
    webhook: WebhookUrl | None = Field(default=None, description="Discord's or Slack's. No reply ever holds it.")
    after: ShortCode | None = Field(
        default=None, description="Makes it the next edition of that tournament. What is left out is inherited."
    )


class TournamentJoin(AboutTournament[Tournament]):
    type: Literal["tournament_join"] = "tournament_join"
    ask_first: bool = Field(default=False, description="Refuse with `confirm` if the roster has the sender's name.")


class TournamentClaim(AboutTournament[Tournament]):
    """Takes the entry of a personal invitation, with the identity that the sender has."""

    type: Literal["tournament_claim"] = "tournament_claim"
    code: ShortCode


class TournamentWatch(AboutTournament[Tournament]):
    for_visitors = True

    type: Literal["tournament_watch"] = "tournament_watch"


class TournamentMute(AboutTournament[Tournament]):
    """An organiser mutes somebody in a club night's chat."""

    type: Literal["tournament_mute"] = "tournament_mute"
    player: Id
    muted: bool = True


class Muted(Reply):
    type: Literal["tournament_muted"] = "tournament_muted"
    players: list[Person]


class TournamentMuted(AboutTournament[Muted]):
    """For an organiser: who is muted in a club night's chat."""

    type: Literal["tournament_muted"] = "tournament_muted"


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
    race: str | None = Field(default=None, description="Of a held run.")
    racer: str | None = Field(default=None, description="Whose run that is.")


class Report(Reply):
    type: Literal["tournament_report"] = "tournament_report"
    tournament: Tournament
    tie_breaks: dict[str, list[TieBreak]]
    tie_break_notes: dict[str, list[str]] = Field(
        default={}, description="By player: why a figure in their sums is not an opponent's points in the table."
    )
    log: list[LogLine]


class TournamentReport(AboutTournament[Report]):
    for_visitors = True

    type: Literal["tournament_report"] = "tournament_report"


class Attendance(Person):
    presence: Presence | str
    home: int | None = Field(description="Null before the start, in a league, and for an earlier game of the round.")
    time_ms: int | None = Field(default=None, description="When they reached `home`.")


class RoundRoom(Part):
    room: str
    open: bool
    remaining_ms: int | None
    players: list[Attendance]


class RoundRooms(Reply):
    type: Literal["tournament_rooms"] = "tournament_rooms"
    round: int
    rooms: list[RoundRoom]


class TournamentRooms(AboutTournament[RoundRooms]):
    for_visitors = True

    type: Literal["tournament_rooms"] = "tournament_rooms"


class GameScore(Part):
    home: int
    time_ms: int


class MatchResult(Person):
    place: int | None = Field(description="In the match; null for somebody who was absent or sat out.")
    points: Number
    games: list[GameScore | None] = Field(description="As played, whatever was corrected. Null if they made no move.")
    forfeit: bool = Field(
        default=False, description="They left the tournament, or were removed, before it was decided."
    )
    walkover: Person | None = Field(default=None, description="In a round robin: who had left, or not yet entered.")


class PastMatch(Part):
    players: list[MatchResult] = Field(description="The best first.")
    bye: bool
    decided: bool = Field(description="False if the tournament was cancelled first.")
    corrected: bool


class PastRound(Reply):
    type: Literal["tournament_round"] = "tournament_round"
    round: int
    matches: list[PastMatch]


class TournamentRound(AboutTournament[PastRound]):
    """The pairings and scores of a round that is over."""

    for_visitors = True

    type: Literal["tournament_round"] = "tournament_round"
    round: Ordinal | None = Field(default=None, description="Otherwise the latest that is over.")


class Season(Reply):
    type: Literal["tournament_season"] = "tournament_season"
    editions: list[str]
    names: list[str] = Field(default=[], description="Of the editions.")
    starts: list[str | None] = Field(default=[], description="Of the editions, where they had a start time.")
    winners: list[list[Person]] = Field(default=[], description="Of the editions.")
    earlier_season: str | None = Field(default=None, description="The last edition of the season before.")
    best: int | None = None
    standings: list[Placing] = Field(description="`rounds` holds the points of each edition.")


class TournamentSeason(AboutTournament[Season]):
    for_visitors = True

    type: Literal["tournament_season"] = "tournament_season"
    best: Ordinal | None = Field(default=None, description="Otherwise the latest edition's `season_best`, or all.")


class Export(Reply):
    type: Literal["tournament_export"] = "tournament_export"
    text: str = Field(description="One part of the file; join the parts in order.")
    more: bool


class TournamentExport(AboutTournament[Export]):
    for_visitors = True

    type: Literal["tournament_export"] = "tournament_export"
    format: Literal["csv", "json", "markdown"] = "json"
    season: bool = Field(default=False, description="The season's table in place of this edition's; not as JSON.")
    separator: Literal[",", ";", "\t"] = ","
    part: Count = 0
