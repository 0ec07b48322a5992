"""A tournament, for its organiser and its players."""

import asyncio

import pytest
import pytest_asyncio

from crescent_shared.protocol.requests import ACTS
from tests.support.admin import admin
from tests.support.browser import DOUBLE_TAP_SECONDS, LAPTOP, PHONE, PHONE_SIDEWAYS
from tests.support.events import Event, begin_attempt, check_in, create, finish
from tests.support.lines import line_to
from tests.support.wire import until_reply

pytestmark = pytest.mark.asyncio(loop_scope="module")


async def test_a_tournament_is_created_with_the_options_in_the_form(new_tab, new_peer, own):
    boss = await (await new_tab(player=await new_peer(own("Boss")))).open()
    await boss.press("Create a tournament")
    await boss.page.locator("[name=format]").select_option("knockout")
    await boss.fill(name="Winter Cup", auto_advance=1)
    await boss.press("More")
    await boss.fill(countdown=0)
    await boss.page.locator("[name=winnable]").uncheck()
    await boss.press("Create")
    await boss.see("Nobody has entered")
    event = await (await new_peer(own("Fan"))).ok("tournament_watch", tournament=boss.page.url.rpartition("/")[2])
    assert (event["name"], event["format"], event["options"]["auto_advance"]) == ("Winter Cup", "knockout", 1)
    assert (event["settings"]["countdown"], event["settings"]["winnable"]) == (0, False)


async def test_a_wrong_option_that_is_folded_away_is_brought_into_view(new_tab, new_peer, own):
    boss = await (await new_tab(player=await new_peer(own("Boss")))).open()
    await boss.press("Create a tournament")
    await boss.page.locator("[name=format]").select_option("knockout")
    await boss.press("More")
    await boss.fill(name="Cup", best_of=10)
    await boss.press("More")
    await boss.press("Create")
    await boss.page.locator("[name=best_of]:focus").wait_for()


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


async def test_the_organiser_is_offered_every_act_when_it_applies(cup, new_tab):
    anna, _bob = await cup.enter("Анна", "Bob")
    await cup.act("organiser", player=anna.name)
    boss, offered = await (await new_tab(player=cup.boss)).open(cup.path), set()
    for now, then in (("Open the next round", "next"), ("Start now", "start"), ("Close the round", "close")):
        await boss.see(now)
        offered |= set(await boss.page.locator("[data-act]").evaluate_all("all => all.map((one) => one.dataset.act)"))
        await cup.act(then)
    assert ACTS.keys() - offered == {
        "tournament_invite_unused",
        "tournament_skip",
    }  # on the page of links, and for repeats


async def test_a_tool_that_destroys_chooses_nobody_says_what_it_does_and_can_be_undone(cup, new_tab):
    anna, _bob = await cup.enter("Анна", "Bob")
    boss, tab = [await (await new_tab(player=player)).open(cup.path) for player in (cup.boss, anna)]
    await boss.press("When things go wrong")
    await boss.press("Disqualify")
    assert await boss.page.locator("[name=player]").input_value() == ""
    await boss.page.locator("[name=player]").select_option(label=anna.name)
    await boss.fill(reason="A slip")
    await boss.press("OK")
    await boss.see("loses all points")
    await boss.press("Disqualify")
    await tab.see("You are disqualified. The reason: A slip")
    for words in ("disqualified " + anna.name, "This is taken back"):
        await boss.press("Undo")
        await boss.see(words)
    await boss.press("Undo")
    await tab.see("You are in")


async def test_the_organiser_changes_an_option_and_the_log_says_why(cup, new_tab):
    boss = await (await new_tab(player=cup.boss)).open(cup.path)
    await boss.press("Settings")
    await boss.fill(check_in=30, auto_advance="", reason="Short of time")
    await boss.press("OK")
    event = await cup.boss.next("tournament", lambda event: event["options"]["check_in"] == 30)
    assert event["options"]["auto_advance"] is None
    await boss.press("Log")
    await boss.see("Short of time")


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


async def test_an_organisers_form_outlasts_the_start_and_the_end_of_their_race(new_tab, new_peer, own):
    boss, bob = await new_peer(own("Boss")), await new_peer(own("Bob"))
    event = Event(boss, await create(boss, boss, bob))
    await event.ok("next")
    tab = await (await new_tab(player=boss)).open(f"/t/{event.code}")
    await tab.see("The round starts once")
    await tab.press("Announce")
    await tab.fill(text="Tea at")
    await check_in(bob)
    await tab.press("To the table")
    await tab.play(line_to(bob.game, 1))
    await tab.see("1/96")
    await tab.press("Back to “Announce”")
    await event.ok("close")
    await tab.see("between rounds")
    await tab.press("OK")
    await event.until(announcement="Tea at")


@pytest_asyncio.fixture(loop_scope="module")
async def tools_in_round_one(new_tab, new_peer, own):
    boss, ann, bob = [await new_peer(own(name)) for name in ("Boss", "Ann", "Bob")]
    event = Event(boss, await create(boss, ann, bob))
    await event.ok("next")
    await check_in(ann, bob)
    tab = await (await new_tab(player=boss)).open(f"/t/{event.code}")
    await tab.press("When things go wrong")
    return event, tab


async def test_a_form_about_one_round_does_not_act_on_the_next(tools_in_round_one):
    event, tab = tools_in_round_one
    await tab.press("Extend the clock")
    await event.ok("close")
    await event.until(step="break")
    await event.ok("next")
    await tab.see("round 2 of")
    await tab.press("OK")
    await tab.see("Another round or game has begun")


async def test_a_question_about_one_round_does_not_void_the_next(tools_in_round_one):
    event, tab = tools_in_round_one
    await tab.press("Run the round again")
    await tab.press("OK")
    await tab.see("Every result of round 1 is void")
    await event.ok("close")
    await event.until(step="break")
    await event.ok("next")
    await tab.page.locator("dialog[open] button.main").click()
    await tab.see("Another round or game has begun")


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


async def test_a_night_of_24_with_an_organiser_who_plays_and_one_who_never_comes(new_tab, new_peer, own):
    boss, missing, *others = [await new_peer(own(f"Player {number}")) for number in range(24)]
    code = await create(boss, boss, missing, *others, format="swiss", rounds=2, seeding="roster")
    tab = await (await new_tab(player=boss)).open(f"/t/{code}")
    for number in (1, 2):
        await tab.press("Open the next round")
        for player in others:
            room = (await player.next("tournament", lambda event: event["room"], round=number))["room"]
            await player.ok("join", room=room)
            await player.ok("ready", ready=True)
        await tab.see("absent: 1 · checked in: 23")
        await tab.press("Start now")
        for player in others:
            await player.board()
        await tab.see("0/96")
        if number == 1:
            await pause_from_the_table_and_resume(tab, others)
        await tab.play(line_to(others[0].game, 3))
        await asyncio.gather(*(finish(player, 1 + index % 2) for index, player in enumerate(others)))
        await tab.stop_run()
        await tab.see("absent: 1 · finished: 23")
        await tab.press("Close the round")
        await tab.see("Rooms still open: 1.")
        await tab.press("Close the round")
    await tab.see("Next edition")
    points = {row["id"]: row["points"] for row in (await boss.ok("tournament_watch", tournament=code))["standings"]}
    assert (points[boss.id], points[missing.id], sum(points.values())) == (2, 0, 24)


async def pause_from_the_table_and_resume(tab, others):
    for label in ("Menu", "Organise", "Pause", "OK"):
        await tab.press(label)
    await tab.see("has paused the race")
    await tab.press("Resume")
    for player in others:
        await player.board()
    await tab.see("0/96")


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
