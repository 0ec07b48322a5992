"""A crowd is told in slices, which share their frames."""

import pytest

from crescent_server.race import views
from crescent_server.rooms.hosted import audience
from crescent_server.runtime import pacing
from tests.support.lines import SEED, known_line
from tests.support.programs import eventually
from tests.support.wire import race


async def test_a_result_is_not_made_again_for_each_slice(sqlite_site, monkeypatch):
    racer, *watchers = await sqlite_site.players(*(f"P{number}" for number in range(21)))
    code, made, result_view = await race(racer), [], views.result_view
    for watcher in watchers:
        await watcher.ok("watch", room=code)
    monkeypatch.setattr(pacing, "SLICE_SECONDS", 0)
    monkeypatch.setattr(audience, "FRAMES_KEPT_MS", 60_000)
    monkeypatch.setattr(views, "result_view", lambda *given, **more: made.append(1) or result_view(*given, **more))
    await racer.ok("stop")
    for watcher in watchers:
        await watcher.next("result")
    assert 0 < len(made) < 10


async def crowd_in_a_race(site, monkeypatch):
    """With the steps that tell them of a first move, which the test takes itself."""
    racers = await site.players(*(f"P{number}" for number in range(views.LARGE_ROOM + 1)))
    await race(*racers, seed=SEED, max_players=len(racers))
    passes = []

    def keep_progress(steps):
        (passes.append if steps.__name__ == "_sending_with_neighbours" else pacing.in_slices)(steps)

    monkeypatch.setattr(audience, "in_slices", keep_progress)
    await racers[0].play(known_line(1))
    await eventually(lambda: passes)
    return racers, passes[0]


async def test_progress_goes_to_a_crowd_one_by_one(sqlite_site, monkeypatch):
    racers, steps = await crowd_in_a_race(sqlite_site, monkeypatch)
    assert len(list(steps)) == len(racers)
    assert (await racers[-1].next("progress"))["players"][0]["home"] == 1


@pytest.mark.parametrize("has_begun", [False, True])
async def test_progress_that_a_change_of_the_room_has_overtaken_is_dropped(sqlite_site, monkeypatch, has_begun):
    racers, steps = await crowd_in_a_race(sqlite_site, monkeypatch)
    if has_begun:
        next(steps)
    await racers[0].ok("stop")
    assert list(steps) == []
