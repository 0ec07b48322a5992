"""A result, and what can be done with it afterwards."""

import re

import pytest

from tests.support.lines import GENEROUS, known_win, line_to, winning_line
from tests.support.wire import race, until_reply

pytestmark = pytest.mark.asyncio(loop_scope="module")


@pytest.fixture
def finished(racing):
    """The player made 12 moves, and the rival as many as given."""

    async def finish(rivals_moves=40):
        duel = await racing(moves=known_win()[:12])
        await duel.rival.play(known_win()[:rivals_moves])
        await duel.finish()
        return duel

    return finish


async def test_a_result_leads_with_who_won(finished):
    tab, _, rival, _ = await finished()
    assert await tab.page.locator("h1").inner_text() == f"{rival.name} wins"
    await tab.see("Place 2 of 2")


async def test_a_result_has_no_word_for_how_a_run_ended(finished):
    tab = (await finished()).tab
    assert "stopped" not in await tab.page.inner_text("table")


async def test_a_result_says_why_it_is_not_ranked_at_its_lasting_address_too(finished):
    tab, _, rival, _ = await finished()
    await tab.see("Not ranked: the deal was chosen")
    await tab.open(f"/v/{rival.race}")
    await tab.see(f"{rival.name} wins")
    await tab.see("Not ranked: the deal was chosen")


async def test_a_result_counts_as_seen_only_once_its_tab_is_in_view(racing):
    duel = await racing()
    await duel.tab.hide()
    await duel.finish()
    assert "result_seen" not in duel.tab.sent
    await duel.tab.show()
    await until_reply(duel.player, "overview", lambda overview: not overview["calls"])


async def test_the_chart_is_scaled_to_the_race(finished):
    tab, _, rival, _ = await finished()
    assert 0 <= int(await tab.page.locator(".axis span").first.inner_text()) - rival.game.home < 4


async def test_the_seed_is_tucked_away(finished):
    tab = (await finished()).tab
    assert await tab.text("Seed:").count() == 0
    await tab.press("About the deal")
    await tab.see("Seed: 1")


async def test_a_ranked_result_shows_the_change_of_rating(racing):
    duel = await racing({"seed": None, "rules": GENEROUS}, moves=["*"])
    await duel.rival.play(line_to(duel.rival.game, 2))
    await duel.finish()
    rating = (await duel.rival.ok("stats", player=duel.player.id))["rating"]
    await duel.tab.see(re.compile(f"Rating {rating} [+−]\\d+"))


async def test_a_rivals_rematch_leaves_the_result_on_the_screen(finished):
    tab, player, rival, _ = await finished()
    await rival.ok("rematch", ready=True)
    await tab.see(f"Ready for a rematch: {rival.name}")
    await tab.page.reload()
    await tab.see(f"{rival.name} wins")
    await tab.press("Join the rematch")
    await tab.page.locator(".seat.own", has_text=player.name).wait_for()


async def test_leaving_keeps_the_running_score(finished):
    duel = await finished(rivals_moves=1)
    await duel.tab.press("Leave")
    await duel.tab.see("Host a race")
    await duel.rival.ok("rematch")
    await duel.tab.open(duel.path)
    await duel.tab.page.locator(".seat.own", has_text="1 win").wait_for()


async def test_a_challenge_lets_a_friend_race_a_ghost(finished, new_tab, own):
    tab, player, _, _ = await finished()
    await tab.press("Challenge a friend")
    challenge = re.search(r"/c/\w+", await tab.page.locator("dialog .link").inner_text())[0]
    fan = await (await new_tab()).open(challenge)
    await fan.see(f"{player.name} challenges you")
    await fan.give_name(own("Fan"))
    await fan.see("ghost")
    await fan.press("Start")
    await fan.see("0/96")


async def test_the_history_leads_to_a_replay_of_ones_own_run(finished):
    tab = (await finished()).tab
    await tab.press("History")
    await tab.see("Place 2 of 2")
    await tab.press("Replay")
    await tab.press("next")
    await tab.see("Move 1 of 12")


async def test_arrow_keys_in_a_replay_step_and_never_switch_players(finished):
    tab, _, rival, _ = await finished()
    await tab.press("Replay")
    await tab.page.get_by_label("Player").focus()
    await tab.page.get_by_label("Player").select_option(label=rival.name)
    await tab.see("Move 0 of 40")
    for key in ("ArrowRight", "ArrowRight", "ArrowLeft", "ArrowDown"):
        await tab.page.keyboard.press(key)
    await tab.see("Move 11 of 40")


async def test_the_deal_of_a_result_can_be_practised(finished):
    tab = (await finished()).tab
    await tab.press("Replay")
    await tab.press("Chart and more")
    await tab.press("Practise this deal")
    await tab.see("Reshuffle (3)")
    assert (await tab.labels())[0].startswith("Pile a: 6 of diamonds")


async def test_a_daily_run_stays_sealed_and_counts_on_its_own_board(new_tab, own):
    tab = await (await new_tab()).open()
    await tab.press("Daily deal")
    await tab.give_name(own("Мария"))
    await tab.press("Start")
    await tab.see("0/96")
    await tab.play(["*"])
    await tab.stop_run()
    await tab.see("the review opens then")
    assert await tab.control("Replay").count() == await tab.control("Review").count() == 0
    await tab.press("Leaderboard and past days")
    await tab.page.locator("tr.own").get_by_text("0/96").wait_for()


async def test_fastest_shows_the_times_of_the_rules_that_it_names(new_tab, new_peer, own):
    winner, rival = await new_peer(own("Ann")), await new_peer(own("Bob"))
    await race(winner, rival, rules={"reshuffles": 5, "undo": True}, winnable=True)
    await winner.play(winning_line(winner.game))
    await rival.play(["*"])
    await rival.ok("stop")
    await winner.next("result")
    tab = await (await new_tab()).open("/leaderboards?board=fastest")
    await tab.page.locator("[name=preset]").select_option("casual")
    await tab.see(winner.name)
    await tab.press("Wins")
    await tab.press("Fastest")
    await tab.page.locator("[name=preset]").select_option("standard")
    await tab.see("Fastest: nobody is on this board yet.")
