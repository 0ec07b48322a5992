"""An organiser who runs a knockout from the screen, and plays in it."""

from contextlib import asynccontextmanager

import pytest

from crescent_cli.connection import Connection
from crescent_cli.tournaments.screens.tournament import TournamentScreen
from tests.client_cli.driver import showing

pytestmark = pytest.mark.usefixtures("home")


@asynccontextmanager
async def organising(site, *, running=False):
    await site.start()
    async with Connection(site.url, name="Boss") as boss:
        event = await boss.request(
            "tournament_create", name="Cup", format="knockout", check_in=0, settings={"countdown": 0}
        )
        if running:
            await boss.request("tournament_roster", tournament=event.tournament, names=["Zoë"])
        async with showing(lambda: TournamentScreen(boss)) as screen:
            if running:
                await screen.answer(("j join", "j"), ("x withdraw", "ny"))
                await screen.see("Home 0/96")
            yield screen


async def test_a_long_notice_leaves_the_keys_in_view(sqlite_site):
    async with organising(sqlite_site) as screen:
        assert "with 500 players." in " ".join(screen.text.split()) and "next round" in screen.text.splitlines()[-1]


async def test_a_player_added_by_name_gets_a_personal_invitation(sqlite_site):
    async with organising(sqlite_site) as screen:
        await screen.answer(("organise", "o"), ("Add a player", "6"), ("Name:", "Zoë\n"), ("Why?", "late\n"))
        await screen.see("Personal invitation")


async def test_an_organiser_plays_their_game_and_returns_to_the_tournament(sqlite_site):
    async with organising(sqlite_site, running=True) as screen:
        await screen.answer(("Home 0/96", "r\nxy"), ("stopped", "q"))
        await screen.see("organise")


async def test_a_disqualification_decides_the_bracket_and_is_logged_with_its_reason(sqlite_site):
    async with organising(sqlite_site, running=True) as screen:
        await screen.answer(("Home 0/96", "r\nxy"), ("stopped", "q"))
        await screen.answer(("organise", "o"), ("Disqualify", "a"), ("Type a name", "3"), ("Why?", "no show\n"))
        await screen.answer(("loses all points", "y"))
        await screen.see("finished")
        await screen.pilot.press("tab")
        await screen.see("is disqualified.")
        await screen.answer(("├ Boss", "l"))
        await screen.see("no show")


async def test_an_organiser_pauses_and_resumes_from_their_own_game(sqlite_site):
    async with organising(sqlite_site, running=True) as screen:
        await screen.answer(("! organise", "!"), ("Cancel the tournament", "1"), ("Why?", "\n"))
        await screen.answer(("Press ! to resume", "!"), ("Resume", "1"), ("Why?", "\n"))
        await screen.see("r reshuffle")


async def test_enter_alone_chooses_nothing(sqlite_site):
    async with organising(sqlite_site) as screen:
        await screen.answer(("organise", "o"), ("Disqualify", "a"), ("Type a name", "\n"))
        await screen.see("Nothing was changed")


async def test_the_rooms_show_who_is_absent_and_the_round_can_be_closed_from_them(sqlite_site):
    async with organising(sqlite_site, running=True) as screen:
        await screen.answer(("Home 0/96", "r\n!"), ("Who is where", "d"), ("absent: 1", "c"), ("Why?", "\n"))
        await screen.answer(("Every run stops", "y"), ("Done", "q"))
        await screen.see("Champion: Boss")


async def test_the_longest_announcement_is_read_whole_during_a_game(sqlite_site):
    async with organising(sqlite_site, running=True) as screen:
        boss = screen.app.screen._connection
        await boss.request("tournament_announce", tournament=boss.tournament.tournament, text="茶" * 500)
        await screen.see("all of it")
        await screen.pilot.press("tab")
        assert screen.text.count("茶") == 500
