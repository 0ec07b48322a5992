"""A club night from the command line and the screen."""

import asyncio
import json

import pytest

from crescent_cli.connection import Connection
from crescent_cli.tournaments.screens.tournament import TournamentScreen
from crescent_shared.protocol import requests
from tests.client_cli.command_line import crescent
from tests.client_cli.driver import showing
from tests.client_cli.fronts import in_plain
from tests.support.club import Club
from tests.support.events import Event, check_in, create

pytestmark = pytest.mark.usefixtures("home")


async def test_it_is_created_skipped_and_ended_by_its_lasting_link(sqlite_site, home):
    await sqlite_site.start()

    async def tournament(*words):
        return (
            await asyncio.to_thread(
                crescent, "tournament", *words, "--server", sqlite_site.url, "--name", "Boss", home=home
            )
        ).out

    plan = ["--club-night", "--starts-at", "2090-01-05 19:00 Europe/Berlin", "--repeat", "weekly", "--json"]
    made = json.loads(await tournament("create", "Thursdays", *plan))
    assert made["invitation"].endswith(made["lasting"]) and (
        made["options"]["drop"],
        made["options"]["auto_advance"],
    ) == (3, 40)
    assert "every week" in await tournament("skip", made["invitation"])
    assert "every week" not in await tournament("set", made["invitation"], "--no-repeat")
    event = await (await sqlite_site.player("Fan")).ok("tournament_watch", tournament=made["lasting"])
    assert event["options"]["starts_at"] == "2090-01-12T18:00:00+00:00"


async def test_asked_for_results_an_edition_that_has_not_begun_names_the_one_before(sqlite_site, home):
    boss = await sqlite_site.player("Boss")
    first = await create(boss)
    await boss.ok("tournament_cancel", tournament=first)
    second = await create(boss, after=first)
    command = ["tournament", "standings", second, "--server", sqlite_site.url]
    told = f"The one before has the code {first}."
    assert told in (await asyncio.to_thread(crescent, *command, home=home)).out
    assert told in (await boss.ask("tournament_round", tournament=second))["message"]


async def test_a_latecomer_talks_and_then_drops_in(sqlite_site):
    boss = await sqlite_site.player("Boss")
    event = Event(boss, await create(boss, boss, drop_in=True, check_in=0))
    await boss.send("tournament_next", tournament=event.code)
    await check_in(boss)
    await boss.ok("chat", text="Welcome")
    async with Connection(sqlite_site.url, name="Ann") as ann:
        await ann.request("tournament_watch", tournament=event.code)
        async with showing(lambda: TournamentScreen(ann)) as screen:
            await screen.answer(("Boss: Welcome", "tSorry\n"), ("Ann: Sorry", "j"))
            await screen.see("Home 0/96")
    await boss.next("chat", text="Sorry")


async def test_the_chat_goes_on_in_the_next_edition(sqlite_site):
    boss = await sqlite_site.player("Boss")
    event = Event(boss, await create(boss, boss, drop_in=True, check_in=0))
    async with Connection(sqlite_site.url, name="Ann") as ann:
        await ann.request("tournament_join", tournament=event.code)
        await event.ok("next")
        await ann.request("join", room=await ann.until(lambda: ann.room_to_play))
        await event.ok("cancel")
        await ann.request("tournament_watch", tournament=(code := await create(boss, after=event.code)))
        await boss.ok("chat", text="See you", tournament=code)
        async with showing(lambda: TournamentScreen(ann)) as screen:
            await screen.see("Boss: See you")


async def test_somebody_who_is_blocked_can_still_be_reported_for_their_chat_and_muted(sqlite_site, capsys):
    boss, bob = await sqlite_site.players("Boss", "Bob")
    code = await create(boss, bob, drop_in=True)
    async with Connection(sqlite_site.url, token=boss.token) as connection:
        await connection.send(requests.TournamentJoin(tournament=code))
        async with in_plain(connection, capsys) as terminal:
            await bob.ok("chat", text="you oaf", tournament=code)
            await terminal.see("you oaf")
            for line in ("block Bob", "report Bob rude", "mute Bob"):
                terminal.type(line)
            await terminal.see("Bob is muted.")
    (report,) = await sqlite_site.nodes[0].ledger.reports.about(bob.id)
    assert [line.text for line in report.chat] == ["you oaf"]


async def test_plain_stays_for_the_review_that_it_offers_at_the_end(sqlite_site, capsys):
    boss, ann, bob = await sqlite_site.players("Boss", "Ann", "Bob")
    event = Event(boss, await create(boss, bob, rounds=1))
    async with Connection(sqlite_site.url, token=ann.token) as connection:
        await connection.send(requests.TournamentJoin(tournament=event.code))
        async with in_plain(connection, capsys) as terminal:
            await event.ok("next")
            await check_in(bob)
            await terminal.see("Time left")
            await event.ok("close")
            await connection.until(lambda: connection.tournament.phase == "finished" and connection.result)
            await terminal.see("Your final place")
            terminal.type("help")
            await terminal.see("Draw the board again")
            assert not terminal.running.done()


async def test_somebody_who_was_muted_on_another_day_and_never_entered_can_be_unmuted(sqlite_site, capsys):
    boss, bob = await sqlite_site.players("Boss", "Bob")
    code = await create(boss, drop_in=True)
    await bob.ok("chat", text="you oaf", tournament=code)
    await boss.ok("tournament_mute", tournament=code, player=bob.id)
    async with Connection(sqlite_site.url, token=boss.token) as connection:
        await connection.send(requests.TournamentJoin(tournament=code))
        async with in_plain(connection, capsys) as terminal:
            terminal.type("unmute Bob")
            await terminal.see("Bob is no longer muted.")
    await bob.ok("chat", text="sorry", tournament=code)


async def test_an_export_by_the_lasting_code_does_not_replace_a_nights_table_with_an_empty_one(
    sqlite_site, home, tmp_path
):
    club, file = await Club(sqlite_site).open(rounds=1, repeat="weekly"), tmp_path / "night.csv"
    first = club.code
    await club.begin(club.ann)
    await club.play(1, (club.ann, 1))
    await club.go_to_next_edition()
    file.write_text("Ann")
    command = ["tournament", "export", club.lasting, str(file), "--server", sqlite_site.url]
    done = await asyncio.to_thread(crescent, *command, home=home, status=1)
    assert f"The one before has the code {first}." in done.err and file.read_text() == "Ann"
