"""The solver in a game that is won before every card is home."""

from dataclasses import replace
from random import Random

import pytest

from crescent_shared.game.record import Record
from crescent_shared.game.referee import Game
from crescent_shared.game.rules import Rules
from crescent_shared.solver.bots import LEVELS, plan_run
from crescent_shared.solver.hints import hint
from crescent_shared.solver.review import reports
from crescent_shared.solver.search import solve_by_work
from tests.support.lines import SEED


@pytest.mark.parametrize("target", [1, 32, 49, 95])
def test_a_line_ends_at_the_target(target):
    game = Game.from_seed(SEED, Rules(), target)
    found = solve_by_work(game, 5)
    assert found.solved and game.play_all(found.moves).home == found.home == target


def test_hints_lead_to_the_target_by_a_short_line():
    record, advice = Record(SEED, target=32), None
    while (game := record.start().play_all(record.moves)).state == "playing":
        found = hint(record, advice)
        assert found.wins(game)
        record, advice = replace(record, moves=(*record.moves, found.move)), found.advice
    assert game.state == "won" and len(record.moves) < 50


def test_a_review_counts_to_the_target():
    *_, report = reports(Record(SEED, moves=("*",), target=32))
    assert (report.reachable, report.turning_points) == ([32, 32], [])


@pytest.mark.parametrize("face_down", [False, True])
@pytest.mark.parametrize("level", LEVELS)
def test_a_bot_stops_at_the_target(level, face_down):
    game = Game.from_seed(SEED, Rules(face_down=face_down), 12)
    assert game.play_all(move for _, move in plan_run(game, level, 180, Random(1))).state == "won"
