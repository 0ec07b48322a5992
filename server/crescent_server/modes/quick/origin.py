"""A race from the queue: against strangers, or else a ghost or a bot."""

from collections.abc import Sequence
from typing import Literal

from crescent_server.race.origin import Origin
from crescent_server.race.results import Ghost, Provenance
from crescent_shared.protocol.vocabulary import Offer


class Quick(Origin):
    kind: Literal["quick"] = "quick"
    ghost: Ghost | None = None

    shown_as = "quick"
    uses_seat_allowance = False  # a player has one open run here at most
    first_move_ms = 60_000
    allows_peeking = True

    def onward(self) -> Sequence[Offer]:
        return ("race_again",)

    def has_rematch(self) -> bool:
        return self.ghost is None

    def ghosts(self) -> Sequence[Ghost]:
        return (self.ghost,) if self.ghost else ()

    def provenance(self) -> Provenance:
        return Provenance(kind=self.shown_as, ghost_race=self.ghost.race if self.ghost else None)
