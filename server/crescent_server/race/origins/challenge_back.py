"""One player's run on a new deal, which then challenges the one who challenged them."""

from typing import Literal

from crescent_server.race.origins.base import Origin
from crescent_server.race.results import Provenance


class ChallengeBack(Origin):
    kind: Literal["challenge_back"] = "challenge_back"
    code: str  # of the challenge to be
    to: str

    shown_as = "challenge"

    def provenance(self) -> Provenance:
        return Provenance(kind=self.shown_as, sent_back=(self.code, self.to))
