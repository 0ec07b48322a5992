"""Tie-breaks, profiles and comparisons."""

import pytest

from tests.support.browser import PHONE
from tests.support.events import Event, create
from tests.support.wire import finished_race

pytestmark = pytest.mark.asyncio(loop_scope="module")


async def test_the_tie_break_dialog_explains_a_bye(new_tab, new_peer, own):
    ann, bob, cat = [await new_peer(own(name)) for name in ("Ann", "Bob", "Cat")]
    cup = Event(ann, await create(ann, ann, bob, cat, format="swiss", rounds=2))
    await cup.ok("next")
    await cup.until(round=1)
    tab = await (await new_tab()).open(f"/t/{cup.code}")
    await tab.press("Tie-breaks")
    await tab.see("A round with no opponent (1) counts as ½")


async def test_a_profile_offers_the_replay_of_a_deal_that_its_reader_has_not_seen(new_tab, new_peer, own):
    ann, bob = await new_peer(own("Ann")), await new_peer(own("Bob"))
    await finished_race((ann, 2), listed=True)
    tab = await (await new_tab(player=bob)).open(f"/u/{ann.id}")
    await tab.press("Replay")
    await tab.labels()


async def test_the_name_in_the_header_opens_ones_own_profile_and_a_rivals_has_challenge(new_tab, new_peer, own):
    ann, bob = await new_peer(own("Ann")), await new_peer(own("Bob"))
    await finished_race((ann, 2), (bob, 1))
    tab = await (await new_tab(player=bob)).open("/rules")
    await tab.press(bob.name)
    await tab.press(ann.name)
    await tab.press("Challenge")
    await tab.page.wait_for_url("**/r/*")


async def test_compare_shows_each_table_large_enough_to_read_on_a_phone(new_tab, new_peer, own):
    ann, bob = await new_peer(own("Ann")), await new_peer(own("Bob"))
    tab = await (await new_tab(PHONE)).open(f"/v/{await finished_race((ann, 2), (bob, 1))}?beside")
    await tab.press(bob.name)
    label = tab.page.locator("section", has_text=bob.name).locator(".needs").first
    await label.wait_for()
    assert await label.evaluate("label => parseFloat(getComputedStyle(label).fontSize)") >= 10
