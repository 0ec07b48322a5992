"""What a client may send."""

from typing import Annotated, Any, ClassVar, Generic, Literal, TypeVar, get_args

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, TypeAdapter

from crescent_shared.durations import DAY
from crescent_shared.game.rules import Rules
from crescent_shared.names import clean_code, plain_text
from crescent_shared.protocol import replies
from crescent_shared.protocol.settings import Instant, Rounds, Seconds, Settings, TournamentOptions, Window, Zone
from crescent_shared.protocol.vocabulary import BoardName, BotLevel, FormatName, ModeName, Repeats

MAX_REF = 128
Word = Annotated[str, Field(max_length=128)]
# Ids and codes become parts of the store's keys, so they hold nothing but these characters.
_KEY_SAFE = Field(pattern="^[0-9A-Za-z:_-]*$")
Id = Annotated[Word, _KEY_SAFE]
ShortCode = Annotated[Word, AfterValidator(clean_code), _KEY_SAFE]
Secret = Annotated[str, Field(max_length=512), AfterValidator(clean_code)]
Who = Annotated[
    Word,
    AfterValidator(plain_text),
    Field(description="A player's name or id. Where that could be two people, put `name:` or `id:` before it."),
]
Name = Annotated[str, Field(max_length=4096)]  # cleaned later, so that a bad one earns `bad_name`
Line = Annotated[str, Field(max_length=500), AfterValidator(plain_text)]
Day = Annotated[str, Field(pattern="^[0-9]{4}-[0-9]{2}-[0-9]{2}$")]
Count = Annotated[int, Field(ge=0, lt=2**31)]
Ordinal = Annotated[int, Field(ge=1, lt=2**31)]


R = TypeVar("R", bound=replies.Reply, covariant=True)


def _require_type(schema: dict[str, Any]) -> None:
    """Python fills in `type`, but a frame must have it."""
    schema["required"] = ["type", *schema.get("required", [])]


class Request(BaseModel, Generic[R]):
    """`R` is its direct reply, unless that is an `error`."""

    model_config = ConfigDict(strict=True, json_schema_extra=_require_type)
    # False where a second copy would act again, so that after a lost reply only the player can decide.
    repeatable: ClassVar[bool] = True
    # After it, a client that reconnects comes back with `join` rather than `watch`.
    takes_seat: ClassVar[bool] = False
    # It only reads, so after `visit` it needs no name.
    for_visitors: ClassVar[bool] = False

    ref: Annotated[str, Field(max_length=MAX_REF)] | None = None

    @classmethod
    def wire_type(cls) -> str:
        return str(cls.model_fields["type"].default)

    @classmethod
    def reply_types(cls) -> tuple[type[replies.Reply], ...]:
        """Only a move has more than one."""
        (reply,) = cls.__mro__[1].__pydantic_generic_metadata__["args"]  # type: ignore[attr-defined]
        return get_args(reply) or (reply,)


class Hello(Request[replies.Welcome]):
    type: Literal["hello"] = "hello"
    protocol: int = Field(gt=-(2**31), lt=2**31)
    revision: Ordinal = Field(default=1, description="With 2, a large tournament's lists come as changes.")
    name: Name | None = None
    token: Annotated[str, Field(max_length=512)] | None = None
    code: ShortCode | None = Field(default=None, description="A one-time code, from `link` or a personal invitation.")
    key: Secret | None = Field(default=None, description="From `recovery`. It signs in anywhere, again and again.")
    invitation: Secret | None = Field(default=None, description="The operator's, for a new name on a private server.")
    nonce: Annotated[str, Field(max_length=512)] | None = None
    bot: bool = False
    language: Word = "en"
    window: Word = Field(default="", description="Random, and the same for each connection of one tab or process.")
    attempt: Count = Field(default=0, description="Counts that window's connections, so that an old one cannot win.")


class Visit(Request[replies.Visit]):
    """In place of `hello`, for somebody who only looks. A `hello` may follow."""

    for_visitors = True

    type: Literal["visit"] = "visit"
    protocol: int = Field(gt=-(2**31), lt=2**31)
    revision: Ordinal = 2
    language: Word = "en"


class Ping(Request[replies.Pong]):
    type: Literal["ping"] = "ping"


class Link(Request[replies.Link]):
    type: Literal["link"] = "link"


class Recovery(Request[replies.Recovery]):
    """It replaces any earlier key."""

    type: Literal["recovery"] = "recovery"


class Account(Request[replies.Account]):
    type: Literal["account"] = "account"


class Rename(Request[replies.Account]):
    type: Literal["rename"] = "rename"
    name: Name


class SignOut(Request[replies.SignedOut]):
    """Voids the sender's token, and no other. A second copy gets `bad_token`."""

    type: Literal["sign_out"] = "sign_out"


class SignOutOthers(Request[replies.Account]):
    """Voids every token but the sender's, and the recovery key."""

    type: Literal["sign_out_others"] = "sign_out_others"


class OwnData(Request[replies.OwnData]):
    type: Literal["own_data"] = "own_data"
    part: Count = 0


class Erase(Request[replies.Erased]):
    repeatable = False

    type: Literal["erase"] = "erase"
    player: Id = Field(description="The sender's own id, so that nobody is deleted by mistake.")


class Block(Request[replies.Account]):
    type: Literal["block"] = "block"
    player: Who
    blocked: bool = True


class Report(Request[replies.Reported]):
    """Of a player's name or, with `room` and `line`, of what they said."""

    type: Literal["report"] = "report"
    player: Who
    room: ShortCode | None = None
    line: Ordinal | None = Field(default=None, description="The `number` of their `chat`; otherwise their latest.")
    reason: Line = ""


class Create(Request[replies.Room]):
    repeatable = False
    takes_seat = True

    type: Literal["create"] = "create"
    settings: Settings | None = None


class Join(Request[replies.Room]):
    takes_seat = True

    type: Literal["join"] = "join"
    room: ShortCode
    resume: bool = Field(default=False, description="Refuse with `replaced` if another window holds the seat.")


class Watch(Request[replies.Room]):
    for_visitors = True

    type: Literal["watch"] = "watch"
    room: ShortCode


class Ready(Request[replies.Room]):
    type: Literal["ready"] = "ready"
    ready: bool


class Start(Request[replies.Room]):
    type: Literal["start"] = "start"
    force: bool = False


class Move(Request[replies.Ack | replies.Refused]):
    type: Literal["move"] = "move"
    seq: Ordinal
    move: str
    race: Id | None = None


class Stop(Request[replies.Room]):
    type: Literal["stop"] = "stop"
    race: Id | None = None


class End(Request[replies.Room]):
    type: Literal["end"] = "end"


class Leave(Request[replies.Left]):
    type: Literal["leave"] = "leave"
    room: ShortCode | None = Field(default=None, description="If given, no other room is left.")


class Rematch(Request[replies.Room]):
    type: Literal["rematch"] = "rematch"
    race: Id | None = None


class Configure(Request[replies.Room]):
    type: Literal["configure"] = "configure"
    settings: Settings


class Kick(Request[replies.Room]):
    type: Literal["kick"] = "kick"
    player: Id


class AddBot(Request[replies.Room]):
    repeatable = False

    type: Literal["add_bot"] = "add_bot"
    level: BotLevel = "medium"


class Chat(Request[replies.Chat]):
    repeatable = False

    type: Literal["chat"] = "chat"
    text: Line


class Mute(Request[replies.Room]):
    type: Literal["mute"] = "mute"
    player: Id
    muted: bool = True


class Peek(Request[replies.Peek]):
    type: Literal["peek"] = "peek"
    player: Id


class PeekStop(Request[replies.Room]):
    type: Literal["peek_stop"] = "peek_stop"


class OwnRun(Request[replies.OwnRun]):
    type: Literal["own_run"] = "own_run"


class Rooms(Request[replies.Rooms]):
    for_visitors = True

    type: Literal["rooms"] = "rooms"


class Seats(Request[replies.Seats]):
    type: Literal["seats"] = "seats"


class Overview(Request[replies.Overview]):
    for_visitors = True

    type: Literal["overview"] = "overview"


class Quick(Request[replies.Queued]):
    type: Literal["quick"] = "quick"
    mode: ModeName
    wait: Annotated[float, Field(ge=0, le=DAY)] | None = Field(
        default=10, description="Seconds until a ghost or a bot will do. Null waits for a person."
    )
    level: BotLevel | None = Field(default=None, description="Of that bot; otherwise it follows the sender's rating.")


class QuickCancel(Request[replies.Queued]):
    type: Literal["quick_cancel"] = "quick_cancel"


class DailyInfo(Request[replies.DailyInfo]):
    for_visitors = True

    type: Literal["daily_info"] = "daily_info"
    day: Day | None = None


class Daily(Request[replies.Room]):
    takes_seat = True

    type: Literal["daily"] = "daily"


class Practice(Request[replies.Room]):
    takes_seat = True

    type: Literal["practice"] = "practice"
    mode: ModeName = "standard"
    settings: Settings | None = Field(default=None, description="Its rules, seed and `winnable` override the mode.")
    anew: bool = Field(default=False, description="Give up a game that is under way, and do not return to it.")


class PracticeAgain(Request[replies.Room]):
    takes_seat = True

    type: Literal["practice_again"] = "practice_again"
    race: Id | None = Field(default=None, description="Without it, the sender's practice starts over.")
    player: Id | None = Field(default=None, description="Whose run; otherwise the sender's.")
    moves: int = Field(default=0, ge=0, le=1000, description="How many of its moves are already made.")


class Hint(Request[replies.Hint]):
    type: Literal["hint"] = "hint"


class Review(Request[replies.Review]):
    type: Literal["review"] = "review"
    race: Id
    player: Id | None = Field(default=None, description="Whose run; otherwise the sender's.")


class Challenge(Request[replies.Challenge]):
    type: Literal["challenge"] = "challenge"
    race: Id


class ChallengeInfo(Request[replies.ChallengeInfo]):
    for_visitors = True

    type: Literal["challenge_info"] = "challenge_info"
    challenge: ShortCode


class Accept(Request[replies.Room]):
    takes_seat = True

    type: Literal["accept"] = "accept"
    challenge: ShortCode


class ChallengeBack(Request[replies.Room]):
    takes_seat = True

    type: Literal["challenge_back"] = "challenge_back"
    challenge: ShortCode


class Record(Request[replies.Record]):
    for_visitors = True

    type: Literal["record"] = "record"
    race: Id
    player: Id


class Race(Request[replies.Race]):
    for_visitors = True

    type: Literal["race"] = "race"
    race: Id


class Leaderboard(Request[replies.Leaderboard]):
    for_visitors = True

    type: Literal["leaderboard"] = "leaderboard"
    board: BoardName
    limit: Ordinal = 20
    offset: Count = 0
    rules: Rules = Rules()
    day: Day | None = None


class Stats(Request[replies.Stats]):
    for_visitors = True

    type: Literal["stats"] = "stats"
    player: Who | None = None


class Profile(Request[replies.Profile]):
    for_visitors = True

    type: Literal["profile"] = "profile"
    player: Who | None = None


class History(Request[replies.History]):
    type: Literal["history"] = "history"
    limit: Ordinal = 20
    offset: Count = 0


class TournamentCreate(Request[replies.Tournament], TournamentOptions):
    repeatable = False

    type: Literal["tournament_create"] = "tournament_create"
    name: Name | None = Field(default=None, description="Needed, unless it is inherited.")
    format: FormatName = "series"
    settings: Settings | None = None
    after: ShortCode | None = Field(
        default=None, description="Makes it the next edition of that tournament. What is left out is inherited."
    )


class Tournaments(Request[replies.Tournaments]):
    type: Literal["tournaments"] = "tournaments"


class RosterRead(Request[replies.RosterRead]):
    """How a roster file is read. Nobody is entered."""

    type: Literal["roster_read"] = "roster_read"
    file: str = Field(description="In base64.")
    columns: list[Count] = Field(default=[], max_length=8, fail_fast=True, description="From 1; 0 is the whole line.")
    first_line: Ordinal | None = None
    last_line: Ordinal | None = None
    skip_lines: Annotated[list[Count], Field(max_length=2000, fail_fast=True)] | None = Field(
        default=None, description="The lines between those two that are no players. An empty list keeps them all."
    )
    repeats: Repeats | None = Field(
        default=None, description="Whether a name on several lines is one player or several."
    )
    encoding: Word | None = None
    sheet: Ordinal | None = None


class QrCodes(Request[replies.QrCodes]):
    """For personal links, which must not stand in the address of a picture."""

    type: Literal["qr_codes"] = "qr_codes"
    links: list[Annotated[str, Field(max_length=200)]] = Field(max_length=12, fail_fast=True)


class PersonalLink(Request[replies.PersonalLink]):
    """Says whose an unused personal link is, and does not spend it. On a private server too."""

    for_visitors = True

    type: Literal["personal_link"] = "personal_link"
    code: ShortCode


class AboutTournament(Request[R]):
    tournament: ShortCode


class TournamentJoin(AboutTournament[replies.Tournament]):
    type: Literal["tournament_join"] = "tournament_join"
    ask_first: bool = Field(default=False, description="Refuse with `confirm` if the roster has the sender's name.")


class TournamentClaim(AboutTournament[replies.Tournament]):
    """Takes the entry of a personal invitation, with the identity that the sender has."""

    type: Literal["tournament_claim"] = "tournament_claim"
    code: ShortCode


class TournamentWatch(AboutTournament[replies.Tournament]):
    for_visitors = True

    type: Literal["tournament_watch"] = "tournament_watch"


class TournamentReport(AboutTournament[replies.Report]):
    for_visitors = True

    type: Literal["tournament_report"] = "tournament_report"


class TournamentRooms(AboutTournament[replies.RoundRooms]):
    for_visitors = True

    type: Literal["tournament_rooms"] = "tournament_rooms"


class TournamentRound(AboutTournament[replies.PastRound]):
    """The pairings and scores of a round that is over."""

    for_visitors = True

    type: Literal["tournament_round"] = "tournament_round"
    round: Ordinal | None = Field(default=None, description="Otherwise the latest that is over.")


class TournamentSeason(AboutTournament[replies.Season]):
    for_visitors = True

    type: Literal["tournament_season"] = "tournament_season"
    best: Ordinal | None = Field(default=None, description="Otherwise the latest edition's `season_best`, or all.")


class TournamentLinks(AboutTournament[replies.Links]):
    type: Literal["tournament_links"] = "tournament_links"


class TournamentExport(AboutTournament[replies.Export]):
    for_visitors = True

    type: Literal["tournament_export"] = "tournament_export"
    format: Literal["csv", "json", "markdown"] = "json"
    season: bool = Field(default=False, description="The season's table in place of this edition's; not as JSON.")
    separator: Literal[",", ";", "\t"] = ","
    part: Count = 0


class Act(AboutTournament[R]):
    """Something an organiser does. It goes into the tournament's log with its reason."""

    reason: Line = ""
    ask_first: bool = Field(
        default=False, description="If it would destroy something, refuse with `confirm` and say what would happen."
    )


class TournamentNext(Act[replies.Tournament]):
    type: Literal["tournament_next"] = "tournament_next"
    round: Ordinal | None = None


class TournamentStart(Act[replies.Tournament]):
    type: Literal["tournament_start"] = "tournament_start"


class TournamentClose(Act[replies.Tournament]):
    type: Literal["tournament_close"] = "tournament_close"
    round: Ordinal | None = Field(default=None, description="Only if it is this one.")


class TournamentRoster(Act[replies.Invitations]):
    repeatable = False

    type: Literal["tournament_roster"] = "tournament_roster"
    names: list[Name] = Field(default=[], max_length=2000, fail_fast=True)
    file: str | None = Field(default=None, description="A roster file in base64, in place of `names`.")


class TournamentInvite(Act[replies.Invitations]):
    type: Literal["tournament_invite"] = "tournament_invite"
    player: Who


class TournamentInviteUnused(Act[replies.Invitations]):
    type: Literal["tournament_invite_unused"] = "tournament_invite_unused"


class TournamentConfigure(Act[replies.Tournament]):
    type: Literal["tournament_configure"] = "tournament_configure"
    rounds: Rounds | None = None
    check_in: Seconds | None = None
    auto_advance: Seconds | None = Field(default=None, description="Give null to return to advancing by hand.")
    registration: bool | None = None
    window: Window | None = Field(default=None, description="Of a league's later rounds.")
    starts_at: Instant | None = Field(default=None, description="Give null to start by hand.")
    season_best: Rounds | None = Field(default=None, description="Give null to count every edition.")
    zone: Zone | None = None


class TournamentPause(Act[replies.Tournament]):
    type: Literal["tournament_pause"] = "tournament_pause"
    paused: bool = True


class TournamentAdmit(Act[replies.Tournament]):
    type: Literal["tournament_admit"] = "tournament_admit"
    player: Who


class TournamentWithdraw(Act[replies.Tournament]):
    type: Literal["tournament_withdraw"] = "tournament_withdraw"
    player: Who | None = Field(default=None, description="The sender, when absent. Anyone may withdraw themselves.")


class TournamentDisqualify(Act[replies.Tournament]):
    type: Literal["tournament_disqualify"] = "tournament_disqualify"
    player: Who


class TournamentCorrect(Act[replies.Tournament]):
    type: Literal["tournament_correct"] = "tournament_correct"
    round: Ordinal
    player: Who
    place: Ordinal | None = Field(description="The player's place in the match or race; null for absent.")
    tied: bool = False


class TournamentRerun(Act[replies.Tournament]):
    repeatable = False

    type: Literal["tournament_rerun"] = "tournament_rerun"


class TournamentExtend(Act[replies.Tournament]):
    repeatable = False

    type: Literal["tournament_extend"] = "tournament_extend"
    seconds: Window
    room: ShortCode | None = None


class TournamentOrganiser(Act[replies.Tournament]):
    type: Literal["tournament_organiser"] = "tournament_organiser"
    player: Who


class TournamentOrganiserRemove(Act[replies.Tournament]):
    type: Literal["tournament_organiser_remove"] = "tournament_organiser_remove"
    player: Who


class TournamentUndo(Act[replies.Tournament]):
    repeatable = False

    type: Literal["tournament_undo"] = "tournament_undo"
    line: Ordinal | None = Field(default=None, description="Its number in the log; otherwise the latest that can be.")


class TournamentAnnounce(Act[replies.Tournament]):
    type: Literal["tournament_announce"] = "tournament_announce"
    text: Line


class TournamentCancel(Act[replies.Tournament]):
    type: Literal["tournament_cancel"] = "tournament_cancel"


ClientMessage = (
    Hello
    | Visit
    | Ping
    | Link
    | Recovery
    | Account
    | Rename
    | SignOut
    | SignOutOthers
    | OwnData
    | Erase
    | Block
    | Report
    | Create
    | Join
    | Watch
    | Ready
    | Start
    | Move
    | Stop
    | End
    | Leave
    | Rematch
    | Configure
    | Kick
    | AddBot
    | Chat
    | Mute
    | Peek
    | PeekStop
    | OwnRun
    | Rooms
    | Seats
    | Overview
    | Quick
    | QuickCancel
    | DailyInfo
    | Daily
    | Practice
    | PracticeAgain
    | Hint
    | Review
    | Challenge
    | ChallengeInfo
    | Accept
    | ChallengeBack
    | Record
    | Race
    | Leaderboard
    | Stats
    | Profile
    | History
    | TournamentCreate
    | TournamentJoin
    | TournamentWatch
    | TournamentReport
    | TournamentExport
    | TournamentNext
    | TournamentRoster
    | TournamentInvite
    | TournamentConfigure
    | TournamentPause
    | TournamentAdmit
    | TournamentWithdraw
    | TournamentDisqualify
    | TournamentCorrect
    | TournamentRerun
    | TournamentExtend
    | TournamentOrganiser
    | TournamentAnnounce
    | TournamentCancel
    | TournamentStart
    | TournamentClose
    | TournamentUndo
    | TournamentOrganiserRemove
    | TournamentInviteUnused
    | TournamentLinks
    | TournamentClaim
    | PersonalLink
    | TournamentRooms
    | TournamentRound
    | TournamentSeason
    | Tournaments
    | RosterRead
    | QrCodes
)
CLIENT_MESSAGE: TypeAdapter[ClientMessage] = TypeAdapter(Annotated[ClientMessage, Field(discriminator="type")])
REQUESTS: dict[str, type[Request[Any]]] = {request.wire_type(): request for request in get_args(ClientMessage)}
ACTS = {wire_type: request for wire_type, request in REQUESTS.items() if issubclass(request, Act)}
