"""A tournament's rounds, for its players."""

import asyncio

import pytest

from tests.support.admin import admin
from tests.support.browser import DOUBLE_TAP_SECONDS, LAPTOP, PHONE, PHONE_SIDEWAYS
from tests.support.events import Event, check_in, create, finish
from tests.support.lines import line_to
from tests.support.wire import until_reply

pytestmark = pytest.mark.asyncio(loop_scope="module")


async def test_a_spectator_is_carried_to_the_next_game_of_a_match(new_peer, new_tab, own):
    boss, ann, bob = [await new_peer(own(name)) for name in ("Boss", "Ann", "Bob")]
    event = Event(boss, await create(boss, ann, bob, format="knockout", best_of=3))
    (first,) = (await event.ok("next"))["matches"]
    await check_in(ann, bob)
    tab = await (await new_tab()).open(f"/w/{first['room']}")
    await tab.see(ann.name)
    await finish(ann, 2)
    await finish(bob, 1)
    second = (await event.until(where=lambda frame: len(frame["matches"]) == 2))["matches"][1]
    await tab.page.wait_for_url(f"**/w/{second['room']}")


async def test_a_player_with_a_bye_who_watches_is_carried_to_the_final_and_told_their_place(cup, new_tab):
    anna, bob, cat = await cup.enter("Анна", "Bob", "Cat")
    tab = await (await new_tab(player=anna)).open(cup.path)
    await cup.act("next")
    await tab.see("You have a bye")
    await tab.press("Watch")
    await tab.page.wait_for_url("**/w/*")
    await cup.play_match(bob, cat, 1)
    await cup.check_in(bob, 2)
    await bob.board()
    await tab.see("0/96")
    await tab.play(line_to(bob.game, 1))
    await finish(bob, 2)
    await tab.stop_run()
    await tab.see("Your final place: 2 of 3")
    await (await (await new_tab(player=cat)).open(cup.path)).see(f"First place: {bob.name}")


async def announced_in_mid_race(cup, new_tab, device):
    anna, bob = await cup.enter("Анна", "Bob")
    tab = await (await new_tab(device, player=anna)).open(cup.path)
    await cup.act("next")
    await cup.check_in(bob, 1)
    await tab.see("0/96")
    await cup.act("announce", text="Tea is at nine. " * 30 + "The end")
    await tab.see("Tea is at nine")
    return tab


@pytest.mark.parametrize("device", [PHONE, PHONE_SIDEWAYS, LAPTOP])
async def test_an_announcement_in_mid_race_covers_neither_the_table_nor_the_clock(cup, new_tab, device):
    tab = await announced_in_mid_race(cup, new_tab, device)
    line, table, clock = [await tab.page.locator(part).bounding_box() for part in (".banner", ".table", ".clock")]
    assert 0 <= line["y"] <= table["y"] - line["height"]
    assert line["y"] >= clock["y"] + clock["height"] or line["x"] >= clock["x"] + clock["width"]


async def test_an_announcement_in_mid_race_is_shown_whole_at_a_press(cup, new_tab):
    tab = await announced_in_mid_race(cup, new_tab, PHONE)
    await tab.page.locator(".banner .plain").click()
    assert "The end" in await tab.page.get_by_role("dialog").inner_text()


async def test_an_announcement_in_mid_race_waits_for_the_operators_notice_to_be_read(cup, new_tab, server):
    tab = await announced_in_mid_race(cup, new_tab, PHONE)
    await admin(server, "notice", "Restart at ten")
    await tab.see("Restart at ten")
    await tab.press("OK")
    await tab.see("Tea is at nine")
    await asyncio.sleep(DOUBLE_TAP_SECONDS)
    await tab.press("OK")
    await tab.see_no("Tea is at nine")
    await admin(server, "notice", "")


async def test_a_pause_takes_the_table_away_until_the_organiser_resumes(cup, new_tab):
    anna, bob = await cup.enter("Анна", "Bob")
    tab, boss = [await (await new_tab(player=player)).open(cup.path) for player in (anna, cup.boss)]
    await cup.act("next")
    await cup.check_in(bob, 1)
    await tab.see("0/96")
    await boss.press("Pause")
    await boss.press("OK")
    await tab.see("has paused the race")
    await boss.press("Resume")
    await tab.see("0/96")


async def test_a_window_that_lost_one_rounds_seat_takes_the_next_if_nobody_does(new_tab, new_peer, own):
    boss, ann, bob = [await new_peer(own(name)) for name in ("Boss", "Ann", "Bob")]
    event = Event(boss, await create(boss, ann, bob))
    laptop = await (await new_tab(player=ann)).open(f"/t/{event.code}")
    await event.ok("next")
    await laptop.see("The round starts once")
    await check_in(bob)
    await laptop.see("0/96")
    phone = await (await new_tab(player=ann)).open(f"/t/{event.code}")
    await laptop.see("playing somewhere else")
    await phone.page.context.close()
    await event.ok("close")
    await event.until(step="break")
    await event.ok("next")
    await laptop.see("The round starts once")


async def test_play_here_checks_in_for_the_round_that_is_open(cup, new_tab):
    await cup.act("configure", auto_advance=None)
    anna, bob, cat, dan = await cup.enter("Анна", "Bob", "Cat", "Dan")
    tab = await (await new_tab(player=anna)).open(cup.path)
    await cup.act("next")
    await tab.see("The round starts once")
    for player in (anna, bob, cat, dan):
        await cup.check_in(player, 1)
    for player, home in ((anna, 2), (bob, 2), (cat, 1), (dan, 1)):
        await player.board()
        await finish(player, home)
    await cup.boss.next("tournament", step="break")
    await cup.act("next")
    await cup.check_in(bob, 2)
    await tab.press("Play here")
    await tab.see("0/96")


async def test_a_next_edition_invites_the_members_and_shows_the_season(cup, new_tab):
    anna, bob = await cup.enter("Анна", "Bob")
    await cup.act("next")
    await cup.play_match(anna, bob, 1)
    boss, tab = [await (await new_tab(player=player)).open(cup.path) for player in (cup.boss, bob)]
    await boss.press("Next edition")
    await boss.press("Create")
    await tab.press("To the next edition")
    await tab.press("Enter the tournament")
    await tab.see("You are in")
    await tab.page.locator(".panel", has_text="Season").locator("tr", has_text=f"1{anna.name}22").wait_for()


async def test_a_result_on_the_screen_follows_a_correction_and_history_a_rerun(new_tab, new_peer, own):
    boss, ann, bob = [await new_peer(own(name)) for name in ("Boss", "Ann", "Bob")]
    event = Event(boss, await create(boss, ann, bob, rounds=2))
    await event.ok("next")
    await check_in(ann, bob)
    await finish(ann, 2)
    tab = await (await new_tab(player=ann)).open(f"/r/{ann.room}")
    await finish(bob, 1)
    await tab.see("You won")
    await event.ok("correct", round=1, player=bob.id, place=1)
    await tab.see("The organiser has corrected this result")
    await tab.see_no("You won")
    await event.ok("rerun")
    await ann.next("tournament", step="check_in")
    await until_reply(ann, "history", lambda history: history["races"][0]["outcome"] == "void")
    await tab.open("/history")
    await tab.see("void")
