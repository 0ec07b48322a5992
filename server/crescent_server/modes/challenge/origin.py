"""The two rooms of a challenge: an attempt at one, and a run that is sent to a player."""

from collections.abc import Sequence
from typing import Literal

from crescent_server.race.origin import Origin
from crescent_server.race.results import Ghost, Provenance
from crescent_shared.language import Text
from crescent_shared.protocol.vocabulary import Offer


class Challenge(Origin):
    kind: Literal["challenge"] = "challenge"
    ghost: Ghost
    code: str | None = None  # none once the challenge has ended
    retry: bool = False

    shown_as = "challenge"
    is_made_again = True

    def onward(self) -> Sequence[Offer]:
        return ("compare",) if self.retry or self.code is None else ("challenge_back", "compare")

    def counts_for(self) -> Text | None:
        if self.retry:
            return Text("You have seen this deal, so this attempt is practice.")
        return Text("Only your first attempt counts, and your challenger sees it.") if self.code else None

    def ghosts(self) -> Sequence[Ghost]:
        return (self.ghost,)

    def provenance(self) -> Provenance:
        return Provenance(kind=self.shown_as, ghost_race=self.ghost.race, challenge=self.code, retry=self.retry)


class ChallengeBack(Origin):
    kind: Literal["challenge_back"] = "challenge_back"
    code: str  # of the challenge to be
    to: str

    shown_as = "challenge"
    is_made_again = True

    def counts_for(self) -> Text:
        return Text("This run goes to your rival as a challenge, if it brings a card home.")

    def provenance(self) -> Provenance:
        return Provenance(kind=self.shown_as, sent_back=(self.code, self.to))
