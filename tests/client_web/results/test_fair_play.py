"""Held runs, reports of cheating, provisional ratings and a player's progress, in the page."""

import pytest

from crescent_shared.game.modes import MODES
from tests.support.admin import admin, listed
from tests.support.browser import PHONE
from tests.support.fair_play import long_line
from tests.support.wire import finish, finished_race, race

pytestmark = pytest.mark.asyncio(loop_scope="module")
SERVER_FLAGS = ["--trust-runs", "false"]


@pytest.fixture
def two(new_peer, own):
    async def make():
        return await new_peer(own("Ann")), await new_peer(own("Bob"))

    return make


async def test_a_held_run_is_told_and_its_rating_shows_once_it_is_cleared(server, new_tab, two):
    ann, bob = await two()
    code = await race(ann, bob)
    await ann.play(long_line(ann.game))
    await ann.ok("stop")
    held = await finish((bob, 1))
    tab = await (await new_tab(PHONE, player=ann)).open(f"/r/{code}")
    await tab.see("Your run is held")
    await admin(server, "clear", held)
    await tab.see("+138")
    await tab.see_no("held")


async def test_cheating_is_reported_from_a_result(server, new_tab, two):
    ann, bob = await two()
    lost = await finished_race((ann, 2), (bob, 1))
    tab = await (await new_tab(player=bob)).open(f"/v/{lost}")
    for label in ("Report cheating", "Report"):
        await tab.press(label)
    await tab.see("The report has gone")
    assert [row["race"] for row in await listed(server, "reports", ann.name)] == [lost]


async def test_rating_that_has_come_back_leads_to_the_profile_once(server, new_tab, two):
    ann, bob = await two()
    await admin(server, "strike", await finished_race((ann, 2), (bob, 1)))
    tab = await (await new_tab(player=bob)).open()
    await tab.press("Races were counted again, and your rating has risen by 73")
    await tab.see("Recent races")
    await tab.open()
    await tab.see("Online:")
    await tab.see_no("counted again")


async def test_boards_open_on_the_way_last_played_and_mark_provisional_ratings(new_tab, two):
    ann, bob = await two()
    await finished_race((ann, 2), (bob, 1), **MODES["sprint"].settings())
    tab = await (await new_tab(PHONE, player=ann)).open("/leaderboards")
    await tab.see("provisional")
    await tab.press("Best runs")
    await tab.see(ann.name)
    await tab.page.wait_for_function('() => document.querySelector("[name=mode]")?.value === "sprint"')


async def test_a_profile_shows_its_owner_their_best_and_their_trend(new_tab, two):
    ann, _ = await two()
    for home in (2, 4):
        await finished_race((ann, home))
    tab = await (await new_tab(PHONE, player=ann)).open(f"/u/{ann.id}")
    await tab.see("Your best: 4 home")
    await tab.see("2 → 4")
