"""Bytes a second to each entrant of a tournament, with 50 players and with 500.

Both sizes take the same time. Players join, check in and finish at even intervals, and every frame counts.
"""

import asyncio
import json
from random import Random
from time import perf_counter

from benchmarks.tools.load import gather_limited, hang_up
from benchmarks.tools.measure import header, our_server, row
from benchmarks.tools.racers import Racer
from crescent_shared.solver.search import search_once

SIZES = (50, 500)
JOINING_SECONDS, CHECK_IN_SECONDS, FINISHING_SECONDS, LAST_NEWS_SECONDS = 12, 6, 18, 2


class Entrant(Racer):
    """It keeps the latest `tournament` frame as text, since parsing them all would outweigh the server."""

    latest = b""

    def hear(self, data):
        if data.startswith(b'{"type":"tournament"'):
            self.latest = data
        super().hear(data)

    async def check_in(self):
        while not (room := json.loads(self.latest)["room"]):
            await asyncio.sleep(0.1)
        await self.ask("join", room=room)
        await self.ask("ready", ready=True)


async def spread(seconds, players, act):
    async def in_turn(number, player):
        await asyncio.sleep(seconds * number / len(players))
        await act(player)

    await asyncio.gather(asyncio.sleep(seconds), *(in_turn(*each) for each in enumerate(players)))


async def bytes_a_second(server, format, size, revision):
    """Through registration and one round."""
    boss, random = await Racer.sign_in(server), Random(1)
    names = (f"Entrant {number}" for number in range(size))
    players = await gather_limited(Entrant.sign_in(server, name=name, revision=revision) for name in names)
    event = await boss.ask("tournament_create", name="Big", format=format, settings={"countdown": 0})
    about, began = {"tournament": event["tournament"]}, perf_counter()

    async def finish(player):
        player.send_line(moves[: random.randint(1, 30)])
        await player.ask("stop")

    await spread(JOINING_SECONDS, players, lambda player: player.ask("tournament_join", **about))
    await boss.ask("tournament_next", **about)
    await spread(CHECK_IN_SECONDS, players, Entrant.check_in)
    await asyncio.gather(*(player.dealt.wait() for player in players))
    game = players[0].dealt_game()
    moves = (await asyncio.to_thread(search_once, game, 3)).moves
    await spread(FINISHING_SECONDS, random.sample(players, size), finish)
    await asyncio.sleep(LAST_NEWS_SECONDS)
    figure = sum(player.received for player in players) / size / (perf_counter() - began)
    hang_up([boss, *players])
    return figure


async def run(folder):
    async def measure(*case):
        with our_server(folder, "SQLite") as server:
            return await bytes_a_second(server, *case)

    header("Format", "Lists", *(f"Bytes a second to each of {size}" for size in SIZES), "Ratio")
    formats = ("series", "swiss")
    for revision in (1, 2):
        # Side by side, each on a server of its own, to save time.
        cases = [(format, size, revision) for format in formats for size in SIZES]
        figures = dict(zip(cases, await asyncio.gather(*(measure(*case) for case in cases)), strict=True))
        for format in formats:
            few, many = (figures[format, size, revision] for size in SIZES)
            row(format, "Whole" if revision == 1 else "Changes", few, many, many / few)
