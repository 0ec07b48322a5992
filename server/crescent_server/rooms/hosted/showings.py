"""Who is shown a deal without racing it, or before that race is counted."""

from collections.abc import Collection, Iterator

from crescent_server.race.state import Room
from crescent_server.rooms.hosted.viewer import Viewer

Showing = tuple[str, str]  # a player and a seed


def showings(viewers: Collection[Viewer], room: Room) -> Iterator[Showing]:
    """Those that the next frames will bring. A visitor has no id."""
    record, race = room.record, room.unsettled_race
    result = None if record.sealed else record.last_result
    if result and (named := {viewer.player for viewer in viewers if viewer.player}):  # each `room` holds it
        yield from ((player, result.seed) for player in named.difference(row.id for row in result.standings))
    if (seed := record.settings.seed) is not None:
        for viewer in viewers:
            if viewer.player == record.seed_setter or (race and viewer.player in race.runs):
                yield viewer.player, seed
