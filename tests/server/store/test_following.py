"""A node hears of the logs that it has in memory, and of no others."""

import asyncio
from contextlib import AsyncExitStack
from itertools import count

import pytest

from crescent_server.store.interface import Append, Batch, LogWork
from tests.support.programs import eventually
from tests.support.stores import opened


class Pair:
    def __init__(self, writer, reader):
        self.writer, self.reader, self.heard, self.numbers = writer, reader, [], count(1)

    async def read(self, *logs, tick=False):
        await self.reader.commit(Batch("reader", next(self.numbers), 0, [LogWork(log, 0, []) for log in logs], tick))

    async def told_of(self, *logs):
        """Writes to each in one batch, and gives those that the reader then hears of."""
        self.heard.clear()
        work = [LogWork(log, 0, [Append(lane := str(next(self.numbers)), lane, "x")]) for log in logs]
        await self.writer.commit(Batch("writer", next(self.numbers), 0, work))
        return await eventually(lambda: self.heard and self.heard[0])


@pytest.fixture
async def pair(redis):
    async with AsyncExitStack() as stack:
        pair = Pair(*[await stack.enter_async_context(opened(None, redis.url, serving=True)) for _ in range(2)])
        following = asyncio.create_task(pair.reader.follow("reader", pair.heard.append))
        await eventually(lambda: pair.heard)
        await pair.read(tick=True)
        await pair.read("a", "b")
        yield pair
        following.cancel()
        await asyncio.wait([following])


async def test_only_logs_that_it_has_read_are_announced(pair):
    assert await pair.told_of("a", "c") == ["a"]


async def test_a_log_that_it_has_let_go_is_not_announced_until_it_is_read_again(pair):
    pair.reader.unfollow("a")
    await pair.read()
    assert await pair.told_of("a", "b") == ["b"]
    await pair.read("a")
    assert await pair.told_of("a", "b") == ["a", "b"]


async def test_a_node_that_had_lost_its_lease_looks_at_everything_again(pair):
    await pair.writer.release("reader")
    pair.heard.clear()
    await pair.read(tick=True)
    assert pair.heard == [None]
