"""Connections to Redis, for a crowd."""

import asyncio

from crescent_server.store.redis.pool import FairPool
from tests.support.programs import counts_turn_by_turn


async def test_a_crowd_gets_idle_connections_one_to_a_turn_of_the_loop(redis):
    pool, given = FairPool.from_url(redis.url, max_connections=4), []

    async def take():
        given.append(await pool.get_connection())

    try:
        for connection in [await pool.get_connection() for _ in range(4)]:
            await pool.release(connection)
        counts, *_ = await asyncio.gather(counts_turn_by_turn(given, until=4), *(take() for _ in range(4)))
    finally:
        await pool.disconnect()
    assert counts == [0, 1, 2, 3, 4]
