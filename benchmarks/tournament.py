"""Tournaments of 500 players, and what racers in other rooms notice."""

import asyncio
from random import Random
from time import perf_counter

from benchmarks.tools.bystanders import bystanders
from benchmarks.tools.disk import slowest_sync
from benchmarks.tools.load import gather_limited, hang_up
from benchmarks.tools.measure import STORES, header, our_server, percentile, row
from benchmarks.tools.racers import Racer, crowd
from crescent_shared.solver.search import search_once

PLAYERS = 500


async def play_round(players, event, random):
    """Everyone checks in, plays a different part of one good line at once, and stops."""
    rooms = {player: match["room"] for match in event["matches"] for player in match["players"]}

    async def check_in(player):
        player.dealt.clear()
        await player.ask("join", room=rooms[player.welcome["player"]["id"]])
        await player.ask("ready", ready=True)

    async def finish(player):
        await player.dealt.wait()
        player.send_line(moves[: random.randint(1, 30)])
        await player.ask("stop")

    await gather_limited(map(check_in, players), 20)
    await players[0].dealt.wait()
    moves = search_once(players[0].dealt_game(), 3).moves
    await gather_limited(map(finish, players[1:] + players[:1]), 5)


async def hold(server, format):
    """Returns the seconds that each round took to open."""
    boss, players, random, openings = await Racer.sign_in(server), await crowd(server, PLAYERS), Random(1), []
    event = await boss.ask("tournament_create", name="Big", format=format, settings={"countdown": 0})
    about = {"tournament": event["tournament"]}
    await gather_limited((player.ask("tournament_join", **about) for player in players), 5)
    while event["phase"] != "finished":
        began = perf_counter()
        event = await boss.ask("tournament_next", **about)
        openings.append(perf_counter() - began)
        await play_round(players, event, random)
        while (event := await boss.ask("tournament_watch", **about))["step"] not in ("break", "over"):
            await asyncio.sleep(0.2)
    assert len(event["standings"]) == PLAYERS
    hang_up([boss, *players])
    await asyncio.sleep(1)  # their leaving counts too
    return openings


async def run(folder):
    waits_columns = "Other rooms: p99 ms", "Worst ms", "The disk's slowest sync, ms"
    header("Format", "Store", "Rounds", "Slowest opening of a round, s", *waits_columns)
    for format in ("series", "swiss"):
        for store in STORES:
            with our_server(folder, store) as server, slowest_sync(folder) as sync_ms:
                async with bystanders(server, 1) as others:
                    openings = await hold(server, format)
                    waits = await others.waits()
            row(format, store, len(openings), max(openings), percentile(waits, 0.99), max(waits), sync_ms.value)
