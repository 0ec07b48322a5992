"""The queue in front of a real solver process."""

import asyncio
import os
import signal

import psutil
import pytest

from crescent_server.workers import worker as worker_module
from crescent_server.workers.worker import JOBS_A_PLAYER, Worker
from crescent_shared.language import Refusal
from tests.support.lines import SEED
from tests.support.programs import eventually
from tests.support.wire import finished_race, lobby

QUICK = {"seed": SEED, "rules": {}, "target": 96, "seconds": 0}
# The solver neither wins this deal under these rules, nor soon runs out of positions to try.
HARD = {"seed": "2", "rules": {"reshuffles": 1}, "target": 96}


@pytest.fixture
async def worker():
    made = Worker(32, long_jobs=True)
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


@pytest.mark.parametrize("background", [False, True])
async def test_only_a_background_worker_retires(monkeypatch, background):
    monkeypatch.setattr(worker_module, "IDLE_SECONDS", 0)
    monkeypatch.setattr(worker_module, "BACKGROUND_NICENESS", 0)  # or the other tests would starve it
    worker = Worker(32, background=background)
    await worker.run("a", "pair", players=[], rounds_left=1)
    await asyncio.sleep(0.01)  # a later timer than that of its retirement
    await asyncio.sleep(0.01)
    assert (worker.child.pid is None) == background
    await worker.close()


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


async def test_the_process_of_a_dropped_job_is_replaced_before_anybody_asks(worker):
    abandoned = asyncio.create_task(worker.run("a", "solve", **HARD, seconds=3600))
    first_process = await eventually(lambda: worker.child.pid)
    abandoned.cancel()
    await eventually(lambda: worker.child.pid not in (None, first_process))


async def test_a_job_that_kills_its_process_is_refused_and_the_next_is_done(worker):
    with pytest.raises(Refusal):
        await worker.run("a", "no such job")
    solved, _seconds = await worker.run("a", "solve", **QUICK | {"seconds": 30})
    assert solved


async def test_a_winnable_room_is_dealt_after_the_idle_solver_was_killed(sqlite_site):
    ann, solver = await sqlite_site.player("Ann"), sqlite_site.nodes[0].dealer.solver
    await solver.run(None, "load")
    os.kill(solver.child.pid, signal.SIGKILL)
    await lobby(ann, winnable=True, rules={"reshuffles": 9})
    await ann.next("room", proven=True)


async def test_searches_for_abandoned_rooms_are_dropped(sqlite_site):
    ann = await sqlite_site.player("Ann")
    dealer = sqlite_site.nodes[0].dealer
    await lobby(ann, winnable=True, **HARD)
    searching = await eventually(lambda: dealer.long_searches.child.pid)
    await ann.close()
    await eventually(lambda: not dealer.long_searches._jobs and not psutil.pid_exists(searching), seconds=10)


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
    await eventually(lambda: long_searches._jobs)
    await lobby(bob, winnable=True, rules={"reshuffles": 9})
    await bob.next("room", proven=True)
    assert len(long_searches._jobs) == 1


async def frozen(worker):
    """Its process, stopped as on a machine that gives it no time."""
    process = psutil.Process(await eventually(lambda: worker.child.pid))
    process.suspend()
    return process


async def test_what_players_wait_for_has_the_servers_priority_and_never_waits_for_the_pool(sqlite_site):
    await sqlite_site.start(pool_size=8)
    ann, dealer = await sqlite_site.player("Ann"), sqlite_site.nodes[0].dealer
    await frozen(dealer.stocker)
    loaded = psutil.Process(dealer.solver.child.pid)  # before anybody has asked
    assert (await ann.ok("daily"))["proven"]
    await ann.ok("practice", settings={"seed": SEED})
    assert (await ann.ok("hint"))["move"]
    assert (dealer.solver.child.pid, loaded.nice()) == (loaded.pid, psutil.Process().nice())


async def test_the_pool_is_filled_at_the_lowest_priority():
    worker = Worker(32, background=True)
    asking = asyncio.create_task(worker.run(None, "load"))
    process = psutil.Process(await eventually(lambda: worker.child.pid))
    await eventually(lambda: process.nice() == 19)
    asking.cancel()
    await worker.close()


async def test_a_move_does_not_wait_behind_hints(sqlite_site):
    ann = await sqlite_site.player("Ann")
    await ann.ok("practice", settings={"seed": SEED})
    await ann.board()
    for ref in ("first", "second"):
        await ann.send("hint", ref=ref)
    solver = await frozen(sqlite_site.nodes[0].dealer.solver)
    await ann.play(["*"])
    assert not ann.of_type("hint")
    solver.resume()
    assert [(await ann.next("hint", ref=ref))["seq"] for ref in ("first", "second")] == [0, 1]


async def test_a_new_game_and_its_moves_do_not_wait_behind_a_review(sqlite_site):
    ann = await sqlite_site.player("Ann")
    await ann.send("review", race=await finished_race((ann, 0)))
    await frozen(sqlite_site.nodes[0].dealer.solver)
    await ann.ok("practice", settings={"seed": SEED})
    await ann.board()
    await ann.play(["*"])
    assert not ann.of_type("review")
