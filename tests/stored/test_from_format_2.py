"""From format 2 to today's, beside that release's own server."""

import asyncio
import json
import re
from contextlib import AsyncExitStack
from types import SimpleNamespace

import pytest

from crescent_server.players.hosted import AGAIN_MS
from crescent_server.store import keys
from tests.stored.test_released_formats import known_fields
from tests.stored.upgrade import Upgrade
from tests.support.admin import admin, beat, listed
from tests.support.events import Event, check_in, create, finish
from tests.support.fair_play import pass_time
from tests.support.programs import Server, http_get, run
from tests.support.released import release
from tests.support.stores import contents
from tests.support.wire import Peer, race, until_reply


@pytest.fixture
async def upgrade(tmp_path):
    async with AsyncExitStack() as stack:
        yield Upgrade(tmp_path, None, stack, format=2)


async def refusal(upgrade, **hello):
    peer = await Peer.open(upgrade.server.url)
    upgrade.stack.push_async_callback(peer.close)
    return (await peer.ask("hello", protocol=1, **hello)).get("code")


async def test_a_race_goes_on_and_no_copy_of_a_name_is_left(upgrade):
    ann, bob, gone = await upgrade.players("Annabel", "Bob", "Vanished")
    earlier = await beat(gone, bob)
    await gone.ok("chat", text="bye")
    await gone.ok("erase", player=gone.id)
    with_bot = (await bob.ok("create"))["room"]
    await bob.ok("add_bot", level="hard")
    code = await race(ann, bob)
    await ann.ok("chat", text="hello")
    await ann.ok("rename", name="Nan")
    await finish(bob, 1)
    await upgrade.happen()

    async with upgrade.store() as store:
        stored = json.dumps(await contents(store))
    assert ("Annabel" in stored, "Vanished" in stored, stored.count('\\"Nan\\"')) == (False, False, 1)
    ann = await upgrade.back(ann, code)
    assert (await ann.next("chat"))["player"]["name"] == "Nan"
    await ann.board()
    await finish(ann, 2)
    assert [row["name"] for row in (await ann.next("result"))["standings"]] == ["Nan", "Bob"]
    assert (await ann.ok("race", race=earlier))["result"]["standings"][0]["name"] == "(erased)"
    assert [row["name"] for row in (await ann.ok("watch", room=with_bot))["players"]] == ["Bob", "Hard 1"]


async def test_the_figures_of_a_player_who_was_deleted_before_are_removed(upgrade):
    bob, gone = await upgrade.players("Bob", "Vanished")
    await beat(gone, bob)
    await gone.ok("erase", player=gone.id)
    await upgrade.happen()
    async with upgrade.store() as store, asyncio.timeout(30):
        while (await store.get(keys.stats(gone.id)))[0]:
            await pass_time(SimpleNamespace(store=store), AGAIN_MS // 1000)
            await asyncio.sleep(0.2)
        assert (await store.get(keys.stats(bob.id)))[0]


async def test_links_stay_until_their_maker_is_banned_and_lead_to_no_other_code(upgrade):
    boss, other = await upgrade.players("Boss", "Other")
    closed, open_to_all = await create(boss), await create(other)
    links = (await boss.ok("tournament_roster", tournament=closed, names=["Ann", "Bob", "Cat"]))["invitations"]
    helper = await upgrade.player(name="Helper")
    await boss.ok("tournament_organiser", tournament=closed, player="Helper")
    await helper.ok("tournament_roster", tournament=closed, names=["Dan"])
    await helper.ok("erase", player=helper.id)
    await (await upgrade.player(code=links[0]["code"])).ok("tournament_join", tournament=open_to_all)
    upgrade.old.terminate()
    upgrade.server = upgrade.stack.enter_context(Server(upgrade.folder, None, "--private"))

    seen = json.dumps(await (await upgrade.player(token=other.token)).ok("tournament_report", tournament=open_to_all))
    assert "Guest" in seen and closed not in seen
    assert await refusal(upgrade, code=links[1]["code"]) is None
    await admin(upgrade.server, "ban", "Boss")
    assert await refusal(upgrade, code=links[2]["code"]) == "bad_token"


async def test_a_report_keeps_its_id_and_a_restore_keeps_an_earlier_deletion(upgrade):
    ann, bob, gone = await upgrade.players("Ann", "Bob", "Vanished")
    await beat(gone, bob)
    await ann.ok("report", player="Bob")
    flags, file = upgrade.old.store_flags, upgrade.folder / "backup.gz"
    (report,) = json.loads(run(release(2).admin, "reports", "--json", *flags).stdout)
    assert run(release(2).admin, "backup", file, *flags).returncode == 0
    await gone.ok("erase", player=gone.id)
    await upgrade.happen()
    await admin(upgrade.server, "restore", file, "--replace")
    await admin(upgrade.server, "resolve", report["report"])
    assert (await listed(upgrade.server, "reports"), await refusal(upgrade, token=gone.token)) == ([], "bad_token")


async def test_an_entry_that_has_changed_hands_has_the_same_report_and_plays_on(upgrade):
    boss, ann, bob = await upgrade.players("Boss", "Ann", "Bob")
    event = Event(boss, await create(boss, bob, rounds=2))
    (link,) = (await event.ok("roster", names=["Ann Smith"]))["invitations"]
    await event.ok("claim", by=ann, code=link["code"])
    await event.ok("organiser", player="Ann Smith")
    await event.ok("next")
    await check_in(ann, bob)
    await finish(ann, 2)
    await finish(bob, 1)
    await event.until(step="break")
    await event.ok("correct", round=1, player="Ann Smith", place=2)
    heir = await upgrade.player(code=(await event.ok("invite", player="Bob"))["invitations"][0]["code"])
    await event.ok("next")
    before = await event.ok("report")
    await upgrade.happen()

    event.boss, ann, heir = [await upgrade.player(token=one.token) for one in (boss, ann, heir)]
    after = await event.ok("report")
    for report in (before, after):
        del report["ref"], report["tournament"]["remaining_ms"]
    assert known_fields(after, before) == before
    for player in (ann, heir):
        await player.send("tournament_watch", tournament=event.code)
    await check_in(ann, heir, round=2)
    await finish(ann, 1)
    await finish(heir, 2)
    rows = (await event.until(phase="finished"))["standings"]
    assert [(row["id"], row["points"]) for row in rows] == [(heir.id, 4), (ann.id, 2)]


async def test_a_race_that_was_made_void_before_counts_no_longer(upgrade):
    boss, ann, bob = await upgrade.players("Boss", "Ann", "Bob")
    event = Event(boss, await create(boss, ann, bob, rounds=2))
    await event.ok("next")
    await check_in(ann, bob)
    await finish(ann, 2)
    await finish(bob, 1)
    await event.until(step="break")
    await event.ok("rerun")
    await upgrade.happen()
    ann = await upgrade.player(token=ann.token)
    await until_reply(ann, "stats", lambda stats: (stats["races"], stats["wins"]) == (0, 0))
    assert (await ann.ok("history"))["races"][0]["outcome"] == "void"


async def test_a_league_that_was_extended_keeps_the_dates_that_it_announced(upgrade):
    boss, ann, bob = [await upgrade.player(name=name, revision=2) for name in ("Boss", "Ann", "Bob")]
    event = Event(boss, await create(boss, ann, bob, rounds=3, window=7 * 86_400, auto_advance=0))
    await event.ok("next")
    await event.ok("extend", seconds=6 * 86_400)

    def dates():
        return re.findall(rb"DTSTART:(2\d{7})", http_get(f"{upgrade.server.url}/t/{event.code}/calendar.ics")[2])

    before = dates()
    await upgrade.happen()
    assert dates() == before and len(before) == 3
