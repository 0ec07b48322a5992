"""The SQLite file: damage to it, and sharing it."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from crescent_server.admin import backup
from crescent_server.gateway.server import CannotStart, serving
from crescent_server.hosting.node import Node
from crescent_server.runtime.config import Config
from crescent_server.store.interface import Append, Batch, Change, LogWork, StoreDamaged, StoreError
from crescent_server.store.sqlite.store import FILE_NAME
from tests.support.programs import Server, run
from tests.support.stores import contents, opened
from tests.support.wire import Peer

PAGE = 4096


@pytest.fixture
async def data(tmp_path):
    """A folder with something in every table. Its backup is beside it."""
    async with opened(tmp_path / "data") as store:
        docs = {f"doc{number}": f"text {number} " * 50 for number in range(40)}
        await store.write(Change(put=docs, scores=[("s", key, 1) for key in docs]))
        await store.commit(Batch("n", 1, 0, [LogWork("log", 0, [Append("", body="x" * 500, next_due=10**9)] * 20)]))
        await backup.back_up(store, tmp_path / "backup")
    return tmp_path / "data"


def spoil_page(data, number):
    with (data / FILE_NAME).open("r+b") as file:
        file.seek((number - 1) * PAGE)
        file.write(b"\xa5" * PAGE)


def root_pages(data):
    with closing(sqlite3.connect(data / FILE_NAME)) as db:
        return dict(db.execute("SELECT name, rootpage FROM sqlite_master WHERE rootpage > 0"))


def page_holding(data, text):
    return (data / FILE_NAME).read_bytes().rindex(text) // PAGE + 1


async def test_damage_to_the_root_of_any_table_or_index_is_found_at_start(data, tmp_path):
    for name, page in {"header": 1, **root_pages(data)}.items():
        spoil_page(copy := shutil.copytree(data, tmp_path / name), page)
        with pytest.raises(StoreDamaged):
            async with opened(copy, serving=True):
                pytest.fail(f"{name} was not read")


async def test_a_garbled_schema_is_damage(data):
    (data / FILE_NAME).write_bytes(
        (data / FILE_NAME).read_bytes().replace(b"CREATE TABLE docs", b"CREATE \xff" + b"x" * 9)
    )
    with pytest.raises(StoreDamaged):
        async with opened(data, serving=True):
            pass


def test_a_server_says_in_one_line_that_its_file_is_damaged(data):
    spoil_page(data, root_pages(data)["clock"])
    done = run("crescent-server", "--data", data, "--port", 0)
    assert done.returncode == 1 and done.stderr.count("\n") == 1 and "restore FILE --replace" in done.stderr


async def test_a_damaged_lock_file_is_not_taken_for_damaged_data(data):
    (data / "server.lock").write_bytes(b"\xa5" * PAGE)
    with pytest.raises(StoreError, match=r"server\.lock is damaged"):
        async with opened(data, serving=True):
            pass


async def test_a_server_outlives_damage_that_it_meets_later_and_says_so_once(data, tmp_path):
    async with opened(data) as store:
        await store.write(Change(put={"race:lost": "a long result " * 1000}))
    spoil_page(data, page_holding(data, b"a long result " * 200) - 1)
    with Server(tmp_path) as server:
        ann = await (await Peer.open(server.url)).hello(name="Ann")
        assert [await ann.refusal("record", race="lost", player=ann.id) for _ in range(2)] == ["unavailable"] * 2
        await ann.ok("create")
        await ann.close()
    assert server.log.read_text().count("is damaged") == 1 and "Traceback" not in server.log.read_text()


def test_backing_up_a_damaged_file_keeps_the_last_good_backup(data, tmp_path):
    good = (tmp_path / "backup").read_bytes()
    spoil_page(data, page_holding(data, b"text 30 "))
    done = run("crescent-admin", "--data", data, "backup", tmp_path / "backup")
    assert "is damaged" in done.stderr and (tmp_path / "backup").read_bytes() == good


async def test_a_backup_is_restored_over_damage_to_any_page_and_the_file_is_kept(data, tmp_path):
    async with opened(data) as store:
        expected = await contents(store)
    for page in range(1, (data / FILE_NAME).stat().st_size // PAGE + 1):
        spoil_page(copy := shutil.copytree(data, tmp_path / str(page)), page)
        spoiled = (copy / FILE_NAME).read_bytes()
        restored = await backup.restore(tmp_path / "backup", copy, None, replace=True)
        assert (restored.damaged_file_in / FILE_NAME).read_bytes() == spoiled
        async with opened(copy, serving=True) as store:
            assert await contents(store) == expected


def test_a_damaged_file_is_replaced_only_on_request(data, tmp_path):
    spoil_page(data, 1)
    command = ("crescent-admin", "--data", data, "restore", tmp_path / "backup")
    assert "--replace" in run(*command).stderr
    assert f"The damaged file is kept in {data}" in run(*command, "--replace").stdout


async def test_a_damaged_file_is_not_replaced_under_its_server(data, tmp_path):
    spoil_page(data, page_holding(data, b"text 30 "))
    async with opened(data, serving=True):
        done = run("crescent-admin", "--data", data, "restore", tmp_path / "backup", "--replace")
    assert "after its server is stopped" in done.stderr and not list(data.glob("damaged-*"))


async def test_only_the_server_checkpoints(data):
    large = Change(put={"large": "x" * 2000 * PAGE})  # twice what sets off a checkpoint
    async with opened(data, serving=True) as server:
        size = (data / FILE_NAME).stat().st_size
        async with opened(data) as admin:
            await admin.write(large)
        assert (data / FILE_NAME).stat().st_size == size
        await server.write(Change(put={"small": "x"}))
        assert (data / FILE_NAME).stat().st_size > size


async def test_commits_ask_for_a_full_sync_on_macos(data):
    async with opened(data, serving=True) as store:
        assert store._db.execute("PRAGMA fullfsync").fetchone() == (1,)


async def test_an_sqlite_that_is_too_old_is_named_before_anything_is_made(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    monkeypatch.setattr(sqlite3, "sqlite_version", "3.34.1")
    with pytest.raises(StoreError, match=r"SQLite 3\.34\.1.*3\.35 or later"):
        async with opened(tmp_path / "data", serving=True):
            pass
    assert not (tmp_path / "data").exists()


async def test_the_cause_of_a_request_that_the_store_refuses_is_logged(sqlite_site, tmp_path, caplog):
    newcomer = await sqlite_site.connect()
    with closing(sqlite3.connect(tmp_path / "data" / FILE_NAME)) as db:
        db.execute("CREATE TRIGGER broken BEFORE INSERT ON docs BEGIN SELECT * FROM absent; END")
    assert await newcomer.refusal("hello", protocol=1, name="Ann") == "unavailable"
    assert "no such table: main.absent" in caplog.text


async def test_a_server_that_cannot_write_at_start_says_why(data, monkeypatch, caplog):
    monkeypatch.setattr("crescent_server.gateway.server.START_SECONDS", 0.5)
    with closing(sqlite3.connect(data / FILE_NAME)) as db:
        db.execute("CREATE TRIGGER broken BEFORE INSERT ON nodes BEGIN SELECT * FROM absent; END")
    async with opened(data, serving=True) as store:
        with pytest.raises(CannotStart):
            async with serving(Node(store, Config(port=0, pool_size=0))):
                pass
    assert "no such table" in caplog.text
