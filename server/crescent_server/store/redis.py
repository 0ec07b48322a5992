"""The shared store: everything in one Redis, for any number of nodes."""

import asyncio
import json
from collections.abc import AsyncGenerator, AsyncIterator, Awaitable, Callable, Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from pydantic_core import to_json
from redis.asyncio import BlockingConnectionPool, Redis
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff
from redis.exceptions import ConnectionError as RedisConnectionError
from redis.exceptions import RedisError

from crescent_server.store import interface
from crescent_server.store.interface import (
    BULK,
    Batch,
    Change,
    Entry,
    LogOutcome,
    Receipt,
    Row,
    StoreError,
    StoreUnavailable,
)

PREFIX = "crescent:"
_TIMEOUT = 2
_WRITE = """
local expect, put, scores = unpack(cjson.decode(ARGV[1]))
for key, value in pairs(expect) do
    if (redis.call('GET', key) or cjson.null) ~= value then return 0 end
end
redis.call('SET', KEYS[1], ARGV[2])  -- a refusal to write must come before anything else has changed
for key, value in pairs(put) do
    if value == cjson.null then redis.call('DEL', key) else redis.call('SET', key, value) end
end
for _, item in ipairs(scores) do
    if item[3] == cjson.null then redis.call('ZREM', item[1], item[2])
    else redis.call('ZADD', item[1], item[3], item[2]) end
end
return 1
"""
_RANK = """
local score = redis.call('ZSCORE', KEYS[1], ARGV[1])
return score and {redis.call('ZCOUNT', KEYS[1], '-inf', '(' .. score), score}
"""
_CLEAR = """
for _, key in ipairs(redis.call('KEYS', ARGV[1] .. '*')) do
    if key ~= ARGV[1] .. 'clock' and key ~= ARGV[1] .. 'format' then redis.call('DEL', key) end
end
redis.call('HINCRBY', ARGV[1] .. 'clock', 'epoch', 1)
"""
_SNAPSHOT = """
local function all(kind, ...)
    local found = {}
    for index, key in ipairs(redis.call('KEYS', ARGV[1] .. kind .. '*')) do
        found[index] = {key:sub(#ARGV[1] + #kind + 1), redis.call((...), key, select(2, ...))}
    end
    return found
end
return {redis.call('HGET', ARGV[1] .. 'clock', 'service') or 0, all('doc:', 'GET'),
    all('set:', 'ZRANGE', 0, -1, 'WITHSCORES'), all('log:', 'XRANGE', '-', '+'),
    redis.call('ZRANGE', ARGV[1] .. 'due', 0, -1, 'WITHSCORES')}
"""


def _doc(key: str) -> str:
    return PREFIX + key if key.startswith(BULK) else f"{PREFIX}doc:{key}"


def _set(name: str) -> str:
    return f"{PREFIX}set:{name}"


def _entries(stream: list[Any]) -> list[Entry]:
    return [Entry(int(key[2:]), int(fields[1]), fields[3], fields[5]) for key, fields in stream]


def _pairs(flat: list[str]) -> list[tuple[str, float]]:
    return list(zip(flat[::2], map(float, flat[1::2]), strict=True))


class RedisStore:
    def __init__(self, url: str, timeout: float) -> None:
        def client(connections: int) -> Any:
            # Every write here is safe to repeat, so a connection that died while idle is replaced at once.
            retry = Retry(NoBackoff(), 1, supported_errors=(RedisConnectionError,))
            return Redis.from_pool(
                BlockingConnectionPool.from_url(
                    url,
                    max_connections=connections,
                    timeout=_TIMEOUT * 2,
                    retry=retry,
                    decode_responses=True,
                    protocol=2,
                    socket_timeout=timeout,
                    socket_connect_timeout=_TIMEOUT,
                )
            )

        self._redis = client(16)
        self._logs = client(2)  # its own connections, so that moves never wait for one
        self._commit = self._logs.register_script(Path(__file__).with_name("commit.lua").read_text())
        self._write = self._redis.register_script(_WRITE)
        self._rank = self._redis.register_script(_RANK)
        # Channels are shared by all the numbered databases of a Redis.
        self._channel = f"{PREFIX}changed:{self._redis.get_connection_kwargs().get('db', 0)}"

    @classmethod
    async def open(cls, url: str, *, serving: bool) -> "RedisStore":
        try:
            store = cls(url, _TIMEOUT if serving else 600)  # a backup is one long command
            parts = urlsplit(url)
        except ValueError as error:
            raise StoreError("--redis needs a URL such as redis://localhost:6379/0.") from error
        where = f"Redis at {parts.netloc.rpartition('@')[2] or parts.path}"  # without the password
        try:
            await store._redis.set(PREFIX + "format", interface.FORMAT_VERSION, nx=True)
            interface.check_format(int(await store._redis.get(PREFIX + "format")), where)
        except (RedisError, OSError, StoreError) as error:
            await store.close()
            if isinstance(error, StoreError):
                raise
            raise StoreError(f"Cannot use {where}: {error}") from error
        return store

    @staticmethod
    async def _call(call: Awaitable[Any]) -> Any:
        task = asyncio.current_task()
        assert task is not None
        cancellations = task.cancelling()
        try:
            return await call
        except (RedisError, OSError) as error:
            raise StoreUnavailable(f"Redis: {error}") from error
        finally:
            # On Python 3.11 redis-py swallows a cancellation that arrives as a write ends; shutdown would hang.
            if task.cancelling() > cancellations:
                raise asyncio.CancelledError

    async def commit(self, batch: Batch) -> Receipt:
        limits = (interface.OUTAGE_MS, interface.LEASE_MS, interface.CLAIM_MS, interface.CLAIMS_PER_TICK)
        arguments = [PREFIX, to_json(batch), *limits, self._channel, interface.MISSED_IN_A_BATCH]
        at, epoch, repeated, verdicts, outdated, nodes, due = await self._call(self._commit(args=arguments))
        accepted = iter(verdicts)
        outcomes = [LogOutcome([], [next(accepted) == "1" for _ in work.appends]) for work in batch.work]
        for index, reset, behind, missed in outdated:
            outcomes[index] = LogOutcome(_entries(missed), outcomes[index].accepted, bool(reset), bool(behind))
        return Receipt(at, outcomes, epoch, bool(repeated), nodes, due)

    async def read(self, log: str, version: int) -> AsyncGenerator[list[Entry], None]:
        while True:
            call = self._redis.xrange(f"{PREFIX}log:{log}", f"0-{version + 1}", count=interface.PAGE_ENTRIES)
            page = [
                Entry(int(key[2:]), int(fields["at"]), fields["lane"], fields["body"])
                for key, fields in await self._call(call)
            ]
            yield page
            if len(page) < interface.PAGE_ENTRIES:
                return
            version = page[-1].version

    async def follow(self, node: str, changed: Callable[[Sequence[str] | None], None]) -> None:
        while True:
            with suppress(StoreUnavailable):
                async with self._logs.pubsub() as channel:
                    await self._call(channel.subscribe(self._channel))
                    # Our own batches may be silent, so a dead link only shows when a ping goes unanswered.
                    pinged = False
                    while (message := await self._call(channel.get_message(timeout=_TIMEOUT))) or not pinged:
                        pinged = message is None
                        if message is None:
                            await self._call(channel.ping())
                        elif message["type"] == "subscribe":
                            changed(None)  # whatever was published while we were away is lost
                        elif message["type"] == "message" and not message["data"].startswith(node + " "):
                            changed(message["data"].split()[1:])
            await asyncio.sleep(0.2)

    async def release(self, node: str) -> None:
        await self._call(self._redis.pipeline().zrem(PREFIX + "nodes", node).execute())

    async def get(self, *keys: str) -> list[str | None]:
        return list(await self._call(self._redis.mget([_doc(key) for key in keys]))) if keys else []

    async def write(self, change: Change) -> bool:
        argument = [
            {_doc(key): value for key, value in change.expect.items()},
            {_doc(key): value for key, value in change.put.items()},
            # As text, since Lua would round a score to 14 digits.
            [(_set(name), member, None if score is None else repr(score)) for name, member, score in change.scores],
        ]
        call = self._write(keys=[PREFIX + "format"], args=[json.dumps(argument), interface.FORMAT_VERSION])
        return bool(await self._call(call))

    async def members(self, name: str, limit: int, offset: int = 0) -> list[tuple[str, float]]:
        rows = await self._call(self._redis.zrange(_set(name), offset, offset + limit - 1, withscores=True))
        return [(member, score) for member, score in rows]

    async def rank(self, name: str, member: str) -> tuple[int, float] | None:
        found = await self._call(self._rank(keys=[_set(name)], args=[member]))
        return (found[0], float(found[1])) if found else None

    async def dump(self) -> AsyncIterator[Row]:
        clock, docs, sets, logs, due = await self._call(self._redis.eval(_SNAPSHOT, 0, PREFIX))
        yield ["clock", int(clock)]
        for key, value in docs:
            yield ["doc", key, value]
        for name, flat in sets:
            for member, score in _pairs(flat):
                yield ["score", name, member, score]
        for log, stream in logs:
            for entry in _entries(stream):
                yield ["entry", log, *entry]
        for log, at in _pairs(due):
            yield ["due", log, int(at)]
        cursor = None
        while cursor != 0:
            cursor, found = await self._call(self._redis.scan(cursor or 0, f"{PREFIX}{BULK}*", 1000))
            keys = [key.removeprefix(PREFIX) for key in found]
            for key, value in zip(keys, await self.get(*keys), strict=True):
                if value is not None:
                    yield ["doc", key, value]

    async def replace(self, rows: Iterable[Row]) -> None:
        pipeline = self._redis.pipeline()
        pipeline.eval(_CLEAR, 0, PREFIX)
        for row in rows:
            match row:
                case ["clock", service]:
                    pipeline.hset(PREFIX + "clock", mapping={"service": service, "wall": 0})
                case ["doc", key, value]:
                    pipeline.set(_doc(key), value)
                case ["score", name, member, score]:
                    pipeline.zadd(_set(name), {member: score})
                case ["entry", log, version, at, lane, body]:
                    pipeline.xadd(f"{PREFIX}log:{log}", {"at": at, "lane": lane, "body": body}, f"0-{version}")
                    pipeline.hset(PREFIX + "heads", log, version)
                case ["due", log, at]:
                    pipeline.zadd(PREFIX + "due", {log: at})
        await self._call(pipeline.execute())

    async def is_empty(self) -> bool:
        script = "return #redis.call('KEYS', ARGV[1] .. 'doc:*') + redis.call('EXISTS', ARGV[1] .. 'heads')"
        return not await self._call(self._redis.eval(script, 0, PREFIX))

    async def warnings(self) -> list[str]:
        wanted = {"appendonly": "yes", "appendfsync": "always", "maxmemory-policy": "noeviction"}
        try:
            found = {key: (await self._redis.config_get(key)).get(key) for key in wanted}
        except RedisError:
            return ["Redis does not show its settings. Check that it has appendonly yes and appendfsync always."]
        return [
            f"Redis has {key} {found[key]}, so it can lose acknowledged moves. Set {key} {value}."
            for key, value in wanted.items()
            if found[key] != value
        ]

    async def close(self) -> None:
        await self._redis.aclose()
        await self._logs.aclose()
