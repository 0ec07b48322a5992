"""Puzzles in the page, and its twins of the search, the maker and the rating."""

import asyncio
import json
from dataclasses import asdict, replace
from functools import reduce
from random import Random

import pytest

from crescent_shared.game.lesson import STEPS
from crescent_shared.game.places import goes_home
from crescent_shared.game.record import Record
from crescent_shared.game.rules import PRESETS
from crescent_shared.puzzles.chance import tag_of
from crescent_shared.puzzles.maker import daily_puzzle
from crescent_shared.puzzles.missed import missed_chains
from crescent_shared.puzzles.progress import Progress, Try
from crescent_shared.puzzles.puzzle import puzzle_called
from tests.support.browser import DOUBLE_TAP_SECONDS, PHONE
from tests.support.lines import SEED
from tests.support.puzzles import known_puzzle, race_stopped_short, solution, stopping_short, wrong_start
from tests.support.wire import until_reply
from tests.traces.scripted_server import run_in_blank_page

pytestmark = pytest.mark.asyncio(loop_scope="module")
PUZZLE = known_puzzle()
LINK, LINE, WRONG = f"/puzzle/{PUZZLE.code}", solution(PUZZLE), wrong_start(PUZZLE)
DAY = "2024-05-01"


async def shown_puzzle(tab, other_than=None):
    table = tab.page.locator(f'main[data-puzzle]:not([data-puzzle="{other_than and other_than.code}"])')
    await table.locator("[data-place]").first.wait_for()
    return puzzle_called(await table.get_attribute("data-puzzle"))


async def solve(tab, after=None):
    puzzle = await shown_puzzle(tab, after)
    await tab.play(solution(puzzle))
    return puzzle


async def test_the_page_makes_the_same_daily_puzzles_as_python(browser):
    script = """async (days) => {
        const { dailyPuzzle } = await import("/puzzles/maker.js");
        const { codeOf } = await import("/puzzles/puzzle.js");
        return days.map((day) => {
            for (const work = dailyPuzzle(day); ; ) {
                const { done, value } = work.next();
                if (done) return codeOf(value);
            }
        });
    }"""
    days = [f"2030-01-{day:02}" for day in range(1, 13)]
    assert await run_in_blank_page(browser, script, days) == [daily_puzzle(day).code for day in days]


def without_digging(record):
    """It sends home what is on top, and reshuffles."""
    game, moves = record.start(), []
    while found := [move for move in game.legal_moves() if goes_home(move)] or ["*"] * game.position.reshuffles:
        moves.append(found[0])
        game = game.play(found[0])
    return replace(record, moves=tuple(moves))


async def test_the_page_finds_the_same_missed_chains_as_python_under_each_set_of_rules(browser):
    script = """async (games) => {
        const { codeOf, missedChains, puzzleCalled } = await import("/puzzles/puzzle.js");
        const { gameFrom } = await import("/game/rules.js");
        const withFirstMoves = (code) => [code, puzzleCalled(code).chains.rightMoves.get(code.slice(1))];
        return games.map(([start, rules, moves]) =>
            missedChains(gameFrom(start, rules), moves).map(codeOf).map(withFirstMoves));
    }"""
    records = [without_digging(Record(str(seed), rules)) for seed in range(4) for rules in PRESETS.values()]
    games = [[one.start().position.face_up().to_json(), one.rules.to_json(), one.moves] for one in records]
    wanted = [[[one.code, one.chains.right_moves[one.position]] for one in missed_chains(record)] for record in records]
    assert sum(map(len, wanted)) > 20 and await run_in_blank_page(browser, script, games) == wanted


async def test_the_page_counts_tries_as_python_does(browser):
    script = """async (tries) => {
        const { NO_PROGRESS, levelOf, progressAfter } = await import("/puzzles/progress.js");
        const progress = tries.reduce(progressAfter, NO_PROGRESS);
        return [progress, levelOf(progress)];
    }"""
    pick = Random(1).choice
    days = [None] * 50 + [f"2030-01-{day}" for day in range(10, 30)]
    tries = [
        Try(pick(range(400)), pick(range(2, 9)), pick([0, 0, 0, 1]), 0, pick([True] * 5 + [False, None]), pick(days))
        for _ in range(600)
    ]
    wanted = reduce(Progress.after, tries, Progress())
    got = await run_in_blank_page(browser, script, list(map(asdict, tries)))
    assert got == [json.loads(json.dumps(asdict(wanted))), wanted.level]


async def test_one_press_starts_and_the_next_follows_with_no_name_and_no_network(new_tab, line):
    tab = await (await new_tab(PHONE, line=line)).open()
    await tab.see("Online:")
    await tab.page.context.set_offline(True)
    line.cut()
    await tab.press("Puzzles")
    third = await shown_puzzle(tab, await solve(tab, await solve(tab)))
    await tab.see("2 in a row")
    assert third.moves == 3 and "hello" not in tab.sent


async def test_an_unfinished_puzzle_outlasts_a_reload(new_tab):
    tab = await (await new_tab()).open("/puzzle")
    assert await shown_puzzle(tab) == await shown_puzzle(await tab.open("/puzzle"))


async def test_a_wrong_try_is_taken_back_and_is_the_one_that_counts(new_tab):
    tab = await (await new_tab(PHONE)).open(LINK)
    await tab.play([WRONG])
    await tab.press("Take it back")
    await tab.play(LINE)
    await tab.see("Only a first try counts")
    await tab.see("920 −80")


async def test_a_reload_gives_no_second_first_try(new_tab):
    tab = await (await new_tab()).open(LINK)
    await tab.press("Hint")
    await tab.see("Hint:")
    await solve(await tab.open(LINK))
    await tab.see("Only a first try counts")
    await tab.see("920")


async def test_giving_up_plays_the_line(new_tab):
    tab = await (await new_tab()).open(LINK)
    await tab.play([WRONG])
    await tab.press("Give up")
    await tab.see("That was the line")
    assert await tab.page.get_by_label("Moves made: 3 of 3").count() == 1


async def test_the_menu_has_the_link_of_the_puzzle(new_tab):
    tab = await (await new_tab()).open("/puzzle")
    puzzle = await shown_puzzle(tab)
    await tab.press("Menu")
    assert await tab.control("Copy the link").get_attribute("data-link") == f"{tab.url}/puzzle/{puzzle.code}"


@pytest.mark.parametrize(("path", "words"), [(LINK[:-2], "cut short"), ("/puzzle?day=2999-01-01", "for that day")])
async def test_a_link_to_no_puzzle_says_so(new_tab, path, words):
    await (await (await new_tab()).open(path)).see(words)


async def test_the_daily_puzzle_ends_with_a_line_for_a_chat(new_tab):
    tab = await (await new_tab(PHONE)).open(f"/puzzle?day={DAY}")
    await tab.play([wrong_start(daily_puzzle(DAY))])
    await solve(await tab.open(f"/puzzle?day={DAY}"))
    line = await tab.control("Copy for a chat").get_attribute("data-link")
    assert line == f"Crescent puzzle {DAY}: 🟥🟩 Solved. {tab.url}/puzzle?day={DAY}"


async def test_a_second_try_at_a_day_too_old_to_be_remembered_is_not_shared_as_a_first(new_tab, new_peer, own):
    player, old = (
        await new_peer(own("Ann")),
        {"tag": tag_of(daily_puzzle(DAY).code), "moves": 5, "solved": False, "day": DAY},
    )
    later = [old | {"tag": day, "day": f"2024-06-0{day}"} for day in range(1, 8)]
    await player.ok("puzzle_progress", tries=[old, *later])
    tab = await (await new_tab(player=player)).open(f"/puzzle?day={DAY}")
    await tab.see("You have tried this one before")
    await solve(tab)
    assert "first try" not in await tab.control("Copy for a chat").get_attribute("data-link")


async def test_a_visitors_puzzles_change_the_rating_of_whoever_signs_in_only_if_they_say_so(new_tab, new_peer, own):
    tab, ann = await (await new_tab()).open(LINK), await new_peer(own("Ann"))
    await solve(tab)
    await tab.sign_in(ann)
    await tab.see("Were they yours?")
    await tab.see_no("Rating 1080")
    await tab.press("Yes, add them")
    await until_reply(ann, "puzzle_progress", lambda progress: progress["solved"] == 1)


async def test_puzzles_played_with_no_name_follow_the_player_to_another_device(new_tab, new_peer, own):
    tab = await (await new_tab()).open(LINK)
    await solve(tab)
    await (await tab.open("/practice")).give_name(own("Ann"))
    await tab.labels()
    await tab.open()
    player = await new_peer(token=await tab.page.evaluate("localStorage['crescent:token']"))
    await until_reply(player, "puzzle_progress", lambda progress: progress["solved"] == 1)
    await (await (await new_tab(player=player)).open()).see("Rating 1080")


async def test_a_try_made_with_the_line_down_is_sent_when_it_is_back(new_tab, new_peer, own, line):
    player = await new_peer(own("Ann"))
    tab = await (await new_tab(player=player, line=line)).open()
    await tab.see(player.name)
    await tab.page.context.set_offline(True)
    line.cut()
    await tab.press("Puzzles")
    await solve(tab)
    await tab.page.context.set_offline(False)
    await until_reply(player, "puzzle_progress", lambda progress: progress["solved"] == 1)


async def test_the_result_leads_to_the_chains_that_were_missed_and_back(new_tab, new_peer, own):
    player = await new_peer(own("Ann"))
    code = await race_stopped_short(player)
    tab = await (await new_tab(player=player)).open(f"/r/{code}")
    await tab.press("Missed chains")
    assert [await solve(tab)] == missed_chains(Record(SEED, moves=stopping_short()))
    await tab.press("Back to the result")
    await tab.see("Rematch")


async def test_todays_deal_gives_no_puzzle(new_tab, new_peer, own):
    player = await new_peer(own("Ann"))
    room = await player.ok("daily")
    await player.ok("start")
    await player.board()
    await player.ok("stop")
    await player.next("result")
    await (await (await new_tab(player=player)).open(f"/puzzle?race={room['race']}")).see("stays sealed")


async def test_the_lesson_leads_through_three_puzzles_to_a_game(new_tab):
    tab = await (await new_tab()).open("/learn")
    await tab.play(step.move for step in STEPS[:-1])
    await asyncio.sleep(DOUBLE_TAP_SECONDS)
    await tab.press("Auto-collect")
    await tab.press("Try three puzzles")
    await solve(tab, await solve(tab, await solve(tab)))
    await tab.see("Play a game")
