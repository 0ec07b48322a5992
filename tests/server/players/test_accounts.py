"""Keeping, changing and deleting one's own account."""

import asyncio
import json

import pytest

from crescent_server.rooms.services import directory
from crescent_server.store import keys
from tests.support.admin import admin, beat, board
from tests.support.wire import finish, finish_elsewhere, finished_race, lobby, race


async def refused_hello(site, **fields):
    return await (await site.connect()).ask("hello", protocol=1, **fields)


async def stored_text(site):
    return json.dumps([row async for row in site.store.dump()], ensure_ascii=False)


async def own_data(peer):
    parts = [await peer.ok("own_data")]
    while parts[-1]["more"]:
        parts.append(await peer.ok("own_data", part=len(parts)))
    return json.loads("".join(part["text"] for part in parts))


async def test_a_key_signs_in_again_and_again_however_it_is_typed(site):
    ann = await site.player("Ann")
    key = (await ann.ok("recovery"))["key"]
    again = [await site.player("Ignored", key=typed) for typed in (key, f" {key.lower().replace('-', ' ')}\n")]
    assert [(peer.id, peer.welcome["has_key"]) for peer in again] == [(ann.id, True)] * 2
    assert len({peer.token for peer in (ann, *again)}) == 3 and (await ann.ok("account"))["devices"] == 3


async def test_no_secret_is_stored_or_logged(sqlite_site, caplog):
    caplog.set_level("DEBUG", "crescent_server")
    ann = await sqlite_site.player("Ann")
    key = (await ann.ok("recovery"))["key"]
    other = await sqlite_site.player(key=key)
    kept = await stored_text(sqlite_site) + "".join(
        record.getMessage() for record in caplog.records if "crescent" in record.name
    )
    assert f"Sign-up: {ann.id} 'Ann' from 127.0.0.1" in kept
    assert not [secret for secret in (key, key.replace("-", ""), ann.token, other.token) if secret in kept]


@pytest.mark.parametrize("how", ["recovery", "sign_out_others", "operator"])
async def test_a_key_is_voided(sqlite_site, how):
    ann = await sqlite_site.player("Ann")
    key = (await ann.ok("recovery"))["key"]
    await (admin(sqlite_site, "token", "Ann") if how == "operator" else ann.ok(how))
    assert (await refused_hello(sqlite_site, key=key))["code"] == "bad_token"


async def test_guesses_at_keys_are_limited_and_logged(sqlite_site, caplog, monkeypatch):
    monkeypatch.setattr("crescent_server.runtime.quiet_log.QUIET_SECONDS", 0)
    await sqlite_site.start(guesses_per_address=2)
    codes = [(await refused_hello(sqlite_site, key=f"guess {n}"))["code"] for n in range(3)]
    assert codes == ["bad_token", "bad_token", "limit"]
    assert "Limit hit by 127.0.0.1: Too many wrong codes" in caplog.text


async def test_a_banned_players_key_says_so(sqlite_site):
    key = (await (await sqlite_site.player("Ann")).ok("recovery"))["key"]
    await admin(sqlite_site, "ban", "Ann")
    assert (await refused_hello(sqlite_site, key=key))["code"] == "banned"


async def test_a_taken_name_says_how_to_get_it_back(sqlite_site):
    await sqlite_site.players("Ann", "Аnn2")
    refusal = await refused_hello(sqlite_site, name="ann")
    assert "recovery key" in refusal["message"] and refusal["suggestion"] == "ann3"


@pytest.mark.parametrize("name", ["Аnn", "Admin"])
async def test_a_look_alike_is_refused_at_sign_up_and_at_renaming(site, name):
    _, bob = await site.players("Ann", "Bob")
    assert (await refused_hello(site, name=name))["code"] == await bob.refusal("rename", name=name) == "name_taken"


async def test_of_look_alikes_that_sign_up_together_one_gets_in(cluster):
    peers = [await cluster.connect(node % 2) for node in range(4)]
    names = ("Coco", "Сoco", "Cоco", "Coсo")
    replies = await asyncio.gather(*(p.ask("hello", protocol=1, name=n) for p, n in zip(peers, names, strict=True)))
    assert sorted(reply.get("code", "in") for reply in replies) == ["in", *["name_taken"] * 3]


async def test_signing_others_out_takes_their_seat_and_keeps_ones_own_token(cluster):
    ann, bob = await cluster.players("Ann", "Bob")
    thief = await cluster.player(node=1, code=(await ann.ok("link"))["code"])
    await race(thief, bob)
    await ann.ok("sign_out_others")
    assert (await thief.next("unseated"))["reason"] == "replaced"
    assert (await thief.refusal("move", seq=1, move="*"), await thief.refusal("recovery")) == (
        "not_seated",
        "bad_token",
    )
    assert (await cluster.player(token=ann.token)).id == ann.id


async def test_signing_others_out_leaves_ones_own_race_alone(sqlite_site):
    ann, bob = await sqlite_site.players("Ann", "Bob")
    await race(ann, bob)
    await ann.ok("sign_out_others")
    assert await ann.play(["*"]) and not ann.of_type("unseated")


async def test_a_new_name_shows_in_rooms_results_ghosts_boards_and_tournaments(site, hurried):
    ann, bob = await site.players("Annabel", "Bob")
    challenge = (await ann.ok("challenge", race=await beat(ann, bob)))["challenge"]
    await bob.ok("accept", challenge=challenge)
    await finish_elsewhere(bob, "start")
    cup = (await ann.ok("tournament_create", name="Cup"))["tournament"]
    await ann.ok("tournament_join", tournament=cup)
    await bob.ok("tournament_watch", tournament=cup)
    await ann.ok("rename", name="Nan")
    await bob.next("tournament", lambda event: [row["name"] for row in event["standings"]] == ["Nan"])
    assert (await board(bob, "wins"))[0][0] == "Nan"
    assert not [row async for row in site.store.dump() if row[0] == "doc" and "Annabel" in row[2]]
    assert (await site.player("Annabel")).id != ann.id


async def test_renaming_is_limited(sqlite_site):
    ann = await sqlite_site.player("Ann")
    for number in range(5):
        await ann.ok("rename", name=f"Ann {number}")
    assert await ann.refusal("rename", name="Ann") == "limit"


async def test_a_rosters_player_gets_a_name_of_their_own_and_keeps_the_entry(sqlite_site):
    boss = await sqlite_site.player("Boss")
    cup = (await boss.ok("tournament_create", name="Cup"))["tournament"]
    (link,) = (await boss.ok("tournament_roster", tournament=cup, names=["Ann"]))["invitations"]
    ann = await sqlite_site.player(code=link["code"])
    await ann.ok("rename", name="Ann")
    assert (await boss.ok("stats", player="Ann"))["player"] == {"id": ann.id, "name": "Ann"}
    assert [(row["tournament"], row["plays"]) for row in (await ann.ok("tournaments"))["tournaments"]] == [(cup, True)]


async def test_ones_data_has_every_run_once_and_no_sealed_seed(sqlite_site, hurried, monkeypatch):
    monkeypatch.setattr("crescent_server.players.services.own_data.RACES_PER_PART", 2)
    await sqlite_site.start(solver_queue=0)
    ann = await sqlite_site.player("Ann")
    races = [await finished_race((ann, 1)) for _ in range(2)]
    await ann.ok("daily")
    await finish_elsewhere(ann, "start")
    data = await own_data(ann)
    assert [(row["race"], bool(row["record"])) for row in data["races"]] == [
        *((r, True) for r in races),
        (ann.race, False),
    ]
    assert data["player"] == {"id": ann.id, "name": "Ann"} and ann.token not in str(data)


async def test_deleting_leaves_no_name_and_frees_it(site):
    ann, bob = await site.players("Annabel", "Bob")
    await beat(ann, bob)
    await ann.ok("chat", text="hello")
    await ann.ok("report", player=bob.id, room=ann.of_type("room")[-1]["room"])
    await ann.ok("tournament_create", name="Cup")
    await ann.ok("erase", player=ann.id)
    assert "annabel" not in (await stored_text(site)).lower()
    assert (await ann.refusal("stats"), await board(bob, "wins")) == ("bad_token", [])
    assert (await site.player("Annabel")).id != ann.id


async def test_deleting_takes_a_race_with_no_rival_and_leaves_a_shared_one_to_be_counted_again(site):
    ann, bob, cat = await site.players("Ann", "Bob", "Cat")
    struck, alone, shared = await beat(ann, cat), await finished_race((ann, 2)), await beat(bob, ann)
    await ann.ok("erase", player=ann.id)
    await admin(site, "strike", struck)
    assert await site.store.get(keys.race(alone), keys.stats_before(alone)) == [None, None]
    assert await bob.refusal("race", race=alone) == "no_such_race"
    assert (await bob.ok("race", race=shared))["ratings"][bob.id]["after"] == 1138


async def test_deleting_waits_for_a_race_and_harms_nothing_meanwhile(sqlite_site):
    ann, bob = await sqlite_site.players("Ann", "Bob")
    await race(ann, bob)
    assert await ann.refusal("erase", player=ann.id) == "wrong_phase" and await ann.play(["*"])


async def test_a_practice_does_not_hold_up_deleting(sqlite_site):
    await sqlite_site.start(solver_queue=0)
    ann = await sqlite_site.player("Ann")
    room = (await ann.ok("practice"))["room"]
    await ann.ok("erase", player=ann.id)
    assert await (await sqlite_site.player("Bob")).refusal("watch", room=room) == "no_such_room"


async def test_a_host_who_deletes_their_account_hands_the_room_on(sqlite_site):
    ann, bob = await sqlite_site.players("Ann", "Bob")
    await lobby(ann, bob)
    assert await ann.refusal("erase", player=bob.id) == "bad_frame"
    await ann.ok("erase", player=ann.id)
    await bob.next("room", host=bob.id, player_count=1)


@pytest.mark.parametrize("asked", ["link", "erase"])
async def test_a_request_that_was_waiting_its_turn_is_signed_out_too(sqlite_site, monkeypatch, asked):
    ann = await sqlite_site.player("Ann")
    thief = await sqlite_site.player(code=(await ann.ok("link"))["code"])
    waits, turn = asyncio.Event(), asyncio.Event()

    async def hold_the_first(_quota):
        if not waits.is_set():
            waits.set()
            await turn.wait()

    monkeypatch.setattr("crescent_server.gateway.quota.ConnectionQuota.wait_turn", hold_the_first)
    reply = asyncio.create_task(thief.ask(asked, player=ann.id))
    await waits.wait()
    await ann.ok("sign_out_others")
    turn.set()
    assert (await reply).get("code") == "bad_token"


async def test_a_new_name_reaches_the_chat_of_a_room_left_long_ago(sqlite_site, monkeypatch):
    monkeypatch.setattr("crescent_server.rooms.services.directory.SETTLING_MS", -1)
    ann, bob, cat = await sqlite_site.players("Ann", "Rude", "Cat")
    code = await lobby(ann, bob)
    await bob.ok("chat", text="hello")
    await bob.ok("leave")
    await bob.ok("seats")
    await bob.ok("rename", name="Bob")
    await cat.ok("join", room=code)
    assert (await cat.next("chat"))["player"]["name"] == "Bob"


async def test_deleting_waits_for_a_race_left_long_ago(sqlite_site, monkeypatch):
    monkeypatch.setattr("crescent_server.rooms.services.directory.SETTLING_MS", -1)
    ann, bob = await sqlite_site.players("Ann", "Bob")
    await race(ann, bob)
    await bob.ok("leave")
    await bob.ok("seats")
    assert await bob.refusal("erase", player=bob.id) == "wrong_phase"


async def test_a_name_changed_in_the_queue_is_the_one_in_the_result(sqlite_site, hurried):
    ann, bob = await sqlite_site.players("Ann", "Rude")
    await bob.ok("quick", mode="sprint", wait=None)
    await admin(sqlite_site, "rename", "Rude", "Bob")
    await ann.ok("quick", mode="sprint", wait=None)
    for peer in (ann, bob):
        await peer.board()
    for peer in (ann, bob):
        await peer.ok("stop")
    finished = (await ann.next("result"))["race"]
    assert "Rude" not in json.dumps(await ann.ok("race", race=finished))


async def test_a_look_alike_of_a_rosters_name_is_told_apart(sqlite_site):
    boss, mimic = await sqlite_site.players("Boss", "Аnn")
    cup = (await boss.ok("tournament_create", name="Cup"))["tournament"]
    await boss.ok("tournament_roster", tournament=cup, names=["Ann"])
    standings = (await mimic.ok("tournament_join", tournament=cup))["standings"]
    assert {row["name"] for row in standings} == {"Ann", "Аnn (2)"}


async def test_a_name_that_unfolds_into_hundreds_of_letters_is_told_apart_from_a_rosters(sqlite_site):
    name = "\ufdfa" * 24
    boss, namesake = await sqlite_site.players("Boss", "Zoe")
    cup = (await boss.ok("tournament_create", name="Cup"))["tournament"]
    await boss.ok("tournament_roster", tournament=cup, names=[name])
    await namesake.ok("tournament_join", tournament=cup)
    await namesake.ok("rename", name=name)
    standings = (await boss.ok("tournament_watch", tournament=cup))["standings"]
    assert {row["name"] for row in standings} == {name, f"{name} (2)"}


async def test_a_roster_cannot_name_the_operator(sqlite_site):
    boss = await sqlite_site.player("Boss")
    cup = (await boss.ok("tournament_create", name="Cup"))["tournament"]
    assert await boss.refusal("tournament_roster", tournament=cup, names=["Ann", "Server operator"]) == "name_taken"


async def test_the_token_in_daily_use_outlasts_any_number_of_sign_ins(sqlite_site):
    first = await sqlite_site.player("Ann")
    key = (await first.ok("recovery"))["key"]
    daily, passing = [await sqlite_site.player(key=key) for _ in range(2)]
    await sqlite_site.player(token=daily.token)
    for _ in range(25):
        await sqlite_site.player(key=key)
    assert [(await refused_hello(sqlite_site, token=one.token))["type"] for one in (first, daily, passing)] == [
        "welcome",
        "welcome",
        "error",
    ]


async def test_ones_data_has_what_one_said_in_a_room_that_had_left_ones_list(sqlite_site, hurried, monkeypatch):
    monkeypatch.setattr(directory, "SETTLING_MS", -1)
    await sqlite_site.start(solver_queue=0)
    ann = await sqlite_site.player("Ann")
    await ann.ok("daily")
    await ann.ok("start")
    await ann.board()
    await finish((ann, 1))
    await ann.ok("seats")
    await ann.ok("chat", text="Call 555-0199")
    assert "555-0199" in (await ann.ok("own_data"))["text"]
