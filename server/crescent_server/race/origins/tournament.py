"""A heat of a tournament, which starts it and hears its result."""

from collections.abc import Iterable
from typing import Literal, Self

from crescent_server.messages import TOURNAMENT, Address, Message
from crescent_server.race.messages import CheckIn, RaceReport
from crescent_server.race.origins.base import Origin
from crescent_server.race.results import Provenance, Result


class TournamentHeat(Origin):
    kind: Literal["tournament"] = "tournament"
    tournament: str
    round: int
    title: str | None = None
    revision: int = 0  # of the latest orders that it has obeyed
    barred: tuple[str, ...] = ()
    checked_in: bool = False  # the tournament has heard that everyone here is ready

    shown_as = "tournament"
    uses_seat_allowance = False  # the player did not choose the room
    is_started_from_outside = True

    def provenance(self) -> Provenance:
        return Provenance(kind=self.shown_as, tournament=(self.tournament, self.round), title=self.title)

    def lobby_message(self, room: str, not_ready: Iterable[str]) -> Message | None:
        if self.checked_in or any(player not in self.barred for player in not_ready):
            return None
        return CheckIn(Address(TOURNAMENT, self.tournament), room)

    def having_sent(self, message: Message) -> Self:
        return self.model_copy(update={"checked_in": True})

    def result_message(self, result: Result, flagged: list[str]) -> Message:
        return RaceReport(Address(TOURNAMENT, self.tournament), result, flagged)
