"""Dash, and other races to a target below 96."""

import asyncio

import pytest

from crescent_server.race import timers
from crescent_shared.game.modes import MODES
from crescent_shared.game.record import Record
from crescent_shared.game.verdict import verify
from tests.support.lines import SEED, line_to
from tests.support.programs import eventually
from tests.support.wire import finish, finished_race, lobby, race

pytestmark = pytest.mark.usefixtures("hurried")
DASH = MODES["dash"].settings()


@pytest.fixture
async def pair(sqlite_site):
    return await sqlite_site.players("Ann", "Bob")


async def reach_target(peer):
    return (await peer.play(line_to(peer.game, peer.game.target)))[-1]


async def won_by(winner, loser, **settings):
    await race(winner, loser, **{"target": 5} | settings)
    await reach_target(winner)
    return await finish((loser, 2))


async def race_now(*peers, mode="dash", wait=None):
    await asyncio.gather(*(peer.ok("quick", mode=mode, wait=wait) for peer in peers))
    for peer in peers:
        await peer.board()
    return peers[0].of_type("room")[-1]


async def test_a_run_is_won_at_the_target_and_the_grace_begins(pair):
    ann, bob = pair
    await race(ann, bob, **DASH, seed=SEED)
    ack = await reach_target(ann)
    assert (ack["home"], ack["state"]) == (32, "won")
    assert await ann.refusal("move", seq=ann.seq + 1, move="*") == "run_over"
    room = await bob.next("room", lambda room: room["you"]["outcome"] == "lost")
    assert room["mode"] == "dash" and room["remaining_ms"] <= 15_000 and "has won" in room["you"]["headline"]


@pytest.mark.parametrize("target", [0, 97, 1.5])
async def test_a_wrong_target_is_explained(pair, target):
    reply = await pair[0].ask("create", settings={"target": target})
    assert (reply["code"], reply["message"]) == ("bad_settings", "The target is a whole number of cards, from 1 to 96.")


async def test_a_win_at_a_lower_target_is_no_solved_game(site):
    ann, bob = await site.players("Ann", "Bob")
    await won_by(ann, bob)
    await site.restart()
    profile = await (ann := await site.player(token=ann.token)).ok("profile")
    assert [profile["stats"][figure] for figure in ("wins", "solved", "best_time_ms")] == [1, 0, None]
    assert (profile["modes"][0]["solved"], profile["races"][0]["target"]) == (0, 5)
    assert (await ann.ok("leaderboard", board="fastest"))["rows"] == []


async def test_its_record_is_a_win_to_the_referee(pair):
    ann, bob = pair
    record = (await ann.ok("record", race=await won_by(ann, bob), player=ann.id))["record"]
    assert record["target"] == 5 and verify(Record.from_json(record))["state"] == "won"


async def test_a_deal_is_proved_winnable_again_for_another_target(pair):
    ann, _ = pair
    await lobby(ann, rules={"reshuffles": 0}, target=3, seed=SEED, winnable=True)
    await ann.next("room", proven=True)
    assert not (await ann.ok("configure", settings={"target": 96}))["proven"]


async def test_a_rematch_starts_once_everyone_has_asked(pair):
    ann, bob = pair
    await won_by(ann, bob)
    waiting = await ann.ok("rematch", ready=True)
    assert waiting["phase"] == "lobby" and "to accept the rematch" in waiting["you"]["headline"]
    await bob.ok("rematch", ready=True)
    await ann.next("board", race=waiting["race"])


async def test_a_rematch_does_not_deal_in_somebody_who_accepted_and_went(sqlite_site):
    ann, bob, cat = await sqlite_site.players("Ann", "Bob", "Cat")
    await finished_race((ann, 2), (bob, 1), (cat, 1), target=32)
    await cat.ok("rematch", ready=True)
    await cat.close()
    await ann.next("room", lambda room: not all(row["connected"] for row in room["players"]))
    for player in (ann, bob):
        race = (await player.ok("rematch", ready=True))["race"]
    await ann.next("board", race=race)
    for player in (ann, bob):
        await player.ok("stop")
    assert len((await ann.next("result", race=race))["standings"]) == 2


async def test_a_guest_at_the_result_does_not_accept_new_settings_after_the_log_has_restarted(
    pair, sqlite_site, monkeypatch
):
    ann, bob = pair
    await won_by(ann, bob)
    await ann.ok("rematch")
    monkeypatch.setattr(timers, "LOBBY_EVENTS_KEPT", 1)
    room = await ann.ok("configure", settings={"time_limit": 61})
    await eventually(lambda: sqlite_site.nodes[0].room(room["room"]).current.race is None)
    assert not (await bob.ok("rematch", ready=True))["players"][1]["ready"]


async def test_whoever_the_rematch_waits_for_is_called(pair):
    ann, bob = pair
    await won_by(ann, bob)
    await ann.ok("rematch", ready=True)
    assert [(call["text"], call["urgent"]) for call in (await bob.ok("overview"))["calls"]] == [
        ("The rematch is waiting for you", True)
    ]


async def test_somebody_who_has_gone_holds_up_no_rematch(sqlite_site, pair):
    ann, bob, cat = *pair, await sqlite_site.player("Cat")
    await finished_race((ann, 2), (bob, 1), (cat, 0), **DASH)
    await cat.close()
    await bob.ok("rematch", ready=True)
    await ann.next("board", race=(await ann.ok("rematch", ready=True))["race"])


async def test_a_bot_is_no_reason_to_start_without_the_only_guest(pair):
    ann, bob = pair
    await won_by(ann, bob)
    await bob.close()
    await ann.next("room", lambda room: not room["players"][1]["connected"])
    await ann.ok("rematch", ready=True)
    await ann.ok("add_bot")
    await ann.ok("chat", text="A later sign")
    assert (await ann.ok("ready", ready=True))["phase"] == "lobby"


async def test_a_guest_at_the_result_is_not_made_ready_for_new_settings(pair):
    ann, bob = pair
    await won_by(ann, bob)
    await ann.ok("rematch")
    await ann.ok("configure", settings={"time_limit": 300})
    assert (await bob.ok("rematch", ready=True))["you"]["headline"] == "Say when you are ready."


async def test_a_host_who_goes_back_to_the_lobby_can_change_the_settings(pair):
    ann, bob = pair
    await won_by(ann, bob)
    assert "lobby" not in (await bob.ok("rematch", ready=True))["you"]["offers"]
    await ann.next("room", lambda room: room["phase"] == "lobby" and "lobby" in room["you"]["offers"])
    await ann.ok("rematch")
    assert (await ann.ok("configure", settings=DASH))["mode"] == "dash"


async def test_race_now_keeps_the_terms_of_a_dash_for_its_rematch(pair):
    await race_now(*pair)
    await finish((pair[0], 2), (pair[1], 1))
    for peer in pair:
        room = await peer.ok("rematch")
    assert DASH.items() <= room["settings"].items()


async def test_a_dash_gives_a_ghost_only_to_a_dash(sqlite_site, pair):
    await race_now(*pair)
    await finish((pair[0], 12), (pair[1], 1))
    for mode, has_ghost in (("sprint", False), ("dash", True)):
        room = await race_now(await sqlite_site.player(mode), mode=mode, wait=0)
        assert any(row["id"].startswith("ghost:") for row in room["players"]) == has_ghost


async def test_a_challenge_and_the_one_sent_back_keep_the_target(sqlite_site, pair):
    code = (await pair[0].ok("challenge", race=await won_by(*pair)))["challenge"]
    cat = await sqlite_site.player("Cat")
    assert (await cat.ok("challenge_info", challenge=code))["target"] == 5
    assert (await cat.ok("accept", challenge=code))["settings"]["target"] == 5
    await cat.ok("start")
    await cat.board()
    await finish((cat, 1))
    assert (await cat.ok("challenge_back", challenge=code))["settings"]["target"] == 5


async def test_a_run_at_another_target_is_no_attempt_at_a_challenge(sqlite_site, pair):
    ann, bob = pair
    codes = []
    for target in (5, 6):
        run = await won_by(ann, bob, target=target, seed=SEED)
        codes.append((await ann.ok("challenge", race=run))["challenge"])
    cat = await sqlite_site.player("Cat")
    await cat.ok("accept", challenge=codes[0])
    await cat.ok("start")
    await cat.board()
    await finish((cat, 1))
    assert [(await cat.ok("challenge_info", challenge=code))["attempt_count"] for code in codes] == [1, 0]


async def test_practice_has_the_target_of_its_way_to_play_or_of_its_race(pair):
    ann, bob = pair
    room = await ann.ok("practice", mode="dash", settings={"winnable": False})
    assert (room["mode"], room["settings"]["target"]) == ("dash", 32)
    await ann.board()
    again = await ann.ok("practice_again", race=await won_by(ann, bob), moves=2)
    assert again["settings"]["target"] == (await ann.ok("practice_again"))["settings"]["target"] == 5


async def test_a_dash_that_is_faster_than_a_person_is_flagged(pair):
    ann, bob = pair
    await race(ann, bob, **DASH, seed=SEED)
    await reach_target(ann)
    await ann.next("room", flagged=[ann.id])


async def test_nobody_is_told_to_wait_for_idleness_that_the_clock_comes_before(pair):
    ann, bob = pair
    code = await race(ann, bob, **DASH)
    await bob.close()
    await ann.next("room", lambda room: not all(row["connected"] for row in room["players"]), room=code)
    assert not [note for note in (await ann.ok("stop"))["you"]["notes"] if "three minutes" in note]


async def test_a_tournament_races_to_its_target(sqlite_site, pair):
    (ann, bob), boss = pair, await sqlite_site.player("Boss")
    settings = {"target": 5, "countdown": 0}
    code = (await boss.ok("tournament_create", name="Cup", format="knockout", settings=settings))["tournament"]
    for peer in pair:
        await peer.ok("tournament_join", tournament=code)
    await boss.ok("tournament_next", tournament=code)
    for peer in pair:
        await peer.ok("join", room=(await peer.next("tournament", lambda event: event["room"]))["room"])
        await peer.ok("ready", ready=True)
    for peer in pair:
        await peer.board()
    assert (await reach_target(bob))["state"] == "won"
    await ann.ok("stop")
    await ann.next("tournament", champions=[bob.id])


@pytest.mark.parametrize("asker", [0, 1], ids=["host", "guest"])
async def test_whoever_stays_at_a_result_is_called_to_a_rematch_until_its_asker_leaves(pair, asker):
    await finished_race((pair[0], 2), (pair[1], 1))
    await pair[asker].ok("rematch", ready=True)
    called = pair[1 - asker]
    assert [call["text"] for call in (await called.ok("overview"))["calls"]] == ["The rematch is waiting for you"]
    await pair[asker].ok("leave")
    assert "lobby" not in [call["kind"] for call in (await called.ok("overview"))["calls"]]


async def test_a_race_alone_adds_no_win_to_the_rooms_score(pair):
    ann, _bob = pair
    await finished_race((ann, 2))
    assert [row["score"] for row in (await ann.ok("rematch"))["players"]] == [0]


async def test_a_rival_from_race_now_who_has_seen_the_result_is_called_to_the_rematch(pair):
    ann, bob = pair
    await race_now(ann, bob)
    await finish((ann, 2), (bob, 1))
    await bob.ok("result_seen")
    await ann.ok("rematch", ready=True)
    assert [call["text"] for call in (await bob.ok("overview"))["calls"]] == ["The rematch is waiting for you"]


async def test_a_game_is_not_tried_again_from_its_win(pair):
    ann, bob = pair
    assert await ann.refusal("practice_again", race=await won_by(ann, bob), moves=1000) == "run_over"
