"""A race with the keyboard alone, and no eyes."""

import pytest

from crescent_shared.game.places import PLACES
from tests.support.lines import SEED, known_win, line_to
from tests.support.wire import lobby

pytestmark = pytest.mark.asyncio(loop_scope="module")
IN_CONTENT = "() => document.activeElement.matches('main')"


async def press(tab, *keys):
    for key in keys:
        await tab.page.keyboard.press(key)


async def test_the_countdown_the_start_and_a_result_that_is_waited_for_are_told(new_tab, new_peer, own):
    host, guest = await new_peer(own("Host")), await new_peer(own("Guest"))
    code = await lobby(host, seed=SEED, countdown=2)
    tab = await (await new_tab(player=guest)).open(f"/r/{code}")
    await tab.press("I am ready")
    await tab.see("I am not ready")
    await host.ok("start")
    await tab.hear("about to start")
    await tab.hear("The race has begun")
    await tab.stop_run()
    await host.board()
    await host.play(line_to(host.game, 1))
    await host.ok("stop")
    await tab.hear("wins")


async def test_each_reshuffle_tells_how_many_are_left(racing):
    tab = (await racing()).tab
    for left in (2, 1):
        await press(tab, "r", "Enter")
        await tab.hear(f"Reshuffles left: {left}")


async def test_a_card_that_is_sought_is_told_by_its_pile(racing):
    tab, player, _, _ = await racing()
    *_, card, _top = player.game.position.to_json()["piles"][2].split()
    await press(tab, "/", *card.lower())
    await tab.hear(f"{PLACES[2]} under 1")


async def test_old_news_does_not_cover_the_question_of_a_key(racing):
    tab, _, rival, _ = await racing()
    await rival.play(known_win()[:20])
    await tab.see("takes the lead")
    await press(tab, "/")
    await tab.page.wait_for_function("() => new Promise(requestAnimationFrame)")
    assert "Type a rank and a suit" in await tab.page.inner_text("main")


async def test_closing_the_chat_leaves_the_focus_at_the_table(racing):
    tab = (await racing()).tab
    await press(tab, "t")
    await tab.page.wait_for_function("() => document.activeElement.matches('input')")
    await press(tab, "Escape")
    await tab.page.wait_for_function(IN_CONTENT)


async def test_a_button_that_disables_itself_gives_the_focus_to_the_table(racing):
    tab = (await racing({"rules": {"undo": True}})).tab
    await tab.play(known_win()[:1])
    await tab.control("Undo").focus()
    await press(tab, "Enter")
    await tab.page.wait_for_function(IN_CONTENT)
