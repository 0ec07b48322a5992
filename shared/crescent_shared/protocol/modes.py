"""Race now, the daily deal, practice and challenges."""

from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from crescent_shared.durations import DAY
from crescent_shared.game.deal import clean_seed
from crescent_shared.game.position import ALL_HOME
from crescent_shared.game.rules import Rules
from crescent_shared.protocol.base import (
    AnyRules,
    Count,
    Day,
    Id,
    Part,
    Person,
    Reply,
    Request,
    ShortCode,
    Who,
)
from crescent_shared.protocol.results import Standing
from crescent_shared.protocol.rooms import Room
from crescent_shared.protocol.settings import Settings
from crescent_shared.protocol.vocabulary import (
    BotLevel,
    ModeName,
)


class Challenge(Reply):
    type: Literal["challenge"] = "challenge"
    challenge: str


class ChallengeRequest(Request[Challenge]):
    type: Literal["challenge"] = "challenge"
    race: Id


class Attempt(Standing):
    """A first attempt at a challenge. Its `place` is 1 unless the challenger did better."""

    race: str | None = Field(description="For the challenger and the one who made it.")


class ChallengeState(Part):
    challenge: str = ""
    challenger: Standing
    rules: AnyRules
    target: int = ALL_HOME
    mode: ModeName | str | None = None
    attempts: list[Attempt] = Field(default=[], description="The best first. Only for those who have played the deal.")
    attempt_count: int = 0
    unseen: int = Field(default=0, description="For the challenger: attempts since they last asked `challenge_info`.")
    own: Attempt | None = None
    challenged_back: bool = False
    to: Person | None = Field(default=None, description="For the challenger, if it was sent to one player.")


class ChallengeInfo(ChallengeState, Reply):
    type: Literal["challenge_info"] = "challenge_info"


class ChallengeInfoRequest(Request[ChallengeInfo]):
    for_visitors = True

    type: Literal["challenge_info"] = "challenge_info"
    challenge: ShortCode


class DailyRun(Part):
    place: int
    home: int
    time_ms: int | None
    race: str | None
    held: bool = Field(default=False, description="It is not on the board, where it would have this place.")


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


class DailyInfoRequest(Request[DailyInfo]):
    for_visitors = True

    type: Literal["daily_info"] = "daily_info"
    day: Day | None = None


class Queued(Reply):
    type: Literal["queued"] = "queued"
    mode: ModeName | str | None = Field(description="Null once the sender waits no longer, and has no race.")
    remaining_ms: int | None = Field(default=None, description="Until a ghost or a bot will do.")


class Quick(Request[Queued]):
    type: Literal["quick"] = "quick"
    mode: ModeName
    wait: Annotated[float, Field(ge=0, le=DAY)] | None = Field(
        default=10, description="Seconds until a ghost or a bot will do. Null waits for a person."
    )
    level: BotLevel | None = Field(default=None, description="Of that bot; otherwise the sender's rung on the ladder.")


class QuickCancel(Request[Queued]):
    type: Literal["quick_cancel"] = "quick_cancel"


class Daily(Request[Room]):
    takes_seat = True

    type: Literal["daily"] = "daily"


class Practice(Request[Room]):
    takes_seat = True

    type: Literal["practice"] = "practice"
    mode: ModeName = "standard"
    settings: Settings | None = Field(
        default=None, description="Its rules, target, seed and `winnable` override the mode."
    )
    anew: bool = Field(default=False, description="Give up a game that is under way, and do not return to it.")


class PracticeAgain(Request[Room]):
    takes_seat = True

    type: Literal["practice_again"] = "practice_again"
    race: Id | None = Field(default=None, description="Without it, the sender's practice starts over.")
    player: Id | None = Field(default=None, description="Whose run; otherwise the sender's.")
    moves: int = Field(default=0, ge=0, le=1000, description="How many of its moves are already made.")


MOST_OFFLINE_MOVES = 5000
_Clock = Annotated[int, Field(ge=0, lt=30 * DAY * 1000)]


class LeftPractice(BaseModel):
    model_config = ConfigDict(strict=True)

    race: Id
    seq: Count = Field(description="How many moves it had then.")


class OfflineGame(BaseModel):
    """A practice as a client has played it with no server, from its first move."""

    model_config = ConfigDict(strict=True)

    seed: Annotated[str, AfterValidator(clean_seed)]
    rules: Rules = Rules(undo=True)
    target: int = Field(default=ALL_HOME, ge=1, le=ALL_HOME)
    mode: ModeName | None = None
    moves: list[str] = Field(max_length=MOST_OFFLINE_MOVES, fail_fast=True)
    times: list[_Clock] = Field(max_length=MOST_OFFLINE_MOVES, fail_fast=True, description="The clock at each move.")
    elapsed_ms: _Clock = 0
    given_moves: int = Field(default=0, ge=0, le=1000, description="So many were made for the player.")
    hinted: bool = False
    replaces: LeftPractice | None = Field(
        default=None, description="The practice that the client last had from the server."
    )


class PracticeResume(Request[Room]):
    """It becomes the sender's practice. One that it does not continue is finished, and joins their history."""

    takes_seat = True
    repeatable = False

    type: Literal["practice_resume"] = "practice_resume"
    game: OfflineGame


class PracticePlayed(Reply):
    type: Literal["practice_played"] = "practice_played"
    race: str


class PracticePlayedRequest(Request[PracticePlayed]):
    """A finished game, for the sender's history and bests. It counts once, however often it is sent."""

    type: Literal["practice_played"] = "practice_played"
    game: OfflineGame


class Accept(Request[Room]):
    takes_seat = True

    type: Literal["accept"] = "accept"
    challenge: ShortCode


class ChallengeBack(Request[Room]):
    takes_seat = True

    type: Literal["challenge_back"] = "challenge_back"
    challenge: ShortCode


class ChallengeDecline(Request[Challenge]):
    """It leaves the sender's list. Its link still works, and the challenger is not told."""

    type: Literal["challenge_decline"] = "challenge_decline"
    challenge: ShortCode


class ChallengePlayer(Request[Room]):
    """The sender plays a new deal, and that run goes to the player as a challenge."""

    takes_seat = True

    type: Literal["challenge_player"] = "challenge_player"
    player: Who
    mode: ModeName = "standard"
