"""Solo and rooms on the full screen, driven in process."""

from contextlib import asynccontextmanager
from dataclasses import replace

import pytest
from rich.cells import cell_len

from crescent_cli.connection import Connection
from crescent_cli.local.solo import Solo, statistics
from crescent_cli.modes.screens.solo import SoloScreen
from crescent_cli.options import options
from crescent_cli.rooms.screens.room import RoomScreen
from crescent_cli.table.screens.board_view import Area, BoardView
from crescent_cli.ui.screens.canvas import Canvas
from crescent_shared.game.cards import card_name
from crescent_shared.game.collect import collect
from crescent_shared.game.record import Record
from crescent_shared.game.rules import PRESETS
from tests.client_cli.driver import showing
from tests.support.lines import SEED, known_win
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


async def test_no_single_key_gives_up_a_race(sqlite_site):
    async with racing(sqlite_site) as (ann, screen):
        for key in (*map(chr, range(32, 127)), "\n", "\x1b"):
            await screen.type(key * 9 + "\x1b\x1b")
        for name in ("ctrl+c", "ctrl+q", "ctrl+d", "tab", "f1"):
            await screen.pilot.press(name, name, "escape")
        assert ann.playing and screen.app.is_running and ann.game.position.reshuffles == 3


async def test_held_keys_spend_one_reshuffle_at_most(sqlite_site):
    async with racing(sqlite_site) as (ann, screen):
        await screen.type("r" * 30 + "\n" * 30)
        assert ann.game.position.reshuffles == 2


async def test_a_confirmed_stop_leads_to_the_result(sqlite_site):
    async with racing(sqlite_site) as (_, screen):
        await screen.type("xy")
        await screen.see("No card came home")


async def test_enter_after_the_result_returns_to_the_lobby(sqlite_site):
    async with racing(sqlite_site) as (ann, screen):
        await screen.type("xy")
        await screen.see("rematch")
        await screen.type("\n")
        await screen.see("in the lobby")
        assert ann.room.last_result


async def test_a_card_that_fits_both_foundations_waits_for_the_players_choice():
    solo = solo_on(table("7H", "7H", "2C", tops={"+H": "6H", "-H": "8H"}))
    async with showing(lambda: SoloScreen(solo)) as screen:
        await screen.type("a ")
        assert "7♥ fits both foundations" in screen.text and ">3<" in screen.text and ">7<" in screen.text
        assert solo.record.moves == ()
        await screen.type("-")
        assert solo.record.moves == ("a>-H",)


async def test_two_clicks_move_a_card_and_a_double_click_sends_it_home():
    solo = solo_on(table("7H", "2C", "9S", tops={"+H": "6H"}))
    async with showing(lambda: SoloScreen(solo)) as screen:
        await screen.click(0)
        await screen.click(18)
        await screen.click(1, times=2)
        assert solo.record.moves == ("a>+H", "b>+C")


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


@asynccontextmanager
async def solo_after_three_moves():
    solo = Solo.begin(Record(SEED, PRESETS["casual"]))
    async with showing(lambda: SoloScreen(solo)) as screen:
        await screen.type(keystrokes(known_win()[:3]))
        yield solo, screen


async def test_solo_is_saved_after_every_move():
    async with solo_after_three_moves():
        assert Solo.saved().record.moves == known_win()[:3]


async def test_undo_gives_a_reshuffle_back():
    async with solo_after_three_moves() as (solo, screen):
        before = solo.game.position
        await screen.type("r\n")
        assert solo.game.position != before
        await screen.type("u")
        assert Solo.saved().game.position == before and before.reshuffles == 5


async def test_a_hint_says_that_it_leads_to_a_win():
    async with solo_after_three_moves() as (_, screen):
        await screen.type("w")
        await screen.see("It leads to a win")


async def test_a_restart_deals_the_same_cards_and_counts_the_game():
    async with solo_after_three_moves() as (solo, screen):
        await screen.type("sy")
        assert Solo.saved().game.position == solo.record.start().position and statistics()["games"] == 1


async def test_a_window_that_is_too_small_says_so_until_it_grows():
    async with solo_after_three_moves() as (_, screen):
        await screen.pilot.resize_terminal(40, 10)
        await screen.see("at least 80")
        await screen.pilot.resize_terminal(150, 50)
        await screen.see("/96, reshuffles left")


async def test_a_review_of_a_solo_game_leads_to_practising_its_deal():
    async with solo_after_three_moves() as (_, screen):
        await screen.type("t")
        await screen.type("2")
        await screen.see("could still win it")
        await screen.type("p")
        await screen.answer(("Give up the practice", "y"), ("restart", ""))
        assert Solo.saved().record.moves == ()


async def test_a_dead_end_is_announced():
    async with showing(lambda: SoloScreen(solo_on(table("9C 7S", "4D 8S", reshuffles=0)))) as screen:
        await screen.see("Only shifting cards back and forth is left")


async def test_typing_ahead_in_a_blind_race_waits_for_each_card_and_loses_no_key(sqlite_site):
    async with racing(sqlite_site, rules={"face_down": True}) as (ann, screen):
        assert screen.text.count("??") == 80
        await screen.type(keystrokes(known_win()))
        assert (await ann.until(lambda: ann.result)).standings[0].state == "won"


async def test_a_run_cut_off_by_the_clock_is_finished_in_solo_with_one_key(sqlite_site):
    async with racing(sqlite_site, time_limit=3) as (_, screen):
        await screen.type(" ".join(known_win()[:20]) + " ")  # written moves, key by key
        await screen.see("finish solo")
        await screen.type("s")
        await screen.see("hint")
        assert replace(Solo.saved().record, times=None) == Record(SEED, moves=known_win()[:20])


async def test_a_finished_race_is_replayed_and_reviewed_from_its_result(sqlite_site):
    async with racing(sqlite_site) as (_, screen):
        await screen.type(keystrokes(known_win()[:20]) + "xy")
        await screen.see("replay")
        await screen.type("w")
        await screen.see("move 0 of 20")
        await screen.type("w")
        await screen.see("could still win it")
        await screen.type("q")
        await screen.see("rematch")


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
