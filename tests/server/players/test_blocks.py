"""Blocking and reporting another player."""

import pytest

from tests.support.admin import admin, listed
from tests.support.wire import finished_race, lobby


def names_in(room):
    return sorted(row["name"] for row in room["players"])


async def test_a_blocked_players_chat_is_never_sent_again(site):
    ann, bob, cat = await site.players("Ann", "Bob", "Cat")
    await ann.ok("block", player="Bob")
    code = await lobby(cat, bob)
    await bob.ok("chat", text="before")
    tomorrow = await site.player(token=ann.token)
    await tomorrow.ok("join", room=code)
    await bob.ok("chat", text="after")
    await cat.ok("chat", text="last")
    assert (await tomorrow.next("chat"))["text"] == "last"


async def test_a_block_is_told_to_the_players_other_connections_only(sqlite_site):
    ann, bob = await sqlite_site.players("Ann", "Bob")
    phone = await sqlite_site.player(token=ann.token)
    await phone.ok("block", player=bob.id)
    await ann.next("account", blocked=[{"id": bob.id, "name": "Bob"}])
    await phone.ok("stats")
    assert len(phone.of_type("account")) == 1


async def test_unblocking_brings_chat_back_on_the_players_other_connection(sqlite_site):
    ann, bob = await sqlite_site.players("Ann", "Bob")
    phone = await sqlite_site.player(token=ann.token)
    assert (await phone.ok("block", player=bob.id))["blocked"] == [{"id": bob.id, "name": "Bob"}]
    await lobby(ann, bob)
    await phone.ok("block", player=bob.id, blocked=False)
    await bob.ok("chat", text="hello")
    await ann.next("chat", text="hello")


async def test_the_queue_keeps_them_apart_and_still_finds_a_rival(cluster, hurried):
    ann, bob, cat = await cluster.players("Ann", "Bob", "Cat")
    await ann.ok("block", player="Bob")
    await bob.ok("quick", mode="sprint", wait=None)
    await ann.ok("quick", mode="sprint", wait=1, level="beginner")
    assert names_in(await ann.next("room")) == ["Ann", "Beginner 1"]
    await cat.ok("quick", mode="sprint", wait=None)
    assert names_in(await bob.next("room")) == ["Bob", "Cat"]


@pytest.mark.parametrize("blocker, rivals", [(None, ["Bob", "Cat"]), ("Bob", ["Cat"]), ("Cat", ["Cat"])])
async def test_neither_meets_the_others_ghost(sqlite_site, hurried, blocker, rivals):
    await sqlite_site.start(solver_queue=0)
    ann, bob, cat = await sqlite_site.players("Ann", "Bob", "Cat")
    await finished_race((bob, 12), (ann, 1), time_limit=300)
    if blocker:
        await (bob.ok("block", player="Cat") if blocker == "Bob" else cat.ok("block", player=f"ghost:{bob.id}"))
    await cat.ok("quick", mode="sprint", wait=0)
    assert names_in(await cat.next("room")) == rivals


async def test_a_challenge_does_not_cross_a_block(sqlite_site):
    ann, bob = await sqlite_site.players("Ann", "Bob")
    anns, bobs = [(await one.ok("challenge", race=await finished_race((one, 1))))["challenge"] for one in (ann, bob)]
    await ann.ok("block", player="Bob")
    assert await ann.refusal("accept", challenge=bobs) == "blocked"
    assert await bob.refusal("accept", challenge=anns) == "no_such_challenge"


async def test_a_report_keeps_its_context_until_it_is_resolved(site):
    ann, bob = await site.players("Ann", "Bob")
    code = await lobby(ann, bob)
    lines = [await peer.ok("chat", text=text) for peer, text in ((ann, "hi"), (bob, "rude"), (bob, "sorry"))]
    for _ in range(2):
        await ann.ok("report", player="Bob", room=code, line=lines[1]["number"], reason="unkind \x1b[2J")
    await bob.ok("rename", name="Angel")
    (report,) = await listed(site, "reports")
    assert (report["about"], report["by"]["name"]) == ({"id": bob.id, "name": "Bob"}, "Ann")
    assert "    Ann: hi\n  > Bob: rude\n    Bob: sorry" in await admin(site, "reports")
    await admin(site, "resolve", report["report"])
    assert await listed(site, "reports") == []


async def test_nobody_is_reported_for_anothers_line(sqlite_site):
    ann, bob = await sqlite_site.players("Ann", "Bob")
    code = await lobby(ann, bob)
    await ann.ok("report", player="Bob", room=code, line=(await ann.ok("chat", text="rude"))["number"])
    assert (await listed(sqlite_site, "reports"))[0]["chat"] == []


async def test_open_reports_are_limited(sqlite_site, monkeypatch):
    monkeypatch.setattr("crescent_server.players.services.reports.MOST_OPEN", 1)
    ann, *_ = await sqlite_site.players("Ann", "Bob", "Cat")
    await ann.ok("report", player="Bob")
    assert await ann.refusal("report", player="Cat") == "limit"


async def test_a_line_that_has_scrolled_away_marks_no_other(sqlite_site, monkeypatch):
    monkeypatch.setattr("crescent_server.race.apply.CHAT_KEPT", 2)
    ann, bob = await sqlite_site.players("Ann", "Bob")
    code = await lobby(ann, bob)
    rude, *_ = [await bob.ok("chat", text=text) for text in ("rude", "nice", "nicer")]
    await ann.ok("report", player="Bob", room=code, line=rude["number"])
    assert "no longer had that line.\n    Bob: nice\n    Bob: nicer" in await admin(sqlite_site, "reports")


async def test_a_second_name_can_be_reported_too(sqlite_site):
    ann, bob = await sqlite_site.players("Ann", "Rude")
    await ann.ok("report", player=bob.id)
    await bob.ok("rename", name="Ruder")
    await ann.ok("report", player=bob.id)
    assert {row["about"]["name"] for row in await listed(sqlite_site, "reports")} == {"Rude", "Ruder"}


async def test_a_reports_room_is_a_guess(sqlite_site):
    await sqlite_site.start(guesses_per_address=1)
    ann, _ = await sqlite_site.players("Ann", "Bob")
    assert [await ann.refusal("report", player="Bob", room=code) for code in ("FFF", "HHH")] == [
        "no_such_room",
        "limit",
    ]
