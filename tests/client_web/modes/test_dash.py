"""Dash, and other races to a target below 96."""

import pytest

from crescent_shared.game.modes import MODES
from tests.support.browser import PHONE
from tests.support.lines import line_to

pytestmark = pytest.mark.asyncio(loop_scope="module")


async def test_choosing_a_way_to_play_sets_the_target_and_the_grace(hosting):
    tab, _, rival, _ = await hosting()
    for name in ("dash", "sprint"):
        await tab.press("Settings")
        await tab.page.locator(f"dialog [value={name}][name=mode]").check()
        await tab.press("OK")
        assert MODES[name].settings().items() <= (await rival.next("room", mode=name))["settings"].items()


async def test_the_table_counts_to_the_target_and_one_press_begins_the_rematch(racing):
    tab, player, rival, _ = await racing({"target": 3}, device=PHONE)
    await tab.see("0/3")
    await tab.play(line_to(player.game, 3))
    await tab.see("You won")
    await tab.see("3 home")
    await rival.ok("stop")
    await rival.next("result")
    await rival.ok("rematch", ready=True)
    await tab.press("Join the rematch")
    await tab.see("0/3")


async def test_no_move_is_taken_after_the_target_while_the_last_is_unanswered(racing, line):
    tab, player, _, _ = await racing({"target": 1}, line=line)
    line.swallow_replies = True
    await tab.play([*line_to(player.game, 1), "*"])
    await tab.see("The game is over")


async def test_a_review_counts_to_the_target(racing):
    duel = await racing({"target": 3}, moves=["*"])
    await duel.finish()
    await duel.tab.press("Review")
    await duel.tab.see("the solver could still win it")
    await duel.tab.see("0/3")
