"""What a client may send."""

from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, TypeAdapter

from crescent_shared.game.rules import Rules
from crescent_shared.names import clean_code, plain_text
from crescent_shared.protocol.settings import (
    BoardName,
    BotLevel,
    Format,
    Seconds,
    Settings,
    TournamentOptions,
)

MAX_REF = 128
Word = Annotated[str, Field(max_length=128)]
# Ids and codes become parts of the store's keys, so they hold nothing but these characters.
_KEY_SAFE = Field(pattern="^[0-9A-Za-z:_-]*$")
Id = Annotated[Word, _KEY_SAFE]
Code = Annotated[Word, AfterValidator(clean_code), _KEY_SAFE]
Who = Annotated[
    Word,
    AfterValidator(plain_text),
    Field(description="A player's name or id. Where that could be two people, put `name:` or `id:` before it."),
]
Name = Annotated[str, Field(max_length=4096)]  # cleaned later, so that a bad one earns `bad_name`
Line = Annotated[str, Field(max_length=500), AfterValidator(plain_text)]
Count = Annotated[int, Field(ge=0, lt=2**31)]
Ordinal = Annotated[int, Field(ge=1, lt=2**31)]


class Request(BaseModel):
    model_config = ConfigDict(strict=True)

    ref: Annotated[str, Field(max_length=MAX_REF)] | None = None


class Hello(Request):
    type: Literal["hello"]
    protocol: int = Field(gt=-(2**31), lt=2**31)
    name: Name | None = None
    token: Annotated[str, Field(max_length=512)] | None = None
    code: Code | None = Field(default=None, description="A one-time code, from `link` or a personal invitation.")
    nonce: Annotated[str, Field(max_length=512)] | None = None
    bot: bool = False
    language: Word = "en"
    window: Word = Field(default="", description="Random, and the same for each connection of one tab or process.")
    attempt: Count = Field(default=0, description="Counts that window's connections, so that an old one cannot win.")


class Ping(Request):
    type: Literal["ping"]


class Link(Request):
    type: Literal["link"]


class Create(Request):
    type: Literal["create"]
    settings: Settings | None = None


class Join(Request):
    type: Literal["join"]
    room: Code
    resume: bool = Field(default=False, description="Refuse with `replaced` if another window holds the seat.")


class Watch(Request):
    type: Literal["watch"]
    room: Code


class Ready(Request):
    type: Literal["ready"]
    ready: bool


class Start(Request):
    type: Literal["start"]
    force: bool = False


class Move(Request):
    type: Literal["move"]
    seq: Ordinal
    move: str
    race: Id | None = None


class Stop(Request):
    type: Literal["stop"]
    race: Id | None = None


class End(Request):
    type: Literal["end"]


class Leave(Request):
    type: Literal["leave"]


class Rematch(Request):
    type: Literal["rematch"]
    race: Id | None = None


class Configure(Request):
    type: Literal["configure"]
    settings: Settings


class Kick(Request):
    type: Literal["kick"]
    player: Id


class AddBot(Request):
    type: Literal["add_bot"]
    level: BotLevel = "medium"


class Chat(Request):
    type: Literal["chat"]
    text: Line


class Mute(Request):
    type: Literal["mute"]
    player: Id
    muted: bool = True


class Rooms(Request):
    type: Literal["rooms"]


class Daily(Request):
    type: Literal["daily"]


class Challenge(Request):
    type: Literal["challenge"]
    race: Id


class Accept(Request):
    type: Literal["accept"]
    challenge: Code


class Record(Request):
    type: Literal["record"]
    race: Id
    player: Id


class Race(Request):
    type: Literal["race"]
    race: Id


class Leaderboard(Request):
    type: Literal["leaderboard"]
    board: BoardName
    limit: Ordinal = 20
    rules: Rules = Rules()
    day: Annotated[str, Field(pattern="^[0-9]{4}-[0-9]{2}-[0-9]{2}$")] | None = None


class Stats(Request):
    type: Literal["stats"]
    player: Who | None = None


class History(Request):
    type: Literal["history"]
    limit: Ordinal = 20
    offset: Count = 0


class TournamentCreate(Request, TournamentOptions):
    type: Literal["tournament_create"]
    name: Name
    format: Format = "series"
    settings: Settings | None = None


class AboutTournament(Request):
    tournament: Code


class TournamentJoin(AboutTournament):
    type: Literal["tournament_join"]


class TournamentWatch(AboutTournament):
    type: Literal["tournament_watch"]


class TournamentReport(AboutTournament):
    type: Literal["tournament_report"]


class TournamentExport(AboutTournament):
    type: Literal["tournament_export"]
    format: Literal["csv", "json"] = "json"
    separator: Literal[",", ";", "\t"] = ","
    part: Count = 0


class Act(AboutTournament):
    """Something an organiser does. It goes into the tournament's log with its reason."""

    reason: Line = ""


class TournamentNext(Act):
    type: Literal["tournament_next"]
    round: Ordinal | None = None


class TournamentRoster(Act):
    type: Literal["tournament_roster"]
    names: list[Name] = Field(default=[], max_length=2000, fail_fast=True)
    file: str | None = Field(default=None, description="A roster file in base64, in place of `names`.")


class TournamentInvite(Act):
    type: Literal["tournament_invite"]
    player: Who


class TournamentConfigure(Act):
    type: Literal["tournament_configure"]
    rounds: Annotated[int, Field(ge=1, le=100)] | None = None
    check_in: Seconds | None = None
    auto_advance: Seconds | None = Field(default=None, description="Give null to return to advancing by hand.")
    registration: bool | None = None


class TournamentPause(Act):
    type: Literal["tournament_pause"]
    paused: bool = True


class TournamentAdmit(Act):
    type: Literal["tournament_admit"]
    player: Who


class TournamentWithdraw(Act):
    type: Literal["tournament_withdraw"]
    player: Who | None = Field(default=None, description="The sender, when absent. Anyone may withdraw themselves.")


class TournamentDisqualify(Act):
    type: Literal["tournament_disqualify"]
    player: Who


class TournamentCorrect(Act):
    type: Literal["tournament_correct"]
    round: Ordinal
    player: Who
    place: Ordinal | None = Field(description="The player's place in the match or race; null for absent.")
    tied: bool = False


class TournamentRerun(Act):
    type: Literal["tournament_rerun"]


class TournamentExtend(Act):
    type: Literal["tournament_extend"]
    seconds: Annotated[Seconds, Field(ge=1)]
    room: Code | None = None


class TournamentOrganiser(Act):
    type: Literal["tournament_organiser"]
    player: Who


class TournamentAnnounce(Act):
    type: Literal["tournament_announce"]
    text: Line


class TournamentCancel(Act):
    type: Literal["tournament_cancel"]


ClientMessage = (
    Hello
    | Ping
    | Link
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
    | Rooms
    | Daily
    | Challenge
    | Accept
    | Record
    | Race
    | Leaderboard
    | Stats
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
)
CLIENT_MESSAGE: TypeAdapter[ClientMessage] = TypeAdapter(Annotated[ClientMessage, Field(discriminator="type")])
