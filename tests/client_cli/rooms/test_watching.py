"""Watching the last racer, or open boards, from a terminal."""

import re

import pytest

from crescent_cli.connection import Connection
from crescent_cli.rooms.screens.room import RoomScreen
from tests.client_cli.driver import showing
from tests.support.events import check_in, create
from tests.support.lines import SEED, known_line, known_win
from tests.support.programs import PlainClient
from tests.support.proxy import Proxy
from tests.support.wire import lobby, race

pytestmark = pytest.mark.usefixtures("home")


async def race_against(rival, connection):
    await connection.request("join", room=await lobby(rival, seed=SEED))
    await connection.request("ready", ready=True)
    await rival.ok("start")
    await rival.board()
    await connection.until(lambda: connection.playing)


async def test_a_key_shows_the_board_and_hides_it_again(sqlite_site):
    bob = await sqlite_site.player("Bob")
    async with Connection(sqlite_site.url, name="Ann") as ann:
        await race_against(bob, ann)
        async with showing(lambda: RoomScreen(ann)) as screen:
            await screen.answer(("stop", "xy"), ("watch the last racer", "w"))
            await screen.see("Bob is playing")
            assert "6♦" in screen.text
            await screen.type("w")
            await screen.see("watch the last racer")
            assert "6♦" not in screen.text


async def test_a_racer_is_shown_that_they_are_watched(sqlite_site):
    bob = await sqlite_site.player("Bob")
    async with Connection(sqlite_site.url, name="Ann") as ann:
        await race_against(bob, ann)
        async with showing(lambda: RoomScreen(ann)) as screen:
            await bob.ok("stop")
            await bob.ok("peek", player=ann.player.id)
            await screen.see("watched")


async def test_watching_goes_on_after_a_lost_line(sqlite_site):
    bob = await sqlite_site.player("Bob")
    async with Proxy(int(sqlite_site.url.rpartition(":")[2])) as line, Connection(line.url, name="Ann") as ann:
        await race_against(bob, ann)
        await ann.request("stop")
        await ann.request("peek", player=bob.id)
        line.cut()
        await bob.play(known_win()[:5])
        await ann.until(lambda: ann.peek and ann.peek.position == bob.game.position.to_json())


async def test_the_plain_client_prints_the_board_as_it_changes(sqlite_site, tmp_path):
    bob = await sqlite_site.player("Bob")
    code = await lobby(bob, seed=SEED)
    with PlainClient(tmp_path / "ann", "join", code, "--server", sqlite_site.url, "--name", "Ann") as ann:
        ann.type("ready", "stop")
        await bob.next("room", lambda room: room["players"][-1]["ready"] and room["player_count"] == 2)
        await bob.ok("start")
        await bob.board()
        await ann.see("Type watch, look, practise")
        ann.type("watch")
        await bob.play(known_win()[:20])
        await ann.see(f"Home {bob.game.home}/96")


async def test_a_watcher_is_shown_the_leaders_open_board_and_can_choose_another(sqlite_site):
    ann, bob = await sqlite_site.players("Ann", "Bob")
    code = await race(ann, bob, seed=SEED, open_boards=True)
    await bob.play(known_line(1))
    async with Connection(sqlite_site.url, name="Cat") as cat:
        await cat.request("watch", room=code)
        async with showing(lambda: RoomScreen(cat)) as screen:
            await screen.answer(("Following the lead: the board of Bob.", "w"), ("Ann: 0", "3"))
            await screen.see("The board of Ann.")
            assert re.search(r"Bob +1 .*Ann +0 ", screen.text)


async def test_the_plain_client_watches_a_tournaments_open_boards_with_no_name(sqlite_site, tmp_path):
    boss, ann, bob = await sqlite_site.players("Boss", "Ann", "Bob")
    code = await create(boss, ann, bob, settings={"open_boards": True})
    await boss.ok("tournament_next", tournament=code)
    await check_in(ann, bob)
    with PlainClient(tmp_path / "guest", "watch", code, "--server", sqlite_site.url) as guest:
        await guest.see("Type watch to see the boards.")
        guest.type("watch")
        await guest.see("Following the lead")
        guest.type("watch Bob")
        await guest.see("The board of Bob.")
