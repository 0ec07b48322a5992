"""A result follows from what was played and the corrections that stand, and an undo is exact or refused."""

from itertools import permutations

import pytest

from crescent_server.tournaments.acts import admission, controls, corrections, reversal
from crescent_shared.language import Refusal
from tests.support.night import Night

CORRECTIONS = [("c", 1, False), ("d", 1, False), ("a", 2, True)]


def corrected(corrections):
    """With the numbers of their lines."""
    night, lines = Night("series", "abcd", rounds=2), []
    night.round(a=40, b=30, c=20, d=10)
    for player, place, tied in corrections:
        night.correct(1, player, place, tied)
        lines.append(night.state.lines_logged)
    return night, lines


@pytest.mark.parametrize("order", list(permutations(range(3))))
def test_in_whatever_order_corrections_are_undone_the_others_stand_as_if_alone(order):
    night, lines = corrected(CORRECTIONS)
    for count, index in enumerate(order, 1):
        night.act(reversal.undo, lines[index], 9)
        standing = [one for index, one in enumerate(CORRECTIONS) if index not in order[:count]]
        assert night.table == corrected(standing)[0].table


def test_a_swiss_has_its_champion_back_once_both_corrections_are_undone():
    night = Night("swiss", "ab", rounds=1)
    night.round(a=5, b=5)
    as_played = night.table, night.view.champions
    night.correct(1, "a", 1)
    night.correct(1, "b", 1)
    for line in (2, 3):
        night.act(reversal.undo, line, 9)
    assert (night.table, night.view.champions) == as_played


def test_a_correction_of_a_rerun_that_was_undone_cannot_touch_the_first_result():
    night, _ = corrected([])
    night.act(corrections.rerun)
    night.leg({"a": 1, "b": 2, "c": 3, "d": 4}.get)
    night.correct(1, "a", 1)
    night.act(reversal.undo, 2, 9)
    with pytest.raises(Refusal, match="cannot be undone"):
        night.act(reversal.undo, 3, 9)


def test_corrections_from_format_2_are_undone_only_from_the_latest_back():
    night, lines = corrected(CORRECTIONS[:2])
    night.state.rounds[0].pairings[0].corrections = None
    for line in night.state.log[1:]:
        line.before.is_listed = False
    with pytest.raises(Refusal, match="cannot be undone"):
        night.act(reversal.undo, lines[0], 9)
    for line in reversed(lines):
        night.act(reversal.undo, line, 9)
    assert night.table == corrected([])[0].table


@pytest.mark.parametrize("act", [admission.withdraw, admission.disqualify])
def test_nobody_is_said_to_be_back_in_a_bracket_that_has_gone_on_without_them(act):
    night = Night("knockout", "abcd")
    night.round(a=9, b=9, c=1, d=1)
    night.act(act, "a")
    night.act(controls.open_next, None)
    with pytest.raises(Refusal, match="later round has been drawn"):
        night.act(reversal.undo, 2, 9)
    with pytest.raises(Refusal, match="stays out"):
        night.act(admission.admit, "a", [], 9, ask_first=True)


def test_a_disqualification_is_not_undone_once_the_match_that_it_forfeited_is_past():
    night = Night("swiss", "abcdef", rounds=3)
    night.act(controls.open_next, None)
    night.act(admission.disqualify, "a")
    night.leg(lambda player: ord(player) - 90)
    night.act(controls.open_next, None)
    with pytest.raises(Refusal, match="later round has been drawn"):
        night.act(reversal.undo, 2, 9)


def test_a_swiss_withdrawal_is_not_undone_once_a_round_is_drawn_without_them():
    night = Night("swiss", "abcdef", rounds=3)
    night.round(a=9, b=8, c=7, d=3, e=2, f=1)
    night.act(admission.withdraw, "a")
    night.act(controls.open_next, None)
    with pytest.raises(Refusal, match="later round has been drawn"):
        night.act(reversal.undo, 2, 9)


def test_a_disqualification_under_a_correction_is_undone_only_after_it():
    night = Night("series", "abc", rounds=2)
    night.act(controls.open_next, None)
    night.act(admission.disqualify, "a")
    night.leg({"a": 3, "b": 2, "c": 1}.get)
    night.correct(1, "c", 1)
    with pytest.raises(Refusal, match="Undo the correction first"):
        night.act(reversal.undo, 2, 9)
    for line in (3, 2):
        night.act(reversal.undo, line, 9)
    assert [player for _, player, _ in night.table] == ["a", "b", "c"]


def test_the_older_of_two_corrections_of_one_player_can_go_first():
    night, lines = corrected([("d", 1, False), ("d", 2, False)])
    night.act(reversal.undo, lines[0], 9)
    assert night.table == corrected([("d", 2, False)])[0].table
