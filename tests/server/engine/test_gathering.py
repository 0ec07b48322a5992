"""When moves wait to share a commit."""

import pytest

from crescent_server.engine.committer import BUSY_LANES, UNHURRIED_LOGS, Clock, Committer
from crescent_server.store.interface import Append
from tests.support.programs import eventually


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


class Waiting:
    may_commit = True

    def __init__(self, *, has_move):
        self.is_unhurried = not has_move


def test_a_move_passes_a_queue_of_rooms_that_open_and_the_rest_follow_at_once():
    committer, move = Committer(None, "n", 20, None, Clock()), Waiting(has_move=True)
    opening = [Waiting(has_move=False) for _ in range(UNHURRIED_LOGS + 1)]
    for hosted in (*opening, move):
        committer.enqueue(hosted)
    assert committer._take_logs() == [*opening[:-1], move]
    assert committer._gathered.is_set() and committer._take_logs() == opening[-1:]


@pytest.mark.parametrize(("nodes", "thin_below", "waits"), [(1, 20, 1), (2, 20, 2), (2, 0, 1)])
async def test_only_a_thin_batch_of_a_node_that_shares_redis_gathers_twice(
    redis_site, monkeypatch, nodes, thin_below, waits
):
    for _ in range(nodes - len(redis_site.nodes)):
        await redis_site.start()
    committer, deadlines = redis_site.nodes[-1].committer, []  # the last to start has heard of all
    gather_until = committer._gather_until
    monkeypatch.setattr("crescent_server.engine.committer.THIN_BATCH", thin_below)
    monkeypatch.setattr(committer, "_is_busy", lambda _appends: not deadlines)
    monkeypatch.setattr(committer, "_gather_until", lambda at: deadlines.append(at) or gather_until(at))
    await eventually(lambda: deadlines)
    await redis_site.nodes[-1].room("ANYONE").load()
    assert len(deadlines) == waits
