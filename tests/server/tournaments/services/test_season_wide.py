"""A season's editions share their organisers."""

import pytest

from tests.support.events import Event, create


@pytest.fixture
async def season(sqlite_site):
    """Three editions that Boss and Cat organise. The first two are over."""
    boss, cat = await sqlite_site.players("Boss", "Cat")
    editions = [Event(boss, await create(boss))]
    await editions[0].ok("organiser", player="Cat")
    for _ in range(2):
        await editions[-1].ok("cancel")
        editions.append(Event(boss, (await boss.ok("tournament_create", after=editions[-1].code))["tournament"]))
    return editions, cat


def organisers(event):
    return [person["name"] for person in event["organisers"]]


@pytest.mark.parametrize("removed_in", [0, 2])
@pytest.mark.parametrize("tried_in", [0, 1, 2])
async def test_a_removed_organiser_can_change_no_edition(season, removed_in, tried_in):
    editions, cat = season
    await editions[removed_in].ok("organiser_remove", player="Cat")
    assert (await editions[tried_in].ask("announce", by=cat, text="Hi"))["code"] == "not_host"


async def test_a_new_organiser_can_change_an_earlier_edition(season, sqlite_site):
    (first, _, latest), _ = season
    zed = await sqlite_site.player("Zed")
    await latest.ok("organiser", player="Zed")
    assert not (await first.ok("undo", by=zed))["cancelled"]


async def test_a_new_organisers_deletion_reaches_an_earlier_edition(season, sqlite_site):
    (first, _, latest), _ = season
    zed = await sqlite_site.player("Zed")
    await latest.ok("organiser", player="Zed")
    assert "Zed" in organisers(await first.ok("watch"))
    await zed.ok("erase", player=zed.id)
    assert not sqlite_site.nodes[0].tournament(first.code).current.is_organiser(zed.id)


async def test_an_edition_that_is_still_on_shows_a_removal_at_once(sqlite_site):
    boss, cat = await sqlite_site.players("Boss", "Cat")
    first = Event(boss, await create(boss, cat))
    await first.ok("organiser", player="Cat")
    await cat.next("tournament", lambda event: "Cat" in organisers(event))
    later = await boss.ok("tournament_create", after=first.code)
    await boss.ok("tournament_organiser_remove", tournament=later["tournament"], player="Cat")
    await cat.next("tournament", lambda event: event["next_edition"] and organisers(event) == ["Boss"])
