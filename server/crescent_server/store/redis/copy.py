"""A copy of one moment in Redis, without the bulky documents.

It is read a little at a time, so that no move waits. What the servers write meanwhile is published (`writing.lua`), and
applied to the copy afterwards.
"""

import json
import logging
from collections import defaultdict
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import suppress
from typing import Any

from redis.exceptions import ResponseError

from crescent_server.store.interface import FORMAT_VERSION, PAGE_ENTRIES, LogEntry, Row
from crescent_server.store.redis.keys import PREFIX, log_entries, parsed_entries

log = logging.getLogger(__name__)

KEYS_A_PAGE, MEMBERS_A_PAGE, PAGES_AT_ONCE = 1000, 500, 25
NEWS_SECONDS = 2  # for what has been published already to arrive
_DOC, _SET, _LOG, _DUE = (PREFIX + kind for kind in ("doc:", "set:", "log:", "due"))
# SCAN, since an ACL often forbids KEYS. Inside one script it sees one moment.
_ALL_AT_ONCE = """
local found, cursor = {{ARGV[1] .. 'due', redis.call('ZRANGE', ARGV[1] .. 'due', 0, -1, 'WITHSCORES')}}, '0'
local readers = {
    ['doc:'] = function(key) return redis.call('GET', key) end,
    ['set:'] = function(key) return redis.call('ZRANGE', key, 0, -1, 'WITHSCORES') end,
    ['log:'] = function(key) return redis.call('XRANGE', key, '-', '+') end,
}
repeat
    local page = redis.call('SCAN', cursor, 'MATCH', ARGV[1] .. '???:*', 'COUNT', 1000)
    cursor = page[1]
    for _, key in ipairs(page[2]) do
        local read = readers[key:sub(#ARGV[1] + 1, #ARGV[1] + 4)]
        if read then found[#found + 1] = {key, read(key)} end
    end
until cursor == '0'
return {redis.call('HGET', ARGV[1] .. 'clock', 'service') or 0, found}
"""


class Copy:
    """By Redis's own keys."""

    def __init__(self) -> None:
        self.clock = 0
        self.docs: dict[str, str] = {}
        self.sets: dict[str, dict[str, float]] = defaultdict(dict)
        self.logs: dict[str, dict[int, LogEntry]] = defaultdict(dict)

    def add_entries(self, key: str, entries: Sequence[LogEntry]) -> None:
        self.logs[key].update((entry.version, entry) for entry in entries)

    def redo(self, command: list[str]) -> None:
        """The copy may or may not hold its effect already, and ends the same either way."""
        match command:
            case ["SET", key, value] if key.startswith(_DOC):
                self.docs[key] = value
            case ["DEL", key]:
                self.docs.pop(key, None)
            case ["ZADD", key, "LT", score, member]:
                self.sets[key][member] = min(float(score), self.sets[key].get(member, float(score)))
            case ["ZADD", key, score, member]:
                self.sets[key][member] = float(score)
            case ["ZREM", key, member]:
                self.sets[key].pop(member, None)
            case ["XADD", key, entry_id, *fields]:
                self.add_entries(key, log_entries([(entry_id, fields)]))
            case ["UNLINK", key]:
                self.logs.pop(key, None)

    def rows(self) -> Iterator[Row]:
        yield ["clock", self.clock]
        yield from (["doc", key.removeprefix(_DOC), value] for key, value in self.docs.items())
        for key, members in self.sets.items():
            if key != _DUE:
                yield from (["score", key.removeprefix(_SET), *member] for member in members.items())
        for key, entries in self.logs.items():
            yield from (["entry", key.removeprefix(_LOG), *entry] for entry in sorted(entries.values()))
        yield from (["due", name, int(at)] for name, at in self.sets[_DUE].items())


async def copy_of(redis: Any, channel: str) -> Copy:
    if int(await redis.get(PREFIX + "format") or FORMAT_VERSION) == FORMAT_VERSION:  # older servers publish nothing
        with suppress(ResponseError):
            if copy := await _bit_by_bit(redis, channel):
                return copy
        log.warning("The backup cannot follow what is being written, so it holds Redis up while it copies.")
    return await _all_at_once(redis)


async def _all_at_once(redis: Any) -> Copy:
    copy, (clock, found) = Copy(), await redis.eval(_ALL_AT_ONCE, 0, PREFIX)
    copy.clock = int(clock)
    for key, value in found:
        if key.startswith(_DOC):
            copy.docs[key] = value
        elif key.startswith(_LOG):
            copy.add_entries(key, log_entries(value))
        else:
            copy.sets[key] = dict(zip(value[::2], map(float, value[1::2]), strict=True))
    return copy


async def _bit_by_bit(redis: Any, channel: str) -> Copy | None:
    """None if a write went unheard: on a replica, under a narrow ACL, after a lost connection or across a restore."""
    copy, heard, answers = Copy(), dict[int, list[list[str]]](), list[str]()

    async def clock() -> list[int]:
        return [int(value or 0) for value in await redis.hmget(PREFIX + "clock", "epoch", "writes", "service")]

    async def listen(seconds: float) -> None:
        while message := await news.get_message(timeout=seconds):
            if message["type"] == "message":
                number, commands = json.loads(message["data"])
                heard[int(number)] = commands
            else:
                answers.append(message["type"])
                return

    async with redis.pubsub() as news:
        await news.subscribe(channel)
        await listen(NEWS_SECONDS)
        epoch, first, _ = await clock()
        async for _ in _read_pages(redis, copy):
            await listen(0)
        last_epoch, last, copy.clock = await clock()
        await news.ping()  # its answer follows all that was published before
        await listen(NEWS_SECONDS)
    if answers != ["subscribe", "pong"]:
        return None  # it may have reached another Redis, where the cursors mean other places
    numbers = range(first + 1, last + 1)
    if last_epoch != epoch or last < first or any(number not in heard for number in numbers):
        return None
    for number in numbers:
        for command in heard[number]:
            copy.redo(command)
    return copy


async def _read_pages(redis: Any, copy: Copy) -> AsyncIterator[None]:
    """Yields after each step."""
    cursor, unread = None, list[tuple[str, int]]([(_DUE, 0)])
    while cursor != 0:
        cursor, keys = await redis.scan(cursor or 0, PREFIX + "???:*", KEYS_A_PAGE)
        if docs := [key for key in keys if key.startswith(_DOC)]:
            found = zip(docs, await redis.mget(docs), strict=True)
            copy.docs.update((key, value) for key, value in found if value is not None)
        yield
        unread += [(key, 0) for key in keys if key.startswith((_SET, _LOG))]
        while unread:
            unread = unread[PAGES_AT_ONCE:] + await _read_on(redis, copy, unread[:PAGES_AT_ONCE])
            yield


async def _read_on(redis: Any, copy: Copy, places: list[tuple[str, int]]) -> list[tuple[str, int]]:
    """A page of each set or log, from its cursor or after its version. Gives the places of those that have more."""
    pipeline, more = redis.pipeline(transaction=False), []
    for key, place in places:
        if key.startswith(_LOG):
            pipeline.xrange(key, f"0-{place + 1}", count=PAGE_ENTRIES)
        else:
            pipeline.zscan(key, place, count=MEMBERS_A_PAGE)
    for (key, _), page in zip(places, await pipeline.execute(), strict=True):
        if key.startswith(_LOG):
            copy.add_entries(key, entries := parsed_entries(page))
            place = entries[-1].version if len(entries) == PAGE_ENTRIES else 0
        else:
            place = page[0]
            copy.sets[key].update(page[1])
        if place:
            more.append((key, place))
    return more
