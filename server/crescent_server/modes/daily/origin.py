"""One player's attempt at the day's deal."""

from typing import Literal

from crescent_server.race.origin import Origin
from crescent_server.race.results import Provenance
from crescent_server.race.settings import Settings
from crescent_server.times import Moment, end_of_day
from crescent_shared.codes import Code
from crescent_shared.language import Refusal, Text


class Daily(Origin):
    kind: Literal["daily"] = "daily"
    day: str

    shown_as = "daily"
    is_made_again = True

    def counts_for(self) -> Text:
        return Text("It counts on the day's board. You have one attempt, which ends by midnight UTC.")

    def closes_by(self) -> int:
        return end_of_day(self.day)

    def time_limit(self, settings: Settings, now: Moment) -> int:
        seconds_left = (self.closes_by() - now.calendar) // 1000 - settings.countdown
        if seconds_left < 1:
            raise Refusal(Code.WRONG_PHASE, "That day's deal is over. Ask for today's.")
        return min(seconds_left, settings.time_limit)

    def provenance(self) -> Provenance:
        return Provenance(kind=self.shown_as, day=self.day)
