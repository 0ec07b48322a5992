"""How well a game went, for personal bests."""

from collections.abc import Iterable
from typing import NamedTuple


class Effort(NamedTuple):
    home: int  # the most cards
    time_ms: int  # when they were first home

    def beats(self, other: "Effort | None") -> bool:
        return other is None or (self.home, -self.time_ms) > (other.home, -other.time_ms)


def effort_within(homes: Iterable[int], times: Iterable[int], time_limit: int) -> Effort | None:
    """As a race of that many seconds would have scored it, from the cards home after each move. None for no card."""
    best = Effort(0, 0)
    for effort in map(Effort, homes, times):
        if effort.time_ms < time_limit * 1000 and effort.beats(best):
            best = effort
    return best if best.home else None
