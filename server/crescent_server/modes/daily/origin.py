"""One player's attempt at the day's deal."""

from typing import Literal

from crescent_server.race.origin import Attempt
from crescent_server.race.results import Provenance
from crescent_server.times import end_of_day
from crescent_shared.codes import Code
from crescent_shared.language import Refusal, Text


class Daily(Attempt):
    kind: Literal["daily"] = "daily"
    day: str

    shown_as = "daily"
    is_made_again = True

    def counts_for(self) -> Text:
        return Text("It counts on the day's board. You have one attempt, which ends by midnight UTC.")

    def closes_by(self) -> int:
        return end_of_day(self.day)

    def too_late(self) -> Refusal:
        return Refusal(Code.WRONG_PHASE, "That day's deal is over. Ask for today's.")

    def provenance(self) -> Provenance:
        return Provenance(kind=self.shown_as, day=self.day)
