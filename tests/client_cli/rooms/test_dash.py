"""A race to a target, in the terminal."""

import json

import pytest

from crescent_cli.connection import Connection
from crescent_cli.rooms.actions.typed_words import changed_setting
from crescent_shared.game.referee import Game
from crescent_shared.game.rules import Rules
from tests.support.lines import SEED, line_to

pytestmark = pytest.mark.usefixtures("home")


@pytest.fixture
async def bob(sqlite_site):
    return await sqlite_site.player("Bob")


@pytest.fixture
async def ann(sqlite_site, bob):
    """She hosts a race to five cards against Bob."""
    async with Connection(sqlite_site.url, name="Ann") as connection:
        room = await connection.request("create", settings={"countdown": 0, "seed": SEED, "target": 5})
        await bob.ok("join", room=room.room)
        await bob.ok("ready", ready=True)
        await connection.request("start")
        await bob.board()
        await connection.until(lambda: connection.playing)
        yield connection


async def test_the_table_counts_to_the_target_and_one_press_begins_the_rematch(ann, bob, shown):
    async with shown(ann) as front:
        await front.see("Home 0/5")
        await bob.play(line_to(bob.game, 5))
        await front.see("5 home")
        await front.take("finish")
        await bob.next("result")
        await bob.ok("rematch", ready=True)
        await front.take("rematch")
        await bob.next("board")


async def test_a_program_stops_playing_at_the_target(ann):
    for move in line_to(ann.game, 5):
        ann.play(move)
    assert not ann.playing and ann.game.state == "won"


def test_another_way_to_play_puts_the_target_and_the_grace_back():
    chosen = [changed_setting(Rules(), f"mode {mode}") for mode in ("dash", "sprint")]
    assert [(settings["target"], settings["grace"]) for settings in chosen] == [(32, 15), (96, 300)]


async def test_a_solo_win_at_a_lower_target_is_no_solved_game(crescent):
    moves = " ".join(line_to(Game.from_seed(SEED, Rules()), 5))
    assert "won, 5 home" in (await crescent("solo", SEED, "--target", 5, typed=moves + "\n")).out
    stats = json.loads((await crescent("solo", "--stats", "--json")).out)
    assert (stats["games"], stats["won"], stats["best_time_ms"]) == (1, 0, None)


async def test_a_solved_dash_is_a_record_that_verifies(crescent):
    record = (await crescent("solve", SEED, "--mode", "dash", "--json")).out
    assert "valid, won, 32/32 home" in (await crescent("verify", "-", typed=record)).out
