"""Late in a small event, the best pairing now can force a repeat in a later round. FIDE's rules do not look so far."""

from collections.abc import Iterator
from typing import NamedTuple

from crescent_server.tournaments.formats.dutch.brackets import pair_brackets
from crescent_server.tournaments.formats.dutch.matcher import Pairs, ordered
from crescent_server.tournaments.formats.dutch.pool import Pool, due_a_bye

# The question is NP-hard. Steps are counted instead of seconds, so that every machine gives the same answer.
_EFFORT = 1_000_000


def looking_ahead(pool: Pool, best: Pairs, rounds_left: int) -> Pairs:
    """`best`, unless it is proven to force a repeat that another pairing avoids. Then the best of those."""
    if rounds_left < 2 or pool.size >= pool.enough(rounds_left) or _has_repeat(pool, best):
        return best
    search = _Search(pool, rounds_left)
    try:
        if not search.is_safe(best) and search.find_safe():
            return pair_brackets(pool, search.is_safe)
    except _OutOfEffort:
        return search.latest_safe or best
    return best


def _has_repeat(pool: Pool, pairs: Pairs) -> bool:
    return any(second in pool.met[first] for first, second in pairs)


class _OutOfEffort(Exception):
    pass


class _History(NamedTuple):
    unmet: tuple[int, ...]  # for each player, one bit for each player still to meet
    free_points: tuple[int, ...]


class _Search:
    """Tries out the remaining rounds with any pairs at all, since their scores are not known yet."""

    def __init__(self, pool: Pool, rounds_left: int) -> None:
        self.latest_safe: Pairs | None = None
        self._pool, self._rounds_left, self._effort = pool, rounds_left, _EFFORT
        self._known: dict[tuple[_History, int], bool] = {}
        players = range(pool.size)
        unmet = [_bits([rival for rival in players if rival != one and rival not in pool.met[one]]) for one in players]
        self._now = _History(tuple(unmet), tuple(pool.free_points))

    def is_safe(self, pairs: Pairs) -> bool:
        # Each candidate has cost the caller some matchings.
        self._spend(self._pool.size**3 // 8)
        if _has_repeat(self._pool, pairs) or not self._can_play(self._after(self._now, pairs), self._rounds_left - 1):
            return False
        self.latest_safe = pairs
        return True

    def find_safe(self) -> bool:
        return self._can_play(self._now, self._rounds_left) and any(map(self.is_safe, self._rounds(self._now)))

    def _can_play(self, history: _History, rounds: int) -> bool:
        if not rounds:
            return True
        if (history, rounds) not in self._known:
            self._known[history, rounds] = self._has_rivals_for(history, rounds) and any(
                self._can_play(self._after(history, pairs), rounds - 1) for pairs in self._rounds(history)
            )
        return self._known[history, rounds]

    def _has_rivals_for(self, history: _History, rounds: int) -> bool:
        """Counting shows at once what a search would be slow to find: a withdrawal has left somebody short."""
        free_points, games = list(history.free_points), [rounds] * self._pool.size
        for _ in range(rounds if self._pool.size % 2 else 0):
            taker = max(due_a_bye(free_points), key=lambda player: games[player] - history.unmet[player].bit_count())
            free_points[taker] += 1
            games[taker] -= 1
        return all(unmet.bit_count() >= count for unmet, count in zip(history.unmet, games, strict=True))

    def _rounds(self, history: _History) -> Iterator[Pairs]:
        """Every pairing without a repeat."""
        options = list(history.unmet)
        if self._pool.size % 2:
            due = due_a_bye(history.free_points)
            options.append(_bits(due))
            for player in due:
                options[player] |= 1 << self._pool.bye
        return self._pairings(options, self._pool.members)

    def _pairings(self, options: list[int], waiting: list[int]) -> Iterator[Pairs]:
        if not waiting:
            yield []
            return
        self._spend(len(waiting))
        free = _bits(waiting)
        # Starting with whoever has the least choice finds a dead end early.
        player = min(waiting, key=lambda one: (options[one] & free).bit_count())
        for rival in waiting:
            if options[player] >> rival & 1:
                for rest in self._pairings(options, [one for one in waiting if one not in (player, rival)]):
                    yield [ordered(player, rival), *rest]

    def _after(self, history: _History, pairs: Pairs) -> _History:
        self._spend(self._pool.size)
        unmet, free_points = list(history.unmet), list(history.free_points)
        for first, second in pairs:
            if second == self._pool.bye:
                free_points[first] += 1
            else:
                unmet[first] &= ~(1 << second)
                unmet[second] &= ~(1 << first)
        return _History(tuple(unmet), tuple(free_points))

    def _spend(self, steps: int) -> None:
        self._effort -= steps
        if self._effort < 0:
            raise _OutOfEffort


def _bits(players: list[int]) -> int:
    return sum(1 << player for player in players)
