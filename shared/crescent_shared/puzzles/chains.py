"""The shortest lines that bring one more card home with no reshuffle, by a breadth-first search."""

from collections import Counter
from typing import NamedTuple

from crescent_shared.game.moves import card_moves, move_card
from crescent_shared.game.places import FIRST_UP, MOVES
from crescent_shared.game.position import Position
from crescent_shared.game.rules import Rules

LONGEST = 8
BUDGET = 2000  # positions, so that a phone proves any puzzle within a frame or two

Step = tuple[Position, str]


class Chains(NamedTuple):
    length: int
    right_moves: dict[Position, list[str]]  # of each position on a shortest line, in the order of the alphabet
    line_count: int


def shortest_chains(start: Position, rules: Rules, budget: int = BUDGET) -> Chains | None:
    """None if there is no line of up to `LONGEST` moves, or if `budget` positions do not prove its length."""
    home = start.home
    came_by: dict[Position, list[Step]] = {start: []}
    layer = Counter({start: 1})  # how many lines reach each position
    for length in range(1, LONGEST + 1):
        moves = [(position, *ends) for position in layer for ends in card_moves(position, rules)]
        last_steps = [
            (position, MOVES[source][target])
            for position, source, target in moves
            if source < FIRST_UP <= target and position.home == home
        ]
        if last_steps:
            count = sum(layer[position] for position, _ in last_steps)
            return Chains(length, _traced_back(last_steps, came_by), count)
        next_layer: Counter[Position] = Counter()
        for position, source, target in moves:
            after = move_card(position, source, target)
            # Each card that was taken back costs a move to send home again.
            if (after in came_by and after not in next_layer) or length + home - after.home >= LONGEST:
                continue
            came_by.setdefault(after, []).append((position, MOVES[source][target]))
            next_layer[after] += layer[position]
            if len(came_by) > budget:
                return None
        layer = next_layer
    return None


def _traced_back(last_steps: list[Step], came_by: dict[Position, list[Step]]) -> dict[Position, list[str]]:
    right_moves: dict[Position, list[str]] = {}
    steps = list(last_steps)
    for position, move in steps:
        if position not in right_moves:
            steps += came_by[position]
        right_moves.setdefault(position, []).append(move)
    return {position: sorted(moves) for position, moves in right_moves.items()}
