"""The operator replaces a tournament's title."""

import pytest

from tests.support.admin import admin
from tests.support.events import Event, check_in, create, finish


@pytest.fixture
async def after_one_round(site):
    boss, ann, bob = await site.players("Boss", "Ann", "Bob")
    event = Event(boss, await create(boss, ann, bob, name="Rude", rounds=2))
    await event.ok("next")
    await check_in(ann, bob)
    await finish(ann, 2)
    await finish(bob, 1)
    await bob.next("result", race=bob.race)
    await event.until(where=lambda frame: frame["standings"][0]["points"])
    return event, bob


async def test_its_followers_are_told(site, after_one_round):
    event, bob = after_one_round
    await admin(site, "retitle", event.code.lower(), "Friday")
    await bob.next("tournament", name="Friday")


async def test_its_players_histories_lose_the_old_title(site, after_one_round):
    event, bob = after_one_round
    await admin(site, "retitle", event.code, "Friday")
    assert [race["title"] for race in (await bob.ok("history"))["races"]] == ["Friday"]


async def test_it_waits_for_an_open_round_or_a_cancellation(site, after_one_round):
    event, _ = after_one_round
    await event.ok("next")
    assert "A round is open" in await admin(site, "retitle", event.code, "Friday", status=1)
    await admin(site, "cancel", event.code)
    await admin(site, "retitle", event.code, "Friday")
    await event.until(name="Friday", cancelled=True)


async def test_an_unknown_tournament_is_refused(sqlite_site):
    await sqlite_site.start()
    assert "no tournament" in await admin(sqlite_site, "retitle", "ZZZZZZ", "Friday", status=1)
