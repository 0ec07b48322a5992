from dataclasses import asdict, replace
from itertools import pairwise
from json import dumps, loads
from random import Random

import pytest

from crescent_shared.game.course import Parting, parting
from crescent_shared.game.places import reverse_of
from crescent_shared.game.record import Record
from crescent_shared.game.rules import Rules
from crescent_shared.solver import review
from crescent_shared.solver.report import Report, TurningPoint
from crescent_shared.solver.review import Findings, Review, reports
from tests.support.lines import SEED, known_win, thrown_away, wander


@pytest.fixture
def narrow(monkeypatch):
    """A solver with much bad luck, and quick."""
    monkeypatch.setattr(review, "SWEEPS", ((2, 20),))
    monkeypatch.setattr(review, "WIDTHS", (4, 10))
    monkeypatch.setattr(review, "STEEP", 97)


def reviewed(record):
    return list(reports(record))[-1]


def test_a_wasted_reshuffle_is_the_first_turning_point_and_its_line_does_better():
    record = Record(SEED, moves=thrown_away())
    point = reviewed(record).turning_points[0]
    assert (point.move, point.played) == (len(record.moves), "*") and point.cost > 2
    assert record.start().play_all([*record.moves[:-1], *point.line]).state == "won" and point.line[0] == point.better


def test_a_win_has_no_turning_point():
    report = reviewed(Record(SEED, moves=known_win()))
    assert (set(report.reachable), report.turning_points) == ({96}, [])


@pytest.mark.parametrize("seed", range(12))
def test_the_figures_never_rise_and_each_turning_point_has_a_line_that_proves_its_cost(narrow, seed):
    random = Random(seed)
    record = Record(str(seed), Rules(random.randrange(4), undo=seed % 3 == 1, face_down=seed % 3 == 2))
    record = replace(record, moves=tuple(wander(record.start(), 40, random)))
    report, games = reviewed(record), list(record.games())
    assert len(report.reachable) == len(games) and all(a >= b for a, b in pairwise(report.reachable))
    assert report.reachable[-1] >= games[-1].home
    assert report.turning_points == sorted(report.turning_points, key=lambda point: -point.cost)[:3]
    for move, played, better, cost, line in report.turning_points:
        assert played == record.moves[move - 1] != better
        assert games[move - 1].play_all(line).home == report.reachable[move - 1] == report.reachable[move] + cost


def test_a_move_that_can_be_taken_straight_back_is_never_blamed(narrow):
    blamed = 0
    for seed in range(12):
        record = Record(str(seed))
        record = replace(record, moves=tuple(wander(record.start(), 60, Random(seed))))
        games = list(record.games())
        for point in reviewed(record).turning_points:
            blamed, after, back = blamed + 1, games[point.move], reverse_of(point.played)
            assert back not in after.legal_moves() or after.play(back).position != games[point.move - 1].position
    assert blamed


def test_a_mistake_that_was_undone_costs_nothing():
    moves = (*thrown_away(), "undo", *known_win()[len(thrown_away()) - 1 :])
    report = reviewed(Record(SEED, Rules(undo=True), moves))
    assert report.reachable == [96] * (len(moves) + 1)


def test_a_review_goes_on_from_findings_that_were_stored(narrow, monkeypatch):
    monkeypatch.setattr(review, "SLICE_SECONDS", 1e-9)
    record, findings, slices = Record(SEED, moves=thrown_away()), None, 0
    while (report := (going := Review(record, findings)).think()).progress < 1:
        findings, slices = Findings(**loads(dumps(asdict(going.findings)))), slices + 1
    assert slices > 2 and report == reviewed(record)


def test_a_review_spends_its_budget_alike_each_time(narrow):
    first, second = (Review(Record(SEED, moves=thrown_away())) for _ in range(2))
    assert (first.think(), first.findings) == (second.think(), second.findings)


def test_a_review_ends_when_its_budget_is_spent(monkeypatch):
    monkeypatch.setattr(review, "BUDGET_SECONDS", 1e-9)
    (report,) = reports(Record(SEED, moves=("*", "*", "*")))
    assert (report.progress, report.turning_points) == (1, [])


def test_two_games_part_where_they_last_had_the_same_table():
    first, second, third, *_ = known_win()
    own = Record(SEED, Rules(undo=True), ("*", "undo", first, second, "*"))
    assert parting(own, Record(SEED, Rules(undo=True), known_win())) == Parting(5, "*", third)


def test_a_game_that_only_stopped_sooner_never_parted():
    assert parting(Record(SEED, moves=known_win()[:9]), Record(SEED, moves=known_win())) is None


def test_a_steep_fall_gets_a_last_look_before_it_is_blamed(monkeypatch, narrow):
    record = Record(SEED, moves=known_win()[:30])
    lucky = Findings([96] + [0] * 30, widths=[10] * 31)
    assert Review(record, replace(lucky)).think().reachable[1] == 0
    monkeypatch.setattr(review, "STEEP", 10)
    assert Review(record, lucky).think().reachable[1] > 60


def test_a_fall_that_is_no_turning_point_is_still_mentioned():
    named = TurningPoint(3, "a>b", "a>c", 20, [])
    assert Report([96, 96, 87, 67, 66], [named], 1).unexplained == 2
    assert Report([96, 96, 96, 76, 75], [named], 1).unexplained is None
