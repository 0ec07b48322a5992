"""Watching the last racer's board, once one's own run is over."""

from crescent_cli.connection import Connection
from crescent_shared.codes import Code
from crescent_shared.game.position import Position
from crescent_shared.language import Refusal
from crescent_shared.protocol import replies, requests


def racer_to_watch(connection: Connection) -> replies.Player | None:
    room, me = connection.room, connection.me
    if room is None or me is None or not connection.seated or me.state in ("waiting", "playing"):
        return None
    return next((row for row in room.players if row.id == room.may_peek), None)


def watched_position(connection: Connection) -> Position | None:
    return Position.from_json(connection.peek.position) if connection.peek else None


async def toggle_watching(connection: Connection) -> None:
    if connection.peek:
        await connection.send(requests.PeekStop())
        connection.peek = None
    elif racer := racer_to_watch(connection):
        await connection.send(requests.Peek(player=racer.id))
    else:
        raise Refusal(Code.SEALED, "You can watch a board only after your own run, when one rival is still playing.")
