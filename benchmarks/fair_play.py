"""How many cheats are held, and how many runs of stand-ins are held wrongly."""

import asyncio
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import accumulate, chain, product
from random import Random

from benchmarks.tools.measure import header, our_server, row
from benchmarks.tools.stand_ins import plan_stand_in
from crescent_server.race import doubts
from crescent_server.race.results import Result, Standing
from crescent_shared.game.modes import MODES
from crescent_shared.game.record import Record
from crescent_shared.solver.bots import plan_run
from crescent_shared.solver.likeness import follows_solver
from crescent_shared.solver.search import solve_by_work
from tests.support.lines import line_to
from tests.support.wire import Peer, finished_race

DEALS, RUNS_A_DEAL, LOOKS = 100, 25, 40
PACES = ("Each move takes 1 to 10 s", "Each run keeps one pace, of 1 to 10 s")


def judged(mode, seed, moves, times):
    """The run as far as the clock lets it go, and the server's doubts about it."""
    way = MODES[mode]
    made = sum(time < way.time_limit * 1000 for time in times)
    record = Record(seed, way.rules, tuple(moves[:made]), tuple(times[:made]), way.target)
    home, last = max((game.home, -number) for number, game in enumerate(record.games()))
    state, time_ms = "won" if home == way.target else "stopped", times[-last - 1] if home else None
    run = Standing(id="a", place=1, state=state, home=home, moves=made, time_ms=time_ms)
    found = ["too_fast"] * doubts.is_too_fast(record.moves, record.times) + ["quick_win"] * doubts.is_quick_win(
        run, way.rules
    )
    result = Result(room="", race="", seed=seed, ranked=True, standings=[run], rules=way.rules, target=way.target)
    if not found and doubts.worth_checking(result) and follows_solver(record):
        found.append("solver_line")
    return run, found


def start(mode, seed):
    return Record(seed, MODES[mode].rules, target=MODES[mode].target).start()


def stand_ins_moves(game, random):
    return [move for _, move in plan_stand_in(game, random.choice((1, 2, 4)), random)]


def solver_after(own_moves, seconds=2):
    def line(game, random):
        own = stand_ins_moves(game, random)[:own_moves]
        return own + solve_by_work(game.play_all(own), seconds).moves

    return line


def hard_bot(game, random):
    return [move for _, move in plan_run(game, "hard", 86_400, random)]


# A line, the seconds a move, and the number of deals.
CHEATS = {
    "The solver's line": (solver_after(0, seconds=20), (0.2, 0.6, 1.5, 4, 10), 40),
    "The solver's, after three moves of one's own": (solver_after(3), (0.6, 4), 12),
    "The solver's, after twenty": (solver_after(20), (0.6, 4), 12),
    "Another program's line: the `hard` bot's": (hard_bot, (0.6, 4), 12),
    "A stand-in's line, by a script": (stand_ins_moves, (0.2,), 12),
}


def cheat_on(name, mode, seed):
    """For each pace at which the line wins: whether it is held."""
    line, paces, _ = CHEATS[name]
    moves = line(start(mode, seed), Random(seed))
    times = ([int(1000 * pace * made) for made in range(1, len(moves) + 1)] for pace in paces)
    return [bool(found) for run, found in (judged(mode, seed, moves, own) for own in times) if run.state == "won"]


def measure_cheats(pool):
    header("Cheat", "Seconds a move", *(f"{MODES[mode].title.render()}: wins held" for mode in MODES))
    for name, (_, paces, deals) in CHEATS.items():
        by_mode = [pool.map(partial(cheat_on, name, mode), map(str, range(deals))) for mode in MODES]
        wins = [list(chain.from_iterable(found)) for found in by_mode]
        row(name, ", ".join(map(str, paces)), *(f"{sum(held)} of {len(held)}" for held in wins))


def queued(times, random):
    """The line is down for up to a minute, and what was played meanwhile arrives at once."""
    lost_at = random.choice([0, *times])
    back_at = lost_at + random.randrange(5000, 60_000)
    return [back_at if lost_at <= time < back_at else time for time in times]


def stand_ins_on(deal):
    """Each line is timed in both ways."""
    (mode, seed), counts = deal, Counter()
    random = Random(f"{mode} {seed}")
    for _ in range(RUNS_A_DEAL):
        moves, steady = stand_ins_moves(start(mode, seed), random), random.randint(1000, 10_000)
        for pace, gaps in zip(
            PACES, ([random.randint(1000, 10_000) for _ in moves], [steady] * len(moves)), strict=True
        ):
            times = list(accumulate(gaps))
            run, found = judged(mode, seed, moves, queued(times, random) if random.random() < 0.3 else times)
            counts.update((pace, what) for what in ("run", run.state, *found))
    return counts


def measure_stand_ins(pool):
    counts = sum(pool.map(stand_ins_on, product(MODES, map(str, range(DEALS)))), Counter())
    header("Stand-ins", "Runs", "Won", "Held as too fast", "As the solver's", "As a win within five minutes")
    for pace in PACES:
        row(pace, *(counts[pace, what] for what in ("run", "won", "too_fast", "solver_line", "quick_win")))


async def player(server, name, address="192.0.2.200"):
    return await (await Peer.open(server.url, additional_headers={"X-Forwarded-For": address})).hello(name=name)


async def is_held(peer):
    return (await peer.ok("race", race=peer.race))["result"]["standings"][0]["held"]


async def daily_after_a_look(server, number):
    """Every other look is deleted."""
    spy, cheat = [await player(server, f"{name} {number}", f"192.0.2.{number + 1}") for name in ("Spy", "Cheat")]
    for peer, home in ((spy, 0), (cheat, 12)):
        await peer.ok("daily")
        await peer.ok("start")
        await peer.board()
        await asyncio.sleep(8 if home else 0)
        await peer.play(line_to(peer.game, home) if home else [])
        await peer.ok("stop")
        await peer.next("result")
        if peer is spy and number % 2:
            await spy.ok("erase", player=spy.id)
    return await is_held(cheat)


async def run(folder):
    with our_server(folder, "SQLite", "--trusted-proxies", "127.0.0.1", "--trust-runs", "false") as server:
        cheat, second, walkovers = await player(server, "Cheat"), await player(server, "Second"), 0
        for _ in range(12):
            await finished_race((cheat, 3), (second, 1))
            walkovers += await is_held(cheat)
        looks = await asyncio.gather(*(daily_after_a_look(server, number) for number in range(LOOKS)))
    header("On a server", "Runs", "Held")
    row("Races of a few moves against a second name, in one day", 12, walkovers)
    row("Daily attempts after a throwaway look", LOOKS, sum(looks))
    with ProcessPoolExecutor(2) as pool:
        measure_stand_ins(pool)
        measure_cheats(pool)
