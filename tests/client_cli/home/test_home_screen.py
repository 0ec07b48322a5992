"""Where the home screen leads."""

from contextlib import asynccontextmanager

import pytest

from crescent_cli.home.screens.home import HomeScreen
from crescent_cli.options import options
from crescent_cli.results.text import race_lines
from crescent_shared.protocol import replies
from tests.client_cli.driver import showing
from tests.support.programs import eventually
from tests.support.wire import finish, finished_race


@pytest.fixture(autouse=True)
async def ann_on_a_server(home, sqlite_site):
    options.server, options.name = (await sqlite_site.start()).url, "Ann"


@asynccontextmanager
async def hosting_with_no_countdown():
    async with showing(HomeScreen) as screen:
        await screen.answer(
            ("Host a race", "h"),
            ("Sprint.", "3"),
            ("solver has won", "e"),
            ("More…", "5"),
            ("Seconds before", "8"),
            ("5m: _", "0\n"),
        )
        await eventually(lambda: screen.app.screen._connection.room.settings.countdown == 0)
        yield screen


async def test_a_newcomer_who_hosts_is_asked_for_a_name_and_gets_an_invitation():
    options.name = None
    async with showing(HomeScreen) as screen:
        await screen.answer(("Host a race", "h"), ("Sprint.", "\n"), ("Your name:", "Ann\n"))
        await screen.see("this computer only")
        assert "Easy. Nine reshuffles" in screen.text


async def test_a_race_that_was_left_open_is_offered_again():
    async with hosting_with_no_countdown() as screen:
        await screen.answer(("Enter start", "\n"), ("Home 0/96", "qy"), ("Back to your open race", "1"))
        await screen.see("Home 0/96")


async def test_a_finished_race_is_among_the_past_races():
    async with hosting_with_no_countdown() as screen:
        await screen.answer(("Enter start", "\n"), ("Home 0/96", "xy"), ("No card came home", "q"))
        await screen.see("Play solo")
        await eventually(lambda: not screen.app.screen._busy)
        await screen.type("p")
        await screen.see("Rivals")
        assert "1/1" not in screen.text


async def test_past_races_with_a_long_name_fit_a_screen_in_the_longer_language(sqlite_site):
    ann, rival = await sqlite_site.players("Annabel", "W" * 20)
    await finished_race((ann, 1), (rival, 2))
    options.lang = "ru"
    header, row = race_lines(replies.History.model_validate(await ann.ok("history")).races, 74)
    assert header.endswith("Собрано") and row.endswith(" 1") and max(len(header), len(row)) <= 74


@pytest.mark.parametrize(
    ("key", "words"),
    [("l", "Fastest"), ("o", "No rooms are open"), ("s", "How do you want to play?"), ("e", "1/13")],
)
async def test_a_key_opens_its_item(key, words):
    async with showing(HomeScreen) as screen:
        await screen.type(key)
        await screen.see(words)


async def test_a_past_race_opens_when_its_challenge_has_ended(sqlite_site, crescent, hurried):
    ann, eve = await sqlite_site.players("Ann", "Eve")
    await crescent("link", (await ann.ok("link"))["code"], "--server", sqlite_site.url)
    await ann.ok("accept", challenge=(await eve.ok("challenge", race=await finished_race((eve, 2))))["challenge"])
    await ann.ok("start")
    await ann.board()
    await finish((ann, 1))
    await eve.ok("erase", player=eve.id)
    async with showing(HomeScreen) as screen:
        await screen.answer(("Host a race", "p"), ("Rivals", "\n"), ("try again from here", ""))
