"""Lists every pairing of a small field, and sifts them by one rule after another. It shares no code with the server.

Players are numbered by rank. A pairing is a list of tuples, in which a tuple of one is the bye.
"""

from functools import cache
from itertools import combinations, permutations


def brute_force(players, rounds_left=1):
    fewest = min(player.free_points for player in players)
    left = every_pairing(tuple(range(len(players))))
    left = [pairing for pairing in left if all(players[one].free_points == fewest for one in sitting_out(pairing))]
    left = least(left, lambda pairing: repeats(players, pairing))
    if rounds_left > 1:
        left = with_a_future(players, left, rounds_left) or left
    left = least(left, lambda pairing: [players[one].half_points for one in sitting_out(pairing)])
    scores = sorted({player.half_points for player in players}, reverse=True)
    for score, next_score in zip(scores, [*scores[1:], None], strict=True):
        left = sift_bracket(players, left, score, next_score)
    [best] = left
    return [[players[one].id for one in pair] for pair in sorted(best, key=lambda pair: (-len(pair), pair))]


@cache
def every_pairing(ranks):
    if len(ranks) < 2:
        return [[ranks] if ranks else []]
    pairs = [(ranks[0], rival) for rival in ranks[1:]] + [ranks[:1]] * (len(ranks) % 2)
    return [[pair, *rest] for pair in pairs for rest in every_pairing(tuple(one for one in ranks if one not in pair))]


def least(pairings, key):
    keys = [key(pairing) for pairing in pairings]
    lowest = min(keys)
    return [pairing for pairing, value in zip(pairings, keys, strict=True) if value == lowest]


def sitting_out(pairing):
    return [pair[0] for pair in pairing if len(pair) == 1]


def games(pairing):
    return [pair for pair in pairing if len(pair) == 2]


def repeats(players, pairing):
    return sum(players[one].met.count(players[other].id) for one, other in games(pairing))


def with_a_future(players, pairings, rounds_left):
    """Those after which every round can be played with no repeat and a fair bye."""
    everything = every_pairing(tuple(range(len(players))))
    clean = frozenset(frozenset(pairing) for pairing in everything if not repeats(players, pairing))

    @cache
    def can_play(options, free_points, rounds):
        return not rounds or any(can_start(option, options, free_points, rounds) for option in options)

    def can_start(pairing, options, free_points, rounds):
        if any(free_points[one] > min(free_points) for one in sitting_out(pairing)):
            return False
        played = set(games(pairing))
        free_points = tuple(points + ((one,) in pairing) for one, points in enumerate(free_points))
        return can_play(frozenset(option for option in options if played.isdisjoint(option)), free_points, rounds - 1)

    now = tuple(player.free_points for player in players)
    return [one for one in pairings if frozenset(one) in clean and can_start(one, clean, now, rounds_left)]


def sift_bracket(players, left, score, next_score):
    points = [player.half_points for player in players]
    group = [one for one in range(len(players)) if points[one] == score]

    def floaters(pairing, level):
        """Who is still unpaired after the bracket of this score."""
        unpaired = [pair for pair in pairing if len(pair) == 1 or points[pair[1]] < level]
        return sorted(pair[0] for pair in unpaired if points[pair[0]] >= level)

    def scores_floating(pairing, level):
        return len(floaters(pairing, level)), [points[one] for one in floaters(pairing, level)]

    def mixed(pairing):
        return sorted((high, low) for high, low in games(pairing) if points[high] > points[low] == score)

    def repeated_floats(pairing):
        counts, gaps = [], []
        for ago in (0, 1):
            down = [points[one] for one in floaters(pairing, score) if players[one].floats[ago] == -1]
            up = [points[high] for high, low in mixed(pairing) if players[low].floats[ago] == 1]
            counts += [down.count(score), len(up)]
            gaps += [[value for value in down if value > score], up]
        return counts, gaps

    def own(pairing):
        return {pair for pair in games(pairing) if set(pair) <= set(group)}

    left = least(left, lambda pairing: scores_floating(pairing, score))
    if next_score is not None:
        left = least(left, lambda pairing: scores_floating(pairing, next_score))
    by_seed = players[0].unplayed is None
    if not by_seed and all(floaters(pairing, score) == sitting_out(pairing) for pairing in left):
        left = least(left, lambda pairing: [players[one].unplayed for one in sitting_out(pairing)])
    left = least(left, repeated_floats)
    if by_seed:
        left = least(left, lambda pairing: [-one for one in sitting_out(pairing) if one in group])
    left = least(left, lambda pairing: [high for high, _ in mixed(pairing)])
    left = least(left, lambda pairing: [low for _, low in mixed(pairing)])
    taken = [low for _, low in mixed(left[0])] + (sitting_out(left[0]) if by_seed else [])
    possible = {frozenset(own(pairing)) for pairing in left}
    candidates = in_dutch_order([one for one in group if one not in taken], len(own(left[0])))
    first = next(candidate for candidate in candidates if candidate in possible)
    return [pairing for pairing in left if own(pairing) == first]


def in_dutch_order(ranks, pairs):
    """As an arbiter would try them: every transposition of the lower half, then the next exchange."""
    upper, lower = range(pairs), range(pairs, len(ranks))
    exchanges = [
        (down, up)
        for size in range(pairs + 1)
        for down in combinations(upper, size)
        for up in combinations(lower, size)
    ]

    def priority(exchange):
        down, up = exchange
        return len(down), sum(up) - sum(down), [-place for place in reversed(down)], up

    for down, up in sorted(exchanges, key=priority):
        first, second = sorted({*upper, *up} - {*down}), sorted({*lower, *down} - {*up})
        for order in permutations(second, pairs):
            yield frozenset((ranks[min(pair)], ranks[max(pair)]) for pair in zip(first, order, strict=True))
