"""Full garbage collections stall a large server, so what is evicted must not wait for one."""

import gc
import weakref

from tests.support.events import check_in, create, finish
from tests.support.programs import eventually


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
        monkeypatch.setattr("crescent_server.hosting.logs.EVICT_SECONDS", 0)
        await eventually(lambda: room() is None, 10)
    finally:
        gc.enable()
