"""The queue in front of a real solver process."""

import asyncio
import os
import signal

import pytest

from crescent_server.hosting.worker import JOBS_A_PLAYER, Worker
from crescent_shared.language import Refusal
from tests.support.lines import SEED
from tests.support.programs import eventually
from tests.support.wire import lobby

QUICK = {"seed": SEED, "rules": {}, "seconds": 0}
# The solver neither wins this deal under these rules, nor soon runs out of positions to try.
HARD = {"seed": "2", "rules": {"reshuffles": 1}}


@pytest.fixture
async def worker():
    made = Worker(32, low_priority=False, long_jobs=True)
    yield made
    await made.close()


async def order_of_answers(worker, players):
    answered = []

    async def ask(player):
        await worker.run(player, "solve", **QUICK)
        answered.append(player)

    await asyncio.gather(*map(ask, players))
    return answered


async def test_players_take_turns_however_many_jobs_each_has(worker):
    assert await order_of_answers(worker, "aaabbc") == list("abcaba")


async def test_the_servers_own_work_goes_last(worker):
    assert await order_of_answers(worker, [None, "a", "a"]) == ["a", "a", None]


async def test_a_player_has_only_a_share_of_the_queue(worker):
    askers = ["a"] * (JOBS_A_PLAYER + 1) + ["b"]
    answers = await asyncio.gather(*(worker.run(player, "solve", **QUICK) for player in askers), return_exceptions=True)
    assert [isinstance(answer, Refusal) for answer in answers[-3:]] == [False, True, False]


async def test_a_long_job_that_nobody_waits_for_is_ended(worker):
    abandoned = asyncio.create_task(worker.run("a", "solve", **HARD, seconds=3600))
    first_process = await eventually(lambda: worker.child.pid)
    abandoned.cancel()
    await worker.run("b", "solve", **QUICK)
    assert worker.child.pid != first_process


async def test_a_job_that_kills_its_process_is_refused_and_the_next_is_done(worker):
    with pytest.raises(Refusal):
        await worker.run("a", "no such job")
    assert await worker.run("a", "solve", **QUICK | {"seconds": 30})


async def test_a_winnable_room_is_dealt_after_the_idle_solver_was_killed(sqlite_site):
    await sqlite_site.start(pool_size=1)
    ann, solver = await sqlite_site.player("Ann"), sqlite_site.nodes[0].dealer.solver
    await eventually(lambda: solver.child.pid and not solver.waiting)
    os.kill(solver.child.pid, signal.SIGKILL)
    await lobby(ann, winnable=True, rules={"reshuffles": 9})
    await ann.next("room", proven=True)


async def test_searches_for_abandoned_rooms_are_dropped(sqlite_site):
    ann = await sqlite_site.player("Ann")
    dealer = sqlite_site.nodes[0].dealer
    await lobby(ann, winnable=True, **HARD)
    await eventually(lambda: dealer.long_searches.waiting)
    await ann.close()
    await eventually(lambda: not dealer.long_searches.waiting and not dealer.long_searches.child.pid, seconds=10)


async def test_a_dropped_search_resumes_when_the_host_returns(sqlite_site):
    ann, eve = await sqlite_site.players("Ann", "Eve")
    code = await lobby(ann, winnable=True, seed=SEED)
    await ann.ok("watch", room=await lobby(eve))
    await ann.ok("join", room=code)
    await ann.next("room", room=code, proven=True)


async def test_a_short_job_does_not_wait_for_a_long_one(sqlite_site):
    ann, bob = await sqlite_site.players("Ann", "Bob")
    long_searches = sqlite_site.nodes[0].dealer.long_searches
    await lobby(ann, winnable=True, **HARD)
    await eventually(lambda: long_searches.waiting)
    await lobby(bob, winnable=True, rules={"reshuffles": 9})
    await bob.next("room", proven=True)
    assert long_searches.waiting == 1
