"""When moves wait to share a commit."""

from crescent_server.engine.committer import BUSY_LANES, Clock, Committer
from crescent_server.store.interface import Append


def gathers_after(movers, apart_ms):
    """Each move is a batch of its own."""
    committer = Committer(None, "n", 20, None, Clock())
    for mover in movers:
        committer._heard += apart_ms / 1000
        is_busy = committer._is_busy([Append(mover, mover, "move")])
    return is_busy


def test_many_players_who_move_in_even_turns_are_gathered():
    assert gathers_after(map(str, range(2 * BUSY_LANES)), 1)


def test_a_few_quick_players_and_many_slow_ones_never_wait():
    assert not gathers_after("ab" * 10, 1) and not gathers_after(map(str, range(20)), 10)
