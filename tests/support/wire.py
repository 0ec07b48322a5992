"""A bare client that records every frame, written from the protocol alone."""

import asyncio
import itertools
import json
from contextlib import suppress

from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

from crescent_shared.game.position import Position
from crescent_shared.game.referee import Game
from crescent_shared.game.rules import Rules
from crescent_shared.protocol.replies import SERVER_MESSAGE
from tests.support.lines import line_to

_refs = itertools.count()


class Peer:
    def __init__(self, socket):
        self.socket, self.frames, self.seq = socket, [], 0
        self._taken, self._arrived = set(), asyncio.Event()
        self.reading = asyncio.create_task(self._read())

    @classmethod
    async def open(cls, url, **options):
        return cls(
            await connect(url.replace("http", "ws") + "/ws", proxy=None, max_size=None, close_timeout=0.2, **options)
        )

    async def _read(self):
        with suppress(ConnectionClosed):
            async for text in self.socket:
                SERVER_MESSAGE.validate_json(text)
                self.frames.append(json.loads(text))
                self._arrived.set()

    async def hello(self, **fields):
        self.welcome = await self.ok("hello", protocol=1, **fields)
        self.id, self.name, self.token = (
            self.welcome["player"]["id"],
            self.welcome["player"]["name"],
            self.welcome["token"],
        )
        return self

    async def send(self, type, /, **fields):
        await self.socket.send(json.dumps({"type": type, **fields}))

    async def next(self, type=None, where=None, seconds=30, **fields):
        """The first frame not yet taken that fits."""
        wanted, index = fields | ({"type": type} if type else {}), 0
        try:
            async with asyncio.timeout(seconds):
                while True:
                    while index == len(self.frames):
                        self._arrived.clear()
                        await self._arrived.wait()
                    frame, index = self.frames[index], index + 1
                    if index not in self._taken and wanted.items() <= frame.items() and (not where or where(frame)):
                        self._taken.add(index)
                        return frame
        except TimeoutError:
            raise AssertionError(f"no frame like {wanted}; the last were {self.frames[-3:]}") from None

    async def ask(self, type, /, **fields):
        ref = f"r{next(_refs)}"
        await self.send(type, ref=ref, **fields)
        return await self.next(ref=ref, seconds=90)

    async def ok(self, type, /, **fields):
        reply = await self.ask(type, **fields)
        assert reply["type"] not in ("error", "refused"), reply
        return reply

    async def refusal(self, type, /, **fields):
        reply = await self.ask(type, **fields)
        assert reply["type"] in ("error", "refused") and reply["message"], reply
        return reply["code"]

    def of_type(self, type):
        return [frame for frame in self.frames if frame["type"] == type]

    async def board(self, where=None):
        board = await self.next("board", where)
        settings = self.of_type("room")[-1]["settings"]
        rules, target = Rules(**settings["rules"]), settings.get("target", 96)  # a released server has none
        self.game = Game(rules, Position.from_json(board["position"]), target=target)
        self.seq, self.race = board["seq"], board["race"]
        return board

    async def play(self, moves):
        """Sends them all ahead, and returns their acknowledgements."""
        first = self.seq + 1
        for self.seq, move in enumerate(moves, first):
            await self.send("move", race=self.race, seq=self.seq, move=move)
        acks = [await self.next("ack", race=self.race, seq=seq) for seq in range(first, self.seq + 1)]
        blind = acks and acks[-1].get("position")
        if blind:
            self.game = Game(self.game.rules, Position.from_json(blind), target=self.game.target)
        else:
            self.game = self.game.play_all(moves)
        return acks

    async def close(self):
        await self.socket.close()
        await self.reading


async def lobby(host, *guests, **settings):
    code = (await host.ok("create", settings={"countdown": 0, **settings}))["room"]
    for guest in guests:
        await guest.ok("join", room=code)
        await guest.ok("ready", ready=True)
    return code


async def race(host, *guests, **settings):
    """A running race; everyone has their board."""
    code = await lobby(host, *guests, **settings)
    await host.ok("start")
    for peer in (host, *guests):
        await peer.board()
    return code


async def finished_race(*runs, **settings):
    """Each run is a peer and the cards that it brings home. The first hosts. Returns the race's id."""
    await race(*(peer for peer, _ in runs), **settings)
    return await finish(*runs)


async def finish_elsewhere(peer, request, **fields):
    """Takes over the run that this request returns to, and ends it with a card home."""
    await peer.ok(request, **fields)
    await peer.board()
    await finish((peer, 1))


async def finish(*runs):
    for peer, home in runs:
        await peer.play(line_to(peer.game, home) if home else ["*"])
        await peer.ok("stop")
    for peer, _ in runs:
        await peer.next("result", race=peer.race)
    return runs[0][0].race


async def until_reply(peer, type, fits, /, **fields):
    """Asks again and again, for what follows in the background."""
    async with asyncio.timeout(30):
        while not fits(reply := await peer.ask(type, **fields)):
            await asyncio.sleep(0.1)
    return reply
