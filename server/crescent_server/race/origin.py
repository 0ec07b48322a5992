"""What a room asks of its origin. Each way to play has its own beside its services."""

from collections.abc import Collection, Iterable, Sequence
from typing import ClassVar, Literal, NamedTuple, Self

from pydantic import BaseModel, ConfigDict

from crescent_server.messages import Message
from crescent_server.race.results import Ghost, Provenance, Result
from crescent_server.race.settings import Settings
from crescent_server.times import Moment
from crescent_shared.game.modes import ModeName, mode_of
from crescent_shared.language import Text
from crescent_shared.protocol.vocabulary import Offer, RoomKind


class PracticePast(NamedTuple):
    """What a practice's log does not show of how it got to where it is."""

    given_moves: int
    hinted: bool
    displaced: bool


class Origin(BaseModel):
    """Why a room exists. By default its seats are reserved, and its host starts one race on a new deal."""

    model_config = ConfigDict(frozen=True)
    shown_as: ClassVar[RoomKind]

    def mode(self, settings: Settings) -> ModeName | None:
        return mode_of(settings.rules, settings.time_limit, settings.target)

    # Seating
    is_open: ClassVar[bool] = False  # seats come and go, and the host may change things
    is_made_again: ClassVar[bool] = False  # by asking for it, so its lobby goes when its one player leaves
    uses_seat_allowance: ClassVar[bool] = True
    waits_for_player: ClassVar[bool] = False  # its clock stands still while they are away, and leaving ends nothing
    kept_ms: ClassVar[int | None] = None  # with nobody in it, if not as long as the operator says
    is_only_chat: ClassVar[bool] = False

    def takes_latecomers(self) -> bool:
        """They join the race under way, and it waits for nobody who has gone."""
        return False

    def dismissed(self) -> Collection[str]:
        """Who keep their seats, but are out of the running."""
        return ()

    def withdrawn(self) -> Sequence[str]:
        """Who play no more, but keep what they have scored."""
        return ()

    def ghosts(self) -> Sequence[Ghost]:
        return ()

    # Starting
    is_directed: ClassVar[bool] = False  # by another log, so its lobby never expires, and may end at any moment
    first_move_ms: ClassVar[int | None] = None  # whoever keeps another person waiting longer is stopped

    def time_limit(self, settings: Settings, now: Moment) -> int:
        """In seconds, for a race that starts now. Refuses if none may."""
        return settings.time_limit

    def closes_by(self) -> int | None:
        """The calendar time that ends its race, whatever time is left."""
        return None

    # Telling
    def onward(self) -> Sequence[Offer]:
        """What it offers after a run, besides what every room does."""
        return ()

    def has_rematch(self) -> bool:
        return self.is_open

    def has_hostless_rematch(self) -> bool:
        """The next race starts once its players have all asked, with no `start`."""
        return self.has_rematch() and not self.is_open

    def chat_of(self) -> str | None:
        """The tournament whose chat is talked in here."""
        return None

    def counts_for(self) -> Text | None:
        """Besides the rating."""
        return None

    # Sealing
    allows_hints: ClassVar[bool] = False
    allows_peeking: ClassVar[bool] = False  # those who have finished may see the last racer's board

    def practice_past(self) -> PracticePast | None:
        """Where there is one, the player is given the seed, to play on with no server."""
        return None

    def provenance(self) -> Provenance:
        """Kept with the result. It says how long the deal stays sealed."""
        return Provenance(kind=self.shown_as)

    # Reporting
    def lobby_message(self, room: str, not_ready: Iterable[str]) -> Message | None:
        """Sent again and again, until `having_sent` gives an origin that no longer has one."""
        return None

    def race_message(self, room: str, cut_ms: int) -> Message | None:
        """Likewise, while its race is on. `cut_ms` is what a win has taken off the clock."""
        return None

    def having_sent(self, message: Message) -> Self:
        return self

    def result_message(self, result: Result) -> Message | None:
        """Sent before the players are told the result."""
        return None


class Hosted(Origin):
    kind: Literal["hosted"] = "hosted"

    shown_as = "casual"
    is_open = True
    allows_peeking = True
