"""A store that loses what it has acknowledged, under a running server."""

import asyncio
import shutil
import sqlite3
from contextlib import closing

import pytest

from crescent_server.store.interface import Batch, Change, StoreWentBack
from crescent_server.store.sqlite.store import FILE_NAME, SqliteStore
from tests.support.admin import admin
from tests.support.programs import Redis, eventually, http_get
from tests.support.stores import opened

on_redis = pytest.mark.parametrize("maybe_redis", ["redis"], indirect=True)


async def health_becomes(site, status):
    async with asyncio.timeout(30):
        while (await asyncio.to_thread(http_get, f"{site.url}/healthz"))[0] != status:
            await asyncio.sleep(0.03)


async def refusal_of_hello(site, **fields):
    return await (await site.connect()).refusal("hello", protocol=1, **fields)


@on_redis
async def test_an_emptied_redis_is_out_of_service_until_the_backup_is_restored(site, tmp_path, caplog):
    ann = await site.player("Ann")
    for _ in range(2):  # the second time, the node has seen a restore that the empty Redis knows nothing of
        await admin(site, "backup", tmp_path / "backup")
        site.redis.call("FLUSHALL")
        assert await refusal_of_hello(site, token=ann.token) == "unavailable"
        assert await refusal_of_hello(site, name="Ann") == "unavailable"
        await health_becomes(site, 503)
        await admin(site, "restore", tmp_path / "backup", "--replace")
        await health_becomes(site, 200)
        assert (await site.player(token=ann.token)).id == ann.id
    assert "crescent-admin restore FILE --replace" in caplog.text


@pytest.fixture
async def gone_back(tmp_path):
    """A Redis that has restarted from a snapshot, a node that wrote since that, and one that did not."""
    with Redis(tmp_path, durable=False) as redis:
        async with opened(None, redis.url, serving=True) as loser, opened(None, redis.url, serving=True) as other:
            for store in (loser, other):
                await store.write(Change(put={"a": "saved"}))
            redis.call("SAVE")
            await loser.write(Change(put={"a": "lost"}))
            await redis.restart()
            yield redis, loser, other


async def test_a_loss_is_noticed_though_another_node_has_written_more_since(gone_back):
    _, loser, other = gone_back
    for _ in range(3):
        await other.write(Change(put={"b": "1"}))
    with pytest.raises(StoreWentBack):
        await loser.commit(Batch("loser", 1, 0, [], tick=True))


async def test_one_nodes_loss_stops_the_others_and_any_that_starts(gone_back):
    redis, loser, other = gone_back
    for store in (loser, other):
        with pytest.raises(StoreWentBack):
            await store.write(Change(put={"b": "1"}))
    with pytest.raises(StoreWentBack):
        async with opened(None, redis.url, serving=True):
            pass


async def test_restoring_a_backup_of_what_is_left_returns_it_to_service(gone_back, tmp_path, monkeypatch):
    monkeypatch.setenv("CRESCENT_ALLOW_DATA_LOSS", "true")
    redis, loser, _ = gone_back
    with pytest.raises(StoreWentBack):
        await loser.get("a")
    redis.store_flags = ["--redis", redis.url, "--data", tmp_path]
    await admin(redis, "backup", tmp_path / "left")
    await admin(redis, "restore", tmp_path / "left", "--replace")
    assert await loser.write(Change({"a": "saved"}, {"a": "anew"}))


async def test_a_redis_that_has_lost_only_ticks_stays_in_service(tmp_path):
    with Redis(tmp_path, durable=False) as redis:
        async with opened(None, redis.url, serving=True) as store:
            await store.write(Change(put={"a": "saved"}))
            redis.call("SAVE")
            await store.commit(Batch("n", 1, 0, [], tick=True))
            await redis.restart()
            assert await store.write(Change({"a": "saved"}, {"a": "anew"}))


async def test_a_node_that_has_only_ticked_notices_an_emptied_redis(redis):
    async with opened(None, redis.url, serving=True) as store:
        await store.commit(Batch("n", 1, 0, [], tick=True))
        redis.call("FLUSHALL")
        with pytest.raises(StoreWentBack):
            await store.commit(Batch("n", 2, 0, [], tick=True))


@pytest.mark.parametrize("question", [("members", 10), ("rank", "ann"), ("count", 5)], ids=lambda one: one[0])
async def test_an_emptied_redis_does_not_say_that_a_board_is_empty(redis, question):
    async with opened(None, redis.url, serving=True) as store:
        await store.write(Change(scores=[("board", "ann", 1)]))
        redis.call("FLUSHALL")
        with pytest.raises(StoreWentBack):
            await getattr(store, question[0])("board", question[1])


async def test_bringing_back_the_right_redis_returns_it_to_service(tmp_path):
    with Redis(tmp_path / "redis") as redis:
        async with opened(None, redis.url, serving=True) as store:
            await store.write(Change(put={"a": "1"}))
            redis.kill()
            (tmp_path / "redis").rename(tmp_path / "unmounted")
            redis.start()
            with pytest.raises(StoreWentBack):
                await store.get("a")
            redis.kill()
            shutil.rmtree(tmp_path / "redis")
            (tmp_path / "unmounted").rename(tmp_path / "redis")
            redis.start()
            assert await store.get("a") == ["1"]


async def test_a_deleted_folder_is_out_of_service_until_a_restore_and_a_restart(sqlite_site, tmp_path, caplog):
    site, ann = sqlite_site, await sqlite_site.player("Ann")
    await admin(site, "backup", tmp_path / "backup")
    shutil.rmtree(tmp_path / "data")
    assert await refusal_of_hello(site, name="Bob") == "unavailable"
    await health_becomes(site, 503)
    await eventually(lambda: "stop the server" in caplog.text)
    await site.stack.aclose()
    await admin(site, "restore", tmp_path / "backup", "--replace")
    await site.restart()
    assert (await site.player(token=ann.token)).id == ann.id


async def test_a_file_that_is_overwritten_with_its_earlier_self_takes_no_writes(tmp_path):
    seconds = iter(range(100))
    store = SqliteStore(tmp_path, serving=True, wall=lambda: next(seconds))
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as live, closing(sqlite3.connect(":memory:")) as earlier:
        live.backup(earlier)
        for number in range(1, 4):
            await store.commit(Batch("n", number, 0, [], tick=True))
        earlier.backup(live)
    with pytest.raises(StoreWentBack, match="earlier state"):
        await store.write(Change(put={"a": "1"}))
    await store.close()
