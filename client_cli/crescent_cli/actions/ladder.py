"""Climbing from one bot to the next."""

from typing import NamedTuple

from crescent_cli.connection import Connection
from crescent_cli.local.preferences import LADDER, remember_bot
from crescent_cli.options import _
from crescent_cli.text.races import level_word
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
