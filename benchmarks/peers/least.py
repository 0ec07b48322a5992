"""The least that a durable move needs in Python: our framing, parser and rules, one shared commit, and progress.

It has no limits, seats, clocks, refusals or other nodes, and it syncs on the event loop.
"""

import asyncio
import sqlite3
import sys
from collections import defaultdict
from random import random

import uvloop
from pydantic_core import to_json
from websockets.server import ServerProtocol

from crescent_server.gateway.frames import parse
from crescent_server.gateway.socket.framing import short_text, text_frame
from crescent_shared.game.referee import Game
from crescent_shared.game.rules import Rules

GATHER_SECONDS = 0.02
START, PORT = Game.from_seed(sys.argv[1], Rules()), int(sys.argv[2])
rooms, waiting = defaultdict(list), []


class Racer(asyncio.Protocol):
    room, game, seq, has_moved, unread = None, START, 0, False, b""

    def connection_made(self, transport):
        self.transport = transport

    def data_received(self, data):
        if self.room is None:
            return self.shake_hands(data)
        self.unread += data
        while len(self.unread) > 1 and len(self.unread) >= (size := 6 + (self.unread[1] & 127)):
            text, self.unread = short_text(self.unread[:size]), self.unread[size:]
            if text:
                waiting.append((self, parse(text)))

    def shake_hands(self, data):
        (protocol := ServerProtocol()).receive_data(data)
        (request,) = protocol.events_received()
        self.transport.write(protocol.accept(request).serialize())
        self.room = request.path
        rooms[self.room].append(self)
        if len(rooms[self.room]) == 1:
            asyncio.get_running_loop().call_later(random(), send_progress, rooms[self.room])


def send_progress(room):
    asyncio.get_running_loop().call_later(1, send_progress, room)
    if rows := [(seat, racer.game.home, racer.seq) for seat, racer in enumerate(room) if racer.has_moved]:
        frame = text_frame(to_json({"type": "progress", "players": rows}))
        for racer in room:
            racer.has_moved = False
            if not racer.transport.is_closing():
                racer.transport.write(frame)


def commit(database):
    asyncio.get_running_loop().call_later(GATHER_SECONDS, commit, database)
    acks = []
    for racer, move in waiting:
        racer.game, racer.seq, racer.has_moved = racer.game.play(move.move), move.seq, True
        acks.append((racer.transport, b'{"type":"ack","seq":%d,"home":%d}' % (move.seq, racer.game.home)))
    with database:
        database.executemany("INSERT INTO moves VALUES (?, ?)", [(racer.room, move.move) for racer, move in waiting])
    waiting.clear()
    for transport, ack in acks:
        transport.write(text_frame(ack))


async def main():
    database = sqlite3.connect(f"least-{PORT}.sqlite3")
    database.executescript("PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; CREATE TABLE moves (room, move)")
    commit(database)
    server = await asyncio.get_running_loop().create_server(Racer, "127.0.0.1", PORT)
    await server.serve_forever()


uvloop.run(main())
