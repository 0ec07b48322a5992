"""A new name, or a deletion, shows everywhere at once."""

import asyncio
import json

import pytest

from crescent_server.store import keys
from crescent_server.store.interface import Change
from tests.support.admin import admin, beat, board
from tests.support.events import check_in, create, finish, table
from tests.support.programs import http_get
from tests.support.pushes import until
from tests.support.wire import finish_elsewhere, finished_race, lobby, until_reply


@pytest.fixture(params=["rename", "erase"])
def change(request):
    """Renames or deletes a player, and gives the name that must then show."""

    async def make(player):
        await player.ok(request.param, **{"rename": {"name": "Nan"}, "erase": {"player": player.id}}[request.param])
        return {"rename": "Nan", "erase": "(erased)"}[request.param]

    return make


async def stored_text(site):
    return json.dumps([row async for row in site.store.dump()], ensure_ascii=False)


def names_in(result):
    return [row["name"] for row in result["standings"]]


async def test_a_second_device_is_told_the_new_name(site):
    phone = await site.player("Ann")
    laptop = await site.player(token=phone.token)
    await phone.ok("rename", name="Nan")
    assert (await laptop.next("account"))["player"] == {"id": phone.id, "name": "Nan"}
    await admin(site, "rename", "Nan", "Anna")
    await phone.next("account", player={"id": phone.id, "name": "Anna"})
    assert [frame["player"]["name"] for frame in phone.of_type("account")] == ["Nan", "Anna"]


async def test_a_name_is_stored_in_its_account_alone(site, hurried):
    ann, bob = await site.players("Annabel", "Bob")
    challenge = (await ann.ok("challenge", race=await beat(ann, bob)))["challenge"]
    await ann.ok("chat", text="hello")
    await bob.ok("accept", challenge=challenge)
    await ann.ok("quick", mode="standard", wait=None)
    await until_reply(bob, "overview", lambda overview: overview["waiting"])
    assert [row[1] async for row in site.store.dump() if "Annabel" in json.dumps(row)] == [keys.player(ann.id)]


async def test_a_room_that_was_left_long_ago_shows_the_change_on_every_node(cluster, change):
    ann, bob = await cluster.players("Annabel", "Bob")
    race_id = await beat(ann, bob)
    await ann.ok("chat", text="hello")
    room = (await ann.ok("leave"))["room"]
    await cluster.nodes[0].ledger.seats(ann.id).remove([room])  # as happens after a minute
    name = await change(ann)
    await bob.next("room", lambda frame: frame["last_result"] and names_in(frame["last_result"]) == [name, "Bob"])
    watcher = await cluster.player("Cat", node=1)
    await watcher.ok("watch", room=room)
    assert (await watcher.next("chat"))["player"]["name"] == name
    pages = [await asyncio.to_thread(http_get, f"{cluster.url}/{path}") for path in (f"w/{room}", f"v/{race_id}")]
    assert name in pages[1][2].decode() and "Annabel" not in str((watcher.frames, pages))


async def test_a_ghost_in_an_open_room_shows_the_change(sqlite_site, change):
    ann, bob = await sqlite_site.players("Annabel", "Bob")
    challenge = (await ann.ok("challenge", race=await finished_race((ann, 1))))["challenge"]
    await bob.ok("accept", challenge=challenge)
    name = await change(ann)
    await bob.next("room", lambda frame: [row["name"] for row in frame["players"]] == ["Bob", name])


async def test_a_player_who_renames_in_the_queue_races_under_the_new_name(sqlite_site, hurried):
    ann, bob = await sqlite_site.players("Annabel", "Bob")
    await ann.ok("quick", mode="standard", wait=None)
    await ann.ok("rename", name="Nan")
    await bob.ok("quick", mode="standard", wait=None)
    assert {row["name"] for row in (await bob.next("room"))["players"]} == {"Nan", "Bob"}


async def test_a_claimed_entry_shows_the_change_in_its_earlier_rounds(site, change):
    boss, ann, bob = await site.players("Boss", "ann99", "Bob")
    code = await create(boss, bob, rounds=2)
    (link,) = (await boss.ok("tournament_roster", tournament=code, names=["Annabel Smith"]))["invitations"]
    await ann.ok("tournament_claim", tournament=code, code=link["code"])
    await boss.ok("tournament_next", tournament=code)
    await check_in(ann, bob)
    await finish(ann, 2)
    await finish(bob, 1)
    assert names_in(await bob.next("result")) == ["Annabel Smith", "Bob"]
    name = await change(ann)
    await bob.next("room", lambda frame: frame["last_result"] and names_in(frame["last_result"]) == [name, "Bob"])
    assert names_in((await bob.ok("race", race=bob.race))["result"]) == [name, "Bob"]
    stored = await stored_text(site)
    assert "Annabel" not in stored and "ann99" not in stored


async def test_two_renames_on_two_nodes_leave_the_last(cluster):
    phone = await cluster.player("Ann")
    laptop = await cluster.player(token=phone.token, node=1)
    codes = [await create(phone, phone) for _ in range(4)]
    for names in (("Bea", "Cat"), ("Dot", "Eve")):
        await asyncio.gather(phone.ok("rename", name=names[0]), laptop.ok("rename", name=names[1]))
        last = (await phone.ok("account"))["player"]["name"]
        assert [names_in(await phone.ok("tournament_watch", tournament=code)) for code in codes] == [[last]] * 4


async def test_a_name_that_a_slow_request_brings_into_a_tournament_is_mended(sqlite_site, monkeypatch):
    monkeypatch.setattr("crescent_server.players.hosted.AGAIN_MS", 1000)
    boss, ann = await sqlite_site.players("Boss", "Annabel")
    code, laptop = await create(boss), await sqlite_site.player(token=ann.token)
    ledger = sqlite_site.nodes[0].ledger

    async def overtaken(*arguments, note_entry=ledger.note_entry):
        await note_entry(*arguments)
        await laptop.ok("rename", name="Nan")

    monkeypatch.setattr(ledger, "note_entry", overtaken)
    await ann.ok("tournament_join", tournament=code)
    await boss.next("tournament", lambda event: table(event) == [("Nan", 0)])


async def test_a_deleted_players_figures_go_and_no_recount_brings_them_back(sqlite_site, monkeypatch):
    monkeypatch.setattr("crescent_server.players.hosted.AGAIN_MS", 1)
    ann, bob = await sqlite_site.players("Annabel", "Bob")
    first, _second = await beat(ann, bob), await beat(ann, bob)
    await ann.ok("erase", player=ann.id)

    async def are_gone():
        return await sqlite_site.store.get(keys.stats(ann.id)) == [None]

    await until(are_gone)
    await admin(sqlite_site, "strike", first)
    assert await are_gone() and (await bob.ok("stats"))["races"] == 1


async def test_a_deletion_that_a_crash_cuts_short_is_finished(site):
    ann, bob = await site.players("Annabel", "Bob")
    race_id, code = await beat(ann, bob), await create(bob, ann)
    await site.nodes[0].ledger.players.delete(ann.id)  # its one write, and nothing of what follows
    await site.restart()
    bob = await site.player(token=bob.token)
    assert names_in((await bob.ok("race", race=race_id))["result"]) == ["(erased)", "Bob"]
    await until_reply(bob, "record", lambda reply: reply["type"] == "error", race=race_id, player=ann.id)
    assert "annabel" not in (await stored_text(site)).lower()
    (row,) = (await bob.ok("tournament_watch", tournament=code))["standings"]
    assert (row["name"], row["status"], await board(bob, "wins")) == ("(erased)", "withdrawn", [])


async def test_a_ban_that_a_crash_cuts_short_is_finished(sqlite_site):
    ann, bob = await sqlite_site.players("Ann", "Bob")
    await beat(ann, bob)
    await sqlite_site.nodes[0].ledger.players.update(ann.id, lambda account: setattr(account, "banned", True))
    await until_reply(bob, "leaderboard", lambda reply: reply["rows"] == [], board="wins")


async def test_a_strike_brings_no_deleted_name_back(sqlite_site):
    ann, bob = await sqlite_site.players("Annabel", "Bob")
    revising = sqlite_site.nodes[0].ledger.revising
    finished = await beat(ann, bob)
    await ann.ok("erase", player=ann.id)
    await revising.strike(finished)
    assert "Annabel" not in await stored_text(sqlite_site)


@pytest.mark.parametrize("damage", [None, "{"])
@pytest.mark.parametrize("what", ["run", "race", "player", "stats", "career", "queue"])
async def test_one_bad_document_fails_nobody_elses_request(sqlite_site, hurried, what, damage):
    await sqlite_site.start(solver_queue=0)
    ann, bob, cat = await sqlite_site.players("Ann", "Bob", "Cat")
    race_id = await finished_race((ann, 12), (bob, 1))
    key = {"run": keys.run(race_id, ann.id), "race": keys.race(race_id), "queue": keys.QUEUE}.get(what)
    await sqlite_site.store.write(Change(put={key or getattr(keys, what)(ann.id): damage}))
    assert "Bob" in dict(await board(cat, "rating"))
    for request in ("history", "profile", "overview", "own_data"):
        await bob.ok(request)
    await finish_elsewhere(cat, "quick", mode="standard", wait=0)


async def test_one_bad_room_spoils_no_list(sqlite_site, caplog):
    ann, bob = await sqlite_site.players("Ann", "Bob")
    bad, good = await lobby(ann, listed=True), await lobby(bob, listed=True)
    rows = [row async for row in sqlite_site.store.dump()]
    await sqlite_site.store.replace([*row[:-1], "[{}]"] if row[:2] == ["entry", f"room:{bad}"] else row for row in rows)
    await sqlite_site.restart()
    ann, bob = [await sqlite_site.player(token=one.token) for one in (ann, bob)]
    await bob.ok("join", room=good)
    assert [row["room"] for row in (await ann.ok("rooms"))["rooms"]] == [good]
    assert f"Cannot apply the log room:{bad}" in caplog.text
    await sqlite_site.stack.aclose()
    caplog.clear()
