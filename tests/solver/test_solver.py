from random import Random

import pytest

from crescent_shared.game.record import Record
from crescent_shared.game.referee import Game
from crescent_shared.game.rules import PRESETS, Rules
from crescent_shared.solver.bots import LEVELS, next_moves, plan_run
from crescent_shared.solver.review import review
from crescent_shared.solver.search import search_once, solve
from crescent_shared.solver.shorten import shortened
from tests.support.lines import SEED, known_win, wander
from tests.support.tables import table


def test_from_any_position_under_any_rules_the_referee_accepts_the_line():
    random, solved = Random(5), 0
    for seed in range(60):
        rules = Rules(
            random.randrange(7), *(random.random() < 0.6 for _ in range(3)), undo=seed % 3 == 1, face_down=seed % 3 == 2
        )
        game = Game.from_seed(str(seed), rules)
        game = game.play_all(wander(game, random.randrange(40), random))
        found = search_once(game, 20)
        short = shortened(game, found.moves)
        assert game.play_all(found.moves).home == found.home and len(short) <= len(found.moves)
        assert game.play_all(short).position == game.play_all(found.moves).position
        solved += found.solved
    assert solved >= 5


def test_a_narrow_beam_solves_half_of_the_standard_deals():
    assert sum(search_once(Game.from_seed(str(seed), Rules()), 100).solved for seed in range(1, 41)) >= 20


def test_no_budget_finds_nothing_and_a_hopeless_position_ends_the_search():
    assert not solve(Game.from_seed(SEED, Rules()), 0).solved
    assert solve(table("9C 7S", "4D 8S", reshuffles=0), 3600).moves == []


def test_detours_are_cut_out():
    assert shortened(table("8S 7S", "6S", "8S"), ["a>b", "b>a", "a>b", "b>c"]) == ["a>c"]


def test_review_finds_where_the_game_was_lost():
    thrown = Record(SEED, moves=(*known_win()[:3], "*", "*", "*"))
    found = review(thrown, 1)
    assert 0 < found.after_move < len(thrown.moves)
    assert thrown.start().play_all([*thrown.moves[: found.after_move], *found.line]).state == "won"


def test_stronger_bots_get_further_and_all_keep_a_human_pace():
    homes = []
    for level in LEVELS:
        plans = [
            (game, plan_run(game, level, Random(1)))
            for game in (Game.from_seed(str(seed), Rules()) for seed in range(12))
        ]
        homes.append(sum(game.play_all(move for _, move in plan).home for game, plan in plans))
        assert all(3000 < plan[-1][0] / len(plan) < 15_000 for _, plan in plans)
    assert homes == sorted(set(homes))


@pytest.mark.parametrize("level", LEVELS)
def test_a_blind_bot_does_not_peek(level):
    game = Game.from_seed(SEED, PRESETS["blind"])
    first, second = game.position.piles[:2]
    swapped = Game(
        game.rules,
        game.position._replace(piles=(second[:5] + first[5:], first[:5] + second[5:], *game.position.piles[2:])),
    )
    assert next_moves(game, level, Random(1)) == next_moves(swapped, level, Random(1)) != []
    assert game.play_all(move for _, move in plan_run(game, level, Random(1))).home > 10
