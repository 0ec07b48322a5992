"""How a tournament reaches a player who is looking at something else."""

import pytest

from tests.support.events import create, finish

pytestmark = pytest.mark.asyncio(loop_scope="module")


async def test_an_open_round_calls_a_hidden_tab_and_carries_it_once_it_is_seen(cup, new_tab):
    anna, bob = await cup.enter("Анна", "Bob")
    tab = await (await new_tab(player=anna)).open("/rules")
    await tab.see("Back to Winter Cup")
    await tab.hide()
    await cup.act("next")
    await tab.page.wait_for_function("() => document.title.includes('round 1 is open')")
    await cup.check_in(bob, 1)
    await tab.show()
    await tab.see("0/96")


async def test_a_second_device_leaves_the_seat_to_the_one_that_is_at_the_tournament(cup, new_tab):
    anna, bob = await cup.enter("Анна", "Bob")
    phone, desktop = [await (await new_tab(player=anna)).open(path) for path in (cup.path, "/rules")]
    await desktop.see("Back to Winter Cup")
    await cup.act("next")
    await cup.check_in(bob, 1)
    await phone.see("0/96")
    await desktop.see("Back to your open race")
    await desktop.page.wait_for_function("() => Object.keys(localStorage).some((key) => key.includes('carried'))")
    assert desktop.page.url.endswith("/rules")


async def test_a_seat_that_is_taken_just_after_the_call_is_left_alone(cup, new_tab):
    anna, _ = await cup.enter("Анна", "Bob")
    desktop = await (await new_tab(player=anna)).open("/rules")
    await desktop.see("Back to Winter Cup")
    await cup.act("next")
    await desktop.see("Round 1 is open")
    await cup.check_in(anna, 1)
    await desktop.page.wait_for_function("() => Object.keys(localStorage).some((key) => key.includes('carried'))")
    assert desktop.page.url.endswith("/rules")


async def test_a_player_who_is_checked_in_is_called_to_a_second_event_and_not_carried_off(cup, new_tab):
    anna, bob = await cup.enter("Анна", "Bob")
    other = await create(bob, anna, bob)
    tab = await (await new_tab(player=anna)).open(cup.path)
    await cup.act("next")
    await tab.see("The round starts once")
    await bob.ok("tournament_next", tournament=other)
    await tab.see("Club night: Round 1 is open")
    assert tab.page.url.endswith(cup.path)


async def test_an_announcement_finds_a_player_on_another_page_each_time_that_it_is_made(cup, new_tab):
    (anna,) = await cup.enter("Анна")
    await cup.act("announce", text="Tea at nine")
    tab = await (await new_tab(player=anna)).open("/rules")
    await tab.press("OK")
    await tab.see_no("Tea at nine")
    await cup.act("announce", text="Tea at nine")
    await tab.see("Tea at nine")


async def test_a_reruns_reason_stays_with_a_player_at_the_table_and_on_other_pages(cup, new_tab):
    anna, _bob = await cup.enter("Анна", "Bob")
    await cup.act("next")
    await cup.act("rerun", reason="The lights went out")
    tab = await (await new_tab(player=anna)).open(cup.path)
    await tab.see("The round starts once")
    await cup.act("start")
    await tab.see("0/96")
    await tab.see("The lights went out")
    await tab.open("/rules")
    await tab.see("The lights went out")


async def test_a_notice_on_another_page_names_its_tournament(cup, new_tab):
    (anna,) = await cup.enter("Анна")
    tab = await (await new_tab(player=anna)).open("/rules")
    await cup.act("announce", text="Tea at nine")
    await tab.see("Tea at nine")  # so the page follows the tournament
    await cup.act("disqualify", player=anna.id)
    await tab.see("Winter Cup: You are disqualified")


async def test_a_round_that_was_missed_says_absent_and_gives_no_place(cup, new_tab):
    anna, bob = await cup.enter("Анна", "Bob")
    tab = await (await new_tab(player=anna)).open(cup.path)
    await cup.act("next")
    await cup.check_in(bob, 1)
    await tab.see("0/96")
    await bob.board()
    await finish(bob, 1)
    await cup.act("close")
    await tab.see("You count as absent")
    await (await tab.open("/history")).see("absent")
    await tab.see_no("Place 2 of 2")
