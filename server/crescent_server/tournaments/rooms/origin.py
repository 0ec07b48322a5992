"""The rooms of a tournament, which gives them orders and hears their results."""

from collections.abc import Iterable
from typing import ClassVar, Literal, Self

from crescent_server.messages import TOURNAMENT, Address, Message
from crescent_server.race.origin import Origin
from crescent_server.race.results import Provenance, Result
from crescent_server.race.settings import Settings
from crescent_server.times import Moment
from crescent_server.tournaments.rooms.messages import CheckIn, ClockCut, RaceReport
from crescent_shared.codes import Code
from crescent_shared.language import Refusal, Text
from crescent_shared.protocol.vocabulary import RoomKind


class TournamentRoom(Origin):
    tournament: str
    round: int
    title: str | None = None
    revision: int = 0  # of the latest orders that it has obeyed
    barred: tuple[str, ...] = ()
    keep_score: tuple[str, ...] = ()  # of the barred

    shown_as: ClassVar[RoomKind] = "tournament"
    uses_seat_allowance = False  # the player did not choose the room
    is_directed = True

    @property
    def address(self) -> Address:
        return Address(TOURNAMENT, self.tournament)

    def dismissed(self) -> set[str]:
        return set(self.barred).difference(self.keep_score)

    def withdrawn(self) -> tuple[str, ...]:
        return self.keep_score

    def counts_for(self) -> Text:
        return Text("It counts in the tournament.")

    def provenance(self) -> Provenance:
        return Provenance(kind=self.shown_as, tournament=(self.tournament, self.round), title=self.title)

    def result_message(self, result: Result) -> Message:
        return RaceReport(self.address, result)


class TournamentHeat(TournamentRoom):
    """Its players race at once, when the tournament says."""

    kind: Literal["tournament"] = "tournament"
    checked_in: bool = False  # the tournament has heard that everyone here is ready
    cut_ms: int = 0  # ...and that a win has cut this much off the clock
    drop_in: bool = False

    def takes_latecomers(self) -> bool:
        return self.drop_in

    def chat_of(self) -> str | None:
        return self.tournament if self.drop_in else None

    def lobby_message(self, room: str, not_ready: Iterable[str]) -> Message | None:
        if self.checked_in or any(player not in self.barred for player in not_ready):
            return None
        return CheckIn(self.address, room)

    def race_message(self, room: str, cut_ms: int) -> Message | None:
        return ClockCut(self.address, room, cut_ms) if cut_ms > self.cut_ms else None

    def having_sent(self, message: Message) -> Self:
        return self.model_copy(update={"cut_ms": message.ms} if isinstance(message, ClockCut) else {"checked_in": True})


class LeagueAttempt(TournamentRoom):
    """Its deadline is only shown. The tournament may move it, and closes the room when it has come."""

    kind: Literal["league"] = "league"
    deadline: int

    def closes_by(self) -> int:
        return self.deadline

    def time_limit(self, settings: Settings, now: Moment) -> int:
        if self.barred:
            raise Refusal(Code.NOT_SEATED, "You are no longer in this tournament.")
        return super().time_limit(settings, now)

    def provenance(self) -> Provenance:
        return super().provenance().model_copy(update={"withheld": True})
