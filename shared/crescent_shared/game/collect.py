"""Auto-collect: an order of pile-to-foundation moves that clears the table.

A card may fit both foundations of its suit, and its twin must then take the other, so this is a search.
"""

from crescent_shared.game.places import FIRST_UP, MOVES, PILES
from crescent_shared.game.referee import Game

BUDGET = 30_000


def collect(game: Game, budget: int = BUDGET) -> list[str] | None:
    """The moves that win, or None if none clear the table or `budget` positions did not show them.

    A lower target only cuts them short: in a race to one, finding the last cards is the race.
    """
    if game.state != "playing" or game.position.has_hidden_cards:
        return None
    piles = game.position.piles
    line = _search(piles, [len(pile) for pile in piles], list(game.position.foundations), set(), budget)
    return line and line[: game.target - game.home]


def _search(
    piles: tuple[bytes, ...], heights: list[int], tops: list[int], seen: set[bytes], budget: int
) -> list[str] | None:
    line: list[str] = []
    while step := _forced_step(piles, heights, tops):
        line.append(_take(heights, tops, *step))
    if not any(heights):
        return line
    key = bytes(heights + tops)
    if key in seen or len(seen) >= budget:
        return None
    seen.add(key)
    if not _clears_if_cards_served_twice(piles, heights[:], tops):
        return None
    # Tall piles first: they hide the most.
    for pile, foundation, _ in sorted(_steps(piles, heights, tops), key=lambda step: -heights[step[0]]):
        next_heights, next_tops = heights[:], tops[:]
        move = _take(next_heights, next_tops, pile, foundation)
        rest = _search(piles, next_heights, next_tops, seen, budget)
        if rest is not None:
            return [*line, move, *rest]
    return None


def _steps(piles: tuple[bytes, ...], heights: list[int], tops: list[int]) -> list[tuple[int, int, bool]]:
    """(pile, foundation, forced) for each card that can go home. Forced: the other foundation is past it."""
    steps = []
    for pile in PILES:
        if heights[pile]:
            card = piles[pile][heights[pile] - 1]
            suit = card // 13
            up, down = tops[suit], tops[suit + 4]
            if card == up + 1:
                steps.append((pile, suit, card >= down))
            if card == down - 1:
                steps.append((pile, suit + 4, card <= up))
    return steps


def _forced_step(piles: tuple[bytes, ...], heights: list[int], tops: list[int]) -> tuple[int, int] | None:
    return next(((pile, foundation) for pile, foundation, forced in _steps(piles, heights, tops) if forced), None)


def _take(heights: list[int], tops: list[int], pile: int, foundation: int) -> str:
    heights[pile] -= 1
    tops[foundation] += 1 if foundation < 4 else -1
    return MOVES[pile][FIRST_UP + foundation]


def _clears_if_cards_served_twice(piles: tuple[bytes, ...], heights: list[int], tops: list[int]) -> bool:
    """An easier game with no choices in it. What it cannot clear, the real one cannot."""
    reach, gone, progress = tops[:], set(), True
    while progress:
        progress = False
        for pile in PILES:
            while heights[pile]:
                card = piles[pile][heights[pile] - 1]
                up, down = card // 13, card // 13 + 4
                fits_up = tops[up] < card <= reach[up] + 1
                fits_down = reach[down] - 1 <= card < tops[down]
                if not (fits_up or fits_down):
                    break
                heights[pile] -= 1
                gone.add(card)
                progress = True
                while reach[up] % 13 < 12 and reach[up] + 1 in gone:
                    reach[up] += 1
                while reach[down] % 13 > 0 and reach[down] - 1 in gone:
                    reach[down] -= 1
    return not any(heights)
