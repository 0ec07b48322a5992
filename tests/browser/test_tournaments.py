"""A tournament, for its organiser, its players and its projector."""

import json
import re

import pytest
import pytest_asyncio

from crescent_shared.protocol.requests import ACTS, AboutTournament
from tests.support.lines import line_to

pytestmark = pytest.mark.asyncio(loop_scope="module")


class Cup:
    """A knockout, run over the wire, for tabs to take part in."""

    def __init__(self, boss, code, new_player):
        self.boss, self.code, self.path, self._new_player = boss, code, f"/t/{code}", new_player

    async def act(self, name, **fields):
        return await self.boss.ok(f"tournament_{name}", tournament=self.code, **fields)

    async def enter(self, *names):
        players = [await self._new_player(name) for name in names]
        for player in players:
            await player.ok("tournament_join", tournament=self.code)
        return players

    async def check_in(self, player, round):
        room = (await player.next("tournament", lambda event: event["room"], round=round))["room"]
        await player.ok("join", room=room)
        await player.ok("ready", ready=True)

    async def play_match(self, winner, loser, round):
        for player in (winner, loser):
            await self.check_in(player, round)
        for player, home in ((winner, 2), (loser, 1)):
            await player.board()
            await player.play(line_to(player.game, home))
            await player.ok("stop")


@pytest_asyncio.fixture(loop_scope="module")
async def cup(new_peer, own):
    boss = await new_peer(own("Boss"))
    options = {"format": "knockout", "seeding": "roster", "auto_advance": 1, "settings": {"countdown": 0}}
    created = await boss.ok("tournament_create", name="Winter Cup", **options)
    return Cup(boss, created["tournament"], lambda name: new_peer(own(name)))


async def test_a_tournament_is_created_with_the_options_in_the_form(new_tab, new_peer, device, own):
    boss = await (await new_tab(device)).open(name=own("Boss"))
    await boss.press("Create a tournament")
    await boss.fill(name="Winter Cup", auto_advance=1)
    await boss.page.locator("[name=format]").select_option("knockout")
    await boss.check("create")
    await boss.press("Settings")
    await boss.fill(countdown=0)
    await boss.page.locator("[name=winnable]").uncheck()
    await boss.press("Create")
    await boss.see("Nobody has entered")
    event = await (await new_peer(own("Fan"))).ok("tournament_watch", tournament=boss.page.url.rpartition("/")[2])
    assert (event["name"], event["format"], event["options"]["auto_advance"]) == ("Winter Cup", "knockout", 1)
    assert (event["settings"]["countdown"], event["settings"]["winnable"]) == (0, False)


async def test_a_wrong_option_that_is_folded_away_is_brought_into_view(new_tab, own):
    boss = await (await new_tab()).open(name=own("Boss"))
    await boss.press("Create a tournament")
    await boss.press("More")
    await boss.fill(name="Cup", best_of=10)
    await boss.press("More")
    await boss.press("Create")
    await boss.page.locator("[name=best_of]:focus").wait_for()


async def test_a_roster_gives_personal_links_that_survive_a_reload(cup, new_tab, device):
    boss = await (await new_tab(device, player=cup.boss)).open(cup.path)
    await boss.press("Import a roster")
    roster = {"name": "club.csv", "mimeType": "text/csv", "buffer": "Имя;Клуб\r\nАнна;1\r\n".encode("cp1251")}
    await boss.page.locator("[type=file]").set_input_files(roster)
    await boss.press("OK")
    await boss.see("each works once")
    await boss.check("invitations")
    personal = re.search(r"/t/\w+#\w+", await boss.page.locator("dialog .link").inner_text())[0]
    anna = await (await new_tab(device)).open(personal)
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


async def test_the_projector_shows_who_has_entered_and_what_the_organiser_announces(cup, new_tab, device):
    *_, cat = await cup.enter("Анна", "Bob", "Cat")
    boss = await (await new_tab(device, player=cup.boss)).open(cup.path)
    wall = await (await new_tab(beside=boss)).open(f"/p/{cup.code}")
    await wall.see(cat.name)
    await wall.check("projector-open")
    await boss.press("Open the next round")
    await boss.press("Announce")
    await boss.fill(text="Tea at nine")
    await boss.press("OK")
    await wall.see("Tea at nine")
    await wall.see("round 1 of 2")
    await boss.press("When things go wrong")
    await boss.check("organiser")


async def test_a_player_is_carried_from_a_bye_to_the_final_which_the_projector_follows(cup, new_tab, device):
    anna, bob, cat = await cup.enter("Анна", "Bob", "Cat")
    tab = await (await new_tab(device, player=anna)).open(cup.path)
    wall = await (await new_tab(device, player=cup.boss)).open(f"/p/{cup.code}")
    await cup.act("next")
    await tab.see("You have a bye")
    await cup.play_match(bob, cat, 1)
    await cup.check_in(bob, 2)
    await bob.board()
    await tab.see("0/96")
    await tab.play(line_to(bob.game, 2))
    await wall.see(f"{anna.name}2")
    await wall.check("projector")
    await bob.ok("stop")
    await tab.stop_run()
    await tab.see("Your place: 1 of 2")
    await tab.check("tournament")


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
