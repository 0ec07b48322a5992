"""An overview that is followed, and what it says is waiting."""

import pytest

from tests.support.events import check_in, create
from tests.support.lines import line_to
from tests.support.wire import finish, finished_race, race, until_reply


def kinds(overview):
    return [call["kind"] for call in overview["calls"]]


async def following(site, peer):
    """Another device of the same player."""
    other = await site.player(token=peer.token, node=len(site.urls) - 1)
    await other.ok("overview", follow=True)
    return other


async def test_a_follower_hears_who_is_waiting_for_which_way_to_play(sqlite_site):
    ann, bob = await sqlite_site.players("Ann", "Bob")
    await ann.ok("overview", follow=True)
    await bob.ok("quick", mode="sprint", wait=None)
    await ann.next("overview", waiting_for={"sprint": 1})


async def test_nobody_is_offered_a_rival_whom_they_cannot_race(sqlite_site):
    ann, bob, cat = await sqlite_site.players("Ann", "Bob", "Cat")
    program = await sqlite_site.player("Program", bot=True)
    await bob.ok("block", player="Ann")
    await ann.ok("quick", mode="sprint", wait=None)
    await program.ok("quick", mode="dash", wait=None)
    offered = [
        (await until_reply(player, "overview", lambda overview: overview["waiting"] == 2))["waiting_for"]
        for player in (ann, bob, cat)
    ]
    assert offered == [{}, {}, {"sprint": 1}]


async def test_two_who_are_waiting_meet_once_their_block_is_lifted(sqlite_site):
    ann, bob = await sqlite_site.players("Ann", "Bob")
    await ann.ok("block", player="Bob")
    for player in (ann, bob):
        await player.ok("quick", mode="dash", wait=None)
    await until_reply(bob, "overview", lambda overview: (overview["waiting"], overview["waiting_for"]) == (2, {}))
    await ann.ok("block", player="Bob", blocked=False)
    assert (await ann.next("room"))["room"] == (await bob.next("room"))["room"]


async def test_an_overview_is_not_sent_again_while_nothing_changes(sqlite_site):
    ann = await sqlite_site.player("Ann")
    await ann.ok("overview", follow=True)
    for _ in range(6):
        await sqlite_site.nodes[0].overviews.take_turn()
    await ann.ok("ping")
    assert len(ann.of_type("overview")) == 1


async def test_a_round_that_opens_calls_its_player_on_another_node(cluster):
    boss, ann, bob = await cluster.players("Boss", "Ann", "Bob")
    phone = await following(cluster, ann)
    code = await create(boss, ann, bob)
    await boss.ok("tournament_next", tournament=code)
    (call,) = (await phone.next("overview", lambda overview: kinds(overview) == ["round"]))["calls"]
    assert (call["page"], call["code"], call["urgent"]) == ("t", code, True)


async def test_the_call_to_a_result_outlasts_the_end_of_another_race(sqlite_site):
    ann, bob, cat = await sqlite_site.players("Ann", "Bob", "Cat")
    first = await race(ann, bob)
    await finish((ann, 1), (bob, 2))
    second = await race(ann, cat)
    await finish((ann, 1), (cat, 2))
    await ann.ok("result_seen")
    calls = (await ann.ok("overview"))["calls"]
    assert second != first and [(call["kind"], call["code"]) for call in calls] == [("result", first)]


async def test_an_answered_challenge_is_found_again_and_calls_its_sender(sqlite_site, hurried):
    ann, bob = await sqlite_site.players("Ann", "Bob")
    code = (await ann.ok("challenge", race=await finished_race((ann, 2))))["challenge"]
    await ann.ok("overview", follow=True)
    await bob.ok("accept", challenge=code)
    await bob.ok("start")
    await bob.board()
    await finish((bob, 1))
    await ann.next("overview", lambda overview: "answer" in kinds(overview))
    assert [state["challenge"] for state in (await bob.ok("overview"))["answered"]] == [code]
    assert (await bob.ok("history"))["races"][0]["challenge"] == code


async def test_a_player_is_challenged_by_name(sqlite_site, hurried):
    ann, bob = await sqlite_site.players("Ann", "Bob")
    room = await ann.ok("challenge_player", player="Bob", mode="sprint")
    assert (await ann.ok("challenge_player", player="Bob", mode="sprint"))["race"] == room["race"]
    await ann.ok("start")
    await ann.board()
    await finish((ann, 1))
    assert [call["text"] for call in (await bob.ok("overview"))["calls"]] == ["Ann challenges you"]


async def test_a_challenge_from_somebody_who_is_blocked_is_not_shown(sqlite_site, hurried):
    ann, bob = await sqlite_site.players("Ann", "Bob")
    await bob.ok("block", player="Ann")
    await ann.ok("challenge_player", player="Bob")
    await ann.ok("start")
    await ann.board()
    await finish((ann, 1))
    assert (await bob.ok("overview"))["challenged"] == []


async def test_a_daily_lobby_that_is_left_is_gone_and_costs_no_attempt(sqlite_site):
    await sqlite_site.start(solver_queue=0)
    ann = await sqlite_site.player("Ann")
    assert "leave" in (await ann.ok("daily"))["you"]["offers"]
    await ann.ok("leave")
    assert (await ann.ok("overview"))["rooms"] == []
    assert "start" in (await ann.ok("daily"))["you"]["may"]


async def test_the_move_that_decides_a_race_brings_both_a_room(sqlite_site):
    ann, bob = await sqlite_site.players("Ann", "Bob")
    await race(ann, bob)
    await ann.play(line_to(ann.game, 1))
    await ann.ok("stop")
    await bob.play(line_to(bob.game, 2))
    for peer, outcome in ((ann, "lost"), (bob, "won")):
        room = await peer.next("room", lambda room: room["you"]["outcome"])
        assert (room["phase"], room["you"]["outcome"]) == ("running", outcome)


async def test_the_ladder_of_bots_follows_the_player_to_another_device(sqlite_site):
    ann = await sqlite_site.player("Ann")
    await ann.ok("create")
    await ann.ok("add_bot", level="steady")
    assert (await (await sqlite_site.player(token=ann.token)).ok("overview"))["bot_level"] == "steady"


async def test_a_bot_has_a_russian_name_for_a_russian_reader(sqlite_site):
    ann, vera = await sqlite_site.player("Ann"), await sqlite_site.player("Easy 1", language="ru")
    code = (await ann.ok("create"))["room"]
    await ann.ok("add_bot", level="easy")
    assert [row["name"] for row in (await vera.ok("join", room=code))["players"]] == ["Ann", "Лёгкий 1", "Easy 1"]


async def test_a_deleted_accounts_other_device_is_told_so(sqlite_site):
    ann = await sqlite_site.player("Ann")
    await ann.ok("erase", player=ann.id)
    phone = await sqlite_site.connect()
    assert await phone.refusal("hello", protocol=1, token=ann.token, player=ann.id) == "deleted"


async def raced_now(site):
    peers = await site.players("Ann", "Bob")
    for peer in peers:
        await peer.ok("quick", mode="sprint", wait=None)
    for peer in peers:
        await peer.board()
    await finish(*((peer, 1) for peer in peers))
    return peers


async def test_seeking_another_race_withdraws_the_offer_of_a_rematch(sqlite_site, hurried):
    ann, bob = await raced_now(sqlite_site)
    await ann.ok("rematch")
    await ann.ok("quick", mode="easy", wait=None)
    await bob.ok("rematch")
    assert kinds(await ann.ok("overview")) == [] and (await bob.ok("ready", ready=True))["phase"] == "lobby"


async def test_a_rematch_that_a_player_has_not_asked_for_is_not_among_their_rooms(sqlite_site, hurried):
    ann, bob = await raced_now(sqlite_site)
    await ann.ok("rematch")
    assert [len((await peer.ok("overview"))["rooms"]) for peer in (ann, bob)] == [1, 0]


@pytest.mark.parametrize(("is_blocked", "calls"), [(False, ["lobby"]), (True, [])])
async def test_a_blocked_rival_cannot_call_a_player_to_a_rematch(sqlite_site, hurried, is_blocked, calls):
    ann, bob = await raced_now(sqlite_site)
    await ann.ok("result_seen")
    await ann.ok("block", player=bob.id, blocked=is_blocked)
    await bob.ok("rematch")
    assert kinds(await ann.ok("overview")) == calls


async def test_a_block_withdraws_the_rematch_that_was_asked_for(sqlite_site, hurried):
    ann, bob = await raced_now(sqlite_site)
    await ann.ok("rematch")
    await ann.ok("block", player=bob.id)
    lobby = await bob.ok("rematch")
    assert (lobby["phase"], [row["name"] for row in lobby["players"] if row["ready"]]) == ("lobby", ["Bob"])


async def test_whoever_has_blocked_a_rival_cannot_accept_their_rematch(sqlite_site, hurried):
    ann, bob = await raced_now(sqlite_site)
    await bob.ok("rematch")
    await ann.ok("block", player=bob.id)
    assert [await ann.refusal("rematch"), await ann.refusal("ready", ready=True)] == ["blocked"] * 2


async def test_a_rematch_is_offered_only_while_no_rival_is_blocked(sqlite_site, hurried):
    ann, bob = await raced_now(sqlite_site)
    await ann.next("room", lambda room: "rematch" in room["you"]["offers"])
    for blocked in (True, False):
        await ann.ok("block", player=bob.id, blocked=blocked)
        you = ann.of_type("room")[-1]["you"]
        assert ("rematch" not in you["offers"]) == any("blocked" in note for note in you["notes"]) == blocked


async def test_a_tournament_that_ended_in_a_pause_is_not_paused(sqlite_site):
    boss, ann, bob = await sqlite_site.players("Boss", "Ann", "Bob")
    code = await create(boss, ann, bob, window=3600)
    for act in ("next", "pause", "cancel"):
        await boss.ok(f"tournament_{act}", tournament=code)
    assert [row["paused"] for row in (await ann.ok("overview"))["tournaments"]] == [False]


async def test_a_deleted_rival_has_no_seat_in_a_rematch(sqlite_site, hurried):
    ann, bob = await raced_now(sqlite_site)
    await ann.ok("rematch")
    await bob.ok("erase", player=bob.id)
    await ann.next("room", lambda room: [player["name"] for player in room["players"]] == ["Ann"])


async def test_a_league_player_who_is_disqualified_in_the_lobby_is_told_at_once(sqlite_site):
    boss, ann, bob, cat = await sqlite_site.players("Boss", "Ann", "Bob", "Cat")
    code = await create(boss, ann, bob, cat, window=3600)
    await boss.ok("tournament_next", tournament=code)
    await ann.ok("join", room=(await ann.next("tournament", lambda event: event["you"]["to_play"]))["room"])
    await boss.ok("tournament_disqualify", tournament=code, player="Ann")
    await ann.next("room", lambda room: "start" not in room["you"]["may"])


async def test_a_match_of_several_games_calls_only_to_its_last_result(sqlite_site):
    boss, ann, bob = await sqlite_site.players("Boss", "Ann", "Bob")
    await boss.ok("tournament_next", tournament=await create(boss, ann, bob, format="knockout", best_of=3))
    for _ in range(2):
        await check_in(ann, bob)
        await finish((ann, 2), (bob, 1))
    await ann.ok("result_seen")
    assert "result" not in kinds(await ann.ok("overview"))


async def test_somebody_elses_rematch_is_no_call_to_a_lobby(sqlite_site):
    ann, bob = await sqlite_site.players("Ann", "Bob")
    await finished_race((ann, 1), (bob, 2))
    await ann.ok("result_seen")
    await bob.ok("rematch")
    assert [kinds(await peer.ok("overview")) for peer in (ann, bob)] == [[], ["lobby"]]
