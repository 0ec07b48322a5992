"""What there is to do between one's own run and the result."""

import pytest

from tests.support.lines import SEED, known_win
from tests.support.wire import lobby, race

pytestmark = pytest.mark.asyncio(loop_scope="module")


@pytest.fixture
def stopped(racing):
    async def stop(settings=None, **options):
        duel = await racing(settings, moves=known_win()[:12], **options)
        await duel.tab.stop_run()
        await duel.tab.see("Practise meanwhile")
        return duel

    return stop


async def test_a_win_is_called_one_and_celebrated(racing):
    tab = (await racing(moves=known_win()[:-1])).tab
    await tab.press("Auto-collect")
    await tab.see("You won")
    await tab.page.locator(".celebration").wait_for(state="attached")


async def test_the_second_to_bring_every_card_home_has_not_won(new_tab, new_peer, own):
    first, second, last = [await new_peer(own(name)) for name in ("Ann", "Bob", "Cat")]
    code = await race(first, second, last, seed=SEED)
    for player in (first, second):
        await player.play(known_win())
    tab = await (await new_tab(player=second)).open(f"/r/{code}")
    await tab.see(f"{first.name} has won")
    assert await tab.page.locator("[data-outcome=lost] h1").inner_text() == "All 96 cards home"


async def test_a_finished_racer_can_leave(stopped):
    tab = (await stopped()).tab
    await tab.press("Leave")
    await tab.see("Host a race")


async def test_a_stop_shows_the_score(stopped):
    tab, player, _, _ = await stopped()
    await tab.see(f"{player.game.home} cards home")


async def test_ones_own_game_can_be_stepped_through_with_its_hidden_cards_still_hidden(stopped):
    tab = (await stopped({"rules": {"face_down": True}})).tab
    await tab.press("Look through your game")
    assert (await tab.labels())[0].startswith("Pile a: 6 of diamonds. Under it: face-down card")
    await tab.page.keyboard.press("End")
    await tab.see("Move 12 of 12")
    await tab.page.go_back()
    await tab.see("Practise meanwhile")


async def test_practice_calls_the_player_back_at_the_result(stopped):
    tab, _, rival, _ = await stopped()
    await tab.press("Practise meanwhile")
    await tab.see("0/96")
    await rival.ok("stop")
    await tab.press("The result is in")
    await tab.see("Place 1 of 2")


async def test_the_last_racers_board_can_be_watched_until_the_result(stopped):
    tab, _, rival, _ = await stopped()
    await tab.press("Watch")
    await tab.see("0/96")
    await rival.play(known_win()[:30])
    await tab.see(f"{rival.game.home}/96")
    await rival.ok("stop")
    await tab.see(f"{rival.name} wins")


async def test_watching_a_board_goes_on_after_a_lost_line(stopped, line):
    tab, _, rival, _ = await stopped(line=line)
    await tab.press("Watch")
    await tab.see("0/96")
    line.cut()
    await rival.play(known_win()[:30])
    await tab.see(f"{rival.game.home}/96")


async def test_a_racer_is_shown_that_they_are_watched(racing):
    tab, player, rival, _ = await racing()
    await rival.ok("stop")
    await rival.ok("peek", player=player.id)
    await tab.see("watched")
    await rival.ok("peek_stop")
    await tab.see_no("watched")


async def test_the_host_is_not_offered_to_end_a_race_that_a_rival_is_still_playing(new_tab, new_peer, own):
    player, rival = await new_peer(own("Ann")), await new_peer(own("Bob"))
    code = await lobby(player, seed=SEED)
    await player.ok("add_bot", level="hard")
    await rival.ok("join", room=code)
    await rival.ok("ready", ready=True)
    await player.ok("start")
    await player.board()
    await player.ok("stop")
    tab = await (await new_tab(player=player)).open(f"/r/{code}")
    await tab.see("Practise meanwhile")
    assert await tab.text("End the race").count() == 0
