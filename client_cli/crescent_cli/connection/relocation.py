"""When to move to a socket whose address names the room, so that a proxy brings its players to one node."""

from typing import NamedTuple

from crescent_cli.connection.client_state import ClientState
from crescent_cli.connection.transport import Transport

_SHARED_KINDS = ("casual", "tournament", "quick")
LEAST_COUNTDOWN_MS = 1500


class Relocation(NamedTuple):
    old: Transport
    room: str
    race: str


def relocation_wanted(state: ClientState, old: Transport) -> Relocation | None:
    """None where it cannot help, or could be felt. Mutes and a place in the queue end with the old socket."""
    room = state.room
    if room is None or not state.about.clustered or state.unseated or state.queued or not state.available:
        return None
    if room.kind not in _SHARED_KINDS or room.deadline is not None or old.hint == room.room or old.has_muted:
        return None
    wanted = Relocation(old, room.room, room.race)
    if room.phase == "countdown":
        has_company = any(row.connected and not row.level and row.id != state.player_id for row in room.players)
        return wanted if has_company and (state.remaining_ms or 0) > LEAST_COUNTDOWN_MS else None
    return wanted if room.phase == "lobby" else None
