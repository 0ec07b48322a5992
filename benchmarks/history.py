"""Start-up, memory and leaderboard reads with 10,000 and with 100,000 finished races."""

import re
from contextlib import ExitStack
from random import Random
from statistics import median
from time import perf_counter

from benchmarks.load import START, hang_up
from benchmarks.measure import MIB, STORES, header, resident_bytes, row
from benchmarks.racers import Racer
from crescent_server.ledger.archive import Archive
from crescent_server.ledger.players import Players
from crescent_server.ledger.scoring import PastRace
from crescent_server.race.ranking import placed
from crescent_server.race.results import Result, Standing
from crescent_server.race.state import Run
from crescent_server.store.opening import open_store
from crescent_server.times import NO_TIME
from tests.support.lines import SEED, known_win
from tests.support.programs import Redis, Server

SIZES, RACES_A_PLAYER, STARTS, READS = (10_000, 100_000), 20, 7, 300


async def fill(folder, redis, races):
    """Through the server's own archive: two runs of about 150 moves to a race. Returns a mid-table player's token."""
    store, random, moves = await open_store(folder / "data", redis and redis.url, serving=True), Random(1), known_win()
    if not redis:
        store._db.execute("PRAGMA synchronous = OFF")  # only while filling
    people = [await Players(store).register(f"P{n}", None, False, NO_TIME) for n in range(2 * races // RACES_A_PLAYER)]
    for number in range(races):
        runs, standings = [], []
        for account, _ in random.sample(people, 2):
            runs.append(run := Run(account.id, account.name, False, START, "won", list(moves)))
            run.times.extend(sorted(random.sample(range(1_200_000), len(moves))))
            run.homes.extend(96 * index // len(moves) for index in range(1, len(moves) + 1))
            figures = {"home": 96, "moves": len(moves), "time_ms": run.times[-1]}
            standings.append(Standing(place=0, id=run.id, name=run.name, state="won", **figures))
        result = Result(room="R", race=f"R-{number:012x}", seed=SEED, ranked=True, standings=placed(standings))
        await Archive(store).settle(
            PastRace(result=result, kind="casual", finished="2026-01-01T00:00:00"), runs, number
        )
    ((middle, _),) = await store.members("board:rating", 1, len(people) // 2)
    await store.close()
    return next(token for account, token in people if account.id == middle)


async def once(folder, redis, token):
    began = perf_counter()
    with Server(folder, redis, "--lookup-rate", 10**6, "--message-rate", 10**6) as server:
        start_up, reader, reads = perf_counter() - began, await Racer.sign_in(server, token=token), []
        for number in range(READS):
            began = perf_counter()
            assert (await reader.ask("leaderboard", board=("rating", "wins", "fastest")[number % 3]))["you"]
            reads.append(1000 * (perf_counter() - began))
        hang_up([reader])
        return start_up, resident_bytes(server) / MIB, median(reads)


async def backup_pause(redis):
    """How long the one script of a backup keeps Redis from doing anything else."""
    store = await open_store(None, redis.url, serving=False)
    redis.call("CONFIG RESETSTAT")
    await anext(store.dump())
    await store.close()
    return int(re.search(r"cmdstat_eval:calls=1,usec=(\d+)", redis.call("INFO commandstats"))[1]) / 1e6


async def run(folder):
    header("Store", "Races", "Start-up s", "Server MiB", "Leaderboard read ms", "Store MiB", "Backup pause s")
    for store in STORES:
        with ExitStack() as stack:
            sites = []
            for races in SIZES:
                own = folder / f"{store}-{races}"
                redis = stack.enter_context(Redis(own, durable=False)) if store == "Redis" else None
                sites.append((own, redis, await fill(own, redis, races)))
            rounds = [[await once(*site) for site in sites] for _ in range(STARTS)]
            small, large = (
                [median(figure) for figure in zip(*runs, strict=True)] for runs in zip(*rounds, strict=True)
            )
            for races, figures, (own, redis, _) in zip(SIZES, (small, large), sites, strict=True):
                kept = resident_bytes(redis) if redis else sum(file.stat().st_size for file in (own / "data").iterdir())
                row(store, races, *figures, kept / MIB, await backup_pause(redis) if redis else "")
            row(store, "ratio", *(more / fewer for fewer, more in zip(small, large, strict=True)), "", "")
