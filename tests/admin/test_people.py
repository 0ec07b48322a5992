"""The operator's acts on a player take hold at once, and on the player meant."""

import pytest

from tests.support.admin import admin, beat, board
from tests.support.events import check_in, create, finish
from tests.support.lines import line_to
from tests.support.programs import eventually
from tests.support.wire import lobby, race


@pytest.mark.parametrize(
    ("act", "status", "reason"), [("ban", 0, "kicked"), ("token", 0, "replaced"), ("erase", 1, "kicked")]
)
async def test_the_old_connections_moves_stop_at_once(site, act, status, reason):
    ann, bob = await site.players("Ann", "Bob")
    await race(ann, bob)
    await admin(site, act, "Ann", status=status)
    assert await ann.refusal("move", seq=1, move="*") == "not_seated"
    assert (await ann.next("unseated"))["reason"] == reason


async def test_an_unbanned_player_plays_on_from_the_same_board(site):
    ann, bob = await site.players("Ann", "Bob")
    code = await race(ann, bob)
    await ann.play(["*"])
    await admin(site, "ban", "Ann")
    await admin(site, "unban", "Ann")
    await ann.ok("join", room=code)
    assert (await ann.board())["seq"] == 1 and await ann.play(["*"])


async def test_a_name_that_is_another_players_id_is_refused_with_the_choices(sqlite_site):
    ann = await sqlite_site.player("Ann")
    mimic = await sqlite_site.player(ann.id)
    assert f"id:{mimic.id} ({ann.id})" in await admin(sqlite_site, "erase", ann.id, status=1)
    await admin(sqlite_site, "erase", f"name:{ann.id}")
    assert (await mimic.refusal("stats"), (await ann.ok("stats"))["player"]["name"]) == ("bad_token", "Ann")


async def test_a_player_erased_in_a_lobby_is_not_in_its_race(site):
    ann, bob, cat = await site.players("Ann", "Bob", "Cat")
    await beat(bob, cat)
    await lobby(ann, bob, cat)
    await admin(site, "erase", "Bob")
    await ann.ok("start")
    for peer, home in ((ann, 2), (cat, 1)):
        await peer.board()
        await finish(peer, home)
    assert [row["name"] for row in (await ann.next("result"))["standings"]] == ["Ann", "Cat"]
    assert [row["rank"] for row in (await ann.ok("leaderboard", board="rating"))["rows"]] == [1, 2]


async def test_a_player_erased_during_check_in_is_on_no_board_and_in_no_result_by_name(site):
    boss, ann, bob, cat = await site.players("Boss", "Ann", "Bob", "Cat")
    await beat(bob, cat)
    await boss.ok("tournament_next", tournament=await create(boss, ann, bob, cat))
    await admin(site, "erase", "Bob")
    await check_in(ann, cat)
    await finish(ann, 2)
    await finish(cat, 1)
    await ann.next("result", race=ann.race)
    standings = (await ann.ok("race", race=ann.race))["result"]["standings"]
    assert [row["name"] for row in standings] == ["Ann", "Cat", "(erased)"]
    assert [row["rank"] for row in (await ann.ok("leaderboard", board="rating"))["rows"]] == [1, 2]


async def test_a_struck_daily_run_earns_no_second_attempt(site):
    await site.start(solver_queue=0, room_expiry=1)
    ann = await site.player("Ann")
    code = (await ann.ok("daily"))["room"]
    await ann.ok("start")
    await ann.board()
    await ann.play(line_to(ann.game, 1))
    await ann.ok("stop")
    await ann.next("result")
    await ann.ok("leave")
    await admin(site, "strike", ann.race)
    await eventually(lambda: site.nodes[0].room(code).state is None)
    assert (await board(ann, "daily"), await ann.refusal("daily")) == ([], "played")
