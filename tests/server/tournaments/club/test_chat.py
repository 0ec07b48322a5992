"""A club night has one chat."""

import asyncio
import json

import pytest

from crescent_server.race import apply, timers
from tests.support.admin import admin
from tests.support.club import Club
from tests.support.events import create
from tests.support.stores import contents


@pytest.fixture
async def club(sqlite_site):
    return await Club(sqlite_site).open(rounds=1)


async def heard(peer, count):
    await peer.next("chat", number=count)
    return [line["text"] for line in peer.of_type("chat")]


async def test_it_goes_on_before_in_and_after_the_rounds_and_through_a_restart(site):
    club = await Club(site).open(rounds=1)
    await club.ann.ok("chat", tournament=club.code, text="Before")
    await club.begin(club.ann)
    await club.sit(club.ann, 1)
    await club.ann.ok("chat", text="During")
    await club.ann.ok("stop")
    await club.until(phase="finished")
    await club.restart()
    await club.ok("watch", by=club.cat)
    await club.ok("watch", by=club.bob)
    await club.bob.ok("chat", text="After")
    assert await heard(club.cat, 3) == ["Before", "During", "After"]
    assert club.cat.of_type("room") == []


async def test_it_reaches_another_node(cluster):
    boss, ann = await cluster.players("Boss", "Ann")
    code = await create(boss, ann, drop_in=True)
    await boss.ok("chat", text="Welcome")
    assert (await ann.next("chat"))["tournament"] == code


async def test_an_organiser_mutes_for_everyone(club):
    await club.ann.ok("chat", tournament=club.code, text="Buy now")
    assert (await club.ask("mute", by=club.bob, player=club.ann.id))["code"] == "not_host"
    await club.ok("mute", player=club.ann.id)
    assert await club.ann.refusal("chat", tournament=club.code, text="Buy now") == "muted"


async def test_organisers_alone_are_told_who_is_muted(club):
    for player in (club.ann, club.bob):
        await player.ok("chat", tournament=club.code, text="Buy now")
        await club.ok("mute", player=player.id)
    await club.bob.ok("erase", player=club.bob.id)
    assert (await club.ok("muted"))["players"] == [{"id": club.ann.id, "name": "Ann"}]
    assert (await club.ask("muted", by=club.cat))["code"] == "not_host"


async def test_a_block_holds_there(club):
    await club.bob.ok("block", player=club.ann.id)
    await club.ok("watch", by=club.bob)
    for player in (club.ann, club.cat):
        await player.ok("chat", tournament=club.code, text=f"I am {player.name}")
    assert await heard(club.bob, 2) == ["I am Cat"]


async def test_a_line_can_be_reported(club):
    line = await club.ann.ok("chat", tournament=club.code, text="Buy now")
    await club.bob.ok("report", player=club.ann.id, room=line["room"], line=line["number"])
    assert "Buy now" in await admin(club.site, "reports")


async def test_other_tournaments_have_none(club):
    assert await club.ann.refusal("chat", tournament=await create(club.boss), text="Hello") == "wrong_phase"


async def test_the_next_edition_has_the_same_chat(sqlite_site):
    club = await Club(sqlite_site).open(rounds=1, repeat="weekly")
    await club.begin(club.ann)
    await club.play(1, (club.ann, 1))
    await club.ann.ok("chat", text="Good night")
    await club.go_to_next_edition()
    assert (await club.ok("watch", by=club.cat))["chat"] == (await club.cat.next("chat", text="Good night"))["room"]


async def test_somebody_entered_in_a_later_edition_talks_under_their_entrys_name(sqlite_site):
    club = await Club(sqlite_site).open(rounds=1, repeat="weekly")
    await club.begin(club.ann)
    await club.play(1, (club.ann, 1))
    await club.go_to_next_edition()
    (link,) = (await club.ok("roster", names=["Dora"]))["invitations"]
    dora = await sqlite_site.player(code=link["code"])
    assert (await dora.ok("chat", tournament=club.code, text="Hello"))["player"]["name"] == "Dora"


async def test_a_players_download_has_their_lines(club):
    await club.cat.ok("chat", tournament=club.code, text="Hello")
    data = json.loads((await club.cat.ok("own_data", part=0))["text"])
    assert [line["text"] for line in data["chat"]] == ["Hello"]


async def test_lines_of_the_muted_and_the_deleted_are_not_shown_later(club):
    for player in (club.ann, club.bob, club.boss):
        await player.ok("chat", tournament=club.code, text=f"I am {player.name}")
    await club.ok("mute", player=club.ann.id)
    await club.bob.ok("erase", player=club.bob.id)
    await club.ok("watch", by=club.cat)
    assert await heard(club.cat, 3) == ["I am Boss"]


async def test_a_ban_takes_the_players_lines_away_and_their_numbers_are_not_used_again(club):
    for player in (club.ann, club.bob):
        await player.ok("chat", tournament=club.code, text=f"I am {player.name}")
    await admin(club.site, "ban", "Bob")
    await club.ann.ok("chat", tournament=club.code, text="Better")
    await club.ok("watch", by=club.cat)
    assert await heard(club.cat, 4) == ["I am Ann", "Better"]


@pytest.mark.parametrize("how", ["ban", "erase", "mute"])
async def test_those_who_have_read_a_line_are_told_each_time_that_some_have_gone(club, how):
    await club.ok("watch", by=club.cat)
    for player in (club.ann, club.bob, club.boss):
        await player.ok("chat", tournament=club.code, text=f"I am {player.name}")
    for player, kept in ((club.bob, [1, 3]), (club.ann, [3])):
        await (club.ok("mute", player=player.id) if how == "mute" else admin(club.site, how, player.name))
        assert (await club.cat.next("chat_kept"))["numbers"] == kept


async def test_an_unmute_gives_the_lines_back_to_those_who_are_there(club):
    await club.ann.ok("chat", tournament=club.code, text="Hello")
    await club.ok("mute", player=club.ann.id)
    await club.ann.next("chat_kept", numbers=[])
    await club.ok("mute", player=club.ann.id, muted=False)
    await club.ann.next("chat", where=lambda line: "ref" not in line, text="Hello")


async def test_somebody_who_was_away_is_told_on_their_return_that_lines_have_gone(club):
    for player in (club.ann, club.bob):
        await player.ok("chat", tournament=club.code, text=f"I am {player.name}")
    await club.bob.ok("erase", player=club.bob.id)
    returned = await club.site.player(token=club.ann.token)
    await club.ok("watch", by=returned)
    assert (await returned.next("chat_kept"))["numbers"] == [1]


@pytest.mark.parametrize("how", ["deleted", "pushed out"])
async def test_a_line_that_the_chat_has_lost_leaves_the_store(club, monkeypatch, how):
    monkeypatch.setattr(timers, "GONE_LINES_KEPT_MS", 0)
    monkeypatch.setattr(apply, "CHAT_KEPT", 2)
    await club.bob.ok("chat", tournament=club.code, text="Call 555-0199")
    assert "555-0199" in str(await contents(club.site.store))
    await club.ann.ok("chat", tournament=club.code, text="Hello")
    await (
        club.bob.ok("erase", player=club.bob.id)
        if how == "deleted"
        else club.boss.ok("chat", tournament=club.code, text="Hi")
    )
    async with asyncio.timeout(20):
        while "555-0199" in (kept := str(await contents(club.site.store))):
            await asyncio.sleep(0.1)
    assert "Hello" in kept


async def test_it_is_no_room_to_watch(club):
    assert await club.cat.refusal("watch", room=club.created["chat"]) == "no_such_room"
