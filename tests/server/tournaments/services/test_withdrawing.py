"""What a room says when one of its players withdraws from the tournament."""

import re

import pytest

from tests.support.events import Event, check_in, create, finish

WITHDRAWN = "You have withdrawn, and do not play this round."


@pytest.mark.parametrize(
    ("options", "outcomes"),
    [
        ({"drop_in": True}, ["won", "lost"]),
        ({"format": "swiss"}, ["won", "lost"]),
        ({"format": "knockout"}, ["lost", "won"]),
    ],
)
async def test_the_room_names_the_winner_that_the_table_has(sqlite_site, options, outcomes):
    boss, ann, bob = await sqlite_site.players("Boss", "Ann", "Bob")
    event = Event(boss, await create(boss, ann, bob, **options))
    await event.ok("next")
    await check_in(ann, bob)
    await finish(ann, 2)
    await event.ok("withdraw", by=ann)
    await bob.next("room", lambda room: re.search("Ann (has withdrawn|is no longer)", " ".join(room["you"]["notes"])))
    await finish(bob, 1)
    told = [(await peer.next("room", phase="finished"))["you"]["outcome"] for peer in (ann, bob)]
    table = (await event.until(rounds_over=1))["standings"]
    points = {row["name"]: row["rounds"][0] or 0 for row in table}
    assert told == outcomes and (points["Ann"] > points["Bob"]) == (outcomes[0] == "won")


async def test_somebody_who_withdraws_before_the_start_is_told_so_in_the_lobby_and_in_the_race(sqlite_site):
    boss, ann, bob = await sqlite_site.players("Boss", "Ann", "Bob")
    event = Event(boss, await create(boss, ann, bob, drop_in=True))
    await event.ok("next")
    await ann.ok("join", room=(await event.ok("watch", by=ann))["room"])
    await event.ok("withdraw", by=ann)
    await ann.next("room", lambda room: room["you"]["headline"] == WITHDRAWN, phase="lobby")
    await check_in(bob)
    assert (await ann.next("room", phase="running"))["you"]["headline"] == WITHDRAWN
