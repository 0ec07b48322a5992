"""Around a race: watching it, its result, and what can be done with it afterwards."""

import re

import pytest

from tests.support.lines import SEED, known_win
from tests.support.wire import race

pytestmark = pytest.mark.asyncio(loop_scope="module")


@pytest.fixture
def running(new_peer, own):
    """A race in which the player has made 12 moves, and the rival 40 and stopped."""

    async def start():
        player, rival = await new_peer(own("Мария")), await new_peer(own("Rival"))
        code = await race(player, rival, seed=SEED)
        await player.play(known_win()[:12])
        await rival.play(known_win()[:40])
        await rival.ok("stop")
        return player, code

    return start


@pytest.fixture
def finished(running):
    async def finish():
        player, code = await running()
        await player.ok("stop")
        await player.next("result")
        return player, code

    return finish


async def test_a_spectator_sees_the_racers(running, new_tab, device, own):
    player, code = await running()
    fan = await (await new_tab(device, locale="ru-RU", color_scheme="dark")).open(f"/w/{code}", own("Fan"))
    await fan.see("осталось")
    await fan.see(player.name)
    await fan.check("watch")


async def test_the_first_page_leads_back_to_an_open_race_where_help_is_at_hand(running, new_tab, device):
    player, _ = await running()
    tab = await (await new_tab(device, player=player)).open()
    await tab.press("Back to your open race")
    await tab.see(f"{player.game.home}/96")
    await tab.press("?")
    await tab.see("Aces build up")
    await tab.check("help")


async def test_the_last_stop_brings_the_result_and_its_chart(running, new_tab, device):
    player, code = await running()
    tab = await (await new_tab(device, player=player)).open(f"/r/{code}")
    await tab.stop_run()
    await tab.see("Your place: 2 of 2")
    await tab.page.locator(".chart").wait_for()
    await tab.check("result")


async def test_a_challenge_lets_a_friend_race_a_ghost(finished, new_tab, device, own):
    player, code = await finished()
    tab = await (await new_tab(device, player=player)).open(f"/r/{code}")
    await tab.press("Challenge a friend")
    challenge = re.search(r"/c/\w+", await tab.page.locator("dialog .link").inner_text())[0]
    fan = await (await new_tab(device, locale="ru-RU", color_scheme="dark")).open(challenge, own("Fan"))
    await fan.see("призрак")
    await fan.press("Начать")
    await fan.see("0/96")
    await fan.check("table-ru")


async def test_the_history_leads_to_a_replay_of_ones_own_run(finished, new_tab, device):
    player, _ = await finished()
    tab = await (await new_tab(device, player=player)).open("/history")
    await tab.see("2/2")
    await tab.check("history")
    await tab.press("Replay")
    await tab.press("→")
    await tab.see("Move 1 of 12")
    await tab.check("replay")


async def test_the_deal_of_a_result_can_be_practised(finished, new_tab):
    player, code = await finished()
    tab = await (await new_tab(player=player)).open(f"/r/{code}")
    await tab.press("Replay")
    await tab.press("Chart and more")
    await tab.press("Practise this deal")
    await tab.see("0/96")
    assert (await tab.labels())[0].startswith("Pile a: 6 of diamonds")


async def test_a_daily_run_stays_sealed_and_counts_on_its_own_board_alone(new_tab, device, own):
    tab = await (await new_tab(device)).open(name=own("Мария"))
    await tab.press("Daily deal")
    await tab.press("Start")
    await tab.see("0/96")
    await tab.play(["*"])
    await tab.stop_run()
    await tab.see("sealed while others")
    await tab.press("Leaderboards")
    await tab.see("nobody is on this board")
    await tab.press("Daily deal")
    await tab.page.locator("tr.own").get_by_text("0/96").wait_for()
    await tab.check("boards")


async def test_the_rules_are_open_to_anyone(new_tab, device):
    tab = await (await new_tab(device)).open("/rules")
    await tab.see("Aces build up")
    await tab.check("rules")
