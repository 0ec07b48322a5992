"""Players and organisers are told what a pause, a cancellation or an undo means for them."""

import pytest

from tests.support.events import Event, attempt, check_in, create, finish
from tests.support.pushes import until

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


@pytest.mark.parametrize("act", ["withdraw", "disqualify"])
async def test_an_organiser_is_told_that_sending_off_the_last_to_play_closes_the_round(league, act):
    event, _, _, _ = league
    of_ann, of_bob = [(await event.ask(act, player=name, ask_first=True))["message"] for name in ("Ann", "Bob")]
    assert "the round closes now" in of_bob and "cannot go on" in of_bob and "You can undo" not in of_bob
    assert "the round closes now" not in of_ann and "cannot go on" not in of_ann


async def test_a_leagues_open_round_says_when_it_can_be_corrected(league):
    event, _, _, _ = league
    assert "once their round has closed" in (await event.ask("correct", round=1, player="Ann", place=2))["message"]


async def test_cancelling_a_league_warns_of_its_finished_matches(sqlite_site):
    boss, *players = await sqlite_site.players("Boss", "Ann", "Bob", "Cat", "Dan")
    event = Event(boss, await create(boss, *players, format="round_robin", window=3600))
    await event.ok("next")
    for player in players[:3]:
        await attempt(player, event.code, 1)

    async def is_warned():
        return "do not count either" in (await event.ask("cancel", ask_first=True))["message"]

    await until(is_warned)


async def test_players_are_told_why_it_is_paused_until_it_goes_on(league):
    event, _, _, bob = league
    await event.ok("pause", paused=True, reason="Tea")
    assert "The reason: Tea" in await notices(bob, event)
    await event.ok("pause", paused=False)
    assert "Tea" not in await notices(bob, event)


async def test_an_organiser_needs_no_admission_before_the_start(sqlite_site):
    boss = await sqlite_site.player("Boss")
    event = Event(boss, await create(boss, registration=False))
    assert [row["name"] for row in (await event.ok("join"))["standings"]] == ["Boss"]


async def test_naming_an_organiser_whose_link_is_unused_asks_first(sqlite_site):
    boss, ann = await sqlite_site.players("Boss", "Ann")
    event = Event(boss, await create(boss, ann))
    await event.ok("roster", names=["Dan"])
    assert "whoever opens it" in (await event.ask("organiser", player="Dan", ask_first=True))["message"]
    await event.ok("organiser", player="Ann", ask_first=True)


async def test_an_organiser_who_resigns_is_promised_no_undo(league):
    event, _, _, _ = league
    await event.ok("organiser", player="Ann")
    of_ann, own = [
        (await event.ask("organiser_remove", player=name, ask_first=True))["message"] for name in ("Ann", "Boss")
    ]
    assert "You can undo" in of_ann and "You can undo" not in own


async def test_a_change_of_nothing_leaves_no_line_in_the_log(sqlite_site):
    boss = await sqlite_site.player("Boss")
    event = Event(boss, await create(boss))
    await event.ok("configure")
    assert (await event.ok("report"))["log"] == []
