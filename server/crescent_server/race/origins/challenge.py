"""One player against the ghost of a finished run."""

from collections.abc import Sequence
from typing import Literal

from crescent_server.race.origins.base import Origin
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
