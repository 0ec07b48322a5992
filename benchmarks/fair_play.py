"""How many cheats are held, and how many runs of stand-ins are held wrongly."""

import asyncio
from collections import Counter
from itertools import accumulate, product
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

CHEATS_DEALS, DEALS, RUNS_A_DEAL, LOOKS = 40, 100, 25, 40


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


CHEATS = {
    "The solver's line": (solver_after(0, seconds=20), (0.2, 0.6, 1.5, 4, 10)),
    "The solver's, after three moves of one's own": (solver_after(3), (0.6, 4)),
    "The solver's, after twenty": (solver_after(20), (0.6, 4)),
    "Another program's line: the `hard` bot's": (hard_bot, (0.6, 4)),
    "A stand-in's line, by a script": (stand_ins_moves, (0.2,)),
}


def measure_cheats():
    header("Cheat", "Seconds a move", *(f"{MODES[mode].title.render()}: wins held" for mode in MODES))
    for name, (line, paces) in CHEATS.items():
        wins, held = Counter(), Counter()
        for mode, seed in product(MODES, map(str, range(CHEATS_DEALS))):
            moves = line(start(mode, seed), Random(seed))
            for pace in paces:
                run, found = judged(mode, seed, moves, [int(1000 * pace * made) for made in range(1, len(moves) + 1)])
                wins[mode] += run.state == "won"
                held[mode] += run.state == "won" and bool(found)
        row(name, ", ".join(map(str, paces)), *(f"{held[mode]} of {wins[mode]}" for mode in MODES))


def queued(times, random):
    """The line is down for up to a minute, and what was played meanwhile arrives at once."""
    lost_at = random.choice([0, *times])
    back_at = lost_at + random.randrange(5000, 60_000)
    return [back_at if lost_at <= time < back_at else time for time in times]


def measure_stand_ins():
    """Each line is timed in both ways."""
    random, paces = Random(1), ("Each move takes 1 to 10 s", "Each run keeps one pace, of 1 to 10 s")
    runs, wins, held = Counter(), Counter(), {pace: Counter() for pace in paces}
    for mode, seed, _ in product(MODES, map(str, range(DEALS)), range(RUNS_A_DEAL)):
        moves, steady = stand_ins_moves(start(mode, seed), random), random.randint(1000, 10_000)
        for pace, gaps in zip(
            paces, ([random.randint(1000, 10_000) for _ in moves], [steady] * len(moves)), strict=True
        ):
            times = list(accumulate(gaps))
            run, found = judged(mode, seed, moves, queued(times, random) if random.random() < 0.3 else times)
            runs[pace] += 1
            wins[pace] += run.state == "won"
            held[pace].update(found)
    header("Stand-ins", "Runs", "Won", "Held as too fast", "As the solver's", "As a win within five minutes")
    for pace in paces:
        row(pace, runs[pace], wins[pace], *(held[pace][doubt] for doubt in ("too_fast", "solver_line", "quick_win")))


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
    measure_cheats()
    measure_stand_ins()
