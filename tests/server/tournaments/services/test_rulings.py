"""A rerun or a correction reaches the result, the history and the figures, and so does its undoing."""

from csv import DictReader

import pytest

from tests.server.gateway.api.web import get
from tests.support.events import Event, check_in, create, finish
from tests.support.wire import until_reply


@pytest.fixture
async def played(site):
    """Ann has beaten Bob in the first round."""
    boss, ann, bob = await site.players("Boss", "Ann", "Bob")
    event = Event(boss, await create(boss, ann, bob, rounds=2))
    await event.ok("next")
    await check_in(ann, bob)
    await finish(ann, 2)
    await finish(bob, 1)
    await ann.next("result")
    await event.until(step="break")
    return event, ann


async def outcome_and_figures(player, races, wins):
    await until_reply(player, "stats", lambda stats: (stats["races"], stats["wins"]) == (races, wins))
    return (await player.ok("history"))["races"][-1]["outcome"]


async def test_a_race_that_a_rerun_makes_void_is_neither_won_nor_counted(played):
    event, ann = played
    await event.ok("rerun")
    assert (await ann.next("ruling"))["result"]["void"]
    assert await outcome_and_figures(ann, races=0, wins=0) == "void"
    await event.ok("undo")
    assert not (await ann.next("ruling"))["result"]["void"]
    assert await outcome_and_figures(ann, races=1, wins=1) == "won"


async def test_a_corrected_result_no_longer_says_that_its_first_winner_won(played):
    event, ann = played
    await event.ok("correct", round=1, player="Bob", place=1)
    told = (await ann.next("ruling"))["result"]
    assert ([row["name"] for row in told["standings"]], told["corrected"]) == (["Bob", "Ann"], True)
    assert (await ann.ok("race", race=ann.race))["result"]["standings"] == told["standings"]
    assert await outcome_and_figures(ann, races=1, wins=0) == "lost" and len(ann.of_type("result")) == 1
    await event.ok("undo")
    assert await outcome_and_figures(ann, races=1, wins=1) == "won"


async def test_a_race_whose_players_are_all_corrected_to_absent_has_no_winner(played):
    event, ann = played
    for player in ("Bob", "Ann"):
        await event.ok("correct", round=1, player=player, place=None)
    assert await outcome_and_figures(ann, races=1, wins=0) == "absent"


@pytest.fixture
async def missed(site):
    """Cy made no move in the round in which Ann beat Bob."""
    boss, ann, bob, cy = await site.players("Boss", "Ann", "Bob", "Cy")
    event = Event(boss, await create(boss, ann, bob, cy, rounds=2))
    await event.ok("next")
    await check_in(ann, bob, cy)
    await finish(ann, 2)
    await finish(bob, 1)
    await cy.ok("stop")
    await event.until(step="break")
    return event, cy


async def test_whoever_made_no_move_is_absent_in_the_result_and_in_their_history(missed):
    _event, cy = missed
    assert (await cy.next("result"))["absent"] == (await cy.ok("race", race=cy.race))["result"]["absent"] == [cy.id]
    assert (await cy.ok("history"))["races"][0]["outcome"] == "absent"


async def published(site, path, format):
    return (await get(site, f"/api/v1/{path}?format={format}")).body.decode("utf-8-sig").splitlines()


async def test_no_published_table_gives_the_absent_a_place(site, missed):
    _event, cy = missed
    for path in (f"races/{cy.race}", f"players/{cy.id}/races"):
        assert "| absent |" in (await published(site, path, "markdown"))[-1]
        assert [*DictReader(await published(site, path, "csv"))][-1]["place"] == ""


async def test_a_void_race_is_published_with_no_place(site, played):
    event, ann = played
    await event.ok("rerun")
    await outcome_and_figures(ann, races=0, wins=0)
    assert "| void |" in (await published(site, f"players/{ann.id}/races", "markdown"))[-1]
    assert next(DictReader(await published(site, f"players/{ann.id}/races", "csv")))["place"] == ""


async def test_a_race_of_the_absent_is_published_with_no_winner(site, played):
    event, ann = played
    for player in ("Bob", "Ann"):
        await event.ok("correct", round=1, player=player, place=None)
    await outcome_and_figures(ann, races=1, wins=0)
    assert "First place" not in "".join(await published(site, f"races/{ann.race}", "markdown"))


@pytest.mark.parametrize(
    ("player", "place", "absent"), [("Bob", 1, ["Cy"]), ("Cy", 1, []), ("Cy", 3, []), ("Bob", None, ["Bob", "Cy"])]
)
async def test_who_is_absent_follows_a_correction(missed, player, place, absent):
    event, cy = missed

    def names(result):
        return [row["name"] for row in result["standings"] if row["id"] in result["absent"]]

    await event.ok("correct", round=1, player=player, place=place)
    await until_reply(cy, "race", lambda reply: names(reply["result"]) == absent, race=cy.race)
    await cy.next("ruling", lambda ruling: names(ruling["result"]) == absent)


async def test_the_log_tells_a_shared_place_from_a_sole_one(played):
    event, _ann = played
    await event.ok("correct", round=1, player="Bob", place=1, tied=True)
    await event.ok("correct", round=1, player="Bob", place=1)
    assert "from shared place 1 to place 1" in str((await event.ok("report"))["log"])


async def test_whoever_alone_came_has_won_with_no_card_home(site):
    boss, ann, bob = await site.players("Boss", "Ann", "Bob")
    event = Event(boss, await create(boss, ann, bob, format="swiss"))
    await event.ok("next")
    await check_in(ann, bob)
    await ann.play(["*"])
    await event.ok("close")
    await ann.next("result")
    assert await outcome_and_figures(ann, races=1, wins=0) == "won"
