"""Whether the review finds a planted mistake, and how soon."""

from itertools import accumulate, count
from random import Random
from statistics import median
from time import thread_time

from benchmarks.tools.measure import header, row
from crescent_shared.game.places import RESHUFFLE, reverse_of
from crescent_shared.game.record import Record
from crescent_shared.game.referee import Game
from crescent_shared.game.rules import Rules
from crescent_shared.solver.review import reports
from crescent_shared.solver.search import prepare, search_once, solve_by_work

GAMES = 25  # of each kind
LONG_SECONDS = 4
COSTLY = 5  # cards; few single moves cost more


def wins(kind):
    """Seeds that the solver wins, each with its line."""
    for number in count(1):
        seed = f"{kind} {number}"
        if (solution := solve_by_work(Game.from_seed(seed, Rules()), 0.5)).solved:
            yield seed, solution.moves


def spent_reshuffles(start, line, random):
    """The moves of the line before the mistake, and the mistake."""
    before = line[: random.randrange(5, 20)]
    yield before, [RESHUFFLE] * start.play_all(before).position.reshuffles


def ordinary_moves(start, line, random):
    """Those after which quick searches do badly. With two reshuffles in hand, the solver mends nearly any move."""
    games = list(accumulate(line, Game.play, initial=start))
    late = [(at, game) for at, game in enumerate(games) if game.position.reshuffles <= 1]
    others = [(at, move) for at, game in late for move in game.legal_moves() if move not in (line[at], RESHUFFLE)]
    for at, move in random.sample(others, len(others)):
        after = games[at].play(move)
        can_go_back = reverse_of(move) in after.legal_moves()
        if not can_go_back and all(search_once(after, width).home <= 96 - COSTLY for width in (4, 12, 40, 200)):
            yield line[:at], [move]


def planted(kind, mistakes):
    """Games in which a long search finds the mistake costly, with the numbers of the mistake's moves."""
    for seed, line in wins(kind):
        start = Game.from_seed(seed, Rules())
        for before, mistake in mistakes(start, line, Random(seed)):
            rest = solve_by_work(start.play_all(before + mistake), LONG_SECONDS)
            if mistake and rest.home <= 96 - COSTLY:
                numbers = range(len(before) + 1, len(before + mistake) + 1)
                yield Record(seed, Rules(), (*before, *mistake, *rest.moves)), numbers
            break


def measure(title, games):
    named, first, blamed, firsts, lasts = 0, 0, 0, [], []
    for _, (record, numbers) in zip(range(GAMES), games, strict=False):
        began = thread_time()
        timed = [(thread_time() - began, report) for report in reports(record)]
        firsts.append(timed[0][0])
        lasts.append(timed[-1][0])
        hits = [point.move in numbers for point in timed[-1][1].turning_points]
        named, first, blamed = named + any(hits), first + any(hits[:1]), blamed + hits.count(False)
    row(title, GAMES, named, first, blamed, max(firsts), median(lasts), max(lasts))


async def run(_folder):
    prepare()
    times = ("First results, slowest, s", "Done, median, s", "Done, slowest, s")
    header("Mistake", "Games", "Named", "Named first", "Other moves blamed", *times)
    measure("All reshuffles spent early", planted("reshuffles", spent_reshuffles))
    measure("An ordinary move", planted("ordinary", ordinary_moves))
    measure("None: a win", ((Record(seed, Rules(), tuple(line)), ()) for seed, line in wins("win")))
