"""Nothing happens behind the player's back: a request shows that it waits, can be cancelled, and is made once."""

import pytest

from tests.support.lines import known_win
from tests.support.wire import finished_race, race

pytestmark = pytest.mark.asyncio(loop_scope="module")
# In the page, since on a busy machine the answer could come between two of the test's own presses.
PRESS_TWICE = "async (button) => { button.click(); await new Promise(requestAnimationFrame); button.click(); }"


async def test_a_stop_that_is_cancelled_offline_is_never_sent(racing, line):
    duel = await racing(line=line)
    line.go_down()
    await duel.tab.see("Connection lost")
    await duel.tab.stop_run()
    await duel.tab.see("This needs the server")
    await duel.tab.press("Cancel")
    await duel.tab.play(known_win()[:2])
    line.is_down = False
    await duel.stored(moves=2)
    await duel.tab.play(known_win()[2:3])
    await duel.stored(moves=3, state="playing")
    assert "stop" not in duel.tab.sent


async def test_a_stop_that_is_confirmed_offline_comes_after_the_moves(racing, line):
    duel = await racing(line=line)
    line.go_down()
    await duel.tab.play(known_win()[:2])
    await duel.tab.stop_run()
    line.is_down = False
    await duel.stored(moves=2, state="stopped")


async def test_a_stop_that_closes_its_own_dialog_is_not_taken_for_a_cancelled_one(racing):
    duel = await racing()
    await duel.finish()
    await duel.rival.ok("chat", text="Well played")
    await duel.tab.see("Well played")
    assert await duel.tab.text("It had been sent").count() == 0


async def test_cancelling_what_has_been_sent_says_that_it_may_still_be_done(racing, line):
    tab = (await racing(line=line)).tab
    line.swallow_replies = True
    await tab.stop_run()
    await tab.press("Cancel")
    await tab.see("It had been sent already")


async def test_a_button_shows_that_it_waits_and_can_be_cancelled(hosting, line):
    tab, _, rival, _ = await hosting(line=line)
    line.go_down()
    await tab.see("Connection lost")
    await tab.press("Start")
    await tab.page.locator("button[aria-busy=true]", has_text="Start").wait_for()
    await tab.press("Cancel")
    line.is_down = False
    await rival.ok("chat", text="Back?")
    await tab.see("Back?")
    assert "start" not in tab.sent


async def test_a_request_of_a_page_that_was_left_is_never_sent(hosting, line):
    tab, _, _, _ = await hosting(line=line)
    line.go_down()
    await tab.see("Connection lost")
    await tab.press("Leave")
    await tab.press("Rules")
    line.is_down = False
    await tab.see_no("Connection lost")
    await tab.press("Back to your lobby")
    await tab.see("Invite friends")
    assert "leave" not in tab.sent


async def test_a_second_press_of_send_posts_nothing(hosting, line):
    tab = (await hosting(line=line)).tab
    line.delay = 0.2
    await tab.page.get_by_label("Message").fill("привет")
    await tab.press("Send")
    await tab.press("Send")
    await tab.page.locator(".lines li").wait_for()
    assert tab.sent.count("chat") == 1


async def test_a_second_press_of_host_opens_no_second_room(new_tab, new_peer, own, line):
    tab = await (await new_tab(player=await new_peer(own("Ann")), line=line)).open()
    await tab.see("No room is listed")
    line.delay = 0.4
    await tab.control("Host a race").evaluate(PRESS_TWICE)
    await tab.see("Invite friends")
    assert tab.sent.count("create") == 1


async def test_a_second_press_of_more_doubles_no_rows(new_tab, new_peer, own, line):
    player = await new_peer(own("Ann"))
    await race(player)
    for _ in range(32):
        await player.ok("stop")
        await player.next("result")
        await player.ok("rematch")
        await player.ok("start")
        await player.board()
    tab = await (await new_tab(player=player, line=line)).open("/history")
    await tab.see("Your past races")
    line.delay = 0.4
    await tab.control("More").evaluate(PRESS_TWICE)
    await tab.control("More").wait_for(state="hidden")
    assert (await tab.page.locator(".listing li").count(), tab.sent.count("history")) == (32, 2)


async def test_a_double_click_on_reshuffle_does_not_confirm_it(racing):
    duel = await racing()
    await duel.tab.control("Reshuffle").dblclick()
    await duel.tab.see("would bring up these")
    assert "move" not in duel.tab.sent


async def test_what_is_typed_during_a_send_is_kept(hosting, line):
    tab = (await hosting(line=line)).tab
    line.delay = 0.2
    await tab.page.get_by_label("Message").focus()
    await tab.page.keyboard.type("one\ntwo")
    await tab.page.locator(".lines li", has_text="one").wait_for()
    assert await tab.page.get_by_label("Message").input_value() == "two"


async def test_a_second_line_typed_during_a_send_is_sent_too(hosting, line):
    tab, _, rival, _ = await hosting(line=line)
    line.delay = 0.2
    await tab.page.get_by_label("Message").focus()
    await tab.page.keyboard.type("one\ntwo\n")
    await rival.next("chat", text="two")


async def muted_in_a_lobby(new_tab, new_peer, own):
    host, guest = await new_peer(own("Ann")), await new_peer(own("Bob"))
    code = (await host.ok("create"))["room"]
    await guest.ok("join", room=code)
    await host.ok("mute", player=guest.id)
    return await (await new_tab(player=guest)).open(f"/r/{code}")


async def test_a_line_that_is_refused_comes_back_to_be_sent_again(new_tab, new_peer, own):
    tab = await muted_in_a_lobby(new_tab, new_peer, own)
    await tab.page.get_by_label("Message").fill("hello")
    await tab.press("Send")
    await tab.page.locator(".toast.urgent").wait_for()
    assert await tab.page.get_by_label("Message").input_value() == "hello"


async def test_a_muted_players_line_does_not_keep_the_keys(new_tab, new_peer, own):
    tab = await muted_in_a_lobby(new_tab, new_peer, own)
    await tab.page.get_by_label("Message").press_sequentially("hello\n")
    await tab.see("You have been muted")
    assert await tab.page.locator(".chat input:focus").count() == 0


async def test_typing_goes_on_through_the_result(racing):
    tab, _, rival, _ = await racing()
    await tab.stop_run()
    await tab.see("Practise meanwhile")
    await tab.page.get_by_label("Message").focus()
    await tab.page.keyboard.type("well ")
    await rival.ok("stop")
    await tab.see("Rematch")
    await tab.page.keyboard.type("played")
    assert await tab.page.get_by_label("Message").input_value() == "well played"


async def test_a_dialog_does_not_stay_open_over_the_result(racing):
    tab, _, rival, _ = await racing({"grace": 0})
    await tab.press("Stop")
    await tab.see("Stop your run")
    await rival.play(known_win())
    await tab.see(f"{rival.name} wins")
    assert await tab.page.locator("dialog").count() == 0


async def test_a_refusal_of_a_button_in_a_dialog_is_shown_in_that_dialog(cup, new_tab):
    (anna,) = await cup.enter("Анна")
    await cup.act("organiser", player=anna.name)
    await cup.act("disqualify", player=anna.name, reason="A slip")
    tab = await (await new_tab(player=cup.boss)).open(cup.path)
    await tab.press("Undo an act")
    await tab.page.locator("dialog", has_text="A slip").wait_for()
    await anna.ok("tournament_organiser_remove", tournament=cup.code, player=cup.boss.name)
    await tab.press("Undo")
    await tab.page.locator("dialog .told", has_text="organiser").wait_for()
    assert await tab.page.locator(".toast.urgent").count() == 0


async def test_a_visitor_who_declines_a_name_is_told_so_and_can_still_give_one(new_tab, new_peer, own):
    tab = await (await new_tab()).open(f"/v/{await finished_race((await new_peer(own('Ann')), 2))}?review")
    await tab.press("Cancel")
    await tab.see("You need a name")
    await tab.press("Choose a name")
    await tab.give_name(own("Bob"))
    await tab.see("These figures are what the solver found")  # not its verdict, which a hard deal can keep waiting
