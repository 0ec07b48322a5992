"""The guided deal, the ways to play, the table's aids, practice and the review."""

import asyncio
import re

import pytest

from crescent_shared.game.lesson import STEPS
from tests.support.browser import DOUBLE_TAP_SECONDS, LAPTOP, MOVING, PHONE
from tests.support.lessons import wander
from tests.support.lines import SEED, known_win, thrown_away
from tests.support.terminal import keystrokes
from tests.support.wire import lobby
from tests.traces.scripted_server import run_in_blank_page

pytestmark = pytest.mark.asyncio(loop_scope="module")
LESSON = [step.move for step in STEPS[:-1]]


@pytest.fixture
def practising(new_tab, new_peer, own):
    async def start(moves=(), **options):
        player = await new_peer(own("Ann"))
        await player.ok("practice", settings={"seed": SEED})
        await player.board()
        await player.play(moves)
        tab = await (await new_tab(player=player, **options)).open("/practice")
        await tab.labels()
        return tab

    return start


async def finds(tab):
    await tab.page.locator(".find").first.wait_for()
    return sorted(await tab.page.locator(".find").evaluate_all("marks => marks.map(mark => mark.dataset.card)"))


async def test_a_newcomer_wins_the_guided_deal_by_touch_and_goes_on_to_an_easy_game(new_tab, own):
    tab = await (await new_tab(PHONE | MOVING)).open()
    await tab.page.evaluate("localStorage.setItem('crescent:mode', 'sprint')")
    await tab.press("Learn to play")
    await tab.see("1/13")
    await tab.tap("a")
    await tab.see("That is another card. Tap it again")
    await tab.tap("b")
    await tab.play(LESSON)
    await asyncio.sleep(DOUBLE_TAP_SECONDS)  # it takes the place of Reshuffle
    await tab.press("Auto-collect")
    await tab.see("You won")
    assert "hello" not in tab.sent
    await tab.press("Play a game")
    await tab.give_name(own("Ann"))
    await tab.see("Reshuffle (9)")
    await tab.open()
    await tab.see("Host a race")
    await tab.see_no("New to Crescent?")


async def test_the_guided_deal_is_won_by_keys_and_takes_no_other_move(new_tab):
    tab = await (await new_tab()).open("/learn")
    await tab.see("1/13")
    await tab.page.keyboard.type("l ")
    await tab.see("this lesson needs another")
    await tab.page.keyboard.type(keystrokes(LESSON) + "z")
    await tab.see("You won")


async def test_the_lesson_goes_on_after_a_reload_and_starts_again_once_it_is_closed(new_tab):
    tab = await (await new_tab()).open("/learn")
    await tab.see("1/13")
    await tab.page.keyboard.type(keystrokes(LESSON[:4]))
    await tab.page.reload()
    await tab.see("5/13")
    await tab.press("Close")
    await tab.press("Learn to play")
    await tab.see("1/13")


FOLLOWER = """async (walks) => {
    const { Lesson } = await import("/game/lesson.js"), { collect } = await import("/game/collect.js");
    function canBeFinished(moves) {
        const lesson = new Lesson();
        for (const move of moves) lesson.play(move);
        while (!lesson.isOver && lesson.step.move !== "collect") lesson.play(lesson.step.move);
        for (const move of collect(lesson.game) ?? []) lesson.play(move);
        return lesson.isOver;
    }
    return walks.map((walk) => {
        const lesson = new Lesson();
        return walk.map(([move]) => {
            try { lesson.play(move); } catch (error) { return [move, error.message]; }
            return [move, canBeFinished(lesson.moves) ? null : "stranded"];
        });
    });
}"""


async def test_the_pages_lesson_answers_a_random_player_as_pythons_does_and_is_never_stranded(browser):
    walks = [list(map(list, wander(seed))) for seed in range(6)]
    assert await run_in_blank_page(browser, FOLLOWER, walks) == walks


async def test_the_start_of_the_race_ends_a_lesson_in_the_lobby(new_tab, new_peer, own):
    host = await new_peer(own("Host"))
    tab = await (await new_tab()).open(f"/r/{await lobby(host)}", own("Ann"))
    await tab.press("I am ready")
    await tab.press("Learn to play")
    await tab.see("1/13")
    await host.next("room", lambda room: room["players"][-1]["ready"])
    await host.ok("start")
    await tab.see("Place 1 of 2")


async def test_a_room_begins_on_easy_and_the_next_on_the_way_last_chosen(new_tab, new_peer, own):
    tab = await (await new_tab(player=await new_peer(own("Ann")))).open()
    await tab.press("Host a race")
    await tab.see("9 reshuffles")
    await tab.press("Settings")
    await tab.page.locator("dialog [value=sprint]").check()
    await tab.press("OK")
    await tab.see("Time limit 5:00")
    await tab.press("Leave")
    await tab.press("Host a race")
    await tab.see("Time limit 5:00")


async def test_a_typed_card_is_marked_with_its_twin_and_their_neighbours(racing):
    tab = (await racing()).tab
    await tab.page.keyboard.type("/10h")
    assert await finds(tab) == ["9H", "9H", "JH", "JH", "TH", "TH"]


@pytest.mark.parametrize("device", [LAPTOP, PHONE], ids=["pointed at", "held"])
async def test_a_buried_card_is_found_without_picking_anything_up(racing, device):
    tab = (await racing(device=device | MOVING)).tab
    await tab.page.locator(".dealing").wait_for(state="detached")
    box = await tab.page.locator('[data-place="a"]').bounding_box()
    point = {"x": box["x"] + box["width"] / 2, "y": box["y"] + 3}
    if tab.touch:
        await tab.devtools("Input.dispatchTouchEvent", type="touchStart", touchPoints=[point])
        await finds(tab)
        await tab.devtools("Input.dispatchTouchEvent", type="touchEnd", touchPoints=[])
    else:
        await tab.page.mouse.move(*point.values())
    assert (await finds(tab)).count("QC") == 2 and await tab.page.locator(".picked").count() == 0


async def test_the_table_marks_what_can_go_home_and_what_each_foundation_needs(racing):
    page = (await racing()).tab.page
    ready = await page.locator(".place:has(.ready)").evaluate_all("all => all.map(place => place.dataset.place)")
    assert (ready, await page.locator(".needs").all_inner_texts()) == (list("bgl"), ["↑2"] * 4 + ["↓Q"] * 4)


async def test_a_second_press_of_r_reshuffles_and_a_held_one_does_not(new_tab):
    tab = await (await new_tab()).open("/learn")
    await tab.see("1/13")
    await tab.page.keyboard.type(keystrokes(LESSON[:-1]))
    for _ in range(2):
        await tab.page.keyboard.down("r")
    await tab.page.keyboard.up("r")
    await tab.see("Press it again")
    await tab.page.keyboard.press("r")
    await tab.see("13/13")


@pytest.mark.parametrize(
    ("rules", "top", "device", "words"),
    [
        ({}, "queen of clubs", LAPTOP, "Press it again, or Enter."),
        ({"face_down": True}, "face-down card", PHONE, "Press it again."),
    ],
)
async def test_the_first_press_of_a_reshuffle_previews_what_is_not_hidden(racing, rules, top, device, words):
    tab = (await racing({"rules": rules}, device=device)).tab
    await tab.press("Reshuffle")
    await tab.see(words)
    assert (await tab.labels())[0].startswith(f"Pile a: {top}") and "move" not in tab.sent


async def test_a_practice_resumes_with_one_press_and_can_be_undone(practising):
    tab = await practising()
    before = await tab.labels()
    await tab.play(known_win()[:1])
    await tab.page.get_by_label("First page").click()
    await tab.press("Practise alone")
    await tab.press("Undo")
    await tab.page.locator("[title=Undo]:disabled").wait_for()
    assert await tab.labels() == before and "leave" in tab.sent


async def test_a_practice_keeps_moves_that_were_made_on_a_lost_line(practising, line):
    tab = await practising(line=line)
    line.go_down()
    await tab.play(known_win()[:3])
    before, line.is_down = await tab.labels(), False
    await tab.page.locator("[data-stage]").wait_for()
    await tab.press("Hint")
    await tab.page.locator(".notice", has_text="win").wait_for()
    await tab.page.reload()
    assert await tab.labels() == before


async def test_a_hint_is_an_arrow_on_the_table_until_a_move_is_made(practising):
    tab = await practising(known_win()[:-30])
    await tab.press("Hint")
    await tab.see("It leads to a win")
    await tab.play([await tab.page.locator(".arrow").get_attribute("data-move")])
    await tab.page.locator(".arrow").wait_for(state="detached")


async def test_a_practice_is_restarted_from_its_menu(practising):
    tab = await practising(known_win()[:20])
    for label in ("Menu", "Restart", "Restart"):
        await tab.press(label)
    await tab.see("0/96")
    await tab.page.locator("dialog").wait_for(state="detached")


async def test_a_restarted_practice_goes_on_whichever_way_to_play_is_ticked(practising):
    tab = await practising()
    start = await tab.labels()
    await tab.play(known_win()[:1])
    for label in ("Menu", "Restart", "Restart"):
        await tab.press(label)
    await tab.see_no("Start this deal again")
    await tab.page.evaluate("localStorage['crescent:mode'] = 'easy'")
    await tab.open()
    await tab.text("Go on with your game").click()
    assert await tab.labels() == start


async def test_a_new_game_asks_before_it_ends_one_with_moves(practising):
    tab = await practising(known_win()[:1])
    for label in ("Menu", "New game", "Deal"):
        await tab.press(label)
    await tab.see("Give up the practice")
    assert tab.sent.count("practice") == 1
    await tab.press("Start")
    await tab.see_no("Give up the practice")
    assert tab.sent.count("practice") == 2


async def test_one_press_reviews_a_game_and_another_tries_its_turning_point_again(practising):
    tab = await practising(thrown_away())
    for label in ("Menu", "Finish and review", "Finish"):
        await tab.press(label)
    await tab.page.locator(".moment[aria-pressed=true]", has_text="a reshuffle cost").wait_for()
    await tab.press("Try again from here")
    await tab.see("Reshuffle (2)")


async def test_the_review_plays_the_better_line_and_comes_back_to_its_moment(practising):
    tab = await practising(thrown_away())
    for label in ("Menu", "Finish and review", "Finish"):
        await tab.press(label)
    await tab.page.locator(".moment[aria-pressed=true]").wait_for()
    await tab.press("Play the better line")
    await tab.see(re.compile(r"^2/\d+: "))
    await tab.page.keyboard.press("End")
    await tab.see("96/96")
    await tab.press("Back to the review")
    await tab.page.locator(".moment[aria-pressed=true]", has_text="a reshuffle cost").wait_for()


async def test_a_finished_practice_is_still_there_after_its_review_and_a_reload(practising):
    tab = await practising(known_win()[:20])
    for label in ("Menu", "Finish and review", "Finish"):
        await tab.press(label)
    await tab.see("These figures are what the solver found")
    await tab.page.go_back()
    await tab.page.reload()
    await tab.see("About the deal")


async def test_a_practice_is_put_aside_while_its_tab_is_hidden(practising):
    tab = await practising(known_win()[:20])
    table = await tab.labels()
    await tab.hide()
    await tab.page.get_by_role("timer").wait_for(state="detached")
    await tab.show()
    assert await tab.labels() == table


async def test_trying_again_asks_before_it_ends_a_practice_that_is_under_way(racing):
    duel = await racing()
    await duel.finish()
    await duel.player.ok("practice", settings={"seed": SEED})
    for label in ("Replay", "Chart and more", "Try again from here"):
        await duel.tab.press(label)
    await duel.tab.see("Give up the practice")


async def test_a_win_against_a_bot_offers_the_next(new_tab, new_peer, own):
    player = await new_peer(own("Ann"))
    code = await lobby(player, seed=SEED)
    await player.ok("add_bot", level="beginner")
    await player.ok("start")
    await player.board()
    await player.play(known_win())
    tab = await (await new_tab(player=player)).open(f"/r/{code}")
    await tab.press("Race the Novice bot")
    await tab.see("Novice 1")
    await tab.see_no("Beginner 1")
