"""Telling the solver's own line from others."""

from random import Random

import pytest

from benchmarks.tools.stand_ins import plan_stand_in
from crescent_shared.game.record import Record
from crescent_shared.game.rules import PRESETS
from crescent_shared.solver.likeness import follows_solver
from crescent_shared.solver.search import solve

EACH_START = pytest.mark.parametrize("start", [Record("1", PRESETS["easy"]), Record("1"), Record("1", target=32)])


def simple_play(start, seed):
    return [move for _, move in plan_stand_in(start.start(), 2, Random(seed))]


@EACH_START
def test_the_line_that_the_command_prints_is_known(start):
    assert follows_solver(start.with_moves(solve(start.start(), 60).moves))


def test_it_is_known_after_ten_moves_of_ones_own():
    own = simple_play(start := Record("1", PRESETS["easy"]), 1)[:10]
    assert follows_solver(start.with_moves(own + solve(start.start().play_all(own), 60).moves))


@EACH_START
def test_simple_play_is_not_taken_for_it(start):
    assert not any(follows_solver(start.with_moves(simple_play(start, seed))) for seed in range(4))
