"""Whom a racer is up against, and the moments of a race that are worth a sound."""

from time import monotonic
from typing import NamedTuple

from crescent_cli.connection import Connection
from crescent_cli.options import _
from crescent_cli.rooms.text import by_progress, is_ghost, label, progress_key
from crescent_shared.protocol import replies

LAST_MS = 10_000
LEAD_SECONDS = 10  # between changes of lead that are told: in a close race every card is one


class Placed(NamedTuple):
    place: int | None  # of a neighbour in a large room, it is not known
    player: replies.Player


def field(room: replies.Room) -> list[Placed]:
    """Those whom the room lists, the leader first. Equal figures share a place."""
    rows = by_progress(room)
    return [Placed(1 + sum(progress_key(other) < progress_key(row) for other in rows), row) for row in rows]


def around(connection: Connection, most: int) -> list[Placed]:
    """The leaders, and always the player with their neighbours. `most` is four or more."""
    room, me = connection.room, connection.me
    rows = field(room) if room else []
    if room is None or me is None:
        return rows[:most]
    index = next(index for index, row in enumerate(rows) if row.player is me)
    if near := room.you.near:
        known = {row.player.id: row.place for row in rows[:index] if row.player.best > me.best and row.place == 1}
        own = [Placed(known.get(one.id), one) for one in (near.ahead, me, near.behind) if one]
        own = [Placed(near.place, me) if row.player is me else row for row in own]
    else:
        own = rows[max(0, index - 1) : index + 2]
    shown = {row.player.id for row in own}
    ahead, behind = ([row for row in part if row.player.id not in shown] for part in (rows[:index], rows[index:]))
    return [*ahead[: most - len(own)], *own, *([] if near else behind)][:most]


def chief_rival(connection: Connection) -> replies.Player | None:
    """The best of the others."""
    rows = by_progress(connection.room) if connection.room and connection.me else []
    return next((row for row in rows if row.id != connection.player_id), None)


def gap_words(me: replies.Player, rival: replies.Player) -> str:
    gap = me.best - rival.best
    if not gap:
        return _("you are level")
    return _("you lead by {gap}", gap=gap) if gap > 0 else _("you trail by {gap}", gap=-gap)


def reshuffle_words(rival: replies.Player) -> str:
    """A ghost's are not recorded."""
    return "" if is_ghost(rival) else _("reshuffles: {count}", count=rival.reshuffles)


def is_nearly_over(connection: Connection) -> bool:
    room, left = connection.room, connection.remaining_ms
    return room is not None and room.phase == "running" and left is not None and 0 < left <= LAST_MS


class Alerts:
    """Ask it often: the clock sends no message."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._race = ""
        self._was_nearly_over = False
        self._was_leading: bool | None = None
        self._quiet_until = 0.0

    def fresh(self) -> list[str]:
        room = self._connection.room
        if room is None or not self._connection.playing:
            return []
        if room.race != self._race:
            self._race, self._was_nearly_over, self._was_leading, self._quiet_until = room.race, False, None, 0.0
        return [words for words in (self._last_seconds(), "" if room.you.outcome else self._change_of_lead()) if words]

    def _last_seconds(self) -> str:
        was, self._was_nearly_over = self._was_nearly_over, is_nearly_over(self._connection)
        return _("The last ten seconds!") if self._was_nearly_over and not was else ""

    def _change_of_lead(self) -> str:
        me, rival = self._connection.me, chief_rival(self._connection)
        if me is None or rival is None or me.best == rival.best or monotonic() < self._quiet_until:
            return ""
        was, self._was_leading = self._was_leading, me.best > rival.best
        if was in (None, self._was_leading):
            return ""
        self._quiet_until = monotonic() + LEAD_SECONDS
        return _("You take the lead.") if self._was_leading else _("{name} takes the lead.", name=label(rival))
