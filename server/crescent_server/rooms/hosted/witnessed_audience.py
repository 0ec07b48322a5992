"""An audience that says who is shown a deal without racing it, or before that race is counted."""

from collections.abc import Callable, Collection, Iterator

from crescent_server.race.state import Room
from crescent_server.rooms.hosted.audience import Audience
from crescent_server.rooms.hosted.viewer import Viewer
from crescent_server.times import Moment

Showing = tuple[str, str]  # a player and a seed


class WitnessedAudience(Audience):
    def __init__(
        self,
        code: str,
        state: Callable[[], Room | None],
        now: Callable[[], Moment],
        progress_seconds: Callable[[], float],
        has_solver: bool,
        note_shown: Callable[[set[Showing]], None],
    ) -> None:
        super().__init__(code, state, now, progress_seconds, has_solver)
        self._note_shown = note_shown
        self._noted: set[Showing] = set()

    def admit(self, viewer: Viewer, room: Room) -> None:
        self._note(self._noted | set(_showings([viewer], room)))
        super().admit(viewer, room)

    def announce_soon(self) -> None:
        super().announce_soon()
        if room := self._state():
            self._note(set(_showings(self.viewers, room)))

    def _note(self, showings: set[Showing]) -> None:
        if new := showings - self._noted:
            self._note_shown(new)
        self._noted = showings


def _showings(viewers: Collection[Viewer], room: Room) -> Iterator[Showing]:
    """Those that the next frames will bring. A visitor has no id."""
    record, race = room.record, room.unsettled_race
    result = None if record.sealed else record.last_result
    if result and (named := {viewer.player for viewer in viewers if viewer.player}):  # each `room` holds it
        yield from ((player, result.seed) for player in named.difference(row.id for row in result.standings))
    if (seed := record.settings.seed) is not None:
        for viewer in viewers:
            if viewer.player == record.seed_setter or (race and viewer.player in race.runs):
                yield viewer.player, seed
