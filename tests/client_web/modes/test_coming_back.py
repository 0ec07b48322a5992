"""Race now, answered challenges, the daily deal and profiles, from both players' sides."""

import pytest

from tests.support.browser import PHONE
from tests.support.wire import finish, finish_elsewhere, finished_race, lobby

pytestmark = pytest.mark.asyncio(loop_scope="module")


async def test_a_visitor_sees_who_waits_and_one_press_makes_the_race_even_across_a_lost_line(new_tab, own, line):
    first = await (await new_tab(line=line)).open()
    await first.press("Race now")
    await first.give_name(own("Ann"))
    await first.press("Practise meanwhile")
    await first.labels()
    await first.page.reload()
    await first.see("Waiting for a person")
    line.cut()
    second = await (await new_tab(PHONE)).open()
    await second.see("waiting: 1")
    await second.press("Race now")
    await second.give_name(own("Bob"))
    for tab, rival in ((first, "Bob"), (second, "Ann")):
        await tab.see(own(rival))
        await tab.see("Reshuffle (9)")
        await tab.see("Make your first move within a minute")
        await tab.stop_run()
    await second.press("Race again")
    await second.see("Looking for a rival at Easy")
    await second.control("Cancel").click()
    await second.see("Host a race")


async def test_with_nobody_about_the_rival_is_a_labelled_ghost(new_tab, new_peer, own):
    ann, bob = await new_peer(own("Ann")), await new_peer(own("Bob"))
    await finished_race((ann, 12), (bob, 1), time_limit=300)
    tab = await (await new_tab(player=await new_peer(own("Cat")))).open()
    await tab.page.locator("[value=sprint]").check()
    for label in ("Race now", "Wait for a person", "Race a ghost or a bot"):
        await tab.press(label)
    await tab.see("Not ranked")
    await tab.stop_run()
    await tab.see(f"The ghost of {ann.name} wins")


async def test_a_challenge_is_answered_compared_and_sent_back(new_tab, new_peer, own):
    ann = await new_peer(own("Ann"))
    code = (await ann.ok("challenge", race=await finished_race((ann, 2))))["challenge"]
    bob = await new_peer(own("Bob"))
    friend = await (await new_tab(player=bob)).open(f"/c/{code}")
    await friend.see("Only your first attempt counts")
    await friend.see("To beat: 2 cards home")
    await friend.press("Start")
    await friend.stop_run()
    await friend.see("will see your result")
    await friend.open(f"/c/{code}")
    await friend.see("You did not beat it")
    await friend.press("Challenge back")
    await friend.stop_run()
    await friend.see("nothing was sent")
    await friend.open(f"/c/{code}")
    await friend.press("Challenge back")
    await friend.labels()
    await finish_elsewhere(bob, "challenge_back", challenge=code)
    await friend.page.reload()
    await friend.see("Your run has gone to your challenger")
    sender = await (await new_tab(player=ann)).open()
    await sender.see(f"{own('Bob')} challenges you")
    await sender.see("Attempts: 1, new: 1")
    await sender.press("Your challenge")
    await sender.press("Compare")
    await sender.page.locator(".beside .table").nth(1).wait_for()
    await sender.page.get_by_role("slider").press("End")
    await sender.see("2/96")


async def test_the_daily_gives_a_place_among_the_days_players_and_lines_to_share(new_tab, new_peer, own):
    bob = await new_peer(own("Bob"))
    await bob.ok("daily")
    await bob.ok("start")
    tab = await (await new_tab(player=await new_peer(own("Ann")))).open()
    await tab.press("Daily deal")
    await tab.see("Everyone has one attempt")
    await tab.press("Start")
    await bob.board()
    await finish((bob, 2))
    await tab.stop_run()
    await tab.see("Place 2 of 2, streak: 1")
    await tab.see("the review opens then")
    await tab.open()
    await tab.see("0/96 · Place 2 of 2")
    await tab.press("Daily deal")
    await tab.see(bob.name)
    await tab.press("The day before")
    await tab.see("Nobody played that day")


async def test_the_first_page_lists_ones_own_lobby_and_tournament(new_tab, new_peer, own):
    ann = await new_peer(own("Ann"))
    code = await lobby(ann, await new_peer(own("Bob")))
    await ann.ok("tournament_create", name="Winter Cup")
    tab = await (await new_tab(player=ann)).open()
    await tab.see("not begun · you organise")
    await tab.see(f"in the lobby · Standard · {own('Bob')}")
    await tab.press(f"Room {code}")
    await tab.see("Invite friends")


async def test_a_leaderboard_leads_to_a_profile_with_the_score_and_the_races(new_tab, new_peer, own):
    ann, bob = await new_peer(own("Ann")), await new_peer(own("Bob"))
    await finished_race((ann, 3), (bob, 2))
    tab = await (await new_tab(player=bob)).open("/leaderboards?board=wins")
    await tab.press(ann.name)
    await tab.see("won 0, lost 1, tied 0")
    await tab.see(f"Against {bob.name}")
    await tab.page.go_back()
    await tab.page.locator(".tabs [aria-current]", has_text="Wins").wait_for()
