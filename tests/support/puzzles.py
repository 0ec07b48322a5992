"""Puzzles for tests, and a search that shares no code with the product's, nor any of its short cuts."""

from functools import cache

from crescent_shared.game.referee import Game
from crescent_shared.game.rules import Rules
from crescent_shared.puzzles.chains import shortest_chains
from crescent_shared.puzzles.maker import make_puzzle
from tests.support.lines import SEED
from tests.support.wire import race

_RANKS = "A23456789TJQK"
_FOUNDATIONS = [sign + suit for sign in "+-" for suit in "CDHS"]


def _stacks(position):
    """The sixteen piles, and then each foundation as a pile too."""
    foundations = []
    for place in _FOUNDATIONS:
        ranks = _RANKS if place[0] == "+" else _RANKS[::-1]
        foundations.append(
            tuple(rank + place[1] for rank in ranks[: ranks.index(position["foundations"][place][0]) + 1])
        )
    return (*(tuple(pile.split()) for pile in position["piles"]), *foundations)


def _next_tables(stacks, rules):
    for source, given in enumerate(stacks):
        if len(given) <= (source >= 16):
            continue
        for target, taker in enumerate(stacks):
            if not taker or taker[-1][1] != given[-1][1]:
                continue
            rise = _RANKS.index(given[-1][0]) - _RANKS.index(taker[-1][0])
            if target < 16:
                fits = (abs(rise) == 1 or (abs(rise) == 12 and rules["wrap"])) and (source < 16 or rules["take_back"])
            else:
                fits = rise == (1 if target < 20 else -1) and (source < 16 or rules["transfer"])
            if fits:
                after = list(stacks)
                after[source], after[target] = given[:-1], taker + given[-1:]
                yield tuple(after)


def fewest_moves(position, rules, most=8):
    """To one more card home, from a position and rules in JSON. None if it takes more than `most`."""
    layer = {_stacks(position)}
    seen, home = set(layer), sum(map(len, _stacks(position)[16:]))
    for moves in range(1, most + 1):
        layer = {after for stacks in layer for after in _next_tables(stacks, rules)} - seen
        if any(sum(map(len, stacks[16:])) > home for stacks in layer):
            return moves
        seen |= layer
    return None


@cache
def known_puzzle(moves=3):
    return make_puzzle("known", moves)


def solution(puzzle):
    return puzzle.line_from(puzzle.position)


def wrong_start(puzzle):
    right = puzzle.chains.right_moves[puzzle.position]
    return next(move for move in Game(puzzle.rules, puzzle.position).legal_moves() if move not in right)


@cache
def stopping_short():
    """For SEED: moves after which the next card home is at least three moves away."""
    game, moves = Game.from_seed(SEED, Rules()), []
    while (chains := shortest_chains(game.position, game.rules)).length < 3:
        moves.append(chains.right_moves[game.position][0])
        game = game.play(moves[-1])
    return tuple(moves)


async def race_stopped_short(peer):
    """The room's code."""
    code = await race(peer, seed=SEED)
    await peer.play(stopping_short())
    await peer.ok("stop")
    await peer.next("result")
    return code
