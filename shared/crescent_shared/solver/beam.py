"""A beam search in stages, compiled by Numba.

Reversible moves flood a plain best-first search with positions that are all alike. This keeps a fixed number
of the best positions at each depth, varied in what they have dug out, and runs once for each number of
reshuffles left. Every position expanded also offers its reshuffle to the next stage.

A position is one row of bytes: the piles end to end (96), their heights (16), the foundations' tops (8).
"""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.extending import register_jitable
from numpy.typing import NDArray

F = TypeVar("F", bound=Callable[..., Any])
Array = NDArray[Any]

HEIGHTS, TOPS, ROW = 96, 112, 120
RESHUFFLE = 24 * 24  # any other move is source * 24 + target
MOST_MOVES = 96
PER_SIGNATURE = 4
MOST_STALE_LAYERS = 12  # layers with no better score that end a stage
# Scores are lower when better, in fiftieths of a card.
CARD, BREAK, EMPTY, MOVE = 50, 100, 50, 1
# A near target is reached before tidy piles pay off, so there they count for little, and each move for much.
HASTY_DISCOUNT, HASTY_MOVE = 10, 30
_PRIME = np.uint64(0x9E3779B97F4A7C15)


def compiled(function: F) -> F:
    """For what Python calls. The rest is `register_jitable`, which compiles sooner since it makes no way in."""
    try:
        return cast(F, numba.njit(cache=True, nogil=True)(function))
    except RuntimeError:  # there is nowhere to keep the compiled code
        return cast(F, numba.njit(nogil=True)(function))


# Numba compiles a call of np.int64 to a plain cast; without it, sums of bytes are unsigned.
signed = cast(Callable[[Any], int], np.int64)


@register_jitable
def _neighbours(first: int, second: int, wrap: bool) -> bool:
    gap = abs(signed(first) - signed(second))
    return bool(first // 13 == second // 13 and (gap == 1 or (wrap and gap == 12)))


@register_jitable
def _list_moves(row: Array, wrap: bool, take_back: bool, transfer: bool, tops: Array, moves: Array) -> int:
    end = 0
    for pile in range(16):
        end += row[HEIGHTS + pile]
        tops[pile] = signed(row[end - 1]) if row[HEIGHTS + pile] else -1
    for foundation in range(8):
        tops[16 + foundation] = row[TOPS + foundation]
    count = 0
    for source in range(24):
        card = tops[source]
        if card < 0 or (source >= 16 and card % 13 == (0 if source < 20 else 12)):
            continue
        suit = card // 13
        if source < 16 or transfer:
            if card == tops[16 + suit] + 1:
                moves[count] = source * 24 + 16 + suit
                count += 1
            if card == tops[20 + suit] - 1:
                moves[count] = source * 24 + 20 + suit
                count += 1
        if source < 16 or take_back:
            for target in range(16):
                if tops[target] >= 0 and _neighbours(card, tops[target], wrap):
                    moves[count] = source * 24 + target
                    count += 1
    return count


@register_jitable
def _play(row: Array, move: int, out: Array) -> None:
    source, target = move // 24, move % 24
    for index in range(HEIGHTS, ROW):
        out[index] = row[index]
    card, read, write = 0, 0, 0
    if source < 16:
        for pile in range(source + 1):
            read += row[HEIGHTS + pile]
        card, read = row[read - 1], 0
        out[HEIGHTS + source] -= 1
    elif source < 24:
        card = row[TOPS + source - 16]
        out[TOPS + source - 16] = card - 1 if source < 20 else card + 1
    for pile in range(16):
        height = signed(row[HEIGHTS + pile])
        turn = 1 if move == RESHUFFLE and height else 0
        for offset in range(turn, height - (1 if pile == source else 0)):
            out[write] = row[read + offset]
            write += 1
        if turn or (pile == target and move != RESHUFFLE):
            out[write] = row[read] if turn else card
            write += 1
        read += height
    for index in range(write, HEIGHTS):
        out[index] = 0
    if move != RESHUFFLE and target < 16:
        out[HEIGHTS + target] += 1
    elif move != RESHUFFLE:
        out[TOPS + target - 16] = card


@register_jitable
def _judge(row: Array, wrap: bool, last_stage: bool, hasty: bool) -> tuple[int, int, int]:
    """The score, the cards left, and a signature that shifting a run back and forth does not change."""
    left, breaks, empty, signature = 0, 0, 0, 0
    for pile in range(16):
        height, below_run = signed(row[HEIGHTS + pile]), 0
        for index in range(1, height):
            if not _neighbours(row[left + index - 1], row[left + index], wrap):
                breaks += 1
                below_run = index
        empty += 1 if height == 0 else 0
        left += height
        signature = (signature * 1_000_003 + below_run) & 0xFFFFFFFFFF
    empty_cost = EMPTY * empty * min(left, 40) // (80 if last_stage else 40)
    return CARD * left + (BREAK * breaks + empty_cost) // (HASTY_DISCOUNT if hasty else 1), left, signature


@register_jitable
def _slot(row: Array, stage: int, seen: Array) -> tuple[int, Any]:
    """Where a position belongs in a table that forgets on collision, and its hash."""
    value = np.uint64(stage + 1)
    for word in row.view(np.uint64):
        value = (value ^ word) * _PRIME
        value ^= value >> np.uint64(29)
    return signed(value & np.uint64(len(seen) - 1)), value


@register_jitable
def _select(scores: Array, signatures: Array, count: int, chosen: Array, tally: Array, most_alike: int) -> int:
    """The best candidates, with only a few of any one signature. Sorted by counting, as scores are small."""
    low, high = 1 << 30, 0
    for index in range(count):
        low, high = min(low, scores[index]), max(high, scores[index])
    first, following = np.full(max(0, high - low + 1), -1, np.int32), np.empty(count, np.int32)
    for index in range(count - 1, -1, -1):
        following[index], first[scores[index] - low] = first[scores[index] - low], index
    tally.fill(0)
    kept = 0
    for head in first:
        index = signed(head)
        while index >= 0 and kept < len(chosen):
            slot = signatures[index] % len(tally)
            if tally[slot] < most_alike:
                tally[slot] += 1
                chosen[kept] = index
                kept += 1
            index = signed(following[index])
    return kept


@register_jitable
def _grown(array: Array, needed: int) -> Array:
    if needed <= len(array):
        return array
    bigger = np.empty(2 * needed, array.dtype)
    for index in range(len(array)):
        bigger[index] = array[index]
    return bigger


@register_jitable
def _copy(source: Array, out: Array) -> None:
    for index in range(ROW):
        out[index] = source[index]


@compiled
def search(
    start: Array,
    reshuffles: int,
    wrap: bool,
    take_back: bool,
    transfer: bool,
    enough: int,
    hasty: bool,
    width: int,
    patience: int,
    barred: int,
    seen: Array,
    stop: Array,
    most_expanded: int,
) -> tuple[Array, int, int]:
    """The line to the fewest cards left, backwards; that number; and the positions expanded.

    It ends once only `enough` cards are left, and does not begin with the move `barred`.
    `patience` multiplies how much it bears of what looks like no progress.
    `seen` is an empty table whose size is a power of two. The search ends early once `stop[0]` is set, or
    once it has expanded `most_expanded` positions.
    """
    capacity, offer_capacity = width * 24 + MOST_MOVES, 4 * width + 1
    beam, spare = np.empty((width, ROW), np.uint8), np.empty((width, ROW), np.uint8)
    nodes, spare_nodes = np.zeros(width, np.int64), np.zeros(width, np.int64)
    depths, spare_depths = np.zeros(width, np.int64), np.zeros(width, np.int64)
    scores, signatures, origins = (
        np.empty(capacity, np.int64),
        np.empty(capacity, np.int64),
        np.empty(capacity, np.int64),
    )
    offers, offer_nodes = np.empty((offer_capacity, ROW), np.uint8), np.empty(offer_capacity, np.int64)
    offer_scores, offer_signatures = np.empty(offer_capacity, np.int64), np.empty(offer_capacity, np.int64)
    offer_depths = np.empty(offer_capacity, np.int64)
    chosen, tally = np.empty(width, np.int64), np.empty(16 * width + 1021, np.uint8)
    tops, moves, child = np.empty(24, np.int64), np.empty(MOST_MOVES, np.int64), np.empty(ROW, np.uint8)
    trail = np.zeros(1024, np.int64)  # for each node: its parent * 1024 + the move to it
    _copy(start, beam[0])
    size, made, expanded, most_stale = 1, 1, 0, MOST_STALE_LAYERS * patience
    move_cost = HASTY_MOVE if hasty else MOVE
    best_link, fewest = -1, _judge(start, wrap, False, hasty)[1]

    for stage in range(reshuffles, -1, -1):
        best_score, stale, offered = 1 << 30, 0, 0
        for member in range(size):
            slot, value = _slot(beam[member], stage, seen)
            seen[slot] = value
        while size and stale < most_stale and fewest > enough and not stop[0] and expanded < most_expanded:
            count = 0
            stale += 1
            for member in range(size):
                if stop[0] or expanded == most_expanded or count + MOST_MOVES > capacity:
                    break
                expanded += 1
                row, depth = beam[member], depths[member] + 1
                if stage:
                    _play(row, RESHUFFLE, offers[offered])
                    score, left, offer_signatures[offered] = _judge(offers[offered], wrap, stage == 1, hasty)
                    offer_scores[offered] = score + move_cost * depth
                    offer_nodes[offered], offer_depths[offered] = nodes[member], depth
                    offered += 1
                for index in range(_list_moves(row, wrap, take_back, transfer, tops, moves)):
                    if depth == 1 and moves[index] == barred:
                        continue
                    _play(row, moves[index], child)
                    slot, value = _slot(child, stage, seen)
                    if seen[slot] == value:
                        continue
                    seen[slot] = value
                    score, left, signatures[count] = _judge(child, wrap, stage == 0, hasty)
                    scores[count], origins[count] = score + move_cost * depth, member * 1024 + moves[index]
                    count += 1
                    if left < fewest:
                        best_link, fewest = nodes[member] * 1024 + moves[index], left
                    if hasty and stage:  # slow progress is none, while a reshuffle is left
                        score += move_cost * depth
                    if score < best_score:
                        best_score, stale = score, 0
            size = _select(scores, signatures, count, chosen, tally, PER_SIGNATURE * patience**2)
            trail = _grown(trail, made + size + width)
            for member in range(size):
                parent, move = origins[chosen[member]] // 1024, origins[chosen[member]] % 1024
                _play(beam[parent], move, spare[member])
                spare_nodes[member], spare_depths[member] = made, depths[parent] + 1
                trail[made] = nodes[parent] * 1024 + move
                made += 1
            beam, spare, nodes, spare_nodes, depths, spare_depths = (
                spare,
                beam,
                spare_nodes,
                nodes,
                spare_depths,
                depths,
            )
            if offered + width >= offer_capacity:
                offered = _keep_best(
                    offers, offer_scores, offer_signatures, offer_nodes, offer_depths, offered, chosen, tally
                )
        if fewest <= enough or stop[0] or expanded == most_expanded:
            break
        size = _keep_best(offers, offer_scores, offer_signatures, offer_nodes, offer_depths, offered, chosen, tally)
        trail = _grown(trail, made + size)
        for member in range(size):
            _copy(offers[member], beam[member])
            nodes[member], depths[member] = made, offer_depths[member]
            trail[made] = offer_nodes[member] * 1024 + RESHUFFLE
            made += 1
    return _line(trail, best_link), fewest, expanded


@register_jitable
def _keep_best(
    rows: Array,
    scores: Array,
    signatures: Array,
    nodes: Array,
    depths: Array,
    count: int,
    chosen: Array,
    tally: Array,
) -> int:
    """Move the best offers to the front."""
    keep = np.zeros(count, np.uint8)
    for index in range(_select(scores, signatures, count, chosen, tally, PER_SIGNATURE)):
        keep[chosen[index]] = 1
    kept = 0
    for index in range(count):
        if keep[index]:
            _copy(rows[index], rows[kept])
            scores[kept], signatures[kept] = scores[index], signatures[index]
            nodes[kept], depths[kept] = nodes[index], depths[index]
            kept += 1
    return kept


@register_jitable
def _line(trail: Array, link: int) -> Array:
    line, length = np.empty(16, np.int64), 0
    while link >= 0:
        line = _grown(line, length + 1)
        line[length] = link % 1024
        length += 1
        link = trail[link // 1024] if link >= 1024 else -1
    return line[:length]
