"""Creating a tournament, and its organiser's tools."""

import asyncio

import pytest
import pytest_asyncio

from crescent_shared.protocol.requests import ACTS
from tests.support.events import Event, check_in, create, finish
from tests.support.lines import line_to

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


async def test_saving_the_settings_keeps_what_another_organiser_has_changed_meanwhile(cup, new_tab):
    await cup.act("configure", starts_at="2030-05-01T19:00:30+00:00")
    boss = await (await new_tab(player=cup.boss)).open(cup.path)
    await boss.press("Settings")
    await cup.act("configure", check_in=45, starts_at="2030-06-01T19:00:00+00:00")
    await boss.fill(season_best=3)
    await boss.press("OK")
    options = (await cup.boss.next("tournament", lambda event: event["options"]["season_best"] == 3))["options"]
    assert (options["check_in"], options["starts_at"][:10]) == (45, "2030-06-01")
