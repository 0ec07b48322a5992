"""Puzzles on the wire, and a player's progress with them."""

import asyncio
import json
from datetime import UTC, datetime

import pytest

from crescent_server.store import keys
from crescent_shared.puzzles.maker import daily_puzzle
from tests.support.lines import SEED
from tests.support.puzzles import fewest_moves, known_puzzle, solution, wrong_start
from tests.support.wire import race

CODE, LINE = known_puzzle().code, solution(known_puzzle())
SOLVED = [{"tag": tag, "moves": 2, "solved": True} for tag in range(3)]


async def visitor(site):
    peer = await site.connect()
    await peer.ok("visit", protocol=1)
    return peer


async def test_a_visitor_gets_a_puzzle_of_that_length_from_a_server_with_no_solver(sqlite_site):
    await sqlite_site.start(solver_queue=0)
    puzzle = await (await visitor(sqlite_site)).ok("puzzle", level=4)
    assert puzzle["moves"] == 4 == fewest_moves(puzzle["position"], puzzle["rules"])


async def test_the_daily_puzzle_is_the_one_that_clients_make(sqlite_site):
    peer, days = await visitor(sqlite_site), [datetime.now(UTC)]
    code = (await peer.ok("puzzle", daily=True))["puzzle"]
    assert code in {daily_puzzle(day.date().isoformat()).code for day in (*days, datetime.now(UTC))}


@pytest.mark.parametrize("level", [1, 9, "4"])
async def test_a_level_is_from_two_to_eight(sqlite_site, level):
    assert (await (await visitor(sqlite_site)).ask("puzzle", level=level))["type"] == "error"


async def test_an_answer_is_judged_and_a_wrong_one_is_given_a_solution(sqlite_site):
    peer, lines = await visitor(sqlite_site), [LINE, [], LINE[:2], [wrong_start(known_puzzle())], ["*"], [*LINE, "a>b"]]
    answers = [await peer.ok("puzzle_answer", puzzle=CODE, moves=line) for line in lines]
    assert [(answer["solved"], answer["line"]) for answer in answers] == [(True, LINE)] + [(False, LINE)] * 5


async def test_a_code_that_was_cut_short_is_no_puzzle(sqlite_site):
    answer = await (await visitor(sqlite_site)).ask("puzzle_answer", puzzle=CODE[:-1], moves=LINE)
    assert answer["code"] == "no_such_puzzle"


@pytest.mark.parametrize(("first", "solved"), [(LINE, 1), ([], 0)])
async def test_only_a_players_first_answer_counts(sqlite_site, first, solved):
    ann = await sqlite_site.player("Ann")
    for moves in (first, LINE):
        await ann.ok("puzzle_answer", puzzle=CODE, moves=moves)
    progress = await ann.ok("puzzle_progress")
    assert (progress["tried"], progress["solved"]) == (1, solved)


async def test_the_rating_chooses_the_level(sqlite_site):
    ann = await sqlite_site.player("Ann")
    await ann.ok("puzzle_progress", tries=SOLVED)
    assert (await ann.ok("puzzle"))["moves"] == 3


async def test_tries_that_are_sent_again_after_a_restart_count_once(site):
    ann = await site.player("Ann")
    await ann.ok("puzzle_progress", tries=SOLVED[:2])
    await site.restart()
    progress = await (await site.player(token=ann.token)).ok("puzzle_progress", tries=SOLVED)
    assert (progress["tried"], progress["run"]) == (3, 3)


async def test_progress_is_in_a_players_own_data(sqlite_site):
    ann = await sqlite_site.player("Ann")
    await ann.ok("puzzle_progress", tries=SOLVED)
    assert json.loads((await ann.ok("own_data"))["text"])["puzzles"]["solved"] == 3


async def test_progress_goes_with_the_account(site):
    ann = await site.player("Ann")
    await ann.ok("puzzle_progress", tries=SOLVED)
    await ann.ok("erase", player=ann.id)
    async with asyncio.timeout(30):
        while await site.store.get(keys.puzzles(ann.id)) != [None]:
            await asyncio.sleep(0.05)


async def offers_after_stopping(ann):
    await ann.play(["*"])
    await ann.ok("stop")
    return (await ann.next("room", lambda room: room["you"]["stage"] == "result"))["you"]["offers"]


@pytest.mark.parametrize("face_down", [False, True])
async def test_missed_chains_are_offered_after_a_game_with_open_cards(sqlite_site, face_down):
    await race(ann := await sqlite_site.player("Ann"), seed=SEED, rules={"face_down": face_down})
    assert ("chains" in await offers_after_stopping(ann)) != face_down


@pytest.mark.usefixtures("hurried")
async def test_missed_chains_are_not_offered_from_a_sealed_deal(sqlite_site):
    await sqlite_site.start(solver_queue=0)
    ann = await sqlite_site.player("Ann")
    await ann.ok("daily")
    await ann.ok("start")
    await ann.board()
    assert "chains" not in await offers_after_stopping(ann)
