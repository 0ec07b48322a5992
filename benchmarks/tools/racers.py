"""The load generator's client for our own server."""

import asyncio
import json
import os
from itertools import count
from time import perf_counter

from benchmarks.tools.load import Client, gather_limited, part_ways
from crescent_shared.game.position import Position
from crescent_shared.game.referee import Game
from crescent_shared.game.rules import Rules
from tests.support.lines import SEED

_names = count()


class Racer(Client):
    race, answer = "", None

    def __init__(self):
        super().__init__()
        self.dealt = asyncio.Event()

    @classmethod
    async def sign_in(cls, server, room=None, **hello):
        racer = await cls.open(f"ws://{server.address}/ws" + (f"?room={room}" if room else ""))
        racer.welcome = await racer.ask("hello", protocol=1, **hello or {"name": f"Racer {os.getpid()}-{next(_names)}"})
        return racer

    async def ask_anyway(self, type, **fields):
        self.answer = asyncio.get_running_loop().create_future()
        self.send(json.dumps({"type": type, "ref": "?", **fields}, ensure_ascii=False).encode())
        return await asyncio.wait_for(self.answer, 120)

    async def ask(self, type, **fields):
        reply = await self.ask_anyway(type, **fields)
        assert reply["type"] != "error", reply
        return reply

    def dealt_game(self):
        """Under standard rules."""
        return Game(Rules(), Position.from_json(self.board["position"]))

    def send_line(self, moves, first_seq=1):
        for seq, move in enumerate(moves, first_seq):
            self.due.append(perf_counter())
            self.send(self.move_frame(seq, move))

    def move_frame(self, seq, move):
        return f'{{"type":"move","race":"{self.race}","seq":{seq},"move":"{move}"}}'.encode()

    def is_ack(self, data):
        return data.startswith(b'{"type":"ack"')

    def on_ws_disconnected(self, _transport):
        if self.answer and not self.answer.done():
            self.answer.set_exception(ConnectionError("The server hung up without an answer."))

    def hear(self, data):
        if data.endswith(b'"ref":"?"}'):
            self.answer.set_result(json.loads(data))
        elif data.startswith(b'{"type":"board"'):
            self.board = json.loads(data)
            self.race = self.board["race"]
            self.dealt.set()


async def crowd(server, size):
    return await gather_limited(Racer.sign_in(server) for _ in range(size))


async def start_race(racers, seed=SEED, **settings):
    """Returns the room's code once everyone has a board."""
    return await race_in(await open_room(racers[0], len(racers), seed, **settings), racers)


async def open_room(host, size, seed=SEED, **more):
    return (await host.ask("create", settings={"seed": seed, "countdown": 0, "max_players": size} | more))["room"]


async def race_in(code, racers):
    """The first of them is its host."""
    host, *guests = racers

    async def sit_down(guest):
        await guest.ask("join", room=code)
        await guest.ask("ready", ready=True)

    await gather_limited(map(sit_down, guests))
    for racer in racers:
        racer.dealt.clear()
    await host.ask("start")
    for racer in racers:
        await racer.dealt.wait()
    return code


async def rooms_of_eight(server, size):
    racers = await crowd(server, size)
    await gather_limited((start_race(racers[first : first + 8]) for first in range(0, size, 8)), 20)
    return part_ways(racers)
