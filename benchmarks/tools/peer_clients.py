"""The load generator's clients for the servers in peers/. Each opens rooms of 8 and plays the same moves."""

import asyncio
import json
import urllib.request
from uuid import uuid4

from picows import WSMsgType

from benchmarks.tools.load import START, Client
from benchmarks.tools.racers import Racer
from tests.support.programs import eventually

DEAL = {"position": START.position.to_json(), "rules": START.rules.to_json()}
PROGRESS_MS = 1000  # what our server chooses with 400 connections


async def post(url, body):
    request = urllib.request.Request(url, json.dumps(body).encode(), {"Content-Type": "application/json"})
    with await asyncio.to_thread(urllib.request.build_opener(urllib.request.ProxyHandler({})).open, request) as reply:
        return json.load(reply)


class Echo(Racer):
    race = "ABCDEF-0123456789ab"

    @classmethod
    async def room(cls, server):
        return [await cls.open(f"ws://{server.address}/") for _ in range(8)]

    def is_ack(self, data):
        return True


class Least(Racer):
    race = Echo.race

    @classmethod
    async def room(cls, server):
        url = f"ws://{server.address}/{uuid4().hex[:6]}"
        return [await cls.open(url) for _ in range(8)]


class Colyseus(Client):
    """A frame is a code, then MessagePack."""

    kind, joined = WSMsgType.BINARY, False
    JOIN, DATA = b"\x0a", b"\x0d"

    @classmethod
    async def room(cls, server):
        seats = [await post(f"{server.url}/matchmake/create/race", DEAL | {"progressMs": PROGRESS_MS})]
        seats += [await post(f"{server.url}/matchmake/joinById/{seats[0]['roomId']}", {}) for _ in range(7)]
        urls = [f"ws://{server.address}/{s['processId']}/{s['roomId']}?sessionId={s['sessionId']}" for s in seats]
        clients = [await cls.open(url) for url in urls]
        await eventually(lambda: all(client.joined for client in clients))
        for client in clients:
            client.send(cls.JOIN)
        return clients

    def move_frame(self, seq, move):
        fields = b"\x82\xa3seq\xcd" + seq.to_bytes(2) + b"\xa4move" + bytes([0xA0 + len(move)]) + move.encode()
        return self.DATA + b"\xa4move" + fields

    def is_ack(self, data):
        return data.startswith(self.DATA + b"\xa3ack")

    def hear(self, data):
        self.joined |= data.startswith(self.JOIN)


class BoardgameIo(Client):
    """Socket.IO frames. It has no acknowledgement, so the update that carries a player's own move stands for one."""

    stage = None

    @classmethod
    async def room(cls, server):
        match = (await post(f"{server.url}/games/race/create", {"numPlayers": 8, "setupData": DEAL}))["matchID"]
        return [await cls.join(server, match, str(seat)) for seat in range(8)]

    @classmethod
    async def join(cls, server, match, seat):
        client = await cls.open(f"ws://{server.address}/socket.io/?EIO=4&transport=websocket")
        client.match, client.seat, client.own_move = match, seat, f'"playerID":"{seat}"'.encode()
        client.send(b"40/race,")
        await eventually(lambda: client.stage == b"40")
        client.send(client.event("sync", match, seat, None, 8))
        await eventually(lambda: client.stage == b"42")
        return client

    @staticmethod
    def event(*words):
        return b"42/race," + json.dumps(words).encode()

    def move_frame(self, seq, move):
        action = {"type": "MAKE_MOVE", "payload": {"type": "move", "args": [move], "playerID": self.seat}}
        return self.event("update", action, 0, self.match, self.seat)

    def is_ack(self, data):
        return data.startswith(b'42/race,["update"') and self.own_move in data

    def hear(self, data):
        if data == b"2":
            self.send(b"3")
        self.stage = data[:2]
