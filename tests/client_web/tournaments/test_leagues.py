"""Leagues, whose players take each round in their own time."""

import pytest
import pytest_asyncio

from tests.support.browser import PHONE
from tests.support.events import Event, begin_attempt, create, finish
from tests.support.lines import line_to

pytestmark = pytest.mark.asyncio(loop_scope="module")


async def test_a_league_is_created_with_a_start_time_in_the_browsers_zone(new_tab, new_peer, own):
    boss = await (await new_tab(player=await new_peer(own("Boss")), timezone_id="Asia/Tokyo")).open()
    await boss.press("Create a tournament")
    await boss.page.locator("[name=format]").select_option("series")
    await boss.fill(name="Winter League", local_start="2090-01-05T19:00")
    await boss.page.locator("[name=window]").select_option(label="League: open for 7 days")
    await boss.press("Create")
    await boss.see("7:00 PM GMT+9")
    event = await (await new_peer(own("Fan"))).ok("tournament_watch", tournament=boss.page.url.rpartition("/")[2])
    wanted = {"window": 604_800, "starts_at": "2090-01-05T10:00:00+00:00", "auto_advance": 0, "zone": "Asia/Tokyo"}
    assert wanted.items() <= event["options"].items()


async def test_a_leagues_round_waits_for_its_player_and_then_shows_the_scores(new_tab, new_peer, own):
    boss, ann, bob, cat = [await new_peer(own(name)) for name in ("Boss", "Ann", "Bob", "Cat")]
    for player in (ann, bob, cat):
        await player.hello(token=player.token, revision=2)
    code = await create(boss, ann, bob, cat, window=604_800)
    await boss.ok("tournament_next", tournament=code)
    await bob.ok("join", room=(await bob.ok("tournament_watch", tournament=code))["room"])
    await bob.ok("start")
    await bob.board()
    line = line_to(bob.game, 1)
    await finish(bob, 2)
    tab = await (await new_tab(player=ann)).open()
    await tab.see("yours to play by")
    await tab.page.locator(f"a[href='/t/{code}']").click()
    await tab.see("You have one attempt")
    await tab.see_no("Scores so far")
    await tab.press("Start")
    await tab.see("0/96")
    await tab.play(line)
    await tab.stop_run()
    await tab.page.locator(".panel", has_text="Scores so far").locator("tr", has_text=f"{bob.name}2").wait_for()


async def test_the_last_to_play_a_round_sees_its_result_and_can_open_each_past_round(new_tab, new_peer, own):
    boss, ann, bob = [await new_peer(own(name)) for name in ("Boss", "Ann", "Bob")]
    for player in (ann, bob):
        await player.hello(token=player.token, revision=2)
    code = await create(boss, ann, bob, window=604_800, auto_advance=0)
    await boss.ok("tournament_next", tournament=code)
    await begin_attempt(bob, code)
    line = line_to(bob.game, 1)
    await finish(bob, 2)
    tab = await (await new_tab(player=ann)).open(f"/t/{code}")
    await tab.press("Start")
    await tab.see("0/96")
    await tab.play(line)
    await tab.stop_run()
    await tab.see("round 2 of 3")
    await (
        tab.page.locator(".panel", has_text="Your result in round 1")
        .locator("tr", has_text=f"2{ann.name}11")
        .wait_for()
    )
    await boss.ok("tournament_close", tournament=code)
    await tab.see("Your result in round 2")
    await tab.see("round 3 of 3")
    await tab.see("You have one attempt")
    await tab.page.locator("[name=past_round]").select_option("1")
    await tab.page.locator(".panel", has_text="Results of round 1").locator("tr", has_text=f"1{bob.name}22").wait_for()


@pytest_asyncio.fixture(loop_scope="module")
async def league_attempt(new_tab, new_peer, own, line):
    boss, ann, bob = [await new_peer(own(name)) for name in ("Boss", "Ann", "Bob")]
    event = Event(boss, await create(boss, ann, bob, window=604_800))
    await event.ok("next")
    tab = await (await new_tab(PHONE, player=ann, line=line)).open(f"/t/{event.code}")
    await tab.press("Start")
    await tab.see("0/96")
    return event, tab


async def test_an_announcement_leaves_the_clock_in_view_with_no_rival_on_the_screen(league_attempt):
    event, tab = league_attempt
    await event.ok("announce", text="Tea is at nine. " * 30)
    line, table, clock = [await tab.page.locator(part).bounding_box() for part in (".banner", ".table", ".clock")]
    assert line["x"] >= clock["x"] + clock["width"] and line["y"] + line["height"] <= table["y"]


async def test_moves_that_missed_a_leagues_round_are_told_of_in_the_next(league_attempt, line):
    event, tab = league_attempt
    line.go_down()
    await tab.see("your moves are kept")
    await tab.play(["*"])
    await event.ok("close")
    await event.until(step="break")
    await event.ok("next")
    line.is_down = False
    await tab.see("You are in round 2")
    await tab.see("did not reach the server in time")
