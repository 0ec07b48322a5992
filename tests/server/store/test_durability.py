"""A store that may forget is refused, with the way to mend it."""

import asyncio
import re

import pytest

from crescent_server.admin import backup
from crescent_server.store.interface import Change, StoreMayForget, StoreWentBack
from crescent_server.store.redis import writer
from crescent_server.store.sqlite import network_folder
from tests.support.admin import admin
from tests.support.programs import Redis, Server, eventually, run
from tests.support.stores import documented_user, opened

WEAK = ["appendonly no", "appendfsync everysec", "no-appendfsync-on-rewrite yes", "maxmemory-policy allkeys-lru"]


async def refusal(url, folder=None):
    with pytest.raises(StoreMayForget) as caught:
        async with opened(folder, url, serving=True, durable=True):
            pass
    return str(caught.value)


async def follow(message, redis):
    """Runs the lines that it gives."""
    lines = re.findall(r"^    (.*)", message, re.MULTILINE)
    assert {redis.call(line) for line in lines} == {"+OK\r\n"}
    await eventually(lambda: "aof_rewrite_in_progress:0" in redis.call("INFO persistence"))


def with_file(redis, folder):
    (folder / "redis.conf").touch()
    redis.command.insert(1, str(folder / "redis.conf"))
    return redis


async def test_a_stock_redis_is_refused_and_the_lines_given_mend_it_for_good(tmp_path):
    redis = with_file(Redis(tmp_path, durable=False), tmp_path)
    del redis.command[-2:]  # so that the file decides
    with redis:
        done = run("crescent-server", "--redis", redis.url, "--port", 0)
        assert done.returncode == 1 and "--allow-data-loss" in done.stderr
        await follow(done.stderr, redis)
        await redis.restart()
        async with opened(None, redis.url, serving=True, durable=True) as store:
            assert await store.warnings() == []


def test_the_flag_starts_a_server_on_a_stock_redis_with_a_warning(tmp_path):
    with Redis(tmp_path, durable=False) as redis, Server(tmp_path, redis, "--allow-data-loss") as server:
        assert server.health() == 200 and "CONFIG SET appendonly yes" in server.log.read_text()


@pytest.mark.parametrize("setting", WEAK)
async def test_each_weak_setting_is_named(tmp_path, setting):
    with Redis(tmp_path) as redis:
        redis.call("CONFIG SET", setting)
        assert f"as it has {setting}." in await refusal(redis.url)


@pytest.mark.parametrize("setting", ["appendonly no", "appendfsync everysec", "maxmemory-policy volatile-lru"])
async def test_a_weak_setting_is_found_where_config_is_hidden(tmp_path, setting):
    with with_file(Redis(tmp_path, "valkey-server"), tmp_path) as redis:
        redis.call("CONFIG SET", setting)
        message = await refusal(url := documented_user(redis))
        assert f"as it has {setting.split()[0]}" in message
        await follow(message, redis)
        async with opened(None, url, serving=True, durable=True) as store:
            assert await store.warnings() == []


async def test_a_redis_that_hides_info_is_refused_until_it_shows_it(tmp_path):
    with Redis(tmp_path) as redis:
        await follow(await refusal(url := documented_user(redis, "-info")), redis)
        async with opened(None, url, serving=True, durable=True) as store:
            assert await store.write(Change(put={"a": "1"}))


async def test_a_redis_that_can_show_nothing_of_its_syncs_earns_a_warning(tmp_path):
    with Redis(tmp_path, "valkey-server") as redis:
        async with opened(None, documented_user(redis, "-waitaof"), serving=True, durable=True) as store:
            assert "cannot tell" in (await store.warnings())[0]


async def test_a_redis_that_is_weakened_while_it_runs_takes_no_writes_until_it_is_mended(tmp_path, monkeypatch):
    monkeypatch.setattr(writer, "LOOK_SECONDS", 0)
    with Redis(tmp_path) as redis:
        async with opened(None, redis.url, serving=True, durable=True) as store:
            redis.call("CONFIG SET appendfsync no")
            with pytest.raises(StoreMayForget):
                await store.write(Change(put={"a": "1"}))
            redis.call("CONFIG SET appendfsync always")
            assert await store.write(Change({"a": None}, {"a": "1"}))


async def keep_writing(store):
    for _ in range(1000):
        await store.write(Change())


async def test_a_busy_writer_finds_a_weakened_redis_with_no_write_waiting_for_the_look(tmp_path, monkeypatch):
    monkeypatch.setattr(writer, "LOOK_SECONDS", 3600)
    monkeypatch.setattr(writer, "EARLY", 1)
    with Redis(tmp_path) as redis:
        async with opened(None, redis.url, serving=True, durable=True) as store:
            await asyncio.gather(store.get("a"), store.get("a"))  # opening a connection would force a look
            await store.write(Change())
            redis.call("CONFIG SET appendfsync no")
            assert await store.write(Change())
            with pytest.raises(StoreMayForget):
                await keep_writing(store)


@pytest.mark.parametrize(
    ("flags", "error"), [(["--appendfsync", "no"], StoreMayForget), (["--appendonly", "no"], StoreWentBack)]
)
async def test_a_redis_that_restarts_weaker_acknowledges_not_one_write(tmp_path, monkeypatch, flags, error):
    monkeypatch.setattr(writer, "LOOK_SECONDS", 3600)
    with Redis(tmp_path) as redis:
        async with opened(None, redis.url, serving=True, durable=True) as store:
            await store.write(Change(put={"a": "1"}))
            redis.command += flags
            await redis.restart()
            for _ in range(2):
                with pytest.raises(error):
                    await store.write(Change(put={"a": "2"}))


@pytest.mark.parametrize("command", ["restore", "move"])
async def test_data_is_put_into_a_stock_redis_only_on_request(tmp_path, monkeypatch, command):
    async with opened(tmp_path) as source:
        await source.write(Change(put={"a": "1"}))
        await backup.back_up(source, tmp_path / "backup")
    with Redis(tmp_path / "redis", durable=False) as redis:
        redis.store_flags = ["--data", tmp_path, "--redis", redis.url if command == "restore" else ""]
        argument = tmp_path / "backup" if command == "restore" else redis.url
        assert "CRESCENT_ALLOW_DATA_LOSS" in await admin(redis, command, argument, status=1)
        assert redis.call("DBSIZE") == ":0\r\n"
        monkeypatch.setenv("CRESCENT_ALLOW_DATA_LOSS", "true")
        await admin(redis, command, argument)


@pytest.fixture
def share(tmp_path, monkeypatch):
    """Linux's table of mounts, with a share that has a local disk inside it."""
    table = f"/dev/a / ext4 rw 0 0\nnas:/ {tmp_path}/my\\040share nfs4 rw 0 0\n"
    (tmp_path / "mounts").write_text(f"{table}/dev/b {tmp_path}/my\\040share/disk xfs rw 0 0\n")
    monkeypatch.setattr(network_folder, "LINUX_MOUNTS", tmp_path / "mounts")
    monkeypatch.setattr(network_folder.sys, "platform", "linux")
    (tmp_path / "my share").mkdir()
    (tmp_path / "link").symlink_to(tmp_path / "my share")
    return tmp_path / "my share"


@pytest.mark.parametrize("folder", ["my share", "my share/new/data", "link/data"])
async def test_a_network_folder_is_refused_before_anything_is_written(share, tmp_path, folder):
    assert "network folder (nfs4)" in await refusal(None, tmp_path / folder)
    assert not list(share.iterdir())


@pytest.mark.parametrize("folder", ["my share/disk/data", "my shared"])
async def test_a_local_folder_in_or_beside_a_network_folder_is_used(share, tmp_path, folder):
    async with opened(tmp_path / folder, serving=True, durable=True) as store:
        assert await store.warnings() == []
