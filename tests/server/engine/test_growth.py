"""No log grows without end, and a long one holds nobody up."""

import pytest

from crescent_server.race import limits
from crescent_server.store.interface import MISSED_IN_A_BATCH
from crescent_server.tournaments.acts import corrections
from crescent_server.tournaments.play import compaction, registration
from tests.support.events import check_in, create, finish
from tests.support.programs import eventually
from tests.support.wire import finished_race, lobby, race

UNTHROTTLED = {"message_rate": 10**6, "message_burst": 10**6, "lookup_rate": 10**6, "byte_rate": 10**9}


async def entries_of(site, log):
    return [row[-1] async for row in site.store.dump() if row[:2] == ["entry", log]]


async def send_many(peer, frames):
    """Returns the errors that they earned."""
    for number, (kind, fields) in enumerate(frames):
        await (peer.ask if number % 500 == 499 else peer.send)(kind, **fields)
    await peer.ok("stats")
    return [error["code"] for error in peer.of_type("error")]


def mutes(target, count):
    return [("mute", {"player": target.id, "muted": number % 2 == 0}) for number in range(count)]


async def test_announcements_in_a_cancelled_tournament_leave_a_small_log(site):
    await site.start(**UNTHROTTLED)
    boss = await site.player("Boss")
    code = await create(boss)
    await boss.ok("tournament_cancel", tournament=code, reason="rain")
    fields = {"tournament": code, "text": "☾" * 500, "reason": "☾" * 500}
    assert await send_many(boss, [("tournament_announce", fields)] * 1500) == []
    assert sum(map(len, await entries_of(site, f"tournament:{code}"))) < 2 * compaction.SLACK
    assert (await boss.ok("tournament_report", tournament=code))["log"][0]["reason"] == "rain"


async def test_a_log_that_grew_only_by_play_does_not_restart(sqlite_site, monkeypatch):
    monkeypatch.setattr(compaction, "SLACK", 0)
    boss, *players = await sqlite_site.players("Boss", *(f"P{number}" for number in range(8)))
    code = await create(boss, *players, rounds=3)
    for number in (1, 2, 3):
        await boss.ok("tournament_next", tournament=code)
        await check_in(*players, round=number)
        for player in players:
            await finish(player, 1)
        await boss.next("tournament", lambda event: event["step"] in ("break", "over"), round=number)
    assert '"leg":{"seed"' not in (await entries_of(sqlite_site, f"tournament:{code}"))[0]


async def test_a_tournament_goes_on_in_mid_race_after_its_log_has_restarted(cluster, monkeypatch):
    monkeypatch.setattr(compaction, "SLACK", 0)
    boss, ann, bob = await cluster.players("Boss", "Ann", "Bob")
    code = await create(boss, ann, bob, rounds=1)
    await boss.ok("tournament_next", tournament=code)
    await check_in(ann, bob)
    for _ in range(10):
        await boss.ok("tournament_announce", tournament=code, text="x" * 500)
    assert '"leg":{"seed"' in (await entries_of(cluster, f"tournament:{code}"))[0]
    await finish(ann, 2)
    await finish(bob, 1)
    assert [row["points"] for row in (await ann.next("tournament", phase="finished"))["standings"]] == [2, 1]


@pytest.fixture
async def worn_out_room(sqlite_site, monkeypatch):
    """A finished room whose host has muted and unmuted until refused."""
    monkeypatch.setattr(limits, "ASIDES_A_RACE", 100)
    await sqlite_site.start(**UNTHROTTLED)
    ann, bob = await sqlite_site.players("Ann", "Bob")
    code = await race(ann, bob)
    for peer in (ann, bob):
        await peer.ok("stop")
    await ann.next("result")
    assert await send_many(ann, mutes(bob, limits.ASIDES_A_RACE + 100)) == ["limit"] * 60
    return ann, bob, code


async def test_mutes_in_a_finished_room_are_capped(sqlite_site, worn_out_room):
    assert len(await entries_of(sqlite_site, f"room:{worn_out_room[2]}")) < limits.ASIDES_A_RACE + 60


async def test_a_racer_can_still_return_to_a_room_that_has_reached_its_cap(sqlite_site, worn_out_room):
    _, bob, code = worn_out_room
    await (await sqlite_site.player(token=bob.token)).ok("join", room=code)
    assert await (await sqlite_site.player("Late")).refusal("join", room=code) == "limit"


async def test_a_rematch_opens_the_chat_again(worn_out_room):
    ann = worn_out_room[0]
    await ann.ok("rematch")
    await ann.ok("chat", text="again?")


async def test_a_racers_returns_are_capped(sqlite_site, monkeypatch):
    monkeypatch.setattr(limits, "RETURNS_A_RUN", 2)
    ann = await sqlite_site.player("Ann")
    code = await race(ann)
    replies = [await (await sqlite_site.player(token=ann.token)).ask("join", room=code) for _ in range(3)]
    assert [reply.get("code") for reply in replies] == [None, None, "limit"]


async def test_reruns_of_a_round_are_capped(sqlite_site):
    boss, ann, bob = await sqlite_site.players("Boss", "Ann", "Bob")
    code = await create(boss, ann, bob)
    await boss.ok("tournament_next", tournament=code)
    for _ in range(corrections.RERUNS_A_ROUND):
        await boss.ok("tournament_rerun", tournament=code)
    assert await boss.refusal("tournament_rerun", tournament=code) == "limit"


async def test_pauses_of_a_round_are_capped_but_it_can_always_resume(sqlite_site, monkeypatch):
    monkeypatch.setattr(registration, "ORDERS_A_LEG", 0)
    boss, ann, bob = await sqlite_site.players("Boss", "Ann", "Bob")
    code = await create(boss, ann, bob)
    await boss.ok("tournament_next", tournament=code)
    replies = [await boss.ask("tournament_pause", tournament=code, paused=number % 2 == 0) for number in range(6)]
    assert [reply.get("code") for reply in replies] == [None, None, None, None, "limit", None]


async def test_opening_and_leaving_rooms_without_end_is_refused(sqlite_site):
    await sqlite_site.start(**UNTHROTTLED, rooms_per_player=2)
    ann = await sqlite_site.player("Ann")
    assert (await send_many(ann, [("create", {}), ("leave", {})] * 103))[0] == "limit"


async def test_a_log_longer_than_a_batch_is_read_whole(site):
    await site.start(**UNTHROTTLED)
    ann, bob = await site.players("Ann", "Bob")
    code = await race(ann, bob)
    await bob.play(["*"])
    await send_many(ann, mutes(bob, MISSED_IN_A_BATCH + 201))
    await bob.play(["*"])
    site.nodes[0].room(code).evict()
    await bob.play(["*"])
    room = await bob.ok("join", room=code)
    assert (room["muted"], room["players"][1]["moves"]) == ([bob.id], 3)


async def test_abandoned_listed_rooms_hide_no_live_one(site):
    await site.start(**UNTHROTTLED, rooms_per_player=200)
    ann, litterer = await site.players("Ann", "Litterer")
    live = await lobby(ann, listed=True)
    codes = [await lobby(litterer, listed=True) for _ in range(120)]
    await litterer.close()
    await eventually(lambda: not site.nodes[0].room(codes[-1]).current.record.is_attended)
    assert [room["room"] for room in (await ann.ok("rooms"))["rooms"]] == [live]


async def test_an_abandoned_room_is_listed_again_when_its_host_returns(site):
    ann, eve = await site.players("Ann", "Eve")
    code = await lobby(ann, listed=True)
    await eve.ok("watch", room=code)
    await ann.close()
    await eve.next("room", lambda room: not room["players"][0]["connected"])
    assert (await eve.ok("rooms"))["rooms"] == []
    await (await site.player(token=ann.token)).ok("join", room=code)
    assert [room["room"] for room in (await eve.ok("rooms"))["rooms"]] == [code]


@pytest.mark.parametrize("limit", ["games_per_player", "games_per_address"])
async def test_a_loop_of_games_is_refused_before_it_fills_the_archive(sqlite_site, limit):
    await sqlite_site.start(solver_queue=0, **{limit: 2})
    ann, bob = await sqlite_site.players("Ann", "Bob")
    await finished_race((ann, 1))
    await ann.ok("practice")
    again = await sqlite_site.player(token=ann.token)
    await lobby(again)
    loops = [("start", {}), ("practice", {"anew": True}), ("quick", {"mode": "standard"})]
    assert [await again.refusal(request, **fields) for request, fields in loops] == ["limit"] * 3
    assert (await bob.ask("practice"))["type"] == ("room" if limit == "games_per_player" else "error")
