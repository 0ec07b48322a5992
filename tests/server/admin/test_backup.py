"""`crescent-admin backup`, `restore` and `move`."""

import asyncio
import gzip
import json
import os
import re
import subprocess
import time

import pytest
from redis import Redis

from crescent_cli.connection import Connection
from crescent_server.admin import backup
from crescent_server.admin.command_line import run as run_admin
from crescent_server.rooms.ledger.pool import Pool
from crescent_server.store import keys
from crescent_server.store.choice import open_store
from crescent_server.store.interface import Change, StoreError
from crescent_shared.game.rules import Rules
from tests.support.admin import admin, beat, board
from tests.support.programs import BIN, Server, run
from tests.support.stores import contents, opened
from tests.support.wire import Peer, lobby, race

HEADER, CLOCK = ["crescent-backup", 1], ["clock", 5]


def packed(*rows):
    lines = [HEADER, *rows, ["end", len(rows)]]
    return gzip.compress("".join(f"{json.dumps(line)}\n" for line in lines).encode())


def with_wrong_checksum(data):
    return data[:-8] + bytes([data[-8] ^ 1]) + data[-7:]


async def test_a_backup_is_restored_under_a_running_server(site, tmp_path):
    ann, bob = await site.players("Ann", "Bob")
    await beat(ann, bob)
    async with Connection(site.url, token=ann.token) as client:
        await client.request("create", settings={"countdown": 0})
        await client.request("start")
        await client.until(lambda: client.playing)
        client.play("*")
        await client.flush()
        await admin(site, "backup", tmp_path / "backup")
        client.play("*")
        await client.flush()
        await site.player("Later")
        (tmp_path / "cut").write_bytes((tmp_path / "backup").read_bytes()[:-30])
        assert "not a whole" in await admin(site, "restore", tmp_path / "cut", "--replace", status=1)
        assert "already holds data" in await admin(site, "restore", tmp_path / "backup", status=1)
        await admin(site, "restore", tmp_path / "backup", "--replace", "--data", tmp_path / "data")
        await client.until(lambda: client.online and client.run.seq == 1)
        client.play("*")
        await client.flush()
        assert client.run.seq == 2 and await board(await site.player("Later"), "wins") == [("Ann", 1)]


async def test_data_moves_to_the_other_store_with_its_open_race(site, tmp_path, redis):
    ann, bob = await site.players("Ann", "Bob")
    finished, code = await beat(ann, bob), await race(ann, bob)
    await ann.play(["*"])
    target = Server(tmp_path / "moved", None if site.redis else redis)
    rating = await board(ann, "rating")
    await site.stack.aclose()
    await admin(site, "move", target.store_flags[-1])
    with target:
        moved = await (await Peer.open(target.url)).hello(token=ann.token)
        await moved.ok("join", room=code)
        assert (await moved.board())["position"] == ann.game.position.to_json()
        assert await board(moved, "rating") == rating
        await moved.ok("record", race=finished, player=bob.id)
        await moved.close()


FLAWED = {
    "wrong checksum": with_wrong_checksum(packed(CLOCK, ["doc", "a", "new"])),
    "no checksum": packed(CLOCK)[:-8],
    "two backups in one": packed(CLOCK) * 2,
    "no clock": packed(["doc", "a", "new"]),
    "a number too large": packed(CLOCK, ["due", "log", 2**63]),
    "a score that is no number": packed(CLOCK, ["score", "s", "x", float("nan")]),
    "a log out of order": packed(CLOCK, ["entry", "log", 2, 0, "", "x"], ["entry", "log", 1, 0, "", "x"]),
    "half a character": packed(CLOCK, ["doc", "a", "\ud800"]),
    "endless nesting": gzip.compress(f"{json.dumps(HEADER)}\n{'[' * 100_000}".encode()),
    "empty": b"",
}


@pytest.mark.parametrize("flaw", FLAWED)
async def test_a_flawed_backup_changes_nothing(tmp_path, flaw):
    (tmp_path / "backup").write_bytes(FLAWED[flaw])
    async with opened(tmp_path) as store:
        await store.write(Change(put={"a": "old"}))
        with pytest.raises(StoreError, match="not a whole"):
            await backup.restore(tmp_path / "backup", tmp_path, None, replace=True)
        assert await contents(store) == [["doc", "a", "old"]]


@pytest.mark.parametrize(("command", "words"), [("backup", "Cannot write"), ("restore", "Cannot read")])
async def test_a_path_that_leads_nowhere_is_named(tmp_path, command, words):
    async with opened(tmp_path):
        done = run("crescent-admin", "--data", tmp_path, command, tmp_path / "absent" / "file")
    assert done.returncode == 1 and f"{words} {tmp_path / 'absent' / 'file'}" in done.stderr


async def test_a_restore_does_not_bring_back_a_pooled_seed(tmp_path, maybe_redis):
    url = maybe_redis and maybe_redis.url
    async with opened(tmp_path, url) as store:
        await Pool(store).add(Rules(), "seen")
        (tmp_path / "backup").write_bytes(packed(*[row async for row in store.dump()]))
        assert await Pool(store).take(Rules()) == "seen"
        await backup.restore(tmp_path / "backup", tmp_path, url, replace=True)
        assert await contents(store) == []


async def test_a_move_leaves_pooled_seeds_to_the_source(tmp_path, redis):
    async with opened(tmp_path) as source, opened(None, redis.url) as target:
        await Pool(source).add(Rules(), "one")
        await backup.copy(source, tmp_path, redis.url, replace=False)
        assert [await Pool(store).take(Rules()) for store in (source, target)] == ["one", None]


async def test_a_key_with_a_nul_in_a_backup_does_not_stop_its_restore(tmp_path, maybe_redis):
    url = maybe_redis and maybe_redis.url
    (tmp_path / "backup").write_bytes(packed(CLOCK, ["doc", "a", "kept"], ["doc", "a\0", "unreachable"]))
    await backup.restore(tmp_path / "backup", tmp_path, url, replace=False)
    async with opened(tmp_path, url) as store:
        assert await contents(store) == [["doc", "a", "kept"]]


async def test_an_unreadable_room_does_not_stop_a_restore(tmp_path):
    (tmp_path / "backup").write_bytes(packed(CLOCK, ["entry", "room:A", 1, 0, "", "nonsense"]))
    assert (await backup.restore(tmp_path / "backup", tmp_path, None, replace=False)).rows == 2


@pytest.mark.parametrize(("settings", "same_deal"), [({}, False), ({"seed": "chosen"}, True)])
async def test_a_restored_lobby_is_dealt_again_unless_its_seed_was_chosen(sqlite_site, tmp_path, settings, same_deal):
    ann = await sqlite_site.player("Ann")
    code = await lobby(ann, **settings)
    await admin(sqlite_site, "backup", tmp_path / "backup")
    await ann.ok("start")
    seen = (await ann.board())["position"]
    await admin(sqlite_site, "restore", tmp_path / "backup", "--replace")
    await asyncio.wait_for(ann.reading, 30)  # the server hangs up once it has noticed
    back = await sqlite_site.player(token=ann.token)
    await back.ok("join", room=code)
    await back.ok("start")
    assert ((await back.board())["position"] == seen) is same_deal


async def test_nobody_is_left_connected_to_a_restored_room(sqlite_site, tmp_path):
    ann, bob = await sqlite_site.players("Ann", "Bob")
    code = await lobby(ann, bob)
    await admin(sqlite_site, "backup", tmp_path / "backup")
    await admin(sqlite_site, "restore", tmp_path / "backup", "--replace")
    await asyncio.wait_for(ann.reading, 30)
    room = await (await sqlite_site.player(token=bob.token)).ok("join", room=code)
    assert {row["name"]: row["connected"] for row in room["players"]} == {"Ann": False, "Bob": True}


async def test_an_empty_database_is_not_moved_over_real_data(sqlite_site, redis):
    ann = await sqlite_site.player("Ann")
    done = await asyncio.to_thread(
        run, "crescent-admin", "--redis", redis.url, "move", sqlite_site.store_flags[-1], "--replace"
    )
    assert "nothing to move" in done.stderr and await ann.ok("stats")


async def test_a_backup_replaces_an_older_backup_and_no_other_file(sqlite_site, tmp_path):
    await sqlite_site.player("Ann")
    for _ in range(2):
        await admin(sqlite_site, "backup", tmp_path / "backup")
    database = tmp_path / "data" / "crescent.sqlite3"
    assert "is not a backup" in await admin(sqlite_site, "backup", database, status=1)
    assert database.read_bytes().startswith(b"SQLite")


async def test_a_store_with_no_players_does_not_replace_a_backup_that_has_some(sqlite_site, redis, tmp_path):
    await sqlite_site.player("Ann")
    await (store := await open_store(tmp_path, redis.url, serving=False)).write(Change(put={keys.VEIL: "new"}))
    await store.close()
    await admin(sqlite_site, "backup", path := tmp_path / "backup")
    before = path.read_bytes()
    done = await asyncio.to_thread(run, "crescent-admin", "--redis", redis.url, "backup", path)
    assert "has no players" in done.stderr and path.read_bytes() == before


async def test_a_backup_with_no_players_says_so(sqlite_site, tmp_path, capsys):
    await sqlite_site.start()
    await admin(sqlite_site, "backup", tmp_path / "monday")
    assert "has no players" in capsys.readouterr().err
    await sqlite_site.player("Ann")
    await admin(sqlite_site, "backup", tmp_path / "tuesday")
    assert "has no players" not in capsys.readouterr().err


async def test_the_copy_that_a_restore_names_brings_back_what_it_replaced(tmp_path, maybe_redis):
    url = maybe_redis.url if maybe_redis else ""
    (tmp_path / "backup").write_bytes(packed(CLOCK, ["doc", "a", "from the backup"]))
    restore = ["--data", str(tmp_path), "--redis", url, "restore", "--replace"]
    async with opened(tmp_path, url) as store:
        await store.write(Change(put={"a": "newer"}))
        said = await run_admin([*restore, str(tmp_path / "backup")])
        assert await store.get("a") == ["from the backup"]
        await run_admin([*restore, re.search(r"kept in (.*)\.$", said)[1]])
        assert [row for row in await contents(store) if not row[1].startswith("acts")] == [["doc", "a", "newer"]]


async def test_a_store_is_not_replaced_if_its_copy_cannot_be_kept(tmp_path, redis):
    (tmp_path / "backup").write_bytes(packed(CLOCK))
    async with opened(None, redis.url) as store:
        await store.write(Change(put={"a": "old"}))
        with pytest.raises(StoreError, match="Cannot keep a copy"):
            await backup.restore(tmp_path / "backup", tmp_path / "backup" / "no folder", redis.url, replace=True)
        assert await contents(store) == [["doc", "a", "old"]]


async def test_a_move_over_a_redis_keeps_its_copy_in_the_data_folder(tmp_path, redis):
    for url in (None, redis.url):
        async with opened(tmp_path, url) as store:
            await store.write(Change(put={"a": "1"}))
    said = await run_admin(["--data", str(tmp_path), "move", redis.url, "--replace"])
    (copy,) = tmp_path.glob("replaced-*")
    assert str(copy) in said


async def test_a_store_that_a_server_uses_is_not_moved(site, tmp_path):
    await site.player("Ann")
    assert "A server is using" in await admin(site, "move", tmp_path / "moved", status=1)
    assert not (tmp_path / "moved").exists()


@pytest.mark.parametrize(("step", "words"), [("back_up", "nothing was moved"), ("restore", "do not use it")])
async def test_a_move_fails_if_its_source_is_written_to_meanwhile(tmp_path, maybe_redis, monkeypatch, step, words):
    url, real_step = maybe_redis and maybe_redis.url, getattr(backup, step)

    async def step_and_write(*arguments, **options):
        outcome = await real_step(*arguments, **options)
        await other.write(Change(put={"a": "later"}))
        return outcome

    monkeypatch.setattr(backup, step, step_and_write)
    async with opened(tmp_path, url) as source, opened(tmp_path, url) as other:
        await source.write(Change(put={"a": "1"}))
        with pytest.raises(StoreError, match=words):
            await backup.copy(source, tmp_path / "moved", None, replace=False)


async def test_a_backup_goes_where_a_link_leads(sqlite_site, tmp_path):
    await sqlite_site.player("Ann")
    (link := tmp_path / "link").symlink_to(far := tmp_path / "far")
    await admin(sqlite_site, "backup", link)
    assert link.is_symlink() and b"Ann" in gzip.decompress(far.read_bytes())


async def test_a_backup_leaves_a_pipe_alone(sqlite_site, tmp_path):
    await sqlite_site.player("Ann")
    os.mkfifo(pipe := tmp_path / "pipe")
    assert "left alone" in await admin(sqlite_site, "backup", pipe, status=1) and pipe.is_fifo()


@pytest.mark.parametrize("target", ["127.0.0.1:6379", "redis:/127.0.0.1:6379/2"])
async def test_a_mistyped_address_is_not_taken_for_a_folder(sqlite_site, target):
    await sqlite_site.player("Ann")
    assert "The Redis URL" in await admin(sqlite_site, "move", target, status=1)


async def test_a_store_is_not_moved_onto_itself(site):
    await site.player("Ann")
    assert "both the source and the target" in await admin(site, "move", site.store_flags[-1], "--replace", status=1)


@pytest.mark.parametrize("maybe_redis", ["redis"], indirect=True)
async def test_a_redis_is_not_moved_onto_itself_under_another_name(site):
    await site.player("Ann")
    await site.stack.aclose()
    target = site.redis.url.replace("127.0.0.1", "localhost")
    assert "under another address" in await admin(site, "move", target, "--replace", status=1)


async def test_a_restore_says_that_the_variable_has_chosen_redis(redis, tmp_path, monkeypatch, capsys):
    (tmp_path / "backup").write_bytes(packed(CLOCK))
    monkeypatch.setenv("CRESCENT_REDIS", redis.url)
    assert " to Redis at " in await run_admin(["restore", str(tmp_path / "backup"), "--data", str(tmp_path / "trial")])
    assert "CRESCENT_REDIS" in capsys.readouterr().err


def test_a_restore_that_is_told_to_stop_clears_what_it_has_loaded(redis, tmp_path):
    (tmp_path / "backup").write_bytes(packed(CLOCK, *(["doc", f"d{number}", "x" * 200] for number in range(60_000))))
    command = [BIN / "crescent-admin", "restore", tmp_path / "backup", "--redis", redis.url, "--data", tmp_path]
    with Redis.from_url(redis.url) as client, subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as restoring:
        while restoring.poll() is None and not client.exists("crescent:restore:keys"):
            time.sleep(0.005)
        restoring.terminate()
        assert "Traceback" not in restoring.communicate()[1] and client.keys("crescent:restore:*") == []
