"""Replacing everything in Redis, or nothing. `restore.lua` has the steps."""

import json
import secrets
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from redis.exceptions import RedisError, ResponseError

from crescent_server.store.interface import FORMAT_VERSION, Row, StoreError, StoreTaken, changed_meanwhile
from crescent_server.store.redis.checks import reason
from crescent_server.store.redis.durability import evicts_live_data
from crescent_server.store.redis.keys import PREFIX, doc_key, set_key

# Redis checks its memory once for a script, and serves nobody else while it runs.
_CHARACTERS_PER_STEP = 100_000


async def replace_everything(redis: Any, rows: Iterable[Row], unchanged_since: str | None) -> None:
    script, restore = Path(__file__).with_name("restore.lua").read_text(), secrets.token_hex(8)

    async def step(name: str, *arguments: str) -> None:
        await redis.eval(script, 0, PREFIX, name, restore, *arguments)

    swap_sent = False
    try:
        if await evicts_live_data(redis):
            raise StoreError(
                "Redis could evict live data to make room for the backup, so nothing was changed. "
                "Set maxmemory-policy noeviction."
            )
        await step("begin")
        for commands in _in_portions(_commands(rows)):
            await step("stage", commands)
        swap_sent = True
        await step("swap", unchanged_since or "")
    except (RedisError, OSError) as error:
        raise _failure(error, swap_sent) from error
    finally:
        with suppress(RedisError, OSError):  # the next restore clears what this one cannot
            await step("clear")


def _failure(error: Exception, swap_sent: bool) -> StoreError:
    if "written meanwhile" in str(error):
        return changed_meanwhile()
    if "another restore has begun" in str(error):
        return StoreTaken("Redis did not take the backup (another restore has begun), so nothing was changed.")
    if "'maxmemory'" in str(error):
        return StoreError(
            "Redis has no room for the backup beside its present data, so nothing was changed. Raise maxmemory."
        )
    # BUSY can be the answer to a repeat while the first swap still runs.
    refused = isinstance(error, ResponseError) and not str(error).startswith("BUSY")
    if swap_sent and not refused:
        return StoreError(
            f"Redis did not confirm the last step of the restore ({reason(error)}). "
            "It holds either all the old data or all the new; restore again to be sure."
        )
    return StoreError(f"Redis did not take the backup ({reason(error)}), so nothing was changed.")


def _commands(rows: Iterable[Row]) -> Iterator[list[object]]:
    yield ["SET", PREFIX + "format", FORMAT_VERSION]
    yield ["HSET", PREFIX + "clock", "wall", 0]
    for row in rows:
        match row:
            case ["clock", service]:
                yield ["HSET", PREFIX + "clock", "service", service]
            case ["doc", key, value]:
                yield ["SET", doc_key(key), value]
            case ["score", name, member, score]:
                yield ["ZADD", set_key(name), score, member]
            case ["entry", log, version, at, lane, body]:
                yield ["XADD", f"{PREFIX}log:{log}", f"0-{version}", "at", at, "lane", lane, "body", body]
                yield ["HSET", PREFIX + "heads", log, version]
            case ["due", log, at]:
                yield ["ZADD", PREFIX + "due", at, log]


def _in_portions(commands: Iterable[list[object]]) -> Iterator[str]:
    """JSON lists of commands. Every word is text, since Lua would round a number to 14 digits."""
    portion: list[list[str]] = []
    size = 0
    for command in commands:
        portion.append([str(word) for word in command])
        size += sum(map(len, portion[-1]))
        if size >= _CHARACTERS_PER_STEP:
            yield json.dumps(portion)
            portion, size = [], 0
    yield json.dumps(portion)
