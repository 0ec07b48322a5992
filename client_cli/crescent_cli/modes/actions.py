"""Race now, and climbing from one bot to the next."""

from typing import NamedTuple

from crescent_cli.connection import Connection
from crescent_cli.local.preferences import LADDER, remember_bot, remember_mode, usual_bot, usual_mode
from crescent_cli.options import _
from crescent_cli.rooms.text import level_word
from crescent_cli.table.text import mode_title
from crescent_shared.game.modes import ModeName, mode_called
from crescent_shared.protocol import replies, requests
from crescent_shared.protocol.vocabulary import BotLevel


class Climb(NamedTuple):
    beaten: replies.Player
    level: BotLevel

    @property
    def words(self) -> str:
        beaten = level_word(self.beaten.level or "")
        return _("You beat {beaten}. {level} is the next bot up.", beaten=beaten, level=level_word(self.level))


def next_rung(connection: Connection) -> Climb | None:
    """After a race in which the player came ahead of the strongest bot."""
    room, result = connection.room, connection.result
    if room is None or result is None:
        return None
    places = {standing.id: standing.place for standing in result.standings}
    bots = [(rung, row) for rung, level in enumerate(LADDER) for row in room.players if row.level == level]
    if not bots or connection.player_id not in places:
        return None
    rung, bot = bots[-1]
    has_won = places[connection.player_id] < places.get(bot.id, 0)
    return Climb(bot, LADDER[rung + 1]) if has_won and rung + 1 < len(LADDER) else None


async def climb(connection: Connection, step: Climb) -> None:
    """For the host: back to the lobby, with the next bot in the beaten one's seat."""
    remember_bot(step.level)
    await connection.send(requests.Rematch())
    await connection.send(requests.Kick(player=step.beaten.id))
    await connection.send(requests.AddBot(level=step.level))


WAIT_SECONDS = 7  # ten, with the countdown


async def race_now(connection: Connection, mode: ModeName | None = None, wait: float | None = WAIT_SECONDS) -> None:
    mode = mode or usual_mode()
    remember_mode(mode)
    await connection.send(requests.Quick(mode=mode, wait=wait, level=usual_bot()))


async def wait_for_person(connection: Connection) -> None:
    if connection.queued:
        await race_now(connection, mode_called(connection.queued.mode), None)


def note_rung(connection: Connection) -> None:
    """After a win against a bot of Race now, the next one is stronger."""
    if connection.room and connection.room.kind == "quick" and (step := next_rung(connection)):
        remember_bot(step.level)


def waiting_words(connection: Connection) -> str:
    if connection.queued is None:
        return ""
    mode = mode_title(connection.queued.mode)
    if connection.queued.remaining_ms is None:
        return _("Waiting for a person who wants to play {mode}.", mode=mode)
    return _("Looking for a rival at {mode}. If nobody comes, you race a ghost or a bot.", mode=mode)
