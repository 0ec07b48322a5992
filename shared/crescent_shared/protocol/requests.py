"""All that a client may send, under its public name. Each is defined beside its reply, by feature."""

from typing import Any, get_args

from pydantic import TypeAdapter

from crescent_shared.protocol.base import (
    MAX_REF,
    Count,
    Day,
    Id,
    Line,
    Name,
    Ordinal,
    Request,
    Secret,
    ShortCode,
    Who,
    Word,
    reader_of,
    union_of,
)
from crescent_shared.protocol.modes import (
    Accept,
    ChallengeBack,
    ChallengeDecline,
    ChallengePlayer,
    Daily,
    Practice,
    PracticeAgain,
    PracticePlayedRequest,
    PracticeResume,
    Quick,
    QuickCancel,
)
from crescent_shared.protocol.modes import ChallengeInfoRequest as ChallengeInfo
from crescent_shared.protocol.modes import ChallengeRequest as Challenge
from crescent_shared.protocol.modes import DailyInfoRequest as DailyInfo
from crescent_shared.protocol.organisers import (
    Act,
    TournamentAdmit,
    TournamentAnnounce,
    TournamentCancel,
    TournamentClose,
    TournamentConfigure,
    TournamentCorrect,
    TournamentDisqualify,
    TournamentExtend,
    TournamentInvite,
    TournamentInviteUnused,
    TournamentLinks,
    TournamentNext,
    TournamentOrganiser,
    TournamentOrganiserRemove,
    TournamentPause,
    TournamentRerun,
    TournamentRoster,
    TournamentSkip,
    TournamentStart,
    TournamentUndo,
    TournamentWithdraw,
)
from crescent_shared.protocol.organisers import PersonalLinkRequest as PersonalLink
from crescent_shared.protocol.organisers import QrCodesRequest as QrCodes
from crescent_shared.protocol.organisers import RosterReadRequest as RosterRead
from crescent_shared.protocol.players import AccountRequest as Account
from crescent_shared.protocol.players import Block, Erase, Rename, SignOut, SignOutOthers
from crescent_shared.protocol.players import LinkRequest as Link
from crescent_shared.protocol.players import OwnDataRequest as OwnData
from crescent_shared.protocol.players import RecoveryRequest as Recovery
from crescent_shared.protocol.players import ReportRequest as Report
from crescent_shared.protocol.pushes import LookingRequest as Looking
from crescent_shared.protocol.pushes import PushesRequest as Pushes
from crescent_shared.protocol.pushes import (
    PushSubscribe,
    PushUnsubscribe,
)
from crescent_shared.protocol.puzzles import NewPuzzleTry
from crescent_shared.protocol.puzzles import PuzzleAnswerRequest as PuzzleAnswer
from crescent_shared.protocol.puzzles import PuzzleProgressRequest as PuzzleProgress
from crescent_shared.protocol.puzzles import PuzzleRequest as Puzzle
from crescent_shared.protocol.results import HistoryRequest as History
from crescent_shared.protocol.results import LeaderboardRequest as Leaderboard
from crescent_shared.protocol.results import ProfileRequest as Profile
from crescent_shared.protocol.results import RaceRequest as Race
from crescent_shared.protocol.results import RecordRequest as Record
from crescent_shared.protocol.results import StatsRequest as Stats
from crescent_shared.protocol.rooms import (
    AddBot,
    Configure,
    Create,
    End,
    Join,
    Kick,
    Leave,
    Move,
    Mute,
    PeekStop,
    Ready,
    Rematch,
    ResultSeen,
    Start,
    Stop,
    Watch,
)
from crescent_shared.protocol.rooms import ChatRequest as Chat
from crescent_shared.protocol.rooms import CourseRequest as Course
from crescent_shared.protocol.rooms import OwnRunRequest as OwnRun
from crescent_shared.protocol.rooms import PeekRequest as Peek
from crescent_shared.protocol.rooms import RoomsRequest as Rooms
from crescent_shared.protocol.rooms import SeatsRequest as Seats
from crescent_shared.protocol.session import Hello, Ping
from crescent_shared.protocol.session import OverviewRequest as Overview
from crescent_shared.protocol.session import VisitRequest as Visit
from crescent_shared.protocol.study import HintRequest as Hint
from crescent_shared.protocol.study import ReviewRequest as Review
from crescent_shared.protocol.tournaments import (
    AboutTournament,
    TournamentClaim,
    TournamentCreate,
    TournamentExport,
    TournamentJoin,
    TournamentMute,
    TournamentMuted,
    TournamentReport,
    TournamentRooms,
    TournamentRound,
    TournamentSeason,
    TournamentWatch,
)
from crescent_shared.protocol.tournaments import TournamentsRequest as Tournaments
from crescent_shared.protocol.webhooks import TournamentPost, TournamentWebhookTest

ClientMessage = union_of(Request, globals())
CLIENT_MESSAGE: TypeAdapter[Request[Any]] = reader_of(ClientMessage)
REQUESTS: dict[str, type[Request[Any]]] = {request.wire_type(): request for request in get_args(ClientMessage)}
ACTS = {wire_type: request for wire_type, request in REQUESTS.items() if issubclass(request, Act)}
