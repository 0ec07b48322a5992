"""Held runs: what holds one, what it then counts for, and what the operator and an organiser can do."""

import asyncio
from datetime import UTC, datetime, timedelta
from random import Random

import pytest

from benchmarks.tools.stand_ins import plan_stand_in
from crescent_server.runtime.config import Config
from crescent_shared.game.modes import MODES
from tests.support.admin import admin, beat, board, listed
from tests.support.fair_play import long_line, pass_time, play_out, solvers_line
from tests.support.lines import line_to
from tests.support.wire import finished_race, race, until_reply

DASH = MODES["dash"].settings()


@pytest.fixture(autouse=True)
def _judging(request):
    name = "site" if "site" in request.fixturenames else "sqlite_site"
    request.getfixturevalue(name).trusts_runs = False


@pytest.fixture
async def pair(sqlite_site):
    return await sqlite_site.players("Ann", "Bob")


def held_in(result):
    return [row["name"] for row in result["standings"] if row["held"]]


async def too_fast(cheat, *rivals):
    await race(cheat, *rivals)
    await cheat.play(long_line(cheat.game))
    for home, peer in enumerate(reversed(rivals), 1):
        await peer.play(line_to(peer.game, home))
    for peer in (cheat, *rivals):
        await peer.ok("stop")
    return await cheat.next("result", race=cheat.race)


async def reasons(site):
    return [(row["name"], *row["reasons"]) for row in await listed(site, "flags")]


async def test_a_run_that_is_too_fast_keeps_its_place_and_reaches_no_board(site):
    ann, bob = await site.players("Ann", "Bob")
    result = await too_fast(ann, bob)
    assert [(row["name"], row["place"], row["held"]) for row in result["standings"]] == [
        ("Ann", 1, True),
        ("Bob", 2, False),
    ]
    assert (await board(ann, "rating"), await board(ann, "wins")) == ([], [])


async def test_the_others_are_counted_as_if_it_had_not_been_there(sqlite_site):
    ann, bob, cat = await sqlite_site.players("Ann", "Bob", "Cat")
    await too_fast(ann, bob, cat)
    assert (await board(ann, "rating"), await board(ann, "wins")) == ([("Bob", 1138), ("Cat", 927)], [("Bob", 1)])


async def test_its_player_is_told_with_no_reason_and_no_accusation(pair):
    ann, bob = pair
    result = await too_fast(ann, bob)
    notes = (await ann.next("room", phase="finished"))["you"]["notes"]
    assert notes == (await ann.ok("race", race=result["race"]))["notes"]
    assert len(notes) == 1 and notes[0].startswith("Your run is held") and "fast" not in str(result)


async def test_flags_gives_the_reason_and_a_link_to_the_replay(sqlite_site, pair):
    result = await too_fast(*pair)
    (row,) = await listed(sqlite_site, "flags", "--public-url", "https://race.example")
    assert row["reasons"] == ["faster than a person can play"]
    assert row["replay"] == f"https://race.example/v/{result['race']}?player={pair[0].id}"


async def test_clearing_counts_it_and_tells_the_room(site):
    ann, bob = await site.players("Ann", "Bob")
    await admin(site, "clear", (await too_fast(ann, bob))["race"])
    assert await board(ann, "rating") == [("Ann", 1138), ("Bob", 927)]
    assert held_in((await bob.next("ruling"))["result"]) == await listed(site, "flags") == []


async def test_a_race_with_no_held_run_cannot_be_cleared(sqlite_site, pair):
    assert "No such run" in await admin(sqlite_site, "clear", await beat(*pair), status=1)


@pytest.mark.parametrize("act", ["strike", "ban"])
async def test_a_held_run_that_was_dealt_with_leaves_the_list(sqlite_site, pair, act):
    result = await too_fast(*pair)
    await admin(sqlite_site, act, result["race"] if act == "strike" else "Ann")
    assert await listed(sqlite_site, "flags") == []


async def test_a_deal_that_was_chosen_holds_nobody_since_it_counts_for_nothing(pair):
    ann, bob = pair
    await race(ann, bob, seed="1")
    await ann.play(line_to(ann.game, 50))
    await ann.ok("stop")
    await bob.ok("stop")
    assert held_in(await ann.next("result")) == []


async def test_an_operator_can_trust_every_run(sqlite_site):
    await sqlite_site.start(trust_runs=True)
    assert not Config().trust_runs and held_in(await too_fast(*await sqlite_site.players("Ann", "Bob"))) == []


async def test_moves_that_arrive_in_a_burst_are_honest(sqlite_site, pair):
    ann, bob = pair
    await race(ann, bob)
    assert held_in(await play_out(sqlite_site, (ann, 36), (bob, 12))) == []


async def test_moves_made_while_the_server_was_away_are_honest(sqlite_site):
    away = timedelta()
    await sqlite_site.start(wall=lambda: datetime.now(UTC) + away)
    ann, bob = await sqlite_site.players("Ann", "Bob")
    await race(ann, bob)
    away = timedelta(minutes=2)  # which service time has not counted
    await ann.play(long_line(ann.game))
    await bob.play(line_to(bob.game, 1))
    await ann.ok("stop")
    await bob.ok("stop")
    assert held_in(await ann.next("result")) == []


async def dash_won_by(site, ann, bob, line):
    await race(ann, bob, **DASH, winnable=True)
    return await play_out(site, (bob, 12), (ann, line(ann.game)))


async def test_the_standings_come_at_once_and_the_solvers_line_is_held_after_its_check(sqlite_site, pair):
    result = await dash_won_by(sqlite_site, *pair, solvers_line)
    assert (result["awaits_check"], held_in(result)) == (True, [])
    checked = (await pair[0].next("ruling", seconds=90))["result"]
    assert (checked["awaits_check"], held_in(checked)) == (False, ["Ann"])
    assert (await reasons(sqlite_site), await board(pair[0], "rating")) == ([("Ann", "the solver's own line")], [])


async def test_a_race_that_awaits_its_check_is_counted_after_a_restart(sqlite_site, pair, monkeypatch):
    monkeypatch.setattr("crescent_server.workers.dealer.Dealer.follows_solver", lambda *_: asyncio.Future())
    await dash_won_by(sqlite_site, *pair, solvers_line)
    assert await board(pair[0], "rating") == []
    monkeypatch.undo()
    await sqlite_site.restart(solver_queue=0)
    await pass_time(sqlite_site, 11)
    ann = await sqlite_site.player(token=pair[0].token)
    await until_reply(ann, "stats", lambda stats: stats["rating"] == 1138)


async def test_an_honest_run_is_counted_after_its_check(sqlite_site, pair):
    def simple_play(game):
        return [move for _, move in plan_stand_in(game, 4, Random(1))]

    while not (await dash_won_by(sqlite_site, *pair, simple_play))["awaits_check"]:  # now and then it falls short
        await admin(sqlite_site, "strike", pair[0].race)
    assert held_in((await pair[0].next("ruling", seconds=90))["result"]) == []
    assert (await pair[0].ok("stats"))["rating"] == 1138


async def test_with_no_solver_a_good_run_counts_at_once(sqlite_site):
    await sqlite_site.start(solver_queue=0)
    ann, bob = await sqlite_site.players("Ann", "Bob")
    await race(ann, bob, **DASH)
    result = await play_out(sqlite_site, (bob, 12), (ann, solvers_line(ann.game)))
    assert not result["awaits_check"] and (await ann.ok("stats"))["rating"] == 1138


async def test_a_finished_sprint_is_held(sqlite_site, pair):
    ann, bob = pair
    await race(ann, bob, **MODES["sprint"].settings(), winnable=True)
    await pass_time(sqlite_site, 60)
    await play_out(sqlite_site, (bob, 12), (ann, solvers_line(ann.game)))
    assert await reasons(sqlite_site) == [("Ann", "all 96 cards within five minutes")]


async def test_the_fourth_walkover_of_a_day_is_held_and_the_next_days_first_is_not(sqlite_site):
    now = datetime(2030, 1, 1, 12, tzinfo=UTC)
    await sqlite_site.start(wall=lambda: now)
    ann, bob = await sqlite_site.players("Ann", "Bob")
    races = [await beat(ann, bob) for _ in range(5)]
    now += timedelta(days=1)
    await beat(ann, bob)
    assert [row["race"] for row in await listed(sqlite_site, "flags")] == races[:2:-1]
    assert (await ann.ok("stats"))["wins"] == 4


async def test_second_place_does_not_inherit_a_held_walkover(sqlite_site):
    ann, bob, cat = await sqlite_site.players("Ann", "Bob", "Cat")
    for _ in range(4):
        await finished_race((ann, 3), (bob, 2), (cat, 1))
    assert [(await peer.ok("stats"))["ranked"] for peer in (ann, bob, cat)] == [3, 3, 3]


async def test_one_late_move_does_not_hide_a_walkover(sqlite_site, pair):
    ann, bob = pair
    for _ in range(4):
        await race(ann, bob, time_limit=90)
        await pass_time(sqlite_site, 20)
        await bob.play(["*"])
        await ann.play(line_to(ann.game, 2))
        await ann.ok("stop")
        await pass_time(sqlite_site, 90)
        result = await ann.next("result", race=ann.race)
    assert held_in(result) == ["Ann"]


async def test_a_loser_cannot_cancel_a_defeat_by_getting_held(sqlite_site, pair):
    ann, bob = pair
    await race(ann, bob)
    await bob.play(long_line(bob.game))
    assert held_in(await play_out(sqlite_site, (ann, 30), (bob, []))) == []
    assert await board(ann, "wins") == [("Ann", 1)]


async def test_one_of_two_held_runs_can_be_cleared(sqlite_site, pair):
    await race(*pair)
    for peer in pair:
        await peer.play(long_line(peer.game))
        await peer.ok("stop")
    await admin(sqlite_site, "clear", (await pair[0].next("result"))["race"], "Bob")
    assert [row["name"] for row in await listed(sqlite_site, "flags")] == ["Ann"]


async def test_a_struck_race_cannot_be_cleared(sqlite_site, pair):
    await admin(sqlite_site, "strike", held := (await too_fast(*pair))["race"])
    assert "No such run" in await admin(sqlite_site, "clear", held, status=1)


async def test_a_struck_race_says_so_in_its_room_and_at_its_link(sqlite_site, pair):
    ann, bob = pair
    code = await race(ann, bob)
    await play_out(sqlite_site, (ann, 14), (bob, 10))
    await admin(sqlite_site, "strike", ann.race)
    assert not (await bob.next("ruling"))["result"]["ranked"]
    room, lasting = await ann.ok("join", room=code), await bob.ok("race", race=ann.race)
    for notes in (" ".join(room["you"]["notes"]), " ".join(lasting["notes"])):
        assert "has struck this race" in notes and "Ranked" not in notes and "new best" not in notes


async def test_an_evening_of_races_between_two_friends_counts(sqlite_site, pair):
    ann, bob = pair
    for _ in range(5):
        await race(ann, bob)
        await play_out(sqlite_site, (ann, 14), (bob, 10))
    assert (await ann.ok("stats"))["wins"] == 5


async def attempt(site, peer, home, *, stop=True):
    await peer.ok("daily")
    await peer.ok("start")
    await peer.board()
    await pass_time(site, 20)
    await peer.play(line_to(peer.game, home) if home else [])
    if stop:
        await peer.ok("stop")
        return await peer.next("result")
    return None


@pytest.fixture
async def daily_site(sqlite_site, hurried):
    sqlite_site.now = datetime(2030, 1, 1, 12, tzinfo=UTC)
    return await sqlite_site.start(solver_queue=0, wall=lambda: sqlite_site.now)


@pytest.mark.parametrize("look", ["stopped", "open", "deleted"])
async def test_a_daily_attempt_after_a_throwaway_look_from_the_same_address_is_held(daily_site, look):
    ann, spy = await daily_site.players("Ann", "Spy")
    await attempt(daily_site, spy, 0, stop=look != "open")
    if look == "deleted":
        await spy.ok("erase", player=spy.id)
    assert held_in(await attempt(daily_site, ann, 12)) == ["Ann"]
    info = await ann.ok("daily_info")
    assert (info["own"]["held"], info["streak"]) == (True, 1) and "Ann" not in dict(await board(ann, "daily"))


async def test_a_held_daily_attempt_is_the_days_one_and_reaches_the_board_once_cleared(daily_site):
    ann, spy = await daily_site.players("Ann", "Spy")
    await attempt(daily_site, spy, 0)
    await admin(daily_site, "clear", (await attempt(daily_site, ann, 12))["race"])
    assert (await board(ann, "daily"))[0] == ("Ann", 12)


@pytest.mark.parametrize("other", ["played", "playing", "old", "later"])
async def test_a_shared_address_alone_holds_nobody(daily_site, other):
    ann, bob = await daily_site.players("Ann", "Bob")
    daily_site.now += timedelta(days=2 * (other == "old"))
    if other == "later":
        await attempt(daily_site, ann, 12, stop=False)
        await attempt(daily_site, bob, 0)
        await ann.ok("stop")
        assert held_in(await ann.next("result")) == []
    else:
        await attempt(daily_site, bob, 0 if other == "old" else 10, stop=other != "playing")
        assert held_in(await attempt(daily_site, ann, 12)) == []


async def test_one_look_holds_nobody_at_a_school(daily_site):
    ann, bob, *_ = await daily_site.players("Ann", "Bob", "Cat", "Dan", "Eve")
    await attempt(daily_site, bob, 0)
    assert held_in(await attempt(daily_site, ann, 12)) == []


async def calls(peer):
    return [call["text"] for call in (await peer.ok("overview"))["calls"] if call["kind"] == "rating"]


@pytest.mark.parametrize("act", ["strike", "ban"])
async def test_whoever_gets_rating_back_is_told_until_they_look(site, act):
    ann, bob, cat = await site.players("Ann", "Bob", "Cat")
    won, _ = await beat(ann, bob), await finished_race((bob, 2), (cat, 1))
    before = (await bob.ok("stats"))["rating"]
    await admin(site, act, won if act == "strike" else "Ann")
    assert await calls(bob) == [f"Races were counted again, and your rating has risen by {1138 - before}"]
    await bob.ok("profile")
    assert await calls(bob) == []


async def test_rating_that_is_taken_and_given_back_is_no_news(sqlite_site):
    ann, bob = await sqlite_site.players("Ann", "Bob")
    await beat(bob, ann)
    for act in ("ban", "unban"):
        await admin(sqlite_site, act, "Ann")
    assert await calls(bob) == []


async def test_lifting_a_ban_counts_its_races_again(sqlite_site, pair):
    await beat(*pair)
    await admin(sqlite_site, "ban", "Ann")
    await admin(sqlite_site, "unban", "Ann")
    assert (await board(pair[1], "rating"), await calls(pair[1])) == ([("Ann", 1138), ("Bob", 927)], [])


async def test_a_player_whom_the_operator_erases_takes_no_rating_along(sqlite_site, pair):
    await beat(*pair)
    await admin(sqlite_site, "erase", "Bob")
    assert await board(pair[0], "rating") == [("Ann", 1138)]


async def test_a_report_of_cheating_reaches_the_operator_with_the_replay(sqlite_site, pair):
    ann, bob = pair
    await bob.ok("report", player="Ann", race=(won := await beat(ann, bob)), reason="Too good")
    assert f"SERVER/v/{won}?player={ann.id}" in await admin(sqlite_site, "reports")


async def test_only_a_run_that_was_played_can_be_reported(sqlite_site, pair):
    cat = await sqlite_site.player("Cat")
    assert await pair[1].refusal("report", player=cat.id, race=await beat(*pair)) == "no_such_player"


async def test_provisional_ratings_stand_below_the_others(sqlite_site):
    ann, bob, *others = await sqlite_site.players("Ann", "Bob", "Cat", "Dan", "Eve")
    await beat(ann, others[0])
    for rival in [*others, *others[:2]]:
        await beat(rival, bob)
    rows = (await ann.ok("leaderboard", board="rating"))["rows"]
    assert [row["name"] for row in rows if not row["provisional"]] == [rows[0]["name"]] == ["Bob"]
    assert rows[0]["value"] == (await bob.ok("stats"))["rating"] < rows[1]["value"]


async def test_two_friends_have_a_board_however_often_they_race(sqlite_site, pair):
    for winner, loser in [pair, pair[::-1]] * 3:
        await beat(winner, loser)
    rows = (await pair[0].ok("leaderboard", board="rating"))["rows"]
    assert [(row["rank"], row["provisional"]) for row in rows] == [(1, True), (2, True)]


async def test_an_organiser_alone_sees_a_held_run_and_its_place_stands(sqlite_site):
    boss, ann, bob = await sqlite_site.players("Boss", "Ann", "Bob")
    code = (await boss.ok("tournament_create", name="Cup", format="knockout", settings={"countdown": 0}))["tournament"]
    for peer in (ann, bob):
        await peer.ok("tournament_join", tournament=code)
    await boss.ok("tournament_next", tournament=code)
    for peer in (ann, bob):
        await peer.ok("join", room=(await peer.next("tournament", lambda event: event["room"]))["room"])
        await peer.ok("ready", ready=True)
    for peer in (ann, bob):
        await peer.board()
        await peer.play(long_line(peer.game) if peer is ann else line_to(peer.game, 1))
        await peer.ok("stop")
    event = await boss.next("tournament", champions=[ann.id])
    logs = [(await peer.ok("tournament_report", tournament=code))["log"] for peer in (boss, bob)]
    assert [[line["race"] for line in log if line["act"] == "held"] for log in logs] == [[ann.race], []]
    assert any(notice.startswith("Runs were held") for notice in event["you"]["notices"])
