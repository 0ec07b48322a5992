"""How a race stands while it runs: what is decided, and who is next to whom."""

from functools import cached_property
from typing import NamedTuple

from crescent_server.race.results import Racer
from crescent_server.race.state import Race, Room, Run
from crescent_shared.protocol.vocabulary import Verdict

OUT = -1  # in place of the cards of somebody whom their tournament has dismissed


class Mark(NamedTuple):
    """The best that a racer has done so far."""

    racer: Racer | Run
    home: int
    time_ms: int
    is_final: bool

    @property
    def figures(self) -> tuple[int, int]:
        """The lowest lead, as in a result."""
        return -self.home, self.time_ms


class Contest:
    """Worked out once for all who look at one state. A ghost counts with the score that it will end on."""

    def __init__(self, room: Room, race: Race, now: int) -> None:
        self._race, self._elapsed, self.target = race, room.elapsed(now), race.settings.target
        dismissed = set(room.record.origin.dismissed())
        marks = [
            Mark(run, OUT, 0, True)
            if run.id in dismissed
            else Mark(run, run.best, run.best_ms or 0, self._is_over(run))
            for run in race.runs.values()
        ]
        for standing in (ghost.standing for ghost in room.record.origin.ghosts()):
            marks.append(Mark(standing, standing.home, standing.time_ms or 0, is_final=True))
        self.order = sorted(marks, key=lambda mark: mark.figures)
        self._index = {mark.racer.id: index for index, mark in enumerate(self.order)}
        self.still_open = sum(not mark.is_final for mark in marks)
        self._may_grow = room.record.origin.takes_latecomers() and not race.closed

    def _is_over(self, run: Run) -> bool:
        return self._race.closed or run.state not in ("waiting", "playing")

    def mark_of(self, player: str) -> Mark:
        return self.order[self._index[player]]

    def best_rival(self, player: str) -> Mark | None:
        return next((mark for mark in self.order[:2] if mark.racer.id != player), None)

    def outcome(self, player: str) -> Verdict | None:
        if player not in self._index or self._race.void or (rival := self.best_rival(player)) is None:
            return None
        own = self.mark_of(player)
        if rival.figures < own.figures:
            has_happened = isinstance(rival.racer, Run) or rival.time_ms < self._elapsed
            is_out_of_reach = rival.home == self.target and has_happened
            return "lost" if own.is_final or is_out_of_reach else None
        if own.home < self.target and (self._may_grow or self.still_open > (not own.is_final)):
            return None
        if own.home > 0 and own.figures < rival.figures:
            return "won"
        return "tied" if own.is_final else None

    @cached_property
    def turning_point(self) -> object:
        """It is another whenever moves alone have changed what somebody must be told."""
        decided = sum(self.outcome(player) is not None for player in self._race.runs)
        return decided, self.still_open, self.order[0].racer.id if self.still_open < len(self.order) else None

    @cached_property
    def _places(self) -> dict[tuple[int, int], int]:
        """Equal figures share a place."""
        return {mark.figures: place for place, mark in reversed(list(enumerate(self.order, 1)))}

    def neighbours(self, player: str) -> tuple[int, str | None, str | None]:
        """Their place, and who is just ahead and just behind."""
        index, last = self._index[player], len(self.order) - 1
        ahead = self.order[index - 1].racer.id if index else None
        behind = self.order[index + 1].racer.id if index < last else None
        return self._places[self.order[index].figures], ahead, behind
