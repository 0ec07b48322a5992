"""The puzzle rating and the run."""

from functools import reduce
from random import Random

import pytest

from crescent_shared.puzzles.progress import Progress, Try

DAY = "2030-01-01"


def after(*tries):
    return reduce(Progress.after, tries, Progress())


def test_a_newcomer_begins_with_two_moves():
    assert Progress().level == 2


def test_a_first_try_that_solves_it_raises_the_rating_and_the_run():
    progress = after(Try(1, 2, solved=True), Try(2, 2, solved=True))
    assert (progress.rating, progress.run, progress.solved, progress.level) == (1101, 2, 2, 3)


@pytest.mark.parametrize("spoilt", [{"wrong": 1}, {"hints": 1}, {"solved": False}, {"wrong": 1, "solved": True}])
def test_anything_else_lowers_the_rating_and_ends_the_run(spoilt):
    progress = after(Try(1, 2, solved=True), Try(2, 2, **spoilt))
    assert (progress.rating, progress.run, progress.best_run, progress.solved) == (948, 0, 1, 1)


@pytest.mark.parametrize("first", [Try(1, 2, wrong=1), Try(1, 2, solved=True)])
def test_only_a_first_try_counts(first):
    assert after(first, Try(1, 2, solved=True)) == after(first)


def test_a_daily_puzzle_counts_once_however_many_come_between():
    before = after(Try(0, 5, wrong=1, day=DAY), *(Try(tag, 2, solved=True) for tag in range(1, 300)))
    assert before.after(Try(0, 5, solved=True, day=DAY)).tried == before.tried


def test_a_days_first_ending_stands():
    ended = Try(0, 5, wrong=1, solved=False, day=DAY)
    assert after(Try(0, 5, wrong=1, day=DAY), ended, Try(0, 5, solved=True, day=DAY)).daily(DAY) == ended


@pytest.mark.parametrize("first", [Try(0, 5, wrong=1, day=DAY), Try(0, 5, hints=1, day=DAY), Try(0, 5, solved=False)])
def test_a_daily_puzzle_that_was_met_elsewhere_is_not_solved_at_the_first_try(first):
    assert not after(first, Try(0, 5, solved=True, day=DAY)).daily(DAY).is_clean


def test_what_is_kept_does_not_grow():
    progress = after(*(Try(tag, 5, solved=True, day=f"{2000 + tag}-01-01") for tag in range(500)))
    assert (len(progress.recent), len(progress.dailies), progress.level) == (200, 7, 8)


@pytest.mark.parametrize("longest_seen", range(2, 8))
def test_the_level_settles_where_a_player_begins_to_fail(longest_seen):
    random, progress, levels = Random(1), Progress(), []
    for tag in range(120):
        levels.append(progress.level)
        solved = random.random() < (0.9 if progress.level <= longest_seen else 0.2)
        progress = progress.after(Try(tag, progress.level, solved=solved))
    assert abs(sum(levels[60:]) / 60 - longest_seen) < 1
