"""The operator's acts on a player take hold at once, and on the player meant."""

import pytest

from tests.support.admin import admin, beat, board
from tests.support.events import check_in, create, finish
from tests.support.lines import line_to
from tests.support.programs import eventually
from tests.support.wire import lobby, race


@pytest.mark.parametrize(
    ("act", "status", "reason"), [("ban", 0, "banned"), ("token", 0, "replaced"), ("erase", 1, "banned")]
)
async def test_the_old_connections_moves_stop_at_once(site, act, status, reason):
    ann, bob = await site.players("Ann", "Bob")
    await race(ann, bob)
    await admin(site, act, "Ann", status=status)
    assert await ann.refusal("move", seq=1, move="*") == "not_seated"
    assert (await ann.next("unseated"))["reason"] == reason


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


async def log_of(peer, code):
    log = (await peer.ok("tournament_report", tournament=code))["log"]
    return [(line["by"], line["act"], line["detail"]) for line in log]


async def test_a_new_name_in_a_tournaments_log_is_given_to_nobody_else(sqlite_site):
    boss, ann = await sqlite_site.players("Boss", "Ann")
    code = await create(boss, ann)
    await boss.ok("tournament_roster", tournament=code, names=["Ann Lee"])
    await boss.ok("tournament_announce", tournament=code, text="Ann {names}")
    await ann.ok("tournament_withdraw", tournament=code)
    await admin(sqlite_site, "rename", "Ann", "Zoe")
    assert await log_of(boss, code) == [
        ("Boss", "roster", "Ann Lee"),
        ("Boss", "announce", "Ann {names}"),
        ("Zoe", "withdraw", "Zoe"),
    ]


async def test_erasing_an_organisers_namesake_leaves_the_organisers_acts(sqlite_site):
    boss = await sqlite_site.player("Boss")
    code = await create(boss)
    (entry,) = (await boss.ok("tournament_roster", tournament=code, names=["Boss"]))["invitations"]
    await admin(sqlite_site, "erase", f"id:{entry['id']}")
    assert await log_of(boss, code) == [("Boss", "roster", "(erased)")]


async def test_somebody_who_was_only_invited_is_erased_from_the_log(sqlite_site):
    boss, _ = await sqlite_site.players("Boss", "Gus")
    code = await create(boss)
    await boss.ok("tournament_admit", tournament=code, player="Gus")
    await admin(sqlite_site, "erase", "Gus")
    assert await log_of(boss, code) == [("Boss", "admit", "(erased)")]


async def test_an_erased_entrant_cannot_be_admitted_again(sqlite_site):
    boss, ann = await sqlite_site.players("Boss", "Ann")
    code = await create(boss, ann)
    await admin(sqlite_site, "erase", "Ann")
    assert await boss.refusal("tournament_admit", tournament=code, player=ann.id) == "no_such_player"


async def test_a_rename_gives_no_two_entrants_one_name(sqlite_site):
    boss, ann = await sqlite_site.players("Boss", "Ann")
    code = await create(boss, ann)
    await boss.ok("tournament_roster", tournament=code, names=["Zoe"])
    await admin(sqlite_site, "rename", "Ann", "Zoe")
    standings = (await boss.ok("tournament_watch", tournament=code))["standings"]
    assert {row["name"] for row in standings} == {"Zoe", "Zoe (2)"}


async def test_a_rename_reaches_a_race_that_is_running(site):
    rude = await site.player("Rude")
    await race(rude)
    await admin(site, "rename", "Rude", "Polite")
    await rude.ok("stop")
    past = await rude.ok("race", race=(await rude.next("result"))["race"])
    assert past["result"]["standings"][0]["name"] == "Polite"


async def challenge_of(player):
    await race(player)
    await finish(player, 1)
    return (await player.ok("challenge", race=(await player.next("result"))["race"]))["challenge"]


async def test_the_ghost_of_a_player_who_is_erased_meanwhile_is_archived_without_the_name(sqlite_site):
    gus, bob = await sqlite_site.players("Gus", "Bob")
    await bob.ok("accept", challenge=await challenge_of(gus))
    await admin(sqlite_site, "erase", "Gus")
    await bob.ok("start")
    await bob.board()
    await bob.ok("stop")
    past = await bob.ok("race", race=(await bob.next("result"))["race"])
    assert {row["name"] for row in past["result"]["standings"]} == {"(erased)", "Bob"}


async def test_an_erased_players_challenge_is_gone(sqlite_site):
    gus, bob = await sqlite_site.players("Gus", "Bob")
    challenge = await challenge_of(gus)
    await admin(sqlite_site, "erase", "Gus")
    assert await bob.refusal("challenge_info", challenge=challenge) == "no_such_challenge"
