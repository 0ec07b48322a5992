"""Watching the last racer's board, once one's own run is over."""

from crescent_cli.connection import Connection
from crescent_shared.codes import Code
from crescent_shared.game.position import Position
from crescent_shared.language import Refusal
from crescent_shared.protocol import requests


def watched_position(connection: Connection) -> Position | None:
    return Position.from_json(connection.peek.position) if connection.peek else None


async def toggle_watching(connection: Connection) -> None:
    room = connection.room
    if connection.peek:
        await connection.send(requests.PeekStop())
        connection.peek = None
    elif room and room.may_peek and "peek" in room.you.may:
        await connection.send(requests.Peek(player=room.may_peek))
    else:
        raise Refusal(Code.SEALED, "You can watch a board only after your own run, when one rival is still playing.")
