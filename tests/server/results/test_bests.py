"""Personal bests, the trends on a profile, and the `best` board."""

import asyncio
import json

import pytest

from crescent_shared.game.effort import Effort, effort_within
from crescent_shared.game.modes import MODES
from tests.support.admin import admin, board
from tests.support.fair_play import pass_time
from tests.support.lines import SEED, known_win, line_to, thrown_away
from tests.support.programs import http_get
from tests.support.wire import finish, finished_race

SPRINT = MODES["sprint"].settings()
NEW_BEST = "That is your new best in Sprint!"


async def sprint(*runs):
    return await finished_race(*runs, **SPRINT)


async def notes(peer, race):
    return (await peer.ok("race", race=race))["notes"]


async def bests(peer):
    return {row["mode"]: row["best_home"] for row in (await peer.ok("profile"))["progress"]}


async def practise(peer, mode="sprint"):
    await peer.ok("practice", mode=mode, settings={"seed": SEED}, anew=True)
    await peer.board()


def test_an_effort_is_the_most_cards_in_time_and_when_they_were_first_home():
    assert effort_within([1, 2, 1, 2, 3], [10, 20, 30, 40, 1000], 1) == Effort(2, 20)


async def test_the_result_says_when_a_best_falls_and_not_when_one_is_set_or_missed(site):
    ann = await site.player("Ann")
    races = [await sprint((ann, home)) for home in (3, 5, 4)]
    assert [NEW_BEST in await notes(ann, race) for race in races] == [False, True, False]
    assert sum(NEW_BEST in frame["you"]["notes"] for frame in ann.of_type("room") if frame["race"] == races[1]) >= 1


async def test_nobody_else_is_told_of_a_best_or_shown_the_trends(sqlite_site):
    ann, bob = await sqlite_site.players("Ann", "Bob")
    await sprint((ann, 1))
    assert await notes(bob, await sprint((ann, 2))) == (await bob.ok("profile", player="Ann"))["progress"] == []


async def test_each_way_to_play_has_its_own_best(sqlite_site):
    ann = await sqlite_site.player("Ann")
    await sprint((ann, 5))
    await finished_race((ann, 3))
    await finished_race((ann, 9), time_limit=77)
    assert await bests(ann) == {"sprint": 5, "standard": 3}


async def test_a_strike_gives_the_best_back(sqlite_site):
    ann = await sqlite_site.player("Ann")
    *_, struck, last = [await sprint((ann, home)) for home in (3, 9, 5)]
    await admin(sqlite_site, "strike", struck)
    assert await bests(ann) == {"sprint": 5} and NEW_BEST in await notes(ann, last)


@pytest.mark.parametrize(("aid", "counts"), [(None, True), ("undo", False), ("hint", False)])
async def test_a_practice_counts_without_undo_or_hints(sqlite_site, aid, counts):
    await practise(ann := await sqlite_site.player("Ann"))
    if aid:
        await (ann.ok("hint") if aid == "hint" else ann.play(["*", "undo"]))
    await finish((ann, 4))
    assert await bests(ann) == ({"sprint": 4} if counts else {})


async def test_a_game_that_was_taken_up_halfway_sets_no_best(sqlite_site):
    ann = await sqlite_site.player("Ann")
    await ann.ok("practice_again", race=await sprint((ann, 4)), moves=4)
    await ann.board(lambda board: board["seq"] > 0)
    await finish((ann, 8))
    assert await bests(ann) == {"sprint": 4}


async def test_a_sprint_in_practice_counts_what_was_home_in_five_minutes(sqlite_site):
    await practise(ann := await sqlite_site.player("Ann"))
    await ann.play(line_to(ann.game, 3))
    await pass_time(sqlite_site, 301)
    await finish((ann, 9))
    assert await bests(ann) == {"sprint": 3}


async def test_the_trend_has_the_cards_that_a_review_found_lost(sqlite_site):
    ann = await sqlite_site.player("Ann")
    for moves in (known_win()[:9], thrown_away()):
        await practise(ann, "standard")
        await ann.play(moves)
        await ann.ok("stop")
        await ann.next("result", race=ann.race)
    while (review := await ann.ok("review", race=ann.race))["progress"] < 1:
        pass
    games = (await ann.ok("profile"))["progress"][0]["games"]
    assert [game["lost"] for game in games] == [None, 96 - review["reachable"][-1]] and games[1]["lost"] >= 2


async def test_the_best_board_has_each_players_best_ranked_run(site):
    ann, bob = await site.players("Ann", "Bob")
    for runs in ([(ann, 6), (bob, 2)], [(ann, 3), (bob, 4)], [(bob, 9)]):
        await sprint(*runs)
    rows = (await ann.ok("leaderboard", board="best", mode="sprint"))["rows"]
    assert [(row["name"], row["value"]) for row in rows] == [("Ann", 6), ("Bob", 4)] and rows[0]["time_ms"] is not None


async def test_the_best_board_opens_on_the_way_last_played(sqlite_site):
    ann, bob, cat = await sqlite_site.players("Ann", "Bob", "Cat")
    await sprint((ann, 2), (bob, 1))
    assert [(await peer.ok("leaderboard", board="best"))["mode"] for peer in (ann, cat)] == ["sprint", "standard"]
    assert (await ann.ok("overview"))["last_mode"] == "sprint"


async def test_a_ban_takes_a_player_off_the_best_board(sqlite_site):
    ann, bob, cat = await sqlite_site.players("Ann", "Bob", "Cat")
    await sprint((ann, 3), (bob, 2), (cat, 1))
    await admin(sqlite_site, "ban", "Ann")
    assert await board(bob, "best") == [("Bob", 2), ("Cat", 1)]


async def test_the_api_has_the_best_board(sqlite_site):
    ann, bob = await sqlite_site.players("Ann", "Bob")
    await sprint((ann, 2), (bob, 1))
    _, _, body = await asyncio.to_thread(http_get, f"{sqlite_site.url}/api/v1/leaderboards/best?mode=sprint")
    assert [row["value"] for row in json.loads(body)["rows"]] == [2, 1]
