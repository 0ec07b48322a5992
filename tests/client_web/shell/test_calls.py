"""The player is called back to whatever waits for them."""

import pytest

from tests.support.lines import known_win
from tests.support.wire import finish, finished_race, lobby

pytestmark = pytest.mark.asyncio(loop_scope="module")


async def test_a_race_that_starts_while_the_player_is_on_another_page_calls_them(new_tab, new_peer, own):
    host, guest = await new_peer(own("Ann")), await new_peer(own("Bob"))
    await lobby(host, guest)
    tab = await (await new_tab(player=guest)).open("/rules")
    await tab.see("Back to your lobby")
    await host.ok("start")
    await tab.page.wait_for_function("() => document.title.startsWith('● Back to your open race')")


async def test_the_way_back_goes_once_the_race_has_ended_elsewhere(racing):
    tab, player, _, code = await racing()
    await tab.open("/rules")
    await tab.see("Back to your open race")
    await player.ok("join", room=code)
    await player.ok("stop")
    await tab.see_no("Back to your open race")


async def test_the_call_at_the_result_survives_a_lost_line_and_ends_once_answered(racing, line):
    tab, _, rival, _ = await racing(line=line)
    await tab.stop_run()
    await tab.press("Practise meanwhile")
    await tab.see("Back to the race")
    line.cut()
    await rival.ok("stop")
    await tab.press(f"The result is in, against {rival.name}")
    await tab.see("Rematch")
    await tab.press("Rules")
    await tab.see("Four foundations begin")
    await tab.see_no("The result is in")


async def test_an_entrant_practises_as_themselves_and_is_called_at_the_rounds_result(cup, new_tab, new_peer, own):
    (bob,) = await cup.enter("Bob")
    (invitation,) = (await cup.act("roster", names=["Анна"]))["invitations"]
    tab = await (await new_tab(player=await new_peer(own("Regular")))).open(f"{cup.path}#{invitation['code']}")
    await tab.press("I am")
    await tab.see("You are in")
    await cup.act("next")
    await cup.check_in(bob, 1)
    await tab.stop_run()
    await tab.press("Practise meanwhile")
    await tab.see("0/96")
    await tab.see("Back to the race")
    await bob.ok("stop")
    await tab.press("Winter Cup: the result is in")
    await tab.see("No card came home")
    await tab.press("Rules")
    await tab.see("Four foundations begin")
    await tab.see_no("The result is in")


async def test_moves_that_missed_the_deadline_are_reported_on_any_page(racing, line):
    tab, _, rival, _ = await racing({"grace": 0}, line=line)
    line.go_down()
    await tab.play(known_win()[:3])
    await tab.page.goto("about:blank")
    await rival.play(known_win())
    await rival.next("result")
    line.is_down = False
    await tab.open("/history")
    await tab.see("Your last 3 moves did not reach the server in time")


@pytest.mark.parametrize("path", ["/", "/leaderboards"])
async def test_any_page_calls_for_the_moves_of_a_tab_that_was_closed(racing, line, path):
    duel = await racing(line=line)
    line.go_down()
    await duel.tab.play(known_win()[:3])
    await duel.tab.page.goto("about:blank")
    line.is_down = False
    await duel.tab.open(path)
    await duel.tab.press("Your last moves are not sent yet. Go back to send them")
    await duel.stored(moves=3)


async def test_watching_ones_own_race_takes_the_seat_from_no_other_tab(racing, new_tab):
    duel = await racing()
    second = await (await new_tab(beside=duel.tab)).open()
    await second.press("Host a race")
    await second.press("Leave")
    await second.see("Host a race")
    await second.page.get_by_label("Invitation or code").fill(f"/w/{duel.code}")
    await second.press("Go")
    await second.see("The race is on")
    await second.see("Back to your open race")
    await duel.tab.play(known_win()[:1])
    await duel.stored(moves=1)


async def test_a_visitor_is_told_who_is_waiting_and_joins_them_with_one_press(new_tab, new_peer, own):
    tab, rival = await (await new_tab()).open(), await new_peer(own("Rival"))
    await tab.see("Online:")
    await rival.ok("quick", mode="standard", wait=None)
    await tab.press("Somebody is waiting to play Standard")
    await tab.give_name(own("Ann"))
    await tab.page.wait_for_url("**/r/*")
    await tab.see(rival.name)


async def test_a_challenge_that_was_answered_is_found_again(new_tab, new_peer, own):
    ann, bob = await new_peer(own("Ann")), await new_peer(own("Bob"))
    await bob.ok("accept", challenge=(await ann.ok("challenge", race=await finished_race((ann, 2))))["challenge"])
    await bob.ok("start")
    await bob.board()
    await finish((bob, 1))
    tab = await new_tab(player=bob)
    for path, link in (("/", "Your answer to"), ("/history", "To the challenge")):
        await (await tab.open(path)).press(link)
        await tab.control("Challenge back").wait_for()


async def test_a_rematch_that_waits_has_a_bar_on_the_first_page_too(new_tab, new_peer, own):
    host, guest = await new_peer(own("Ann")), await new_peer(own("Bob"))
    await finished_race((host, 2), (guest, 1))
    await host.ok("result_seen")
    await guest.ok("rematch", ready=True)
    await (await (await new_tab(player=host)).open()).see("The rematch is waiting for you")
