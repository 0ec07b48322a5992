"""The full-screen table, driven in process."""

from contextlib import asynccontextmanager
from dataclasses import replace

import pytest
from rich.cells import cell_len

from crescent_cli.connection import Connection
from crescent_cli.local.solo import Solo, statistics
from crescent_cli.options import options
from crescent_cli.screens.board_view import Area, BoardView
from crescent_cli.screens.canvas import Canvas
from crescent_cli.screens.home import HomeScreen
from crescent_cli.screens.room import RoomScreen
from crescent_cli.screens.solo import SoloScreen
from crescent_cli.screens.tournament import TournamentScreen
from crescent_shared.game.cards import card_name
from crescent_shared.game.collect import collect
from crescent_shared.game.record import Record
from crescent_shared.game.rules import PRESETS
from tests.client.driver import showing
from tests.support.lines import SEED, known_win
from tests.support.programs import eventually
from tests.support.tables import table
from tests.support.terminal import keystrokes

pytestmark = pytest.mark.usefixtures("home")


def solo_on(game):
    solo = Solo(Record(SEED, game.rules))
    solo.game = game
    return solo


@asynccontextmanager
async def racing(site, **settings):
    if not site.urls:
        await site.start()
    async with Connection(site.url, name="Ann") as ann:
        await ann.request("create", settings={"seed": SEED, "countdown": 0, **settings})
        async with showing(lambda: RoomScreen(ann)) as screen:
            await screen.type("\n")
            await ann.until(lambda: ann.playing)
            yield ann, screen


async def test_no_single_key_gives_up_a_race_and_a_held_key_spends_one_reshuffle_at_most(sqlite_site):
    async with racing(sqlite_site) as (ann, screen):
        for key in (*map(chr, range(32, 127)), "\n", "\x1b"):
            await screen.type(key * 9 + "\x1b\x1b")
        for name in ("ctrl+c", "ctrl+q", "ctrl+d", "tab", "f1"):
            await screen.pilot.press(name, name, "escape")
        assert ann.playing and screen.app.is_running and ann.game.position.reshuffles == 3
        await screen.type("r" * 30 + "\n" * 30)
        assert ann.game.position.reshuffles == 2
        await screen.type("xy")
        await screen.see("Your place: 1 of 1")


async def test_a_card_that_fits_both_foundations_waits_for_the_players_choice():
    solo = solo_on(table("7H", "7H", "2C", tops={"+H": "6H", "-H": "8H"}))
    async with showing(lambda: SoloScreen(solo)) as screen:
        await screen.type("a ")
        assert "7♥ fits both foundations" in screen.text and ">3↑" in screen.text and ">7↓" in screen.text
        assert solo.record.moves == ()
        await screen.type("-")
        await screen.click(1)
        await screen.click(18)
        await screen.click(2, times=2)
        assert solo.record.moves == ("a>-H", "b>+H", "c>+C")


@pytest.mark.parametrize(
    ("language", "keys", "sentence"), [("en", "AB", "7♠ goes on 6♠ or 8♠."), ("ru", "фИ", "7♠ кладётся на 6♠ или 8♠.")]
)
async def test_a_refused_move_says_why_whatever_the_layout_and_caps_lock(language, keys, sentence):
    options.lang = language
    async with showing(lambda: SoloScreen(solo_on(table("7S", "9S")))) as screen:
        await screen.type(keys)
        assert sentence in screen.text


@pytest.mark.parametrize("size", [(80, 19), (80, 21), (96, 30), (200, 60)])
@pytest.mark.parametrize("place", range(16))
def test_every_card_of_a_pile_of_22_can_be_read(size, place, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    cards = [rank + suit for suit in "CS" for rank in "23456789TJQ"]
    canvas = Canvas(*size)
    BoardView(canvas, Area(0, 0, *size)).draw(table(*[""] * place, " ".join(cards)).position)
    text = "".join(canvas.text())
    assert sorted(cards, key=text.index) == cards and "2C*" in text and "[QS]" in text


async def test_a_whole_game_in_monochrome_ascii_at_80_by_24(monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    options.ascii, solo = True, Solo.begin(Record(SEED))
    async with showing(lambda: SoloScreen(solo)) as screen:
        for move in known_win():
            text = screen.text
            assert text.isascii() and all(
                f"[{card_name(pile[-1])}]" in text for pile in solo.game.position.piles if pile
            )
            assert all(card_name(card) in text for pile in solo.game.position.piles for card in pile)
            if collect(solo.game):
                break
            await screen.type(keystrokes([move]))
        await screen.see("Press z to finish")
        await screen.type("z")
        await screen.see("won, 96 home")
    assert (statistics()["games"], statistics()["won"]) == (1, 1)


async def test_solo_resumes_restarts_the_same_deal_and_undoes_a_reshuffle():
    solo = Solo.begin(Record(SEED, PRESETS["casual"]))
    start = solo.game.position
    async with showing(lambda: SoloScreen(solo)) as screen:
        await screen.type(keystrokes(known_win()[:3]))
        before = solo.game.position
        await screen.type("r\n")
        assert Solo.saved().game.position == solo.game.position != before
        await screen.type("u")
        assert Solo.saved().game.position == before and before.reshuffles == 5
        await screen.type("w")
        await screen.see("It leads to a win")
        await screen.type("sy")
        assert Solo.saved().game.position == start and statistics()["games"] == 1
        await screen.pilot.resize_terminal(40, 10)
        await screen.see("at least 80")
        await screen.pilot.resize_terminal(150, 50)
        await screen.see("Home 0/96")


async def test_a_dead_end_is_announced():
    async with showing(lambda: SoloScreen(solo_on(table("9C 7S", "4D 8S", reshuffles=0)))) as screen:
        await screen.see("Only shifting cards back and forth is left")


async def test_typing_ahead_in_a_blind_race_waits_for_each_card_and_loses_no_key(sqlite_site):
    async with racing(sqlite_site, rules={"face_down": True}) as (ann, screen):
        assert screen.text.count("??") == 80
        await screen.type(keystrokes(known_win()))
        assert (await ann.until(lambda: ann.result)).standings[0].state == "won"


async def test_a_run_cut_off_by_the_clock_is_finished_in_solo_with_one_key(sqlite_site):
    async with racing(sqlite_site, time_limit=3) as (ann, screen):
        await screen.type(" ".join(known_win()[:20]) + " ")  # written moves, key by key
        await screen.see("finish solo")
        await screen.type("s")
        await screen.see("hint")
        assert replace(Solo.saved().record, times=None) == Record(SEED, moves=known_win()[:20])
        await screen.type("q")
        await screen.see("rematch")
        await screen.type("w")
        await screen.see("move 0 of 20")
        await screen.type("w")
        await screen.see("last found a win after move 20")
        await screen.type("q")
        await screen.see("rematch")
        await screen.type("\n")
        await screen.see("in the lobby")
        assert ann.room.last_result


@pytest.mark.parametrize("size", [(80, 24), (140, 40)])
async def test_hostile_names_and_chat_stay_text_and_keep_the_layout(sqlite_site, size):
    names = ["[bold red]x[/x]", "李" * 32, "مريم שלום", "Z" + "\u0351" * 30]
    rivals = await sqlite_site.players(*names)
    async with Connection(sqlite_site.url, name="Ann") as ann:
        code = (await ann.request("create", settings={"countdown": 0})).room
        for rival in rivals:
            await rival.ok("join", room=code)
            await rival.ok("ready", ready=True)
        await rivals[1].ok("chat", text="\x1b[2J\x07[/b]" + "界" * 200)
        async with showing(lambda: RoomScreen(ann), size) as screen:
            for step in ("[bold red]x[/x]", "Home 0/96"):
                await screen.see(step)
                assert {cell_len(line) for line in screen.canvas.text()} == {size[0]} and "\x1b" not in screen.text
                await screen.type("\n")


async def test_the_home_screen_leads_everywhere(sqlite_site):
    options.server = (await sqlite_site.start()).url
    async with showing(HomeScreen) as screen:
        await screen.type("h")
        await screen.see("Your name:")
        await screen.type("Ann\n")
        await screen.see("this computer only")
        await screen.see("proven winnable")
        await screen.type("e")
        await screen.see("Seconds before")
        await screen.type("6")
        await screen.see("start: _")
        await screen.type("0\n")
        await eventually(lambda: screen.app.screen._connection.room.settings.countdown == 0)
        await screen.type("\n")
        await screen.see("Home 0/96")
        await screen.type("qy")
        await screen.see("Back to your open race")
        await screen.type("b")
        await screen.see("Home 0/96")
        await screen.type("xy")
        await screen.see("Your place:")
        await screen.type("q")
        await screen.see("Play solo")
        for key, text in (("l", "nobody is on this board"), ("o", "No rooms are open"), ("p", "1/1")):
            await eventually(lambda: not screen.app.screen._busy)
            await screen.type(key)
            await screen.see(text)
            await screen.type("\x1b")
        await eventually(lambda: not screen.app.screen._busy)
        await screen.type("s")
        await screen.see("proven winnable")


async def test_an_organiser_runs_a_knockout_from_the_screen_and_plays_in_it(sqlite_site):
    await sqlite_site.start()
    async with Connection(sqlite_site.url, name="Boss") as boss:
        await boss.request("tournament_create", name="Cup", format="knockout", check_in=0, settings={"countdown": 0})
        async with showing(lambda: TournamentScreen(boss)) as screen:
            assert "with 500 players." in " ".join(screen.text.split()) and "next round" in screen.text.splitlines()[-1]
            await screen.type("jo")
            await screen.see("Add a player")
            await screen.type("6")
            await screen.see("Name:")
            await screen.type("Zoë\n")
            await screen.see("Why?")
            await screen.type("late\n")
            await screen.see("Personal invitation")
            await screen.type("\x1bny")
            await screen.see("Home 0/96")
            await screen.type("r\nxy")
            await screen.see("stopped")
            await screen.type("q")
            await screen.see("organise")
            await screen.type("o")
            await screen.see("Disqualify")
            await screen.type("a")
            await screen.see("Type a name")
            await screen.type("3")
            await screen.see("Why?")
            await screen.type("no show\n")
            await screen.see("finished")
            await screen.pilot.press("tab")
            await screen.see("├ Boss")
            await screen.type("l")
            await screen.see("no show")
