"""Only its owner can read a file with players' data, in a folder that anybody can enter."""

import os

import pytest

from tests.support.admin import admin
from tests.support.stores import opened


@pytest.fixture
def folder(tmp_path):
    umask = os.umask(0o022)
    (tmp_path / "data").mkdir()
    yield tmp_path / "data"
    os.umask(umask)


def modes(folder):
    return {path.name: path.stat().st_mode & 0o777 for path in folder.iterdir()}


async def test_all_that_the_server_and_the_admin_tool_write_is_private(folder, sqlite_site):
    await sqlite_site.player("Ann")
    await admin(sqlite_site, "export", "Ann", folder / "export")
    await admin(sqlite_site, "backup", folder / "backup")
    await admin(sqlite_site, "restore", folder / "backup", "--replace")
    assert set(modes(folder).values()) == {0o600}, modes(folder)


@pytest.mark.parametrize("serving", [True, False])
async def test_a_database_that_all_could_read_is_made_private(folder, serving):
    async with opened(folder):
        for path in folder.iterdir():
            path.chmod(0o666)
        async with opened(folder, serving=serving):
            assert {modes(folder)[f"crescent.sqlite3{suffix}"] for suffix in ("", "-wal", "-shm")} == {0o600}


async def test_an_export_over_a_file_that_all_could_read_is_private(folder, sqlite_site):
    await sqlite_site.player("Ann")
    (folder / "export").touch(0o644)
    await admin(sqlite_site, "export", "Ann", folder / "export")
    assert modes(folder)["export"] == 0o600 and "Ann" in (folder / "export").read_text()
