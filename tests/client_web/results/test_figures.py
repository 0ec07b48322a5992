"""Tie-breaks are explained, and a profile leads to replays without showing a seed."""

import pytest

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
