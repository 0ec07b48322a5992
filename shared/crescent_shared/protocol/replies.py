"""All that the server sends, under its public name. Each is defined beside its request, by feature."""

from pydantic import TypeAdapter

from crescent_shared.protocol.base import (
    AnyRules,
    Json,
    Number,
    Part,
    Person,
    PositionJson,
    RecordJson,
    Reply,
    reader_of,
    union_of,
)
from crescent_shared.protocol.modes import (
    Attempt,
    Challenge,
    ChallengeInfo,
    ChallengeState,
    DailyInfo,
    DailyRun,
    DailyState,
    PracticePlayed,
    Queued,
)
from crescent_shared.protocol.organisers import (
    Doubt,
    Invitation,
    Invitations,
    Links,
    PersonalLink,
    QrCodes,
    RosterColumn,
    RosterRead,
    UnusedLink,
)
from crescent_shared.protocol.players import Account, Erased, Link, OwnData, Recovery, Reported, ShutOut, SignedOut
from crescent_shared.protocol.pushes import Looking, Pushes
from crescent_shared.protocol.puzzles import Puzzle, PuzzleAnswer, PuzzleProgress, PuzzleTry
from crescent_shared.protocol.results import (
    History,
    Leaderboard,
    ModeProgress,
    ModeResults,
    PastRace,
    PlayedGame,
    Profile,
    Race,
    Rank,
    RatingChange,
    RatingPoint,
    Record,
    Result,
    Ruling,
    Score,
    Standing,
    Stats,
)
from crescent_shared.protocol.rooms import (
    Ack,
    Board,
    Chat,
    ChatKept,
    Course,
    HeldSeat,
    Left,
    Near,
    OpenRoom,
    OwnRun,
    Peek,
    Player,
    PracticeSoFar,
    Progress,
    Refused,
    Room,
    Rooms,
    RoomSettings,
    Seats,
    Unseated,
    You,
)
from crescent_shared.protocol.session import AboutServer, Call, Error, Notice, Overview, Pong, Status, Visit, Welcome
from crescent_shared.protocol.study import Hint, Parting, Review, TurningPoint
from crescent_shared.protocol.tournaments import (
    Attendance,
    Export,
    GameScore,
    LeagueScore,
    LogLine,
    Match,
    MatchResult,
    Muted,
    Options,
    OwnPart,
    OwnTournament,
    PastMatch,
    PastRound,
    Placing,
    Report,
    RoundRoom,
    RoundRooms,
    Season,
    TieBreak,
    Tournament,
    Tournaments,
    Webhook,
)
from crescent_shared.protocol.webhooks import ChatPost

ServerMessage = union_of(Reply, globals())
SERVER_MESSAGE: TypeAdapter[Reply] = reader_of(ServerMessage)
