from random import Random

import pytest

from crescent_shared.game.cards import CARD_BY_NAME, is_hidden
from crescent_shared.game.collect import collect
from crescent_shared.game.deal import PACK
from crescent_shared.game.lesson import STEPS, lesson_game
from crescent_shared.game.modes import MODES, mode_of
from crescent_shared.game.places import ENDS, FOUNDATIONS, first_card, goes_home
from crescent_shared.game.referee import Game
from crescent_shared.game.rules import PRESETS, Rules
from crescent_shared.game.sight import after_reshuffle, card_typed, piles_that_go_home
from tests.support.lines import wander


@pytest.mark.parametrize("seed", range(20))
def test_the_marked_piles_are_those_with_a_move_home(seed):
    game = Game.from_seed(str(seed), PRESETS["blind" if seed % 2 else "standard"])
    game = game.play_all(wander(game, 30, Random(seed)))
    assert set(piles_that_go_home(game.position)) == {ENDS[move][0] for move in game.legal_moves() if goes_home(move)}


def test_the_preview_is_what_a_reshuffle_leaves():
    game = Game.from_seed("1", Rules())
    assert after_reshuffle(game.position).piles == game.play("*").position.piles


def test_the_preview_turns_no_card_up():
    assert all(is_hidden(pile[-1]) for pile in after_reshuffle(Game.from_seed("1", PRESETS["blind"]).position).piles)


@pytest.mark.parametrize("text", ["th", "10h", "10 ♥", "H10", " T H ", "10р"])
def test_a_card_is_read_however_it_is_typed(text):
    assert card_typed(text) == CARD_BY_NAME["TH"]


@pytest.mark.parametrize("text", ["", "??", "1h", "7", "hh", "7hh"])
def test_what_names_no_card_finds_none(text):
    assert card_typed(text) is None


def test_each_way_to_play_has_the_settings_of_the_contract():
    figures = {name: (mode.rules, mode.time_limit, mode.target) for name, mode in MODES.items()}
    assert figures == {
        "easy": (Rules(reshuffles=9), 1800, 96),
        "sprint": (Rules(), 300, 96),
        "standard": (Rules(), 1800, 96),
        "dash": (Rules(), 180, 32),
    }
    assert [mode.grace for mode in MODES.values()] == [300, 300, 300, 15]
    assert [mode_of(*settings) for settings in (*figures.values(), (Rules(), 301, 96), (Rules(), 180, 33))] == [
        *MODES,
        None,
        None,
    ]


def test_the_guided_deal_holds_two_whole_packs():
    position, home = lesson_game().position, []
    for foundation, top in zip(FOUNDATIONS, position.foundations, strict=True):
        first = first_card(foundation)
        home += range(first + 1, top + 1) if top > first else range(top, first)
    assert sorted([*home, *b"".join(position.piles)]) == sorted(PACK)


def test_the_guided_deal_needs_its_reshuffle_and_then_collects():
    *moves, reshuffle, _collect = (step.move for step in STEPS)
    game = lesson_game().play_all(moves)
    assert not piles_that_go_home(game.position) and collect(game.play(reshuffle))
