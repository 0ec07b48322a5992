"""A tournament, for its organiser, its players and its projector."""

import json
import re

import pytest

from crescent_shared.protocol.requests import ACTS, AboutTournament
from tests.support.events import finish
from tests.support.lines import line_to

pytestmark = pytest.mark.asyncio(loop_scope="module")


async def test_a_tournament_is_created_with_the_options_in_the_form(new_tab, new_peer, own):
    boss = await (await new_tab(player=await new_peer(own("Boss")))).open()
    await boss.press("Create a tournament")
    await boss.fill(name="Winter Cup", auto_advance=1)
    await boss.page.locator("[name=format]").select_option("knockout")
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
    await boss.press("More")
    await boss.fill(name="Cup", best_of=10)
    await boss.press("More")
    await boss.press("Create")
    await boss.page.locator("[name=best_of]:focus").wait_for()


async def test_a_roster_gives_personal_links_that_survive_a_reload(cup, new_tab):
    boss = await (await new_tab(player=cup.boss)).open(cup.path)
    await boss.press("Import a roster")
    roster = {"name": "club.csv", "mimeType": "text/csv", "buffer": "Имя;Клуб\r\nАнна;1\r\n".encode("cp1251")}
    await boss.page.locator("[type=file]").set_input_files(roster)
    await boss.press("OK")
    await boss.see("each works once")
    personal = re.search(r"/t/\w+#\w+", await boss.page.locator("dialog .link").inner_text())[0]
    anna = await (await new_tab()).open(personal)
    await anna.press("Accept the invitation")
    await anna.see("You are in")
    await anna.page.reload()
    await anna.see("You are in")
    await anna.see("Анна")


async def test_the_organiser_is_offered_every_act_with_its_fields(cup, new_tab):
    # The page works these out: the round that comes next, the other state, and a file from the upload or the text.
    computed = {"tournament_next": {"round", "reason"}, "tournament_pause": {"paused"}}
    computed["tournament_roster"] = {"names", "file"}
    boss = await (await new_tab(player=cup.boss)).open(cup.path)
    await boss.press("When things go wrong")
    for act, model in ACTS.items():
        button = boss.page.locator(f"[data-act={act}]")
        assert await button.is_visible(), act
        if wanted := model.model_fields.keys() - {"type", *AboutTournament.model_fields, *computed.get(act, ())}:
            await button.click()
            inputs = await boss.page.locator("dialog [name]").evaluate_all("all => all.map((input) => input.name)")
            assert wanted <= set(inputs), act
            await boss.page.keyboard.press("Escape")


async def test_the_organiser_changes_an_option_and_the_log_says_why(cup, new_tab):
    boss = await (await new_tab(player=cup.boss)).open(cup.path)
    await boss.press("Settings")
    await boss.fill(check_in=30, auto_advance="", reason="Short of time")
    await boss.press("OK")
    event = await cup.boss.next("tournament", lambda event: event["options"]["check_in"] == 30)
    assert event["options"]["auto_advance"] is None
    await boss.press("Log")
    await boss.see("Short of time")


async def test_the_projector_shows_who_has_entered_and_what_the_organiser_announces(cup, new_tab):
    *_, cat = await cup.enter("Анна", "Bob", "Cat")
    boss = await (await new_tab(player=cup.boss)).open(cup.path)
    wall = await (await new_tab(beside=boss)).open(f"/p/{cup.code}")
    await wall.see(cat.name)
    await boss.press("Open the next round")
    await boss.press("Announce")
    await boss.fill(text="Tea at nine")
    await boss.press("OK")
    await wall.see("Tea at nine")
    await wall.see("round 1 of 2")
    await boss.press("When things go wrong")


async def test_a_player_is_carried_from_a_bye_to_the_final_which_the_projector_follows(cup, new_tab):
    anna, bob, cat = await cup.enter("Анна", "Bob", "Cat")
    tab = await (await new_tab(player=anna)).open(cup.path)
    wall = await (await new_tab(player=cup.boss)).open(f"/p/{cup.code}")
    await cup.act("next")
    await tab.see("You have a bye")
    await cup.play_match(bob, cat, 1)
    await cup.check_in(bob, 2)
    await bob.board()
    await tab.see("0/96")
    await tab.play(line_to(bob.game, 2))
    await wall.page.locator(".rivals li", has_text=f"{anna.name}2").wait_for()
    await bob.ok("stop")
    await tab.stop_run()
    await tab.see("Place 1 of 2")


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
    await boss.press("OK")
    await tab.see("0/96")


async def test_the_organiser_saves_the_results(cup, new_tab):
    anna, bob = await cup.enter("Анна", "Bob")
    await cup.act("next")
    await cup.play_match(anna, bob, 1)
    await cup.boss.next("tournament", phase="finished")
    boss = await (await new_tab(player=cup.boss)).open(cup.path)
    async with boss.page.expect_download() as download:
        await boss.press("Save as JSON")
    export = json.loads((await (await download.value).path()).read_bytes())
    assert (export["tournament"]["standings"][0]["name"], len(export["runs"])) == (anna.name, 2)


async def personal_link(cup):
    (invitation,) = (await cup.act("roster", names=["Анна"]))["invitations"]
    return f"{cup.path}#{invitation['code']}"


async def test_loading_a_personal_invitation_does_not_spend_it(cup, new_tab):
    link = await personal_link(cup)
    scanner = await (await new_tab()).open(link)
    await scanner.see("Accept the invitation")
    anna = await (await new_tab()).open(link)
    await anna.press("Accept the invitation")
    await anna.see("You are in")


async def test_a_personal_invitation_works_in_a_tab_that_is_already_on_the_tournament(cup, new_tab):
    link, tab = await personal_link(cup), await (await new_tab()).open(cup.path)
    await tab.see("Standings")
    await tab.open(link)
    await tab.press("Accept the invitation")
    await tab.see("You are in")
    assert tab.pages_loaded == 1 and "#" not in tab.page.url


async def test_a_personal_invitation_opens_again_where_it_was_accepted(cup, new_tab):
    link = await personal_link(cup)
    tab = await (await new_tab()).open(link)
    await tab.press("Accept the invitation")
    await tab.see("You are in")
    await (await (await new_tab(beside=tab)).open(link)).see("You are in")


async def test_a_personal_invitation_leaves_the_browsers_own_player_alone(cup, new_tab, new_peer, own):
    regular = await new_peer(own("Regular"))
    tab = await (await new_tab(player=regular)).open(await personal_link(cup))
    await tab.press("Accept the invitation")
    await tab.see("You are in")
    await tab.press("History")
    await tab.see(regular.name)


async def test_an_open_round_calls_its_player_from_another_page(cup, new_tab):
    anna, bob = await cup.enter("Анна", "Bob")
    tab = await (await new_tab(player=anna)).open(cup.path)
    await tab.see("You are in")
    await tab.press("Rules")
    await cup.act("next")
    await tab.page.wait_for_function("() => document.title.includes('Round 1 is open')")
    await cup.check_in(bob, 1)
    await tab.press("Round 1 is open")
    await tab.see("0/96")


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


async def test_an_organiser_who_plays_keeps_the_tools_at_check_in(cup, new_tab):
    await cup.enter("Bob")
    await cup.act("join")
    tab = await (await new_tab(player=cup.boss)).open(cup.path)
    await tab.press("Open the next round")
    await tab.see("The round starts once")
    await tab.see("When things go wrong")
