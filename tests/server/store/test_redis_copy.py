"""A backup of Redis beside servers that go on writing."""

import asyncio
from itertools import count
from random import Random

import pytest

from crescent_server.store.interface import BULK, CONTROL, NEVER, Append, Batch, Change, LogWork, StoreUnavailable
from crescent_server.store.redis import copy as redis_copy
from tests.support.programs import Redis
from tests.support.proxy import Proxy
from tests.support.stores import contents, documented_user, opened


class Writer:
    """Changes everything at random, and keeps what the store held after each write."""

    def __init__(self, store, seed):
        self.store, self.random, self.numbers, self.heads, self.states = store, Random(seed), count(1), {}, []

    async def write(self):
        pick, number = self.random.randrange, next(self.numbers)
        if pick(2):
            put = {f"d{pick(40)}": self.random.choice([None, str(number), "я/\\"]) for _ in range(8)}
            scores = [(f"s{pick(3)}", f"m{pick(200)}", self.random.choice([None, number / 3])) for _ in range(30)]
            await self.store.write(Change(put=put, scores=list({row[:2]: row for row in scores}.values())))
        else:
            work = [self._work(f"room:{room}", str(number)) for room in self.random.sample(range(10), 4)]
            await self.store.commit(Batch("n", number, 0, work))

    def _work(self, log, body):
        plain, head = Append(CONTROL, body=body, due_in=self.random.randrange(10**6)), self.heads.get(log, 0)
        restart, delete = plain._replace(restart=True, next_due=10**7), Append(CONTROL, restart=True, next_due=NEVER)
        append = self.random.choices([plain, restart, delete], [8, 1, 1])[0]
        self.heads[log] = head + 1 if append.body else 0
        return LogWork(log, head, [append])

    async def write_during(self, task):
        self.states.append(await self.held())
        while not task.done():
            await self.write()
            self.states.append(await self.held())

    async def held(self):
        return sorted(row for row in (await redis_copy._all_at_once(self.store._redis)).rows() if row[0] != "clock")


async def copied_beside_writes(url, seed):
    async with opened(None, url, serving=True) as store, opened(None, url) as reader:
        writer = Writer(store, seed)
        for _ in range(100):
            await writer.write()
        await writer.write_during(copying := asyncio.create_task(contents(reader)))
        return await copying, writer.states


@pytest.fixture(autouse=True)
def small_pages(monkeypatch):
    for name in ("KEYS_A_PAGE", "MEMBERS_A_PAGE", "PAGES_AT_ONCE", "PAGE_ENTRIES"):
        monkeypatch.setattr(redis_copy, name, 2)


@pytest.mark.parametrize("seed", range(4))
async def test_a_copy_that_is_made_bit_by_bit_is_of_one_moment(redis, seed, caplog):
    copy, states = await copied_beside_writes(redis.url, seed)
    assert len(states) > 5 and copy in states and not caplog.records


@pytest.mark.parametrize("rules", [["-PUBSUB"], ["resetchannels", "&crescent:changed:0"]])
async def test_a_copy_that_cannot_hear_the_writes_is_made_at_once_and_says_so(tmp_path, rules, caplog, monkeypatch):
    monkeypatch.setattr(redis_copy, "NEWS_SECONDS", 0.2)
    with Redis(tmp_path, durable=False) as redis:
        copy, states = await copied_beside_writes(documented_user(redis, *rules), 1)
    assert copy in states and "holds Redis up" in caplog.text


async def test_a_copy_lacks_nothing_when_the_address_goes_over_to_another_redis(redis, tmp_path, monkeypatch):
    """Each Redis scans in an order of its own."""
    read_pages, docs = redis_copy._read_pages, {f"d{number}": "x" for number in range(200)}

    async def failing_over(client, copy):
        async for _ in read_pages(client, copy):
            if len(copy.docs) >= 100 and address.target_port != successor.port:
                address.target_port = successor.port
                address.cut()
            yield

    monkeypatch.setattr(redis_copy, "_read_pages", failing_over)
    with Redis(tmp_path, durable=False) as successor:
        for url in (redis.url, successor.url):
            async with opened(None, url) as store:
                await store.write(Change(put=docs))
        async with Proxy(redis.port) as address, opened(None, f"redis://127.0.0.1:{address.port}") as reader:
            assert len(await contents(reader)) == len(docs)


async def test_a_backup_fails_if_its_connection_is_lost_among_the_games(redis):
    async with Proxy(redis.port) as address, opened(None, f"redis://127.0.0.1:{address.port}") as store:
        await store.write(Change(put={f"{BULK}{number}": "x" for number in range(2500)}))
        rows = store.dump()
        assert [(await anext(rows))[0] for _ in range(2)] == ["clock", "doc"]
        address.cut()
        with pytest.raises(StoreUnavailable):
            async for _ in rows:
                pass
