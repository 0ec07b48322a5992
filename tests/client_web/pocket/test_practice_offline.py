"""A practice that goes on with no network, and comes back to the server."""

import re

import pytest

from crescent_server.modes.practice.spare_deals import spare_deals
from crescent_shared.game.modes import MODES
from tests.client_web.pocket.offline import finish, game_on_table, history, stored
from tests.support.browser import PHONE
from tests.support.lines import SEED, known_win, line_to
from tests.support.programs import eventually

pytestmark = pytest.mark.asyncio(loop_scope="module")
CARD_MOVES = 6  # the known win begins with so many that are no reshuffle
KEPT = "async () => (await (await caches.open((await caches.keys())[0])).keys()).map(({url}) => new URL(url).pathname)"


async def test_a_new_deal_played_offline_joins_the_history_and_the_bests(installed, new_peer, own, line):
    tab = await installed(player := await new_peer(own("Ann")))
    line.go_down()
    await (await tab.open()).press("Practise alone")
    game, played = await game_on_table(tab)
    await tab.play(moves := line_to(game, 2))
    await finish(tab)
    await tab.see("It joins your history when the server is back.")
    await tab.page.reload()
    line.is_down = False
    (record,) = await history(player, 1)
    assert record["seed"] == played["seed"] in spare_deals() and record["moves"] == moves
    (best,) = (await player.ok("profile"))["progress"]
    assert (best["mode"], best["best_home"]) == ("easy", 2) and best["best_ms"] == record["times"][-1] > 0


async def test_a_visitors_game_goes_to_the_name_that_they_take(installed, own, line):
    tab = await installed()
    line.go_down()
    await (await tab.open("/practice")).play(["*"])
    await finish(tab)
    await tab.see("It joins your history once you have a name.")
    line.is_down = False
    await tab.press("Choose a name")
    await tab.give_name(own("Ann"))
    await tab.see("It is in your history now.")
    await (await tab.open("/history")).see("Practice, Easy")


@pytest.mark.parametrize(("answer", "games"), [("Yes, add them", 1), ("No", 0)])
async def test_whoever_signs_in_is_asked_whether_a_visitors_game_was_theirs(
    installed, new_peer, own, line, answer, games
):
    tab, ann = await installed(), await new_peer(own("Ann"))
    line.go_down()
    await (await tab.open("/practice")).play(["*"])
    await finish(tab)
    await tab.see("once you have a name")
    line.is_down = False
    await tab.sign_in(ann)
    await tab.see("Were they yours?")
    assert await history(ann, 0) == []
    await tab.page.get_by_role("button", name=answer, exact=True).click()
    await tab.see_no("Were they yours?")
    assert len(await history(ann, games)) == games


async def test_a_visitors_unfinished_game_does_not_end_the_practice_of_whoever_adds_it(installed, new_peer, own, line):
    tab, ann = await installed(), await new_peer(own("Ann"))
    await ann.ok("practice", settings={"seed": SEED})
    await ann.board()
    await ann.play(known_win()[:4])
    line.go_down()
    await (await tab.open("/practice")).play(["*"])
    line.is_down = False
    await tab.sign_in(ann)
    await tab.see("Online:")
    await tab.press("Yes, add them")
    assert [record["moves"] for record in await history(ann, 1)] == [["*"]]


async def test_hint_undo_restart_and_new_game_all_work_when_the_line_goes(practising, line):
    tab, _ = await practising()
    before = await tab.labels()
    line.go_down()
    await tab.press("Hint")
    await tab.see("Moves until another card is home")
    await tab.play(known_win()[2:3])
    await tab.press("Undo")
    assert await tab.labels() == before
    for label in ("Menu", "Restart", "Restart"):
        await tab.press(label)
    await tab.see_no("Start this deal again?")
    assert (await game_on_table(tab))[1]["moves"] == []
    for label in ("Menu", "New game"):
        await tab.press(label)
    await tab.page.get_by_role("radio", name=re.compile("Dash")).check()
    await tab.press("Deal")
    await tab.see(f"0/{MODES['dash'].target}")


async def test_a_hint_that_the_server_never_answers_comes_from_the_page(practising, line):
    tab, _ = await practising()
    line.swallow_requests = True
    await tab.press("Hint")
    await tab.see("Moves until another card is home")


async def test_a_game_that_went_on_offline_is_handed_back_whole(practising, line):
    tab, player = await practising()
    line.go_down()
    await tab.play(known_win()[2:4])
    await tab.page.reload()
    await tab.play(known_win()[4:5])
    line.is_down = False
    await tab.page.locator("[data-stage]").wait_for()
    await tab.play(known_win()[5:CARD_MOVES])
    await tab.page.wait_for_function("() => Object.values(localStorage).some((text) => /stored.:6/.test(text))")
    await player.ok("practice")
    board = await player.board(lambda board: board["seq"] > 0)
    assert board["moves"] == list(known_win()[:CARD_MOVES]) and len(set(board["practice"]["times"])) == CARD_MOVES
    assert await history(player, 0) == []


async def test_neither_game_is_lost_when_two_devices_went_on(practising, line):
    tab, laptop = await practising()
    line.go_down()
    await tab.play(known_win()[2:4])
    mine = await tab.labels()
    await laptop.ok("practice")
    await laptop.board(lambda board: board["seq"] == 2)
    await laptop.play(["*"])
    line.is_down = False
    await tab.see("The one that the server had is now in your history.")
    assert await tab.labels() == mine
    assert [record["moves"] for record in await history(laptop, 1)] == [[*known_win()[:2], "*"]]


async def test_a_hint_offline_does_not_end_the_game_that_went_on_elsewhere(practising, line):
    tab, laptop = await practising()
    line.go_down()
    await tab.press("Hint")
    await tab.see("Moves until another card is home")
    await laptop.ok("practice")
    await laptop.board(lambda board: board["seq"] == 2)
    await laptop.play(known_win()[2:4])
    line.is_down = False
    await tab.page.wait_for_function("() => Object.values(localStorage).some((text) => /stored.:4/.test(text))")
    await tab.play(known_win()[4:5])
    await tab.page.wait_for_function("() => Object.values(localStorage).some((text) => /stored.:5/.test(text))")
    assert await history(laptop, 0) == []


async def test_moves_that_another_device_overtakes_on_their_way_are_told_of(practising, line):
    tab, laptop = await practising()
    line.swallow_requests = True
    await tab.play(known_win()[2:4])
    await laptop.ok("practice")
    await tab.see("so 2 unsent moves were dropped")


async def test_a_device_that_made_no_move_offline_leaves_the_seat_to_the_other(practising, line):
    tab, laptop = await practising()
    line.go_down()
    await tab.see("No connection")
    await laptop.ok("practice")
    await laptop.board(lambda board: board["seq"] == 2)
    line.is_down = False
    await tab.see("playing somewhere else")
    assert (await laptop.play(["*"]))[0]["seq"] == 3


async def test_a_game_that_another_device_gave_up_is_forgotten_at_the_next_ones_result(practising):
    tab, laptop = await practising()
    await laptop.ok("practice", anew=True, settings={"seed": SEED})
    await tab.see("playing somewhere else")
    await laptop.ok("stop")
    await laptop.next("result")
    await tab.press("Play here")
    await tab.see("No card came home")
    assert not [key for key in await stored(tab) if ":practice " in key]


async def back_in_view_after(tab, line):
    """The line returns while the phone is in a pocket."""
    await tab.hide()
    hellos, line.is_down = tab.sent.count("hello"), False
    await eventually(
        lambda: (
            "overview" in tab.sent[[i for i, sent in enumerate(tab.sent) if sent == "hello"][-1] :]
            and tab.sent.count("hello") > hellos
        )
    )
    await tab.show()
    await tab.page.locator("[data-stage]").wait_for()


async def test_moves_outlast_another_device_while_the_table_is_out_of_view(practising, line):
    tab, laptop = await practising()
    line.go_down()
    await tab.play(known_win()[2:4])
    await laptop.ok("practice")
    await back_in_view_after(tab, line)
    assert (await game_on_table(tab))[1]["moves"] == list(known_win()[:4])


async def test_a_new_game_stays_and_the_one_given_up_for_it_leaves_no_trace(practising, line):
    tab, player = await practising()
    line.go_down()
    await tab.see("No connection")
    for label in ("Menu", "New game", "Deal", "Start"):
        await tab.press(label)
    await tab.page.locator("dialog").first.wait_for(state="detached")
    await back_in_view_after(tab, line)
    assert (await game_on_table(tab))[1]["seed"] in spare_deals() and await history(player, 0) == []


async def test_a_hint_from_the_page_is_not_forgotten(practising, line):
    tab, player = await practising()
    line.go_down()
    await tab.see("No connection")
    await tab.press("Hint")
    await back_in_view_after(tab, line)
    await player.ok("practice")
    assert (await player.board(lambda board: board["seq"] == 2))["practice"]["hinted"]


async def test_on_a_slow_line_one_hand_back_is_enough(practising, line):
    tab, _ = await practising()
    line.go_down()
    await tab.play(known_win()[2:3])
    line.delay, line.is_down = 0.4, False
    await eventually(lambda: "practice_resume" in tab.sent)
    await tab.play(known_win()[3:CARD_MOVES])
    await tab.page.wait_for_function("() => Object.values(localStorage).some((text) => /stored.:6/.test(text))")
    assert tab.sent.count("practice_resume") == 1


async def test_a_lost_line_does_not_take_back_a_seat_that_was_lost(practising, line):
    tab, laptop = await practising()
    await laptop.ok("practice")
    await laptop.board(lambda board: board["seq"] == 2)
    await tab.see("playing somewhere else")
    line.go_down()
    await tab.labels()
    line.is_down = False
    await tab.see("playing somewhere else")
    assert (await laptop.play(["*"]))[0]["seq"] == 3


async def test_a_game_can_be_won_offline(installed, new_peer, own, line):
    player = await new_peer(own("Ann"))
    await player.ok("practice", settings={"seed": SEED, "target": 2})
    await (tab := await installed(player, "/practice")).labels()
    line.go_down()
    await tab.see("No connection")
    await tab.play(known_win()[:2])
    await tab.see("2 cards home")
    line.is_down = False
    await tab.see("It is in your history now.")
    assert [record["moves"] for record in await history(player, 1)] == [list(known_win()[:2])]


async def test_an_open_page_with_no_service_worker_deals_while_the_server_is_away(new_tab, new_peer, own, line):
    player = await new_peer(own("Ann"))
    await player.ok("practice", settings={"seed": SEED})
    tab = await new_tab(PHONE, player=player, line=line)
    async with tab.page.expect_request_finished(lambda request: "spare-deals" in request.url):
        await tab.open("/practice")
    await tab.labels()
    line.go_down()
    for label in ("Menu", "New game", "Deal"):
        await tab.press(label)
    await tab.page.locator("dialog").first.wait_for(state="detached")
    assert (await game_on_table(tab))[1]["seed"] in spare_deals()
