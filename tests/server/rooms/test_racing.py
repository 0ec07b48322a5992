"""Races over real sockets, on each store."""

import asyncio
import json

from crescent_server.race.phases import ms_until_idle
from crescent_shared.game.record import Record
from crescent_shared.game.referee import Game
from crescent_shared.game.rules import Rules
from crescent_shared.names.typed import CODE_ALPHABET
from tests.support.lines import GENEROUS, SEED, known_win, line_to, winning_line
from tests.support.wire import lobby, race


async def test_a_race_to_a_win_with_leaderboards_statistics_and_records(site):
    ann, bob, eve = await site.players("Ann", "Bob", "Eve")
    code = await race(ann, bob, rules=GENEROUS)
    await eve.ok("watch", room=code)
    assert ann.game.position == bob.game.position and set(code) <= set(CODE_ALPHABET)
    await bob.play(line_to(bob.game, 4))
    for peer in (ann, eve):
        await peer.next(
            "progress", lambda frame: any(row["id"] == bob.id and row["home"] == 4 for row in frame["players"])
        )
    line = winning_line(ann.game)
    assert (await ann.play(line))[-1]["state"] == "won"
    await bob.ok("stop")
    result = await eve.next("result")
    assert result == await ann.next("result") == await bob.next("result")
    assert result["ranked"] and len(result["seed"]) == 32
    assert [(row["place"], row["name"], row["state"], row["home"]) for row in result["standings"]] == [
        (1, "Ann", "won", 96),
        (2, "Bob", "stopped", 4),
    ]

    async def rows(board, **more):
        return [
            (row["rank"], row["name"], row["value"])
            for row in (await eve.ok("leaderboard", board=board, **more))["rows"]
        ]

    assert await rows("wins") == [(1, "Ann", 1)]
    assert await rows("fastest", rules=GENEROUS) == [(1, "Ann", result["standings"][0]["time_ms"])]
    assert await rows("fastest") == []
    assert [row[:2] for row in await rows("rating")] == [(1, "Ann"), (2, "Bob")]
    assert (await bob.ok("leaderboard", board="rating", limit=1))["you"]["rank"] == 2
    assert {"races": 1, "wins": 1, "solved": 1, "rank": 1}.items() <= (await eve.ok("stats", player="ann")).items()
    assert [past["standing"]["place"] for past in (await bob.ok("history"))["races"]] == [2]
    record = Record.from_json((await eve.ok("record", race=result["race"], player=ann.id))["record"])
    assert list(record.moves) == line and record.start().play_all(record.moves).state == "won"
    assert not eve.of_type("board")


async def test_nothing_starts_until_the_host_says_so(site):
    ann, bob, cat = await site.players("Ann", "Bob", "Cat")
    code = await lobby(ann, bob)
    await ann.ok("ready", ready=True)
    assert await bob.refusal("start") == "not_host"
    assert (await cat.ok("join", room=f" {code[:3]}-{code[3:]}".lower()))["phase"] == "lobby"
    assert await ann.refusal("start") == "not_ready"
    await ann.ok("start", force=True)
    await bob.board()
    room = await cat.next("room", phase="running")
    assert (room["player_count"], room["latecomers"][0]["name"]) == (2, "Cat")
    assert await cat.refusal("move", seq=1, move="*") == "not_seated"
    await ann.ok("stop")
    await bob.ok("stop")
    await cat.next("result")
    assert [row["name"] for row in (await cat.ok("rematch"))["players"]] == ["Ann", "Bob", "Cat"]
    assert not cat.of_type("board")


async def test_eight_rematches_at_once_make_one_lobby_with_one_fresh_deal(site):
    peers = await site.players(*"ABCDEFGH")
    await race(*peers, seed=SEED)
    await peers[3].play(line_to(peers[3].game, 1))
    for peer in peers:
        await peer.ok("stop")
    old = (await peers[0].next("result"))["race"]
    rooms = await asyncio.gather(*(peer.ok("rematch", race=old) for peer in peers))
    assert len({room["race"] for room in rooms} - {old}) == 1
    for room in rooms:
        assert (room["phase"], room["player_count"], room["settings"]["seed"]) == ("lobby", 8, None)
        assert [row["score"] for row in room["players"]] == [0, 0, 0, 1, 0, 0, 0, 0]
        assert room["last_result"]["race"] == old and not any(row["ready"] for row in room["players"])


async def test_sequence_numbers(site):
    ann, bob = await site.players("Ann", "Bob")
    code, (first, second, third) = await race(ann, bob, seed=SEED), known_win()[:3]
    for seq, move in (
        (1, first),
        (2, "a>a"),
        (3, third),
        (2, "nonsense"),
        (2, second),
        (1, first),
        (2, third),
        (3, third),
    ):
        await ann.send("move", seq=seq, move=move)
    answers = [await ann.next(where=lambda frame: frame["type"] in ("ack", "refused")) for _ in range(8)]
    assert [answer.get("code", "ack") for answer in answers] == [
        "ack",
        "illegal_move",
        "out_of_order",
        "bad_move",
        "ack",
        "ack",
        "seq_conflict",
        "seq_conflict",
    ]
    assert answers[1]["reason"] == "same_place" and [answer["seq"] for answer in answers] == [1, 2, 3, 2, 2, 1, 2, 3]
    assert await ann.refusal("move", seq=3, move=third) == "seq_conflict"
    await ann.ok("join", room=code)
    assert (await ann.board())["seq"] == 2
    await ann.play([third])
    await ann.ok("stop")
    assert await ann.refusal("move", seq=4, move="*") == "run_over"
    await bob.ok("stop")
    await ann.next("result")
    assert await ann.refusal("move", seq=4, move="*") == "race_over"
    await ann.ok("rematch")
    assert (await ann.ok("move", seq=3, move=third, race=ann.race))["type"] == "ack"
    assert await ann.refusal("move", seq=4, move="*") == "wrong_phase"
    old = ann.race
    await ann.ok("start", force=True)
    await ann.board()
    assert await ann.refusal("move", seq=1, move="*", race=old) == "race_over"
    assert (await ann.ok("stop", race=old))["players"][0]["state"] == "playing"


async def test_a_new_connection_takes_the_seat_and_a_move_sent_twice_counts_once(site):
    old, bob = await site.players("Ann", "Bob")
    code = await race(old, bob, seed=SEED)
    await old.play(known_win()[:5])
    new = await site.player(token=old.token)
    assert new.welcome["active"] == [code]
    await new.ok("join", room=code)
    assert (await new.board())["seq"] == 5 and new.game.position == old.game.position
    assert (await old.next("unseated"))["reason"] == "replaced"
    assert await old.refusal("move", seq=6, move=known_win()[5]) == "not_seated"
    assert await old.refusal("stop") == "not_seated"
    await new.ok("move", seq=5, move=known_win()[4])
    await old.close()
    await new.ok("stop")
    await bob.ok("stop")
    assert (await new.next("result"))["standings"][0]["moves"] == 5


async def test_a_host_who_has_finished_opens_another_room_and_both_results_count(site):
    ann, bob, cat = await site.players("Ann", "Bob", "Cat")
    await race(ann, bob)
    await ann.play(line_to(ann.game, 3))
    await ann.ok("stop")
    await race(ann, cat)
    for peer, home in ((ann, 2), (cat, 1), (bob, 1)):
        await peer.play(line_to(peer.game, home))
        await peer.ok("stop")
    assert (await bob.next("result"))["ranked"] and (await cat.next("result"))["ranked"]
    assert (await ann.ok("leaderboard", board="wins"))["rows"][0]["value"] == 2


async def test_a_seen_deal_a_bot_or_a_lone_mover_makes_a_race_practice(site):
    ann, bob = await site.players("Ann", "Bob")
    robot = await site.player("Robot", bot=True)
    for rival, settings, movers in ((bob, {"seed": SEED}, 2), (robot, {}, 2), (bob, {}, 1)):
        await race(ann, rival, **settings)
        assert ann.of_type("room")[-1]["practice"] == (movers == 2)
        for peer in (ann, rival)[:movers]:
            await peer.play(line_to(peer.game, 1))
        await ann.ok("stop")
        await rival.ok("stop")
        assert not (await ann.next("result"))["ranked"]
    for board in ("rating", "wins", "fastest"):
        assert (await ann.ok("leaderboard", board=board))["rows"] == []


async def test_no_frame_gives_away_a_deal_or_a_rivals_cards(site):
    ann, bob, eve = await site.players("Ann", "Bob", "Eve")
    code = await lobby(ann, bob, seed="top secret", countdown=1, listed=True)
    assert ann.of_type("room")[0]["settings"]["seed"] == "top secret"
    await eve.ok("watch", room=code)
    await ann.ok("start")
    assert await bob.refusal("move", seq=1, move="*") == "wrong_phase"
    await bob.ok("join", room=code)
    assert "piles" not in json.dumps(bob.frames + ann.frames)
    await ann.board()
    await bob.board()
    await ann.play(line_to(ann.game, 3))
    await ann.ok("stop")
    for peer in (ann, bob, eve):
        assert await peer.refusal("record", race=ann.race, player=ann.id) == "sealed"
        assert await peer.refusal("race", race=ann.race) == "sealed"
        await peer.ok("history")
        await peer.ok("rooms")
    await eve.next("progress")
    assert "top secret" not in json.dumps(bob.frames + eve.frames) and "piles" not in json.dumps(eve.frames)
    assert [frame["position"] for frame in bob.frames if "position" in frame] == [
        Game.from_seed("top secret", Rules()).position.to_json()
    ]
    await bob.ok("stop")
    assert (await eve.next("result"))["seed"] == "top secret"


async def test_the_time_limit_closes_a_race_that_everyone_has_dropped_out_of(site):
    ann, bob = await site.players("Ann", "Bob")
    code = await race(ann, bob, time_limit=2)
    await ann.close()
    await bob.close()
    eve = await site.player("Eve")
    await eve.ok("watch", room=code)
    assert {row["state"] for row in (await eve.next("result"))["standings"]} == {"timed_out"}
    back = await site.player(token=ann.token)
    assert back.welcome["active"] == [] and (await back.ok("join", room=code))["phase"] == "finished"
    await back.next("result")


async def test_the_hosts_powers_and_leaving(site):
    ann, bob, cat, dan = await site.players("Ann", "Bob", "Cat", "Dan")
    code = await lobby(ann, bob, cat, max_players=3)
    assert await dan.refusal("join", room=code) == "room_full"
    assert await bob.refusal("kick", player=cat.id) == await bob.refusal("configure", settings={}) == "not_host"
    room = await ann.ok("configure", settings={"rules": {"wrap": False}, "listed": True})
    assert (room["settings"]["max_players"], room["settings"]["rules"]["wrap"]) == (3, False)
    assert not any(row["ready"] for row in room["players"])
    assert [(row["room"], row["host"]) for row in (await dan.ok("rooms"))["rooms"]] == [(code, "Ann")]
    await ann.ok("kick", player=cat.id)
    assert (await cat.next("unseated"))["reason"] == "kicked" and await cat.refusal("join", room=code) == "not_seated"
    await bob.ok("ready", ready=True)
    await ann.ok("start")
    await ann.board()
    assert await ann.refusal("kick", player=bob.id) == await ann.refusal("configure", settings={}) == "wrong_phase"
    assert await ann.ok("leave") == {"type": "left", "room": code, "ref": ann.frames[-1]["ref"]}
    room = await bob.next("room", host=bob.id)
    assert [row["state"] for row in room["players"]] == ["stopped", "playing"]
    assert await ann.refusal("stop") == "not_seated"


async def test_chat_and_both_kinds_of_mute(site):
    ann, bob, cat = await site.players("Ann", "Bob", "Cat")
    await lobby(ann, bob, cat)
    assert (await bob.ok("chat", text="hi\x1b[2J\n<b>"))["text"] == "hi[2J <b>"
    await cat.next("chat")
    await cat.ok("mute", player=bob.id)
    await bob.ok("chat", text="again")
    await ann.ok("chat", text="enough")
    await cat.next("chat", text="enough")
    await bob.next("chat", text="enough")
    assert [len(peer.of_type("chat")) for peer in (bob, cat)] == [3, 2]
    await ann.ok("mute", player=bob.id)
    assert await bob.refusal("chat", text="but") == "muted"


async def test_an_abandoned_room_expires_and_leaves_nothing_in_the_log(site):
    await site.start(room_expiry=1)
    ann, bob = await site.players("Ann", "Bob")
    code = await lobby(ann, listed=True)
    await bob.ok("watch", room=code)
    await ann.close()
    assert (await bob.next("unseated"))["reason"] == "closed"
    assert await bob.refusal("join", room=code) == "no_such_room" and (await bob.ok("rooms"))["rooms"] == []
    assert not [row async for row in site.store.dump() if row[0] in ("entry", "due")]


async def test_two_nodes_serve_one_room(cluster):
    peers = await cluster.players(*"ABCDEF")
    code = await race(*peers, rules=GENEROUS)
    line = winning_line(peers[0].game)

    async def one_by_one(peer):
        for move in line[:20]:
            await peer.play([move])

    await asyncio.gather(*map(one_by_one, peers))
    moved = await cluster.player(token=peers[0].token, node=1)
    await moved.ok("join", room=code)
    await moved.board()
    assert (await peers[0].next("unseated"))["reason"] == "replaced"
    peers[0] = moved
    await asyncio.gather(*(peer.play(line[20:]) for peer in peers))
    results = [await peer.next("result") for peer in peers]
    assert all(result == results[0] for result in results)
    assert {row["moves"] for row in results[0]["standings"]} == {len(line)}
    rooms = await asyncio.gather(*(peer.ok("rematch") for peer in peers))
    assert len({room["race"] for room in rooms}) == 1
    assert {(await peer.ok("stats"))["ranked"] for peer in peers} == {1}


async def test_a_row_of_progress_has_every_field_of_a_player(sqlite_site):
    """It is written without the model."""
    ann, bob = await sqlite_site.players("Ann", "Bob")
    await race(ann, bob)
    await ann.play(["*"])
    assert (await bob.next("progress"))["players"] == (await bob.ok("stop"))["players"][:1]


async def test_in_a_large_room_progress_tells_a_racer_their_new_place(sqlite_site):
    await sqlite_site.start(names_per_address=100)
    peers = await sqlite_site.players(*(f"P{number}" for number in range(34)))
    await race(*peers, max_players=40)
    for peer, home in ((peers[20], 3), (peers[30], 1)):
        await peer.play(line_to(peer.game, home))

    def follows_leader(frame):
        return (frame.get("near", {}).get("ahead") or {}).get("id") == peers[20].id

    assert (await peers[30].next("progress", follows_leader))["near"]["place"] == 2


async def large_lobby(site):
    await site.start(names_per_address=100)
    host, *guests = await site.players(*(f"P{number}" for number in range(34)))
    code = (await host.ok("create", settings={"max_players": 40}))["room"]
    for guest in guests:
        await guest.ok("join", room=code)
    return host, guests


async def test_only_the_host_of_a_large_lobby_is_sent_every_seat(sqlite_site):
    host, guests = await large_lobby(sqlite_site)
    assert [row["id"] for row in (await host.ok("ready", ready=True))["players"]] == [
        peer.id for peer in (host, *guests)
    ]
    assert len((await guests[-1].ok("ready", ready=True))["players"]) == 13


async def test_a_host_is_told_how_many_a_start_would_leave_out(sqlite_site):
    host, _ = await large_lobby(sqlite_site)
    assert (await host.ask("start"))["message"] == "Not ready yet: P1, P2, P3, P4, P5 and 28 more."


async def test_a_large_race_shows_every_change_of_rating(sqlite_site):
    await sqlite_site.start(names_per_address=100)
    peers = await sqlite_site.players(*(f"P{number}" for number in range(34)))
    await race(*peers, max_players=40)
    await peers[0].play(line_to(peers[0].game, 1))
    for peer in peers:
        await peer.play(["*"])
        await peer.ok("stop")
    result = await peers[0].next("result")
    assert len((await peers[0].ok("race", race=result["race"]))["ratings"]) == 34


async def may_end_after(act, waiting, is_offered):
    told = len(waiting.frames)
    await act
    await waiting.next(
        "room",
        lambda room: (
            ("end" in room["you"]["offers"]) == is_offered and any(room is one for one in waiting.frames[told:])
        ),
    )


async def test_ending_a_race_is_offered_only_while_all_who_play_on_are_idle(sqlite_site, monkeypatch):
    monkeypatch.setattr("crescent_server.race.phases.IDLE_BEFORE_END_MS", 3000)
    ann, bob, eve = await sqlite_site.players("Ann", "Bob", "Eve")
    await race(ann, bob, eve)
    await may_end_after(ann.send("stop"), ann, True)
    await may_end_after(bob.play(["*"]), ann, False)
    await may_end_after(bob.send("stop"), ann, True)
    await may_end_after(eve.play(["*"]), ann, False)


async def test_the_offer_to_end_a_race_comes_and_goes_though_other_news_came_as_it_fell_due(sqlite_site, monkeypatch):
    monkeypatch.setattr("crescent_server.race.phases.IDLE_BEFORE_END_MS", 2000)
    # The timer is late, so the other news comes first.
    monkeypatch.setattr("crescent_server.rooms.hosted.audience.ms_until_idle", lambda *at: 100 * ms_until_idle(*at))
    ann, bob, eve = await sqlite_site.players("Ann", "Bob", "Eve")
    code = await race(ann, bob)
    await ann.send("stop")
    await bob.play(["*"])
    await asyncio.sleep(2.2)
    await may_end_after(eve.ok("watch", room=code), ann, True)
    await may_end_after(bob.play(["*"]), ann, False)
