"""Players and organisers are told what a pause, a cancellation or an undo means for them."""

import pytest

from tests.support.events import Event, attempt, check_in, create, finish

pytestmark = pytest.mark.usefixtures("hurried")


@pytest.fixture
async def league(sqlite_site):
    """Ann has played its first round, and Bob has not."""
    boss, ann, bob = await sqlite_site.players("Boss", "Ann", "Bob")
    event = Event(boss, await create(boss, ann, bob, rounds=2, window=3600))
    await event.ok("next")
    await attempt(ann, event.code, 2)
    return event, boss, ann, bob


async def notices(peer, event):
    return " ".join((await peer.ok("tournament_watch", tournament=event.code))["you"]["notices"])


@pytest.mark.parametrize("act", ["cancel", "rerun"])
async def test_a_leagues_organiser_is_told_how_many_attempts_would_be_lost(league, act):
    event, boss, _, _ = league
    asked = await boss.ask(f"tournament_{act}", tournament=event.code, ask_first=True)
    assert "Such finished attempts: 1." in asked["message"]


async def test_whoever_must_play_again_after_a_cancellation_is_told_why(league):
    event, _, ann, _ = league
    for act in ("cancel", "undo"):
        await event.ok(act)
    assert "The cancellation was undone" in await notices(ann, event)


async def test_a_paused_league_calls_nobody_to_play(league):
    event, _, _, bob = league
    assert [call["kind"] for call in (await bob.ok("overview"))["calls"]] == ["league"]
    await event.ok("pause", paused=True)
    overview = await bob.ok("overview")
    assert (overview["calls"], overview["tournaments"][0]["paused"]) == ([], True)


async def test_an_attempts_result_names_its_league(league):
    _, _, ann, _ = league
    assert "round 1." in (await ann.ok("race", race=ann.race))["notes"][0]


async def test_the_players_of_a_match_are_told_when_its_correction_is_undone(sqlite_site):
    boss, ann, bob = await sqlite_site.players("Boss", "Ann", "Bob")
    event = Event(boss, await create(boss, ann, bob, rounds=2))
    await event.ok("next")
    await check_in(ann, bob)
    for home, peer in enumerate((ann, bob), 1):
        await finish(peer, home)
    await boss.next("tournament", step="break")
    await event.ok("correct", round=1, player="Ann", place=1)
    await event.ok("undo")
    assert "undid this" in await notices(bob, event)
