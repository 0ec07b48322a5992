"""The bot in docs/bots.md, as it is printed."""

import re
import sys

import pytest

from tests.support.programs import ROOT, PlainClient
from tests.support.wire import lobby


@pytest.fixture
def script(tmp_path):
    path = tmp_path / "greedy.py"
    path.write_text(re.search(r"```python\n(.*?)```", (ROOT / "docs/bots.md").read_text("utf-8"), re.DOTALL)[1])
    return path


async def test_the_bot_returns_to_its_run(sqlite_site, tmp_path, script):
    ann = await sqlite_site.player("Ann")
    command = tmp_path, script, sqlite_site.url, await lobby(ann)
    with PlainClient(*command, program=sys.executable):
        await ann.next("room", lambda room: any(row["ready"] for row in room["players"][1:]))
    await ann.ok("start")
    await ann.board()
    await ann.ok("stop")
    with PlainClient(*command, program=sys.executable) as bot:
        await bot.see("'Greedy'")


async def test_the_bot_plays_again_as_the_same_player(sqlite_site, tmp_path, script):
    ann, players = await sqlite_site.player("Ann"), set()
    for _run in range(2):
        code = await lobby(ann)
        with PlainClient(tmp_path, script, sqlite_site.url, code, program=sys.executable) as bot:
            room = await ann.next("room", lambda room: any(row["ready"] for row in room["players"][1:]), room=code)
            players.add(room["players"][1]["id"])
            await ann.ok("start")
            await ann.board()
            await ann.ok("stop")
            await bot.see("'Greedy'")
    assert len(players) == 1


async def test_the_bot_is_ready_again_after_new_settings(sqlite_site, tmp_path, script):
    ann = await sqlite_site.player("Ann")
    with PlainClient(tmp_path, script, sqlite_site.url, await lobby(ann), program=sys.executable):
        await ann.next("room", lambda room: any(row["ready"] for row in room["players"][1:]))
        await ann.ok("configure", settings={"time_limit": 77})
        await ann.next("room", lambda room: room["settings"]["time_limit"] == 77 and room["players"][1]["ready"])
        await ann.ok("start")
