"""Full garbage collections stall a large server, so what is evicted must not wait for one."""

import asyncio
import gc
import weakref

from websockets.protocol import State
from websockets.server import ServerProtocol

from crescent_server.hosting.node import Node
from crescent_server.runtime.config import Config
from tests.support.events import check_in, create, finish
from tests.support.programs import eventually
from tests.support.stores import opened
from tests.support.wire import finished_race


async def test_an_evicted_room_is_freed_without_a_collection(sqlite_site, monkeypatch):
    boss, ann, bob = await sqlite_site.players("Boss", "Ann", "Bob")
    await boss.ok("tournament_next", tournament=await create(boss, ann, bob, rounds=1))
    await check_in(ann, bob)
    room = weakref.ref(sqlite_site.nodes[0].room(ann.of_type("room")[-1]["room"]))
    gc.disable()
    try:
        for player in (ann, bob):
            await finish(player, 1)
        for player in (ann, bob):
            await player.next("result")
            await player.close()
        monkeypatch.setattr("crescent_server.engine.logs.EVICT_SECONDS", 0)
        await eventually(lambda: room() is None, 10)
    finally:
        gc.enable()


async def test_connections_races_and_tournaments_leave_no_cycles_behind(site, hurried, monkeypatch):
    async def evening():
        boss, ann, bob = await site.players("Boss", "Ann", "Bob")
        await finished_race((ann, 2), (bob, 1))
        await ann.refusal("join", room="NOWHERE")
        await ann.refusal("move", seq=9, move="nonsense")
        await ann.ok("quick", mode="easy", wait=None)
        await boss.ok("tournament_next", tournament=await create(boss, ann, bob, rounds=1))
        await check_in(ann, bob)
        for player in (ann, bob):
            await finish(player, 1)
        await boss.next("tournament", phase="finished")
        for player in (boss, ann, bob):
            await player.close()
        await eventually(lambda: not site.nodes[0].logs and not site.nodes[0].peers, 10)

    monkeypatch.setattr("crescent_server.engine.logs.EVICT_SECONDS", 0.5)
    gc.collect()
    of_earlier_tests = [one for one in gc.get_objects() if type(one) is ServerProtocol]
    gc.disable()
    try:
        await evening()
        # A cycle through a generator is broken as it is found, so it never counts as garbage.
        states = {one.state for one in gc.get_objects() if type(one) is ServerProtocol and one not in of_earlier_tests}
        gc.set_debug(gc.DEBUG_SAVEALL)
        gc.collect()
        left = {type(one).__name__ for one in gc.garbage}
    finally:
        gc.set_debug(0)
        gc.garbage.clear()
        gc.enable()
    assert not left & {"HostedRoom", "HostedTournament", "Room", "Tournament", "Session", "LiveActor", "Socket"}
    assert "HttpToolsProtocol" not in left  # uvicorn's, of a connection that became a WebSocket
    assert states <= {State.CONNECTING}  # a handshake's dies young


async def test_a_log_that_is_announced_as_it_is_evicted_is_no_longer_followed(redis, monkeypatch):
    async with opened(None, redis.url, serving=True) as store:
        node = Node(store, Config(pool_size=0))
        running = asyncio.create_task(node.run())
        try:
            await node.committer.started.wait()
            await node.room("GOING").load()
            monkeypatch.setattr("crescent_server.engine.logs.EVICT_SECONDS", -1)
            node._heard_of(None)
            list(node.logs.evicting_idle())
            monkeypatch.undo()
            await node.room("STAYING").load()
            assert "GOING" not in redis.call("HKEYS", f"crescent:followed-by:{node.id}")
        finally:
            running.cancel()
            await asyncio.wait([running])


async def test_a_log_that_is_used_between_two_steps_of_an_eviction_stays(tmp_path):
    async with opened(tmp_path, None, serving=True) as store:
        node = Node(store, Config(pool_size=0))
        for code in ("FIRST", "SECOND", "THIRD"):
            node.room(code).used_at -= 60
        steps = node.logs.evicting_idle()
        next(steps)
        node.room("SECOND")
        list(steps)
        assert [hosted.code for hosted in node.logs] == ["SECOND"]


async def test_a_log_that_only_asks_what_it_has_missed_stays_until_it_hears(tmp_path):
    async with opened(tmp_path, None, serving=True) as store:
        node = Node(store, Config(pool_size=0))
        (hosted := node.room("ASKING")).used_at -= 60
        node.committer.enqueue(hosted)
        committing = asyncio.create_task(node.committer.commit_waiting())
        await asyncio.sleep(0)
        assert not list(node.logs.evicting_idle())
        await committing
        await eventually(lambda: not node.logs)
