"""A solo game that is under way gives way to another only with a yes."""

import json

import pytest

from crescent_cli.local.solo import Solo, latest_records
from crescent_cli.modes.screens.solo import SoloScreen
from crescent_cli.study.actions.replays import Replay
from crescent_cli.study.screens.replay import ReplayScreen
from crescent_shared.game.record import Record
from tests.client_cli.driver import showing
from tests.support.lines import SEED, known_win

QUESTION = "Give up the practice"


@pytest.fixture
def game(home):
    solo = Solo.begin(Record(SEED))
    solo.play(known_win()[0])
    return solo


@pytest.mark.parametrize(
    ("words", "typed"),
    [
        ("solo other", ""),
        ("solo --new", ""),
        ("solo --restart", ""),
        ("solo --mode easy", ""),
        ("solo", "new\n"),
        ("solo", "restart\n"),
        ("solo", "again 1\n"),
        ("replay solo", "again\n"),
    ],
)
async def test_a_no_keeps_the_game(game, crescent, words, typed):
    done = await crescent(*words.split(), typed=f"{typed}n\n", at_terminal=True, status=0 if typed else 1)
    assert QUESTION in done.err and Solo.saved().record == game.record


@pytest.mark.parametrize(("flags", "typed"), [([], "y\n"), (["--yes"], "")])
async def test_a_yes_begins_the_other(game, crescent, flags, typed):
    await crescent("solo", "other", *flags, typed=typed, at_terminal=True)
    assert Solo.saved().record.deal == "other"


async def test_a_script_is_not_asked_and_is_told_where_the_game_is(game, crescent):
    assert "crescent replay solo" in (await crescent("solo", "other", typed="*\n")).err
    assert json.loads((await crescent("solo", "--export")).out)["moves"] == ["*"] and game.record in latest_records(5)


async def test_the_screen_asks_before_a_new_deal(game):
    async with showing(lambda: SoloScreen(game)) as screen:
        await screen.answer(("restart", "v"), (QUESTION, "n"))
        assert Solo.saved().record == game.record


async def test_the_screen_asks_before_the_same_game_is_tried_again(game):
    async with showing(lambda: ReplayScreen([Replay("Solo", game.record)], SoloScreen)) as screen:
        await screen.answer(("try again", "a"), (QUESTION, "n"))
        assert Solo.saved().record == game.record


def test_a_move_does_not_write_over_the_game_of_another_terminal(game):
    other = Solo.begin(Record("other"))
    other.play("*")
    game.play(known_win()[1])
    assert other.record in latest_records(5)


def test_a_game_is_not_put_away_by_its_own_moves(game):
    game.play(known_win()[1])
    assert latest_records(5) == [game.record]
