"""The two rooms of a challenge: an attempt at one, and a run that is sent back."""

from collections.abc import Sequence
from typing import Literal

from crescent_server.race.origin import Origin
from crescent_server.race.results import Ghost, Provenance


class Challenge(Origin):
    kind: Literal["challenge"] = "challenge"
    ghost: Ghost
    code: str | None = None
    retry: bool = False

    shown_as = "challenge"

    def ghosts(self) -> Sequence[Ghost]:
        return (self.ghost,)

    def provenance(self) -> Provenance:
        return Provenance(kind=self.shown_as, ghost_race=self.ghost.race, challenge=self.code, retry=self.retry)


class ChallengeBack(Origin):
    kind: Literal["challenge_back"] = "challenge_back"
    code: str  # of the challenge to be
    to: str

    shown_as = "challenge"

    def provenance(self) -> Provenance:
        return Provenance(kind=self.shown_as, sent_back=(self.code, self.to))
