"""One entrant's attempt at a round of a league."""

from typing import Literal

from crescent_server.race.origins.tournament import TournamentRoom
from crescent_server.race.results import Provenance
from crescent_server.race.settings import Settings
from crescent_server.times import Moment
from crescent_shared.codes import Code
from crescent_shared.language import Refusal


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
