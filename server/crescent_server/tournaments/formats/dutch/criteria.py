"""What a pair costs while one bracket is paired. Any number of lesser flaws cost less than one greater flaw."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from enum import IntEnum, auto
from typing import NamedTuple

from crescent_server.tournaments.formats.dutch.matcher import MAX_COST, Cost
from crescent_server.tournaments.formats.dutch.pool import Pool

_UP, _DOWN = 1, -1


class _Criterion(IntEnum):
    """The greatest first."""

    FLOATERS = auto()  # C6
    FLOATERS_SCORES = auto()  # C7
    NEXT_FLOATERS = auto()  # C8
    NEXT_FLOATERS_SCORES = auto()
    UNPLAYED_OF_BYE = auto()  # C9
    DOWN_LAST_ROUND = auto()  # C14 to C17
    UP_LAST_ROUND = auto()
    DOWN_ROUND_BEFORE = auto()
    UP_ROUND_BEFORE = auto()
    GAP_DOWN_LAST_ROUND = auto()  # C18 to C21
    GAP_UP_LAST_ROUND = auto()
    GAP_DOWN_ROUND_BEFORE = auto()
    GAP_UP_ROUND_BEFORE = auto()


_REPEATED_DOWN = [
    (_Criterion.DOWN_LAST_ROUND, _Criterion.GAP_DOWN_LAST_ROUND),
    (_Criterion.DOWN_ROUND_BEFORE, _Criterion.GAP_DOWN_ROUND_BEFORE),
]
_REPEATED_UP = [
    (_Criterion.UP_LAST_ROUND, _Criterion.GAP_UP_LAST_ROUND),
    (_Criterion.UP_ROUND_BEFORE, _Criterion.GAP_UP_ROUND_BEFORE),
]


class _Flaw(NamedTuple):
    criterion: _Criterion
    score: int = 0  # where a criterion minds scores, a higher one is a greater flaw


class _Kind(NamedTuple):
    """All that the criteria ask about a player. Prices are worked out by kind, since pairs are far too many."""

    score: int
    floats: tuple[int, ...]
    unplayed: int


def bracket_cost(
    pool: Pool, members: Sequence[int], repeats: Cost, score: int, next_score: int, unplayed: Mapping[int, int]
) -> Cost:
    """`repeats` outweighs everything. `score` is that of the bracket's own group.

    `unplayed` is empty unless just one player leaves the bracket, for the bye. Then it has those who may.
    """
    kinds = {
        member: _Kind(
            max(pool.scores[member], next_score - 1),
            pool.floats[member] if pool.scores[member] >= score else (),
            unplayed.get(member, 0),
        )
        for member in members
    }
    sizes = Counter(kinds.values())
    flaws = {kind: {other: list(_flaws(kind, other, score, next_score)) for other in sizes} for kind in sizes}
    most: Counter[_Flaw] = Counter()
    for kind, size in sizes.items():
        most.update(dict.fromkeys(set().union(*flaws[kind].values()), size))
    # The Dutch order is later added below these prices, and needs this much room.
    prices, repeat_price = _prices(most, MAX_COST // len(members) ** 4)
    table = {
        kind: [sum(prices.get(flaw, 0) for flaw in flaws[kind][other] + flaws[other][kind]) for other in sizes]
        for kind in sizes
    }
    rows = {member: table[kind] for member, kind in kinds.items()}
    columns = {member: list(sizes).index(kind) for member, kind in kinds.items()}

    def cost(first: int, second: int) -> int | None:
        times = repeats(first, second)
        return None if times is None else times * repeat_price + rows[first][columns[second]]

    return cost


def _flaws(player: _Kind, rival: _Kind, score: int, next_score: int) -> Iterator[_Flaw]:
    """Those that count against `player`. The bye is a rival below every score."""
    moved_down = player.score > score
    if player.score >= score > rival.score:
        yield _Flaw(_Criterion.FLOATERS)
        if moved_down:
            yield _Flaw(_Criterion.FLOATERS_SCORES, player.score)
        if player.unplayed:
            yield _Flaw(_Criterion.UNPLAYED_OF_BYE, player.unplayed)
        for direction, (count, gap) in zip(player.floats, _REPEATED_DOWN, strict=True):
            if direction == _DOWN:
                yield _Flaw(gap, player.score) if moved_down else _Flaw(count)
    if player.score >= next_score > rival.score:
        yield _Flaw(_Criterion.NEXT_FLOATERS)
        if player.score > next_score:
            yield _Flaw(_Criterion.NEXT_FLOATERS_SCORES, player.score)
    if moved_down and rival.score == score:
        for direction, (count, gap) in zip(rival.floats, _REPEATED_UP, strict=True):
            if direction == _UP:
                yield _Flaw(count)
                yield _Flaw(gap, player.score)


def _prices(most: Counter[_Flaw], limit: int) -> tuple[dict[_Flaw, int], int]:
    """Each flaw is one digit of a number. Also returns a price above any sum of them.

    Should dozens of scores meet in one bracket, the least flaws do not fit under `limit`, and go free.
    """
    fitting, span = [], 1
    for flaw in sorted(most, key=lambda flaw: (flaw.criterion, -flaw.score)):
        span *= most[flaw] + 1
        if span > limit:
            break
        fitting.append(flaw)
    prices, price = {}, 1
    for flaw in reversed(fitting):
        prices[flaw] = price
        price *= most[flaw] + 1
    return prices, price
