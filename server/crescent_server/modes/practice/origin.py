"""A player's one game for practice, with hints. It waits for them."""

from typing import Literal

from crescent_server.race.origin import Origin, PracticePast
from crescent_server.race.results import Provenance
from crescent_server.race.settings import Settings
from crescent_shared.game.modes import ModeName


class Practice(Origin):
    kind: Literal["practice"] = "practice"
    chosen_mode: ModeName | None  # its settings do not show it, since it has undo and no real time limit
    given_moves: int = 0  # it was taken up from another game, after so many
    hinted: bool = False  # while it was played with no server
    displaced: bool = False  # coming back from there, it finished another game

    shown_as = "practice"
    uses_seat_allowance = False
    waits_for_player = True
    allows_hints = True

    def mode(self, settings: Settings) -> ModeName | None:
        return self.chosen_mode

    def practice_past(self) -> PracticePast:
        return PracticePast(self.given_moves, self.hinted, self.displaced)

    def provenance(self) -> Provenance:
        return Provenance(kind=self.shown_as, assisted=True)
