"""A restore changes everything or nothing."""

import asyncio
import signal
import subprocess
import sys

import pytest

from crescent_server.store.interface import Change, StoreError
from tests.support.programs import Redis
from tests.support.proxy import Proxy
from tests.support.stores import contents, documented_user, opened

OLD = [["doc", "a", "old"], ["doc", "z", "old"], ["entry", "old", 1, 0, "", "x"], ["score", "s", "old", 1]]
NEW = [
    ["doc", "a", "new"],
    ["doc", "bulk:b", "☾ 🂡"],
    ["due", "new", 7],
    ["entry", "new", 3, 0, "", "y"],
    ["score", "s", "new", 2**53 - 1],
]
CLOCK = ["clock", 5]
KILLED_HALFWAY = """
import asyncio, os, pathlib, signal, sys
from crescent_server.store.choice import open_store

def rows():
    yield ["clock", 5]
    yield from (["doc", str(number), "x" * 10_000] for number in range(500))
    os.kill(os.getpid(), signal.SIGKILL)

async def main():
    await (await open_store(pathlib.Path(sys.argv[1]), sys.argv[2], serving=False)).replace(rows())

asyncio.run(main())
"""


@pytest.fixture(params=["redis-server", "valkey-server"])
def own_redis(tmp_path, request):
    with Redis(tmp_path, request.param, durable=False) as redis:
        yield redis


@pytest.fixture
async def store(own_redis):
    async with opened(None, own_redis.url) as store:
        await store.replace([CLOCK, *OLD])
        yield store


def leftovers(redis):
    """How many keys of a restore remain."""
    return int(redis.call("KEYS crescent:restore:*").split()[0].removeprefix("*"))


def kill_a_restore(folder, url):
    assert subprocess.run([sys.executable, "-c", KILLED_HALFWAY, folder, url or ""]).returncode == -signal.SIGKILL


async def test_a_killed_restore_changes_nothing(tmp_path, maybe_redis):
    url = maybe_redis and maybe_redis.url
    async with opened(tmp_path, url) as store:
        await store.replace([CLOCK, *OLD])
        kill_a_restore(tmp_path, url)
        assert await contents(store) == OLD


async def test_the_next_restore_clears_what_a_killed_one_left(tmp_path, redis):
    kill_a_restore(tmp_path, redis.url)
    assert leftovers(redis)
    async with opened(None, redis.url) as store:
        await store.replace([CLOCK, *NEW])
        assert (await contents(store), leftovers(redis)) == (NEW, 0)


async def test_the_documented_user_can_restore_and_back_up(own_redis, store):
    async with opened(None, documented_user(own_redis)) as limited:
        assert not await limited.is_empty()
        await limited.replace([CLOCK, *NEW])
        assert (await contents(limited), leftovers(own_redis)) == (NEW, 0)


@pytest.mark.parametrize("command", ["scan", "rename", "unlink", "xadd", "zadd", "hset", "set", "smembers", "eval"])
async def test_a_refused_command_changes_nothing(own_redis, store, command):
    async with opened(None, documented_user(own_redis, f"-{command}")) as limited:
        with pytest.raises(StoreError, match="nothing was changed"):
            await limited.replace([CLOCK, *NEW])
    assert (await contents(store), leftovers(own_redis)) == (OLD, 0)


async def test_a_key_refused_in_the_middle_of_the_swap_changes_nothing(own_redis, store):
    all_but_bulk = documented_user(own_redis, "resetkeys", "~crescent:[^b]*")
    async with opened(None, all_but_bulk) as limited:
        with pytest.raises(StoreError, match="RENAME failed"):
            await limited.replace([CLOCK, *NEW])
    assert (await contents(store), leftovers(own_redis)) == (OLD, 0)


@pytest.mark.parametrize(("policy", "words"), [("noeviction", "no room"), ("allkeys-random", "could evict")])
async def test_a_backup_too_large_for_redis_changes_nothing(own_redis, store, policy, words):
    own_redis.call("CONFIG SET maxmemory 5mb")
    own_redis.call("CONFIG SET maxmemory-policy", policy)
    with pytest.raises(StoreError, match=words):
        await store.replace([CLOCK, *(["doc", str(number), "x" * 10_000] for number in range(1000))])
    assert (await contents(store), leftovers(own_redis)) == (OLD, 0)


async def test_a_redis_at_maxmemory_can_be_backed_up(own_redis, store):
    own_redis.call("CONFIG SET maxmemory 1")
    assert own_redis.call("SET a b").startswith("-OOM")
    async with opened(None, documented_user(own_redis)) as reader:
        assert await contents(reader) == OLD


async def test_other_programs_keys_are_left_alone(own_redis, store):
    own_redis.call("SET other 1")
    await store.replace([CLOCK, *NEW])
    assert own_redis.call("EXISTS other") == ":1\r\n"


async def test_of_two_restores_at_once_the_later_is_kept_whole(own_redis, store):
    async def restore_new():
        async with opened(None, own_redis.url) as other:
            await other.replace([CLOCK, *NEW])

    def interrupted_rows():
        yield from (CLOCK, ["doc", "first half", "x" * 200_000])
        asyncio.get_running_loop().run_in_executor(None, asyncio.run, restore_new())
        while "new" not in own_redis.call("GET crescent:doc:a"):
            continue
        yield ["doc", "second half", "x"]

    with pytest.raises(StoreError, match="another restore"):
        await store.replace(interrupted_rows())
    assert await contents(store) == NEW


async def test_a_swap_whose_reply_is_lost_is_made_once(own_redis, store):
    async with Proxy(own_redis.port) as proxy, opened(None, f"redis://127.0.0.1:{proxy.port}") as distant:

        def lose_the_reply_to_swap(data):
            proxy.swallow_replies |= b"\r\nswap\r\n" in data
            return data

        proxy.rewrite = lose_the_reply_to_swap
        restoring = asyncio.create_task(distant.replace([CLOCK, *NEW]))
        while await store.get("a") != ["new"]:
            continue
        await store.write(Change(put={"a": "written since"}))
        proxy.rewrite, proxy.swallow_replies = bytes, False
        proxy.cut()
        await restoring
    assert await store.get("a", "bulk:b") == ["written since", "☾ 🂡"]
