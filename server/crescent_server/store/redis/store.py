"""The shared store: everything in one Redis, for any number of nodes."""

import asyncio
import logging
from collections.abc import AsyncGenerator, AsyncIterator, Awaitable, Callable, Iterable, Sequence
from contextlib import aclosing, suppress
from functools import partial
from itertools import islice
from typing import Any

from pydantic_core import to_json
from redis.asyncio import ConnectionPool, Redis
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff
from redis.exceptions import ConnectionError as RedisConnectionError
from redis.exceptions import MasterDownError, ReadOnlyError, RedisError

from crescent_server.runtime.quiet_log import QuietLog
from crescent_server.store import interface
from crescent_server.store.interface import (
    BULK,
    NUL,
    Batch,
    Change,
    Condition,
    LogEntry,
    LogOutcome,
    Receipt,
    Row,
    StoreError,
    StoreUnavailable,
    refuse_nul,
)
from crescent_server.store.redis.checks import check_requirements, info_of, reason, refuse_cluster
from crescent_server.store.redis.copy import copy_of
from crescent_server.store.redis.durability import durability_warnings, find_risk
from crescent_server.store.redis.keys import PREFIX, doc_key, log_entries, parsed_entries, set_key
from crescent_server.store.redis.pool import FairPool
from crescent_server.store.redis.restore import replace_everything
from crescent_server.store.redis.url import parse_redis_url
from crescent_server.store.redis.writer import Writer, went_back, writing_script

_TIMEOUT = 2
_RANK = """
local score = redis.call('ZSCORE', KEYS[1], ARGV[1])
return score and {redis.call('ZCOUNT', KEYS[1], '-inf', '(' .. score), score}
"""
_CONDITION = """
local clock = redis.call('HMGET', ARGV[1] .. 'clock', 'service', 'wall', 'epoch', 'writes')
local time = redis.call('TIME')
return {redis.call('GET', ARGV[1] .. 'format'), clock[1] or 0, clock[2] or 0, clock[3] or 0, clock[4] or 0,
    time[1] * 1000 + math.floor(time[2] / 1000), redis.call('ZRANGE', ARGV[1] .. 'nodes', -1, -1, 'WITHSCORES')}
"""


def _is_from_replica(error: Exception) -> bool:
    # Before Redis 7, a script's error is a general one that quotes the cause.
    quoted = any(word in str(error) for word in ("READONLY", "MASTERDOWN"))
    return quoted or isinstance(error, (ReadOnlyError, MasterDownError))


class RedisStore:
    def __init__(self, options: dict[str, Any], timeout: float, *, durable: bool) -> None:
        def client(make_pool: Callable[..., ConnectionPool]) -> Any:
            # Every write here is safe to repeat, so a connection that died while idle is replaced at once.
            retry = Retry(NoBackoff(), 1, supported_errors=(RedisConnectionError,))
            pool = make_pool(
                retry=retry,
                decode_responses=True,
                protocol=2,
                redis_connect_func=self._connected,
                **{"socket_timeout": timeout, "socket_connect_timeout": _TIMEOUT, **options},
            )
            return Redis.from_pool(pool)

        self._failovers = 0
        self._serving = False
        self._refusals = QuietLog(logging.getLogger(__name__), most_lines=10)
        self._redis = client(partial(FairPool, max_connections=16, timeout=_TIMEOUT * 2))
        self._logs = client(ConnectionPool)  # connections of its own, so that moves never wait for one
        self._commit = self._logs.register_script(writing_script("commit.lua"))
        self._write = self._redis.register_script(writing_script("change.lua"))
        # Channels are shared by all the numbered databases of a Redis.
        database = self._redis.get_connection_kwargs().get("db", 0)
        self._channel, self._backup_channel = f"{PREFIX}changed:{database}", f"{PREFIX}backup:{database}"
        self._writer = Writer(self._backup_channel, durable=durable)
        self._changed: Callable[[Sequence[str] | None], None] | None = None
        self._followed: set[str] = set()  # as far as Redis knows
        self._unfollowed: set[str] = set()  # which it has yet to hear

    @classmethod
    async def open(cls, url: str, *, serving: bool, durable: bool) -> "RedisStore":
        where, options = parse_redis_url(url)
        store = cls(options, _TIMEOUT if serving else 600, durable=durable)  # a restore ends with one long command
        try:
            await store._check(where, serving=serving, durable=durable)
        except StoreError:
            await store.close()
            raise
        store._serving = serving
        return store

    async def _connected(self, connection: Any) -> None:
        await connection.on_connect_check_health(check_health=False)
        self._writer.reconnected()

    async def _check(self, where: str, *, serving: bool, durable: bool) -> None:
        """Only a server writes here, so a Redis that is full or a replica can still be backed up."""
        try:
            await refuse_cluster(self._redis, where)
            if serving:
                await self._redis.set(PREFIX + "format", interface.FORMAT_VERSION, nx=True)
            interface.check_format(int(await self._redis.get(PREFIX + "format") or 0), where)
            if serving:
                await check_requirements(self._redis, where, PREFIX + "trial", self._channel)
                if await self._redis.hmget(PREFIX + "clock", "went-back") != [None]:
                    raise went_back()
            if durable and (risk := await find_risk(self._redis, await info_of(self._redis, "replication"))):
                raise risk
        # redis-py finds an option bad, or out of place on a Unix socket, only as it connects.
        except (RedisError, OSError, ValueError, TypeError, OverflowError) as error:
            raise StoreError(f"Cannot use {where}: {reason(error)}.") from error

    async def _leave_replica(self) -> None:
        """After a failover the address leads to the new primary, but open connections stay with the old one."""
        self._failovers += 1
        for client in (self._redis, self._logs):
            await client.connection_pool.update_active_connections_for_reconnect()
            with suppress(RedisError, OSError):
                await client.connection_pool.disconnect(inuse_connections=False)

    async def _call(self, call: Awaitable[Any]) -> Any:
        task = asyncio.current_task()
        assert task is not None
        cancellations = task.cancelling()
        try:
            return await call
        except (RedisError, OSError) as error:
            if _is_from_replica(error):
                await self._leave_replica()
            raise self._noted(StoreUnavailable(f"Redis: {reason(error)}")) from error
        except StoreUnavailable as error:
            self._noted(error)
            raise
        finally:
            # On Python 3.11 redis-py swallows a cancellation that arrives as a write ends; shutdown would hang.
            if task.cancelling() > cancellations:
                raise asyncio.CancelledError

    def _noted(self, error: StoreUnavailable) -> StoreUnavailable:
        """A server's callers try again or answer `unavailable`, so the store logs for all of them."""
        if self._serving:
            self._refusals.warn(str(error))
        return error

    async def commit(self, batch: Batch) -> Receipt:
        followed, unfollows = self._followed, set(self._unfollowed)
        followed -= unfollows
        follows = [work.log for work in batch.work if work.log not in followed] if self._changed else []
        times = (interface.OUTAGE_MS, interface.LEASE_MS, interface.CLAIM_MS)
        terms = (self._channel, *times, interface.CLAIMS_PER_TICK, interface.MISSED_IN_A_BATCH, follows, unfollows)
        call = self._writer.run(self._commit, to_json(batch), to_json(terms))
        at, epoch, repeated, verdicts, outdated, nodes, due = await self._call(call)
        followed.update(follows)
        self._unfollowed -= unfollows
        if batch.tick and (repeated or batch.node not in nodes):  # without a lease it was told nothing
            self._follow_afresh()
        accepted = iter([verdict == "1" for verdict in verdicts])
        outcomes = [LogOutcome([], [*islice(accepted, len(work.appends))]) for work in batch.work]
        for index, reset, behind, missed in outdated:
            outcomes[index] = LogOutcome(log_entries(missed), outcomes[index].accepted, bool(reset), bool(behind))
        return Receipt(at, outcomes, epoch, bool(repeated), nodes, due)

    async def read(self, log: str, version: int) -> AsyncGenerator[list[LogEntry], None]:
        while True:
            call = self._redis.xrange(f"{PREFIX}log:{log}", f"0-{version + 1}", count=interface.PAGE_ENTRIES)
            page = parsed_entries(await self._call(call))
            yield page
            if len(page) < interface.PAGE_ENTRIES:
                return
            version = page[-1].version

    async def logs(self) -> list[str]:
        return list(await self._call(self._redis.hkeys(PREFIX + "heads")))

    async def follow(self, node: str, changed: Callable[[Sequence[str] | None], None]) -> None:
        self._changed = changed
        while True:
            failovers = self._failovers
            with suppress(StoreUnavailable):
                async with self._logs.pubsub() as channel:
                    await self._call(channel.subscribe(self._channel))
                    # Our own batches may be silent, so a dead link only shows when a ping goes unanswered.
                    pinged = False
                    while (message := await self._call(channel.get_message(timeout=_TIMEOUT))) or not pinged:
                        if failovers != self._failovers:
                            break  # a replica still answers pings, but may no longer hear what is published
                        pinged = message is None
                        if message is None:
                            await self._call(channel.ping())
                        elif message["type"] == "subscribe":
                            self._follow_afresh()  # whatever was published while we were away is lost
                        elif message["type"] == "message" and not message["data"].startswith(node + " "):
                            changed(message["data"].split()[1:])
            await asyncio.sleep(0.2)

    def _follow_afresh(self) -> None:
        self._followed = set()
        if self._changed:
            self._changed(None)

    def unfollow(self, log: str) -> None:
        if self._changed:
            self._unfollowed.add(log)

    async def release(self, node: str) -> None:
        await self._call(self._redis.zrem(PREFIX + "nodes", node))

    async def get(self, *keys: str) -> list[str | None]:
        if not keys:
            return []
        count = self._writer.count
        receipt, *values = await self._call(self._redis.mget(self._writer.receipt_key, *map(doc_key, keys)))
        if await self._must_read_again(receipt, count):
            return await self.get(*keys)
        return [None if NUL in key else value for key, value in zip(keys, values, strict=True)]

    async def _must_read_again(self, receipt: str | None, count: int) -> bool:
        """A Redis that has gone back would say that a token is unknown, or that a leaderboard is empty."""
        if is_in_doubt := self._serving and self._writer.doubts(receipt, count):
            await self.write(Change())  # it raises, unless a restore is the cause
        return is_in_doubt

    async def _ask(self, question: Callable[[Any], Any]) -> Any:
        """`question` puts one read into a pipeline."""
        count = self._writer.count
        pipeline = question(self._redis.pipeline(transaction=False)).get(self._writer.receipt_key)
        answer, receipt = await self._call(pipeline.execute())
        return await self._ask(question) if await self._must_read_again(receipt, count) else answer

    async def write(self, change: Change) -> bool:
        refuse_nul(change)
        argument = [
            {doc_key(key): value for key, value in change.expect.items()},
            {doc_key(key): value for key, value in change.put.items()},
            # As text, since Lua would round a score to 14 digits.
            [(set_key(name), member, None if score is None else repr(score)) for name, member, score in change.scores],
        ]
        call = self._writer.run(self._write, to_json(argument), interface.FORMAT_VERSION)
        return bool(await self._call(call))

    async def members(self, name: str, limit: int, offset: int = 0) -> list[tuple[str, float]]:
        rows = await self._ask(lambda redis: redis.zrange(set_key(name), offset, offset + limit - 1, withscores=True))
        return [(member, score) for member, score in rows]

    async def rank(self, name: str, member: str) -> tuple[int, float] | None:
        found = await self._ask(lambda redis: redis.eval(_RANK, 1, set_key(name), member))
        return (found[0], float(found[1])) if found else None

    async def count(self, name: str, below: float) -> int:
        return int(await self._ask(lambda redis: redis.zcount(set_key(name), "-inf", f"({below}")))

    async def dump(self) -> AsyncIterator[Row]:
        for row in (await self._call(copy_of(self._redis, self._backup_channel))).rows():
            yield row
        async for found in self._scan(f"{PREFIX}{BULK}*"):
            keys = [key.removeprefix(PREFIX) for key in found]
            for key, value in zip(keys, await self.get(*keys), strict=True):
                if value is not None:
                    yield ["doc", key, value]

    async def _scan(self, pattern: str) -> AsyncGenerator[list[str], None]:
        """It fails with its connection, since a new one may lead to a Redis where the cursor means another place."""
        pool, cursor = self._redis.connection_pool, None
        connection = await self._call(pool.get_connection())
        try:
            while cursor != "0":
                await self._call(connection.send_command("SCAN", cursor or 0, "MATCH", pattern, "COUNT", 1000))
                cursor, found = await self._call(connection.read_response())
                if found:
                    yield found
        finally:
            await pool.release(connection)

    async def replace(self, rows: Iterable[Row], *, unchanged_since: str | None = None) -> None:
        await replace_everything(self._redis, rows, unchanged_since)
        with suppress(StoreUnavailable):  # the data is replaced either way
            await self.write(Change())  # a replica that has this has the rest

    async def condition(self) -> Condition:
        version, service, wall, epoch, writes, now, lease = await self._call(self._redis.eval(_CONDITION, 0, PREFIX))
        is_live = interface.holds_lease(int(lease[1]) if lease else None, int(service), now - int(wall))
        return Condition(int(version or interface.FORMAT_VERSION), is_live, f"{epoch}/{wall}/{writes}")

    async def is_served(self) -> bool:
        first = latest = await self.condition()
        while latest.has_live_node and latest.mark == first.mark:  # a node writes again, or its lease runs out
            await asyncio.sleep(0.2)
            latest = await self.condition()
        return latest.has_live_node

    async def is_empty(self) -> bool:
        async with aclosing(self._scan(f"{PREFIX}doc:*")) as pages:
            async for _ in pages:
                return False
        return not await self._call(self._redis.exists(PREFIX + "heads"))

    async def warnings(self) -> list[str]:
        return list(await self._call(durability_warnings(self._redis)))

    async def close(self) -> None:
        await self._writer.close()
        await self._redis.aclose()
        await self._logs.aclose()
