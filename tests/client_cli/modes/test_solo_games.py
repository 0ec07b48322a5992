"""A solo game that is under way gives way to another only with a yes."""

import json
import os

import pytest

from crescent_cli.local.solo import Solo, latest_records
from crescent_cli.modes.plain import PlainSolo
from crescent_cli.modes.screens.solo import SoloScreen
from crescent_cli.study.actions.replays import Replay
from crescent_cli.study.screens.replay import ReplayScreen
from crescent_cli.ui.screens.app import CrescentApp
from crescent_shared.game.record import Record
from crescent_shared.language import Refusal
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
    first = game.record
    with pytest.raises(Refusal, match="changed elsewhere"):
        game.play(known_win()[1])
    assert latest_records(5) == [other.record, first] and game.record == other.record


def test_two_terminals_that_take_turns_play_one_game(game):
    other = Solo.saved()
    other.play(known_win()[1])
    with pytest.raises(Refusal):
        game.play(known_win()[1])
    game.play(known_win()[2])
    assert [record.moves for record in latest_records(5)] == [tuple(known_win()[:3])]


def test_a_hint_in_another_terminal_counts(game):
    Solo.saved().hint()
    game.play(known_win()[1])
    assert Solo.saved().aided


def test_a_save_that_failed_ends_no_game_and_leaves_no_draft(game, home):
    with pytest.MonkeyPatch.context() as patch, pytest.raises(Refusal, match="Cannot write"):
        patch.setattr("os.replace", lambda *_: os.rename(home / "nothing", home / "nowhere"))
        game.play(known_win()[1])
    game.play(known_win()[2])
    assert latest_records(5) == [game.record] and not list(home.glob("*.tmp"))


async def test_a_restart_under_other_rules_keeps_the_deal(game, crescent):
    await crescent("solo", "--restart", "--mode", "easy")
    assert (Solo.saved().record.deal, Solo.saved().mode) == (SEED, "easy")


async def test_solving_a_record_stops_at_the_target_that_is_given(game, crescent):
    done = await crescent("solve", "--record", "-", "--target", 5, "--json", typed=json.dumps(game.record.to_json()))
    assert Record.from_json(json.loads(done.out)).target == 5


async def test_a_replay_from_standard_input_names_the_line_of_an_illegal_move(game, crescent):
    legal = json.dumps(game.record.to_json())
    await crescent("replay", "-", typed=legal)
    illegal = json.dumps(Record(SEED, moves=("*",) * 9).to_json())
    assert "line 2: move 4 is illegal" in (await crescent("replay", "-", typed=f"{legal}\n{illegal}", status=1)).err


async def test_a_screen_that_fails_ends_the_program_with_its_error(game, monkeypatch, capsys):
    monkeypatch.setattr(SoloScreen, "on_mount", lambda _: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        await CrescentApp(lambda: SoloScreen(game)).run_async(headless=True)
    assert "locals" not in capsys.readouterr().err


def test_a_game_is_not_put_away_by_its_own_moves(game):
    game.play(known_win()[1])
    assert latest_records(5) == [game.record]


async def test_plain_play_shows_the_game_that_it_has_followed(game, capsys):
    plain = PlainSolo(game)
    Solo.begin(Record("other"))
    with pytest.raises(Refusal) as refused:
        plain.play("*")
    await plain.refused(refused.value)
    assert "Seed: other" in capsys.readouterr().out
