"""Lines of play for tests."""

from functools import cache
from random import Random

from crescent_shared.game.places import goes_home
from crescent_shared.game.referee import Game
from crescent_shared.game.rules import Rules
from crescent_shared.solver.search import search_once, solve

SEED = "1"
# With this many, the solver wins practically any deal that the server makes.
GENEROUS = {"reshuffles": 20}


def winning_line(game):
    solution = solve(game, 60)
    assert solution.solved
    return solution.moves


@cache
def known_win():
    """For SEED under standard rules."""
    return tuple(winning_line(Game.from_seed(SEED, Rules())))


def known_line(home):
    """For SEED: the start of `known_win`, until it has sent so many cards home."""
    homeward = [index for index, move in enumerate(known_win()) if goes_home(move)]
    return known_win()[: homeward[home - 1] + 1]


def line_to(game, home):
    """Moves that end on exactly this many cards home, for the first time."""
    for width in (20, 200, 2000):  # the server deals at random, and a rare deal defeats a narrow search
        moves, played = search_once(game, width).moves, game
        for count, move in enumerate(moves, 1):
            if (played := played.play(move)).home == home:
                return moves[:count]
    raise AssertionError(f"cannot get {home} cards home")


def wander(game, count, random):
    """Legal moves that never end the game, unless there are no others."""
    moves = []
    while len(moves) < count and game.state == "playing":
        legal = game.legal_moves()
        safe = [move for move in legal if move != "*" and game.play(move).state == "playing"]
        moves.append(random.choice(safe or legal))
        game = game.play(moves[-1])
    return moves


@cache
def piling_up(depth):
    """For SEED: moves after which some pile has that many cards."""
    random = Random(1)
    while True:
        game, moves = Game.from_seed(SEED, Rules()), []
        while len(moves) < 60 and (shifts := [move for move in game.legal_moves() if not goes_home(move)]):
            moves.append(max(shifts, key=lambda move: _deepest(game.play(move)) + 2 * random.random()))
            if _deepest(game := game.play(moves[-1])) == depth:
                return moves


def _deepest(game):
    return max(map(len, game.position.piles))


@cache
def thrown_away():
    """For SEED: a winning line that ends by spending a reshuffle too soon. It is quick to review."""
    line = known_win()
    for at in range(len(line) - 1, 0, -1):
        game = Game.from_seed(SEED, Rules()).play_all(line[:at])
        if game.position.reshuffles and search_once(game.play("*"), 200).home <= 91:
            return (*line[:at], "*")
    raise AssertionError("no reshuffle is costly")
