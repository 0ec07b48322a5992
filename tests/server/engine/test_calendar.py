"""What ends at an hour of a day does not wait out an outage."""

import asyncio
from datetime import UTC, datetime, timedelta

import pytest

from tests.support.lines import line_to
from tests.support.programs import eventually

EVENING, MIDNIGHT = datetime(2030, 5, 1, 23, 45, tzinfo=UTC), datetime(2030, 5, 2, tzinfo=UTC)


@pytest.fixture
async def daily_run(site):
    """Ann has two cards home. The test moves the calendar on while service time all but stands, as in an outage."""
    now = [EVENING]
    await site.start(wall=lambda: now[0], solver_queue=0)
    ann = await site.player("Ann")
    ann.room = (await ann.ok("daily"))["room"]
    await ann.ok("start")
    await ann.board()
    await ann.play(line_to(ann.game, 2))
    return ann, now


async def test_a_daily_run_takes_no_move_once_its_seed_is_public(daily_run):
    ann, now = daily_run
    now[0] = MIDNIGHT
    assert await ann.refusal("move", race=ann.race, seq=ann.seq + 1, move="*") == "race_over"


async def test_a_daily_run_closes_at_midnight_and_keeps_its_score(daily_run):
    ann, now = daily_run
    now[0] = MIDNIGHT
    (row,) = (await ann.next("result"))["standings"]
    assert (row["state"], row["home"]) == ("timed_out", 2)


async def test_a_daily_result_that_is_open_at_midnight_offers_its_replay(daily_run):
    ann, now = daily_run
    await ann.ok("stop")
    assert "replay" not in (await ann.next("room", phase="finished"))["you"]["offers"]
    now[0] = MIDNIGHT
    await ann.next(
        "room", lambda room: room["last_result"] and room["last_result"]["seed"] and "replay" in room["you"]["offers"]
    )


async def test_its_clock_shows_the_time_to_midnight(daily_run):
    ann, now = daily_run
    now[0] = MIDNIGHT - timedelta(seconds=30)
    assert (await ann.ok("join", room=ann.room))["remaining_ms"] == 30_000


async def test_a_run_that_no_node_has_in_memory_is_closed_too(site, daily_run):
    ann, now = daily_run
    bob, node = await site.player("Bob"), site.nodes[0]
    await ann.close()
    hosted = node.room(ann.room)
    await eventually(lambda: not hosted.current.record.is_attended)
    await until_rows(site, lambda rows: all(row[2] > node.committer.now() + 60_000 for row in rows if row[0] == "due"))
    await eventually(lambda: hosted.idle)
    hosted.evict()
    now[0] = MIDNIGHT
    await until_rows(site, lambda rows: ["score", "races"] in [row[:2] for row in rows])
    assert [row["value"] for row in (await bob.ok("leaderboard", board="daily", day="2030-05-01"))["rows"]] == [2]
    await until_rows(site, lambda rows: ["score", "calendar"] not in [row[:2] for row in rows])


async def until_rows(site, condition):
    async with asyncio.timeout(30):
        while not condition([row async for row in site.store.dump()]):
            await asyncio.sleep(0.1)
