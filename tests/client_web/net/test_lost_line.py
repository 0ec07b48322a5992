"""No move is lost with the connection."""

import asyncio
from contextlib import suppress

import pytest
from playwright.async_api import Error

from tests.client_web.scenes import Duel
from tests.support.lines import SEED, known_win
from tests.support.programs import Nginx, Server
from tests.support.proxy import Proxy
from tests.support.terminal import keystrokes
from tests.support.wire import Peer, race

pytestmark = pytest.mark.asyncio(loop_scope="module")


async def move_offline(duel, line, count=5):
    line.go_down()
    await duel.tab.see("your moves are kept")
    await duel.tab.page.keyboard.type(keystrokes(known_win()[:count]))


async def test_moves_made_on_a_silent_line_arrive_when_it_is_back(racing, line):
    duel = await racing(line=line)
    line.swallow_replies = line.swallow_requests = True
    await duel.tab.play(known_win()[:5])
    await duel.tab.see("Connection lost")
    line.swallow_replies = line.swallow_requests = False
    await duel.stored(moves=5)


async def test_moves_made_offline_are_sent_by_a_second_tab(racing, new_tab, line):
    duel = await racing(line=line)
    await move_offline(duel, line)
    table = await duel.tab.labels()
    await duel.tab.page.route("**/healthz", lambda route: route.abort())  # the first tab stays cut off
    line.is_down = False
    second = await (await new_tab(beside=duel.tab, line=line)).open(duel.path)
    await duel.stored(moves=5)
    assert await second.labels() == table


async def test_a_tab_that_is_cut_off_takes_no_moves_once_another_has_the_seat(racing, new_tab, line):
    duel = await racing(line=line)
    await move_offline(duel, line)
    await duel.tab.page.route("**/healthz", lambda route: route.abort())
    line.is_down = False
    await (await new_tab(beside=duel.tab, line=line)).open(duel.path)
    await duel.tab.see("playing somewhere else")


async def test_moves_made_offline_survive_a_killed_tab(racing, new_tab, line):
    duel = await racing(line=line)
    await move_offline(duel, line)
    async with duel.tab.page.expect_event("crash"):
        crashing = asyncio.create_task(duel.tab.devtools("Page.crash"))
    line.is_down = False
    await (await new_tab(beside=duel.tab, line=line)).open(duel.path)
    await duel.stored(moves=5)
    await duel.tab.page.close()
    with suppress(Error):
        await crashing


async def test_the_seat_goes_back_and_forth_between_two_tabs(racing, new_tab):
    duel = await racing()
    second = await (await new_tab(beside=duel.tab)).open(duel.path)
    await duel.tab.see("playing somewhere else")
    await second.play(known_win()[:3])
    await duel.stored(moves=3)
    await duel.tab.press("Play here")
    await second.see("playing somewhere else")
    await duel.tab.play(known_win()[3:4])
    await duel.stored(moves=4)


async def test_nothing_is_promised_of_moves_once_the_clock_has_run_out(racing, line):
    duel = await racing({"time_limit": 10}, line=line)
    line.go_down()
    await duel.tab.see("0:00")
    await duel.tab.see("Further moves may not count")


async def test_moves_that_miss_the_deadline_are_reported(racing, line):
    duel = await racing({"grace": 0}, line=line)
    await move_offline(duel, line)
    await duel.rival.play(known_win())
    await duel.rival.next("result")
    line.is_down = False
    await duel.tab.see("Your last 5 moves did not reach the server in time")


async def test_moves_that_miss_the_deadline_are_reported_after_a_rematch_too(racing, line):
    duel = await racing({"grace": 0}, line=line)
    await move_offline(duel, line)
    await duel.tab.page.goto("about:blank")
    await duel.rival.play(known_win())
    await duel.rival.next("result")
    await duel.rival.ok("rematch")
    line.is_down = False
    await duel.tab.open(duel.path)
    await duel.tab.see("Your last 5 moves did not reach the server in time")


async def test_moves_that_another_device_has_overtaken_are_reported(racing, line):
    duel = await racing(line=line)
    await move_offline(duel, line)
    await duel.tab.page.goto("about:blank")
    await duel.player.ok("join", room=duel.code)
    await duel.player.play(["*"])
    line.is_down = False
    await duel.tab.open(duel.path)
    await duel.tab.see("5 unsent moves were dropped")


async def take_seat_meanwhile(duel, line, moves=()):
    await move_offline(duel, line, 8)
    await duel.player.ok("join", room=duel.code)
    await duel.player.play(moves)
    line.is_down = False
    await duel.tab.see("8 moves made here are not sent yet")


async def test_moves_made_offline_count_though_another_device_had_the_seat(racing, line):
    duel = await racing(line=line)
    await take_seat_meanwhile(duel, line)
    await duel.tab.press("Play here")
    await duel.stored(moves=8)


async def test_unsent_moves_are_reported_if_another_device_has_finished_the_race(racing, line):
    duel = await racing({"grace": 0}, line=line)
    await take_seat_meanwhile(duel, line, known_win())
    await duel.tab.press("Play here")
    await duel.tab.see("8 unsent moves were dropped")


async def test_a_tab_that_takes_the_seat_back_sends_what_the_other_made_offline(racing, new_tab, line):
    async def play_cut_off(tab, moves):
        """Until its route is removed."""
        await tab.page.route("**/healthz", lambda route: route.abort())
        async with tab.page.expect_event("requestfailed", lambda request: "healthz" in request.url):
            line.go_down()
        await tab.page.keyboard.type(keystrokes(moves))
        line.is_down = False

    duel = await racing(line=line)
    await play_cut_off(duel.tab, known_win()[:2])
    second = await (await new_tab(beside=duel.tab, line=line)).open(duel.path)
    await duel.stored(moves=2)
    await play_cut_off(second, known_win()[2:5])
    await duel.tab.page.unroute("**/healthz")
    await duel.tab.press("Play here")
    await duel.stored(moves=5)


async def test_an_outage_is_waited_out_without_opening_sockets(racing, line):
    """Firefox would put off each attempt longer than the last."""
    duel = await racing(line=line)
    await move_offline(duel, line)
    opened = []
    for _ in range(4):
        await duel.tab.page.wait_for_event("requestfailed", lambda request: "healthz" in request.url)
        opened.append(duel.tab.sockets)
    assert len(set(opened)) == 1
    line.is_down = False
    await duel.stored(moves=5)


async def test_a_frozen_node_is_got_past(new_tab, redis, tmp_path):
    with (
        Server(tmp_path, redis) as first,
        Server(tmp_path, redis) as second,
        Nginx(tmp_path, [first, second, first]) as nginx,
    ):
        player, rival = [await (await Peer.open(second.url)).hello(name=name) for name in ("Ann", "Bob")]
        code = await race(player, rival, seed=SEED)
        async with Proxy(first.port) as line:
            duel = Duel(await (await new_tab(player=player, line=line)).open(f"/r/{code}"), player, rival, code)
            await duel.tab.labels()
            line.target_port = nginx.port  # two of its three choices are the frozen node
            first.freeze()
            await duel.tab.play(known_win()[:3])
            await duel.stored(moves=3)
            await duel.tab.page.close()
        await player.close()
        await rival.close()
