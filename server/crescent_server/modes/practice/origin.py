"""A player's one game for practice, with hints. It waits for them."""

from typing import Literal

from crescent_server.race.origin import Origin
from crescent_server.race.results import Provenance
from crescent_server.race.settings import Settings
from crescent_shared.game.modes import ModeName


class Practice(Origin):
    kind: Literal["practice"] = "practice"
    chosen_mode: ModeName | None  # its settings do not show it, since it has undo and no real time limit
    given_moves: int = 0  # it was taken up from another game, after so many

    shown_as = "practice"
    uses_seat_allowance = False
    waits_for_player = True
    deal_was_seen = True
    allows_hints = True

    def mode(self, settings: Settings) -> ModeName | None:
        return self.chosen_mode

    def provenance(self) -> Provenance:
        return Provenance(kind=self.shown_as, assisted=True)
