"""Who races whom."""

from collections.abc import Callable, Sequence
from typing import TypeVar

T = TypeVar("T")

FEWEST, MOST = 2, 4
WIDEST_SPREAD = 200  # of ratings in a race of four; beyond it, two pairs are better


def grouped(players: Sequence[T], rating: Callable[[T], int]) -> list[list[T]]:
    """Two or more players, cut at the widest gaps in rating, with nobody left over."""
    groups, uncut = [], [sorted(players, key=rating)]
    while uncut:
        group = uncut.pop()
        ratings = [rating(player) for player in group]
        if len(group) < MOST or (len(group) == MOST and ratings[-1] - ratings[0] <= WIDEST_SPREAD):
            groups.append(group)
        else:
            cut = _widest_gap(ratings)
            uncut += [group[:cut], group[cut:]]
    return groups


def _widest_gap(ratings: list[int]) -> int:
    """Of equal gaps, the one nearest the middle."""
    cuts = range(FEWEST, len(ratings) - FEWEST + 1)
    return max(cuts, key=lambda cut: (ratings[cut] - ratings[cut - 1], -abs(2 * cut - len(ratings))))
