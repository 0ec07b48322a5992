"""Pairs the score groups from the top down. A bracket is one group and the players who moved down to it."""

from itertools import pairwise

from crescent_server.tournaments.formats.dutch.criteria import bracket_cost
from crescent_server.tournaments.formats.dutch.matcher import Accept, Cost, Matcher, Pairs
from crescent_server.tournaments.formats.dutch.order import pair_moved_down, pair_residents
from crescent_server.tournaments.formats.dutch.pool import BYE_SCORE, Pool, due_a_bye


def pair_brackets(pool: Pool, accept: Accept | None = None) -> Pairs:
    """The best pairing, or the best that `accept` allows. It must allow one."""
    pairs: Pairs = []

    def accept_rest(rest: Pairs) -> bool:
        return accept is None or accept(pairs + rest)

    takers, may_repeat = _concessions(pool, accept)
    repeats = _repeats(pool, takers, may_repeat)
    waiting = pool.members
    for score, next_score in pairwise([*sorted(set(pool.scores) - {BYE_SCORE}, reverse=True), BYE_SCORE]):
        members = waiting if accept else _within_reach(pool, waiting, next_score, takers)
        matcher = Matcher(members, bracket_cost(pool, members, repeats, score, next_score, {}), accept_rest)
        if unplayed := _unplayed_that_count(pool, matcher, takers, score):
            matcher = Matcher(members, bracket_cost(pool, members, repeats, score, next_score, unplayed), accept_rest)
        if pool.gives_bye_by_seed and takers and pool.scores[takers[0]] == score:
            matcher.prefer(pool.bye, takers[::-1])
            matcher.fix(pool.bye)
        residents = [player for player in members if pool.scores[player] == score and player in matcher.rivals]
        pair_moved_down(matcher, [player for player in members if pool.scores[player] > score], residents)
        pair_residents(matcher, [player for player in residents if player in matcher.rivals])
        pairs += matcher.fixed
        waiting = sorted(set(waiting).difference(*matcher.fixed))
    return [*pairs, (waiting[0], pool.bye)] if waiting else pairs


def _unplayed_that_count(pool: Pool, matcher: Matcher, takers: list[int], score: int) -> dict[int, int]:
    """Where just one player leaves the bracket, for the bye, it is one who has missed the fewest games (C9)."""
    rivals = [rival for player, rival in matcher.rivals.items() if pool.scores[player] >= score > pool.scores[rival]]
    unplayed = {player: pool.unplayed[player] for player in takers}
    return unplayed if rivals == [pool.bye] and len(set(unplayed.values())) > 1 else {}


def _concessions(pool: Pool, accept: Accept | None) -> tuple[list[int], bool]:
    """Who may take the bye: those due one, on the lowest score possible (C2, C5). And whether a repeat is forced."""
    due = due_a_bye(pool.free_points) if pool.size % 2 else []
    if pool.size >= pool.enough() and accept is None:
        lowest, may_repeat = due[-1:], False
    else:
        matcher = Matcher(pool.members, _repeats(pool, due, may_repeat=True), accept or (lambda _: True))
        matcher.prefer(pool.bye, due[::-1])
        lowest = [matcher.rivals[pool.bye]] if due else []
        may_repeat = any(matcher.rivals[player] in pool.met[player] for player in range(pool.size))
    return [player for player in due if pool.scores[player] == pool.scores[lowest[0]]], may_repeat


def _repeats(pool: Pool, takers: list[int], may_repeat: bool) -> Cost:
    """How often a pair has met, if it is allowed at all."""
    bye, met, may_sit_out = pool.bye, pool.met, set(takers)

    def repeats(first: int, second: int) -> int | None:
        if second == bye:
            return 0 if first in may_sit_out else None
        if second in met[first]:
            return met[first][second] if may_repeat else None
        return 0

    return repeats


def _within_reach(pool: Pool, waiting: list[int], next_score: int, takers: list[int]) -> list[int]:
    """Of those below the bracket it matters only how many can be paired (C4, C8), so a few can stand for many."""
    next_group = [player for player in waiting if player != pool.bye and pool.scores[player] == next_score]
    below = [player for player in waiting if player != pool.bye and pool.scores[player] < next_score]
    # The next group must have rivals for the bracket's floaters and for all kept below it, and then still be enough.
    left_out = _surplus(next_group, 4 * pool.enough(), takers) + _surplus(below, pool.enough() + 1, takers)
    return sorted(set(waiting).difference(left_out))


def _surplus(players: list[int], keep: int, takers: list[int]) -> list[int]:
    """An even number of them. Those who may take the bye are the last to go."""
    pairs = max(0, len(players) - keep) // 2
    return sorted(players, key=set(takers).__contains__)[: 2 * pairs]
