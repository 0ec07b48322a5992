"""Making puzzles: a simple player plays whole games, and the positions worth setting are kept.

The daily puzzle is made here and in the page, so any change to the steps changes every day's, the past ones too.
"""

from collections.abc import Iterator

from crescent_shared.game.deal import PACK
from crescent_shared.game.moves import card_moves, move_card, reshuffle
from crescent_shared.game.places import ENDS, FIRST_UP, FOUNDATIONS, MOVES, next_card
from crescent_shared.game.position import FIRST_CARDS, Position
from crescent_shared.game.rules import Rules
from crescent_shared.puzzles.chains import shortest_chains
from crescent_shared.puzzles.chance import Chance
from crescent_shared.puzzles.puzzle import SHORTEST, Puzzle

RULES = Rules(reshuffles=0)
RESHUFFLES = 3
BUDGET = 500  # the page makes puzzles between taps
DAILY_MOVES = 5


def make_puzzle(seed: str, moves: int) -> Puzzle:
    """About one game in three has a puzzle of five moves, and one in thirty has one of eight."""
    chance = Chance(seed)
    while (puzzle := puzzle_from_a_game(chance, moves)) is None:
        pass
    return puzzle


def puzzle_from_a_game(chance: Chance, moves: int) -> Puzzle | None:
    found = [puzzle for puzzle in _puzzles_in_a_game(chance) if puzzle.moves == moves]
    return chance.choice(found) if found else None


def daily_puzzle(day: str) -> Puzzle:
    return make_puzzle(day, DAILY_MOVES)


def _puzzles_in_a_game(chance: Chance) -> Iterator[Puzzle]:
    """The player always takes a shortest line to the next card, and reshuffles when it finds none."""
    pack = list(PACK)
    cards = bytes(pack.pop(chance.below(len(pack))) for _ in PACK)
    position = Position(tuple(cards[start : start + 6] for start in range(0, len(cards), 6)), FIRST_CARDS, 0)
    for _ in range(RESHUFFLES + 1):
        while chains := shortest_chains(position, RULES, BUDGET):
            if _is_worth_setting(puzzle := Puzzle(position, RULES, chains)):
                yield puzzle
            for _ in range(chains.length):
                position = move_card(position, *ENDS[chance.choice(chains.right_moves[position])])
        position = reshuffle(position)._replace(reshuffles=0)


def _is_worth_setting(puzzle: Puzzle) -> bool:
    """It has fewer solutions than moves, and a wrong first move digs towards a card that could go home."""
    position, chains = puzzle.position, puzzle.chains
    if chains.length < SHORTEST or chains.line_count >= chains.length:
        return False
    needed = {next_card(place, top) for place, top in zip(FOUNDATIONS, position.foundations, strict=True)}
    return any(
        source < FIRST_UP
        and MOVES[source][target] not in chains.right_moves[position]
        and not needed.isdisjoint(position.piles[source][-chains.length - 1 :])
        for source, target in card_moves(position, RULES)
    )
