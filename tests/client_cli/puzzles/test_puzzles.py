"""Puzzles in the terminal."""

import json
from contextlib import asynccontextmanager

import pytest

from crescent_cli.connection import Connection
from crescent_cli.connection.address import Server
from crescent_cli.local import files, identities
from crescent_cli.local.solo import Solo
from crescent_cli.modes.screens.solo import start_easy_game
from crescent_cli.puzzles.actions.kept_progress import puzzles_file
from crescent_cli.puzzles.actions.sitting import Sitting, today
from crescent_cli.puzzles.screens import PuzzleScreen
from crescent_cli.study.screens.lesson import LessonScreen
from crescent_shared.game.lesson import STEPS
from crescent_shared.game.record import Record
from crescent_shared.protocol import requests
from crescent_shared.puzzles.maker import daily_puzzle
from crescent_shared.puzzles.missed import missed_chains
from crescent_shared.puzzles.puzzle import puzzle_called
from tests.client_cli.driver import showing
from tests.support.lines import SEED
from tests.support.programs import eventually
from tests.support.puzzles import fewest_moves, known_puzzle, race_stopped_short, solution, stopping_short, wrong_start
from tests.support.terminal import keystrokes

pytestmark = pytest.mark.usefixtures("home")
PUZZLE = known_puzzle()
LINE, WRONG = solution(PUZZLE), wrong_start(PUZZLE)
MISSED = missed_chains(Record(SEED, moves=stopping_short()))[0]


def lines(*typed):
    return "".join(f"{line}\n" for line in typed)


@asynccontextmanager
async def solving(sitting):
    async with sitting, showing(lambda: PuzzleScreen(sitting)) as screen:
        yield screen


async def test_a_puzzle_is_printed_with_no_server(crescent):
    puzzle = json.loads((await crescent("puzzle", "--level", 4, "--json")).out)
    assert puzzle["moves"] == 4 == fewest_moves(puzzle["position"], puzzle["rules"])


@pytest.mark.parametrize("written", ["{}", "https://race.example/puzzle/{}", " <https://race.example/puzzle/{}/>"])
async def test_a_link_opens_its_puzzle(crescent, written):
    assert (
        "Solved! Rating 1080 (+80)" in (await crescent("puzzle", written.format(PUZZLE.code), typed=lines(*LINE))).out
    )


@pytest.mark.parametrize("link", [PUZZLE.code[:-3], "x/puzzle?day=2999-01-01", "x/puzzle?day=2020-02-30"])
async def test_a_link_to_no_puzzle_says_so(crescent, link):
    assert "puzzle" in (await crescent("puzzle", link, status=1)).err


@pytest.mark.parametrize("first", [(WRONG, "undo"), ("hint",), (WRONG, "hint")])
async def test_a_wrong_move_or_a_hint_ends_the_first_try(crescent, first):
    done = await crescent("puzzle", PUZZLE.code, typed=lines(*first, *LINE))
    assert "Solved. Only a first try counts. Rating 920 (-80)" in done.out


async def test_an_illegal_move_or_an_undone_right_one_costs_nothing(crescent):
    assert "Solved!" in (await crescent("puzzle", PUZZLE.code, typed=lines("a>a", LINE[0], "undo", *LINE))).out


async def test_quitting_after_a_wrong_move_gives_no_second_first_try(crescent):
    await crescent("puzzle", PUZZLE.code, typed=lines(WRONG))
    out = (await crescent("puzzle", PUZZLE.code, typed=lines(*LINE))).out
    assert "it does not count" in out and out.strip().endswith("Rating 920")


async def test_giving_up_prints_the_line(crescent):
    out = (await crescent("puzzle", PUZZLE.code, typed=lines(WRONG, "solution"))).out
    assert [line.split()[-1] for line in out.strip().splitlines()[-4:-1]] == LINE


async def test_an_unfinished_puzzle_comes_back(crescent):
    first, again = [(await crescent("puzzle", typed=lines("link"))).out for _ in range(2)]
    assert first == again and "/puzzle/3" in first


async def test_the_daily_puzzle_gives_a_line_for_a_chat_that_remembers_an_earlier_visit(crescent):
    puzzle = daily_puzzle(day := "2024-05-01")
    link = f"http://localhost:8765/puzzle?day={day}"
    await crescent("puzzle", link, typed=lines(wrong_start(puzzle)))
    out = (await crescent("puzzle", link, typed=lines("hint", *solution(puzzle)))).out
    assert out.strip().splitlines()[-1] == f"Crescent puzzle {day}: 🟥💡🟩 Solved. {link}"


async def test_daily_is_todays(crescent):
    days = [today()]
    code = json.loads((await crescent("puzzle", "--daily", "--json")).out)["puzzle"]
    assert code in {daily_puzzle(day).code for day in (*days, today())}


async def test_the_chains_missed_in_solo_are_puzzles(crescent):
    Solo.begin(Record(SEED, moves=stopping_short())).play("*")
    assert "Solved!" in (await crescent("puzzle", "--missed", typed=lines(*solution(MISSED)))).out


async def test_the_chains_missed_in_a_race_are_offered_at_its_result(sqlite_site, shown):
    ann = await sqlite_site.player("Ann")
    code = await race_stopped_short(ann)
    async with Connection(sqlite_site.url, token=ann.token) as connection:
        await connection.send(requests.Join(room=code))
        async with shown(connection) as front:
            await front.take("chains")
            await front.see(f"one more card home in {MISSED.moves} moves")


async def test_nobody_has_missed_the_chains_of_a_race_that_they_did_not_play(crescent, sqlite_site):
    ann = await sqlite_site.player("Ann")
    await race_stopped_short(ann)
    ran = await crescent("puzzle", "--missed", ann.race, "--server", sqlite_site.url, "--name", "Bob", status=1)
    assert "Only somebody who played that race" in ran.err


async def progress_on(site):
    ann = await site.player(token=identities.tokens(Server.parse(site.url), "ann")[0])
    return await ann.ok("puzzle_progress")


async def test_puzzles_played_with_no_name_follow_the_player_to_the_server(crescent, sqlite_site):
    await sqlite_site.start()
    await crescent("puzzle", PUZZLE.code, typed=lines(*LINE))
    await crescent("stats", "--server", sqlite_site.url, "--name", "Ann")
    await crescent("puzzle", "--level", 2)
    progress = await progress_on(sqlite_site)
    assert (progress["rating"], progress["tried"]) == (1080, 1)


async def test_puzzles_played_under_a_new_name_go_to_that_name_alone(crescent, sqlite_site):
    await sqlite_site.start()
    await crescent("stats", "--server", sqlite_site.url, "--name", "Ann")
    await crescent("puzzle", PUZZLE.code, "--name", "Kid", typed=lines(*LINE))
    assert "1080" not in (await crescent("puzzle", "--level", 2, "--name", "Ann")).out
    await crescent("stats", "--server", sqlite_site.url, "--name", "Kid")
    assert "1080" in (await crescent("puzzle", "--level", 2, "--name", "Kid")).out


async def test_a_try_waits_while_the_server_is_away(crescent, sqlite_site):
    await sqlite_site.start()
    await crescent("stats", "--server", sqlite_site.url, "--name", "Ann")
    port = Server.parse(sqlite_site.url).port
    await sqlite_site.stack.aclose()
    await crescent("puzzle", PUZZLE.code, typed=lines(*LINE))
    await sqlite_site.restart(port=port)
    await crescent("puzzle", "--level", 2)
    assert (await progress_on(sqlite_site))["solved"] == 1


async def test_on_the_screen_the_next_puzzle_follows_by_itself():
    async with solving(sitting := Sitting()) as screen:
        await screen.type(keystrokes(solution(sitting.attempt.puzzle)))
        await eventually(lambda: sitting.number == 2)
        await screen.see("0/2  Rating 1057")


async def test_on_the_screen_the_help_is_not_cut_off():
    async with solving(sitting := Sitting([PUZZLE])) as screen:
        await screen.answer(("0/3", "?"), ("How to play", ""))
        assert all(line in " ".join(screen.text.split()) for line in sitting.goal)


async def test_on_the_screen_a_wrong_try_is_taken_back():
    async with solving(Sitting([PUZZLE])) as screen:
        await screen.answer(("0/3", keystrokes([WRONG])), ("Take it back", "u" + keystrokes(LINE)), ("Solved.", ""))


async def test_on_the_screen_giving_up_plays_the_line(monkeypatch):
    monkeypatch.setattr("crescent_cli.puzzles.screens.SHOWN_MOVE_SECONDS", 0.01)
    async with solving(sitting := Sitting([PUZZLE])) as screen:
        await screen.answer(("give up", "x"), ("That was the line.", ""))
        assert sitting.attempt.game.home == PUZZLE.position.home + 1


async def test_the_lesson_leads_through_three_puzzles_to_an_easy_game(monkeypatch):
    monkeypatch.setattr("crescent_cli.puzzles.screens.ADMIRING_SECONDS", 0)
    async with showing(lambda: LessonScreen(start_easy_game)) as screen:
        await screen.type(keystrokes(step.move for step in STEPS[:-1]) + "z")
        await screen.answer(("three puzzles", "\n"))
        for number in (1, 2, 3):
            await screen.see(f"{number}/3: Bring")
            await screen.type(keystrokes(solution(puzzle_called(files.setting("puzzle")))))
        await screen.answer(("play Easy", "\n"), ("reshuffles left: 9", ""))


async def test_signing_out_sends_the_tries_that_wait_and_keeps_none(crescent, sqlite_site):
    await sqlite_site.start()
    await crescent("puzzle", PUZZLE.code, typed=lines(*LINE))
    await crescent("stats", "--server", sqlite_site.url, "--name", "Ann")
    here = await sqlite_site.player(token=identities.tokens(Server.parse(sqlite_site.url), "ann")[0])
    phone = await sqlite_site.player(code=(await here.ok("link"))["code"])
    await crescent("account", "sign-out", "--yes")
    assert (await phone.ok("puzzle_progress"))["tried"] == 1
    assert not puzzles_file(Server.parse(sqlite_site.url), phone.id).exists()


async def test_puzzles_played_with_no_name_do_not_go_to_whoever_signs_in(crescent, sqlite_site):
    ann = await sqlite_site.player("Ann")
    await crescent("puzzle", PUZZLE.code, typed=lines(*LINE))
    await crescent("link", (await ann.ok("link"))["code"], "--server", sqlite_site.url)
    await crescent("puzzle", "--level", 2)
    assert (await ann.ok("puzzle_progress"))["tried"] == 0
