"""A season's editions share their organisers."""

import pytest

from crescent_server.race.results import Person
from crescent_server.tournaments.acts.succession import take_organisers
from tests.support.events import Event, create
from tests.support.stores import contents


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


async def test_no_edition_keeps_the_name_of_a_removed_organiser_who_is_deleted(season, sqlite_site):
    (*_, latest), _ = season
    zed = await sqlite_site.player("Zebulon")
    for act in ("organiser", "organiser_remove"):
        await latest.ok(act, player="Zebulon")
    assert "Zebulon" in str(await contents(sqlite_site.store))
    await zed.ok("erase", player=zed.id)
    assert not [row for row in await contents(sqlite_site.store) if row[0] == "entry" and "Zebulon" in str(row)]


async def test_a_removed_organiser_is_listed_in_no_edition(season):
    (*_, latest), cat = season
    await latest.ok("organiser_remove", player="Cat")
    assert (await cat.ok("tournaments"))["tournaments"] == []


async def test_a_removal_through_an_earlier_edition_promises_no_undo_there(season):
    (first, _, latest), _ = season
    asked = [(await one.ask("organiser_remove", player="Cat", ask_first=True))["message"] for one in (first, latest)]
    assert ["You can undo" in words for words in asked] == [False, True]


async def test_a_deleted_organiser_of_the_latest_edition_replaces_nobody(season, sqlite_site):
    """An earlier release let each edition have its own."""
    (first, _, latest), cat = season
    await latest.ok("cancel")
    await sqlite_site.nodes[0].tournament(latest.code).run(take_organisers([Person(id="gone", name="(erased)")]))
    assert "Cat" in organisers(await first.ok("watch", by=cat))


async def test_tools_follow_a_link_that_is_claimed_in_an_earlier_edition(sqlite_site):
    boss, own = await sqlite_site.players("Boss", "Annie")
    first = Event(boss, await create(boss))
    later = Event(boss, (await boss.ok("tournament_create", after=first.code))["tournament"])
    (link,) = (await first.ok("roster", names=["Anna"]))["invitations"]
    await first.ok("organiser", player="Anna")
    await first.ok("claim", by=own, code=link["code"])
    for edition in (first, later):
        assert organisers(await edition.ok("announce", by=own, text="Hi")) == ["Boss", "Annie"]


async def test_an_undo_that_is_meant_for_a_removal_takes_back_no_act_of_an_earlier_edition(season):
    (first, _, latest), _ = season
    await first.ok("organiser_remove", player="Cat")
    assert latest.code in (await first.ask("undo"))["message"]
    assert (await first.ok("watch"))["cancelled"]
