"""Race now."""

import asyncio

import pytest

from crescent_cli.connection import Connection
from crescent_server.modes.quick.origin import Quick
from crescent_shared.game.modes import MODES
from tests.support.admin import admin
from tests.support.programs import eventually
from tests.support.proxy import Proxy
from tests.support.wire import finish, finished_race, lobby, race

pytestmark = pytest.mark.usefixtures("hurried")
EASY = {"rules": {"reshuffles": 9}}


async def quick(*peers, mode="easy", wait=None):
    """The room that each is given."""
    await asyncio.gather(*(peer.ok("quick", mode=mode, wait=wait) for peer in peers))
    rooms = []
    for peer in peers:
        code = (await peer.next("board"))["room"]
        rooms.append(await peer.ok("join", room=code))
        await peer.board()
    return rooms


async def until_waiting(peer, count):
    while (await peer.ok("overview"))["waiting"] != count:
        await asyncio.sleep(0.05)


async def rival_of(peer, **fields):
    (room,) = await quick(peer, wait=0, **fields)
    await peer.ok("stop")
    assert not (await peer.next("result", race=peer.race))["ranked"]
    return next((row["id"] for row in room["players"] if row["id"] != peer.id), None)


async def test_two_who_ask_race_each_other_for_a_rating_across_a_restart(site):
    await site.start()
    await site.nodes[0].ledger.pool.add(MODES["sprint"].rules, "1")
    ann, bob = await site.player("Ann"), await site.player("Bob")
    own, other = await quick(ann, bob, mode="sprint")
    assert (own["kind"], other["kind"], own["room"]) == ("quick", "quick", other["room"])
    assert own["proven"] and own["settings"]["time_limit"] == 300
    assert [frame["type"] for frame in ann.frames[1:3]] == ["queued", "room"]
    await site.restart()
    ann, bob = [await site.player(token=peer.token) for peer in (ann, bob)]
    assert [room["room"] for room in await quick(ann, bob)] == [own["room"]] * 2
    race = await finish((ann, 3), (bob, 2))
    assert (await bob.ok("race", race=race))["ratings"][ann.id] == {"before": 1000, "after": 1138}


async def test_a_crowd_on_two_nodes_gets_one_room_each(cluster):
    peers = await cluster.players(*(f"P{number}" for number in range(11)))
    rooms = await quick(*peers)
    for peer, room in zip(peers, rooms, strict=True):
        assert {frame["room"] for frame in peer.of_type("room")} == {room["room"]}
        assert 2 <= room["player_count"] == sum(other["room"] == room["room"] for other in rooms) <= 4


async def test_a_player_with_two_connections_does_not_meet_themselves(cluster):
    first = await cluster.player("Ann")
    await first.ok("quick", mode="easy", wait=None)
    await until_waiting(first, 1)
    second = await cluster.player(token=first.token, node=1)
    await second.ok("quick", mode="easy", wait=None)
    # Two nodes' clocks may not tell such close requests apart, so either may be the one that gives way.
    await eventually(lambda: any(frame["mode"] is None for peer in (first, second) for frame in peer.of_type("queued")))
    await until_waiting(second, 1)
    assert first.of_type("room") == second.of_type("room") == []


@pytest.mark.parametrize("how", ["cancels", "hangs up", "takes a seat"])
async def test_a_player_who_has_left_the_queue_is_not_matched(sqlite_site, how):
    await sqlite_site.start(solver_queue=0)
    ann, bob = await sqlite_site.players("Ann", "Bob")
    await ann.ok("quick", mode="easy", wait=None)
    await until_waiting(bob, 1)
    await {"cancels": lambda: ann.ok("quick_cancel"), "hangs up": ann.close, "takes a seat": lambda: lobby(ann)}[how]()
    await until_waiting(bob, 0)
    assert await rival_of(bob) is None


async def test_a_connection_that_looks_open_but_is_dead_is_not_matched(sqlite_site, monkeypatch):
    monkeypatch.setattr("crescent_server.modes.quick.hosted.PONG_SECONDS", 0.5)
    await sqlite_site.start(solver_queue=0)
    ann, bob = await sqlite_site.players("Ann", "Bob")
    await ann.ok("quick", mode="easy", wait=None)
    ann.socket.transport.pause_reading()
    await until_waiting(bob, 1)
    assert await rival_of(bob) is None
    ann.socket.transport.resume_reading()
    await ann.next("queued", mode=None)


async def test_a_waiting_player_may_practise_and_is_carried_to_the_race(sqlite_site):
    ann, bob = await sqlite_site.players("Ann", "Bob")
    await ann.ok("quick", mode="easy", wait=None)
    await ann.ok("practice", settings={"seed": "1"})
    (room,) = await quick(bob)
    await ann.next("board", room=room["room"])


async def test_the_library_returns_to_the_queue_after_a_lost_line(sqlite_site):
    bob = await sqlite_site.player("Bob")
    async with Proxy(int(sqlite_site.url.rpartition(":")[2])) as line, Connection(line.url, name="Ann") as ann:
        await ann.request("quick", mode="easy", wait=None)
        line.cut()
        await ann.until(lambda: not ann.online)
        await quick(bob)
        await ann.until(lambda: ann.playing)
        assert ann.seated and ann.queued is None


async def test_a_rival_who_makes_no_move_is_stopped(sqlite_site, monkeypatch):
    monkeypatch.setattr(Quick, "first_move_ms", 1500)
    ann, bob = await sqlite_site.players("Ann", "Bob")
    await quick(ann, bob)
    await ann.play(["*"])
    room = await bob.next("room", lambda room: any(row["state"] == "stopped" for row in room["players"]))
    assert {row["name"]: row["state"] for row in room["players"]} == {"Ann": "playing", "Bob": "stopped"}


async def test_with_no_ghost_the_rival_is_a_bot_of_the_level_asked_for(sqlite_site):
    ann = await sqlite_site.player("Ann")
    await ann.ok("quick", mode="sprint", wait=0, level="steady")
    room = await ann.next("room")
    assert (room["players"][1]["level"], room["players"][1]["bot"], room["practice"]) == ("steady", True, True)


async def test_a_ghost_is_raced_once_and_only_in_its_way_to_play_and_by_strangers_to_its_deal(site):
    await site.start(solver_queue=0)
    ann, bob, cat = await site.players("Ann", "Bob", "Cat")
    await finished_race((ann, 12), (bob, 2), **EASY)
    await site.restart(solver_queue=0)
    bob, cat = [await site.player(token=peer.token) for peer in (bob, cat)]
    rivals = [await rival_of(bob), await rival_of(cat, mode="sprint"), await rival_of(cat), await rival_of(cat)]
    assert rivals == [None, None, f"ghost:{ann.id}", None]


@pytest.mark.parametrize("spoiler", ["ban", "erase", "strike", "practice"])
async def test_a_ghost_that_has_become_unfit_is_passed_over(sqlite_site, spoiler):
    await sqlite_site.start(solver_queue=0)
    ann, bob, cat = await sqlite_site.players("Ann", "Bob", "Cat")
    race = await finished_race((ann, 12), (bob, 2), **EASY)
    if spoiler == "practice":
        await cat.ok("practice_again", race=race)
        await cat.ok("practice", anew=True)
        cat = await sqlite_site.player(token=cat.token)
    else:
        await admin(sqlite_site, spoiler, race if spoiler == "strike" else "Ann")
    assert await rival_of(cat) is None


async def test_a_ghost_never_comes_from_a_round_that_is_still_open(sqlite_site):
    await sqlite_site.start(solver_queue=0)
    *players, cat = await sqlite_site.players("A", "B", "C", "D", "Cat")
    created = await cat.ok("tournament_create", name="Cup", format="swiss", rounds=1, settings=EASY | {"countdown": 0})
    about, rooms = {"tournament": created["tournament"]}, {}
    for player in players:
        await player.ok("tournament_join", **about)
    await cat.ok("tournament_next", **about)
    for player in players:
        code = (await player.next("tournament", lambda event: event["room"]))["room"]
        rooms.setdefault(code, []).append(player)
        await player.ok("join", room=code)
        await player.ok("ready", ready=True)
    for player in players:
        await player.board()
    first, second = rooms.values()
    await finish((first[0], 12), (first[1], 1))
    assert await rival_of(cat) is None
    await finish((second[0], 2), (second[1], 1))
    await eventually(lambda: sqlite_site.nodes[0].tournament(about["tournament"]).current.is_over)
    assert await rival_of(cat) == f"ghost:{first[0].id}"


async def test_a_visitor_is_told_how_many_are_online_waiting_and_racing_on_all_nodes(cluster):
    ann, bob, cat = await cluster.players("Ann", "Bob", "Cat")
    await cluster.player(token=ann.token)
    await quick(ann, bob)
    await cat.ok("quick", mode="sprint", wait=None)
    visitor = await cluster.connect()
    await visitor.ok("visit", protocol=1)
    wanted = {"online": 4, "waiting": 1, "waiting_for": {"sprint": 1}, "racing": 2}
    async with asyncio.timeout(30):
        while not wanted.items() <= (await visitor.ok("overview")).items():
            await asyncio.sleep(0.2)


@pytest.mark.parametrize("since", ["is banned", "races in another window"])
async def test_somebody_who_can_no_longer_come_is_not_matched(sqlite_site, since):
    ann, bob = await sqlite_site.players("Ann", "Bob")
    await ann.ok("quick", mode="easy", wait=None)
    await until_waiting(bob, 1)
    if since == "is banned":
        await admin(sqlite_site, "ban", "Ann")
    else:
        await race(await sqlite_site.player(token=ann.token))
    (room,) = await quick(bob, wait=0)
    assert ann.id not in [row["id"] for row in room["players"]]
