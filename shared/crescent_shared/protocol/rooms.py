"""A room, and the race in it."""

from typing import Literal

from pydantic import Field

from crescent_shared.game.position import ALL_HOME
from crescent_shared.protocol.base import (
    AnyRules,
    Id,
    Line,
    Ordinal,
    Part,
    Person,
    PositionJson,
    Reply,
    Request,
    ShortCode,
)
from crescent_shared.protocol.results import Result
from crescent_shared.protocol.settings import Settings
from crescent_shared.protocol.vocabulary import (
    BotLevel,
    DealState,
    ModeName,
    Offer,
    Phase,
    RoomKind,
    RunState,
    Stage,
    UnseatReason,
    Verdict,
)


class RoomSettings(Part):
    rules: AnyRules
    target: int = ALL_HOME
    seed: str | None
    winnable: bool
    time_limit: int
    grace: int
    countdown: int
    max_players: int
    listed: bool
    open_boards: bool = False


class Player(Person):
    ready: bool
    connected: bool
    state: RunState | str
    home: int
    best: int
    moves: int
    reshuffles: int
    best_ms: int | None = Field(default=None, description="When it was reached. Of two equal bests, the earlier leads.")
    bot: bool = False
    level: BotLevel | str | None = Field(default=None, description="Of a bot that the server plays.")
    score: int = 0
    watched: bool = Field(default=False, description="Somebody who has finished is looking at this board.")


class Near(Part):
    """A racer's own place in a room that is too large to list."""

    place: int
    ahead: Player | None
    behind: Player | None


class You(Part):
    """The receiver's part in a room. The sentences are in their language."""

    stage: Stage | str = Field(default="watching", description="What to show. A `result` stays until they move on.")
    may: list[str] = Field(default=[], description="The types of request that they can make in this room now.")
    offers: list[Offer | str] = Field(default=[], description="What to put before them, the likeliest first.")
    outcome: Verdict | str | None = Field(default=None, description="From when no further move can change it.")
    headline: str = ""
    notes: list[str] = Field(default=[], description="What else they should know just now, the weightiest first.")
    terms: list[str] = Field(default=[], description="Before a race: its clock, its deal, and what it counts for.")
    removable: list[str] = Field(default=[], description="Whom `kick` would take.")
    next_bot: BotLevel | str | None = Field(default=None, description="The level above the bot that they have beaten.")
    near: Near | None = None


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
    practice: bool = Field(default=False, description="A known deal, open boards or a bot keeps it from being ranked.")
    deal: DealState | str = "ready"
    proven: bool = False
    seeded: bool = Field(default=False, description="A chosen seed is in force, even if `settings` hides it.")
    may_peek: str | None = Field(default=None, description="The racer whose board those who have finished may see.")
    starting: bool = Field(default=False, description="The host has asked to start, and the deal is still sought.")
    flagged: list[str] = Field(default=[], description="For the host: runs faster than a person can play.")
    you: You = You()


class Create(Request[Room]):
    repeatable = False
    takes_seat = True

    type: Literal["create"] = "create"
    settings: Settings | None = None


class Join(Request[Room]):
    takes_seat = True

    type: Literal["join"] = "join"
    room: ShortCode
    resume: bool = Field(default=False, description="Refuse with `replaced` if another window holds the seat.")
    ask_first: bool = Field(default=False, description="Refuse with `confirm` if it would cost a first attempt.")


class Watch(Request[Room]):
    for_visitors = True

    type: Literal["watch"] = "watch"
    room: ShortCode
    ask_first: bool = Field(default=False, description="Refuse with `confirm` if it would cost a first attempt.")


class Ready(Request[Room]):
    type: Literal["ready"] = "ready"
    ready: bool


class Start(Request[Room]):
    type: Literal["start"] = "start"
    force: bool = False


class Stop(Request[Room]):
    type: Literal["stop"] = "stop"
    race: Id | None = None


class End(Request[Room]):
    type: Literal["end"] = "end"


class Rematch(Request[Room]):
    type: Literal["rematch"] = "rematch"
    race: Id | None = None
    ready: bool = Field(default=False, description="The sender is ready for it. After Race now they always are.")
    next_bot: bool = Field(default=False, description="The bot that the sender has beaten gives way to the next.")


class ResultSeen(Request[Room]):
    """The overview then stops calling the sender to this room's result."""

    type: Literal["result_seen"] = "result_seen"


class Configure(Request[Room]):
    type: Literal["configure"] = "configure"
    settings: Settings


class Kick(Request[Room]):
    type: Literal["kick"] = "kick"
    player: Id


class AddBot(Request[Room]):
    repeatable = False

    type: Literal["add_bot"] = "add_bot"
    level: BotLevel = "medium"


class Mute(Request[Room]):
    type: Literal["mute"] = "mute"
    player: Id
    muted: bool = True


class PeekStop(Request[Room]):
    for_visitors = True

    type: Literal["peek_stop"] = "peek_stop"


class PracticeSoFar(Part):
    """With the board, it is all that a client needs to play on with no server."""

    seed: str
    times: list[int]
    given_moves: int
    hinted: bool
    displaced: bool = Field(description="It came by `practice_resume`, which finished another game.")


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
    practice: PracticeSoFar | None = Field(default=None, description="In a practice with no card face down.")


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


class Move(Request[Ack | Refused]):
    type: Literal["move"] = "move"
    seq: Ordinal
    move: str
    race: Id | None = None


class Progress(Reply):
    type: Literal["progress"] = "progress"
    race: str
    players: list[Player]
    near: Near | None = Field(default=None, description="In a large room, when the receiver's has changed.")


class Peek(Reply):
    type: Literal["peek"] = "peek"
    player: str
    position: PositionJson
    race: str | None = Field(default=None, description="Under `open_boards`.")
    racer: Player | None = Field(default=None, description="Under `open_boards`: their row, as of this position.")
    follows_lead: bool = Field(default=False, description="No player was asked for, so the next may be another's.")


class PeekRequest(Request[Peek]):
    for_visitors = True

    type: Literal["peek"] = "peek"
    player: Id | None = Field(default=None, description="Under `open_boards`, leave it out to follow the lead.")


class Course(Reply):
    """How the running race has gone so far. `progress` continues it."""

    type: Literal["course"] = "course"
    race: str
    elapsed_ms: int
    curves: dict[str, list[tuple[int, int]]] = Field(description="By listed player: (milliseconds, their new best).")


class CourseRequest(Request[Course]):
    for_visitors = True

    type: Literal["course"] = "course"


class OwnRun(Reply):
    type: Literal["own_run"] = "own_run"
    race: str
    positions: list[PositionJson] = Field(description="As the player saw them: at the start, and after each move.")
    moves: list[str]
    times: list[int]


class OwnRunRequest(Request[OwnRun]):
    type: Literal["own_run"] = "own_run"


class Unseated(Reply):
    type: Literal["unseated"] = "unseated"
    room: str
    reason: UnseatReason | str


class Left(Reply):
    type: Literal["left"] = "left"
    room: str


class Leave(Request[Left]):
    type: Literal["leave"] = "leave"
    room: ShortCode | None = Field(default=None, description="If given, no other room is left.")


class Chat(Reply):
    type: Literal["chat"] = "chat"
    room: str
    number: int
    player: Person
    text: str
    tournament: str | None = Field(default=None, description="In a club night's chat: one of its editions.")


class ChatKept(Reply):
    """Lines have been taken out of a room's chat. Show no others than these, and those that follow."""

    type: Literal["chat_kept"] = "chat_kept"
    room: str
    numbers: list[int]


class ChatRequest(Request[Chat]):
    repeatable = False

    type: Literal["chat"] = "chat"
    text: Line
    tournament: ShortCode | None = Field(default=None, description="For that club night's chat, from anywhere.")


class OpenRoom(Part):
    room: str
    host: str
    phase: Phase | str
    player_count: int
    settings: RoomSettings


class Rooms(Reply):
    type: Literal["rooms"] = "rooms"
    rooms: list[OpenRoom]


class RoomsRequest(Request[Rooms]):
    for_visitors = True

    type: Literal["rooms"] = "rooms"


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
    attended: bool = Field(default=False, description="One of the player's windows or devices is in the seat now.")


class Seats(Reply):
    type: Literal["seats"] = "seats"
    seats: list[HeldSeat]


class SeatsRequest(Request[Seats]):
    type: Literal["seats"] = "seats"
