"""Results where somebody sits out, stays away, leaves or comes back."""

from itertools import product

import pytest

from crescent_server.tournaments.acts import admission, controls, corrections, entry_transfer, reversal
from crescent_server.tournaments.formats import SCORING
from crescent_server.tournaments.formats.swiss_matching import pair
from crescent_server.tournaments.model.state import Entrant, Pairing, Round
from crescent_server.tournaments.play.schedule import next_draw
from crescent_server.tournaments.views.spreadsheet import standings_csv
from crescent_shared.language import Refusal
from tests.support.night import Night

# The Swiss of 16 in the tie-break exercises of FIDE's Technical Commission (2023), a round to a line. In `1>9` the
# first beat the second, and in `11!9` won by forfeit. `6+` had a bye worth a point, and `4~` asked for one worth half.
FIDE_ROUNDS = """
1>9 2>10 3=11 4>12 13>5 14>6 7>15 8=16
1=13 2>7 3>6 15>5 8>14 10>9 16>11 4~ 12+
1=2 3>8 4>13 5>11 16>7 15>10 12!14 6+ 9~
1>15 2>16 3=4 5=7 6>10 8>13 11!9
1=4 2=3 5>10 6>8 11>7 14>13 16>15 9+
"""
FIDE_BUCHHOLZ = {1: 12.5, 2: 13, 3: 15.5, 4: 15, 5: 8.5, 8: 13.5, 11: 13.5, 16: 12.5}
FIDE_SONNEBORN_BERGER = {
    **{1: 8, 2: 9.5, 3: 10.5, 4: 9.75, 5: 4.25, 6: 6.5, 7: 3.25, 8: 5.25},
    **{10: 1.5, 11: 5.75, 12: 4, 13: 4.25, 14: 4.5, 15: 3.5, 16: 7.25},
}
PLACES_AND_POINTS = {
    ">": [(1, 1), (2, 0)],
    "=": [(1, 0.5), (1, 0.5)],
    "!": [(1, 1), (None, 0)],
    "+": [(1, 1)],
    "~": [(None, 0.5)],
}


def fide_pairing(game):
    sign = game.strip("0123456789")
    results = dict(zip(game.split(sign), PLACES_AND_POINTS[sign], strict=False))
    return Pairing(
        players=list(results),
        ranking={player: place for player, (place, _) in results.items()},
        points={player: points for player, (_, points) in results.items()},
    )


def swiss_after(rounds, players, scoring=SCORING):
    night = Night("swiss", map(str, range(1, players + 1)), rounds=5)
    night.act(controls.open_next, None)
    night.state.scoring = scoring
    night.state.rounds = [
        Round(number=number, stage="swiss", pairings=list(map(fide_pairing, line.split())), over_at=0)
        for number, line in enumerate(rounds.strip().splitlines(), 1)
    ]
    return night


@pytest.mark.parametrize(("index", "expected"), [(0, FIDE_BUCHHOLZ), (1, FIDE_SONNEBORN_BERGER)])
def test_the_second_scoring_agrees_with_fides_worked_example_of_its_time(index, expected):
    figures = swiss_after(FIDE_ROUNDS, 16, scoring=2).account.tie_breaks
    assert {player: figures[str(player)][index].value for player in expected} == expected


# 4 wins a game, forfeits the next and leaves. 1 wins everything, once by forfeit and once by the bye.
UNPLAYED_ROUNDS = """
1>2 4>3 5>6
1!4 2>5 3>6
1+ 2>3 5=6
"""


@pytest.mark.parametrize(("scoring", "working"), [(SCORING, "1½ (4) + ½ (6) + 2 (2)"), (2, "2 (4) + ½ (6) + 2 (2)")])
def test_a_lost_forfeit_is_no_draw_for_ones_opponents_but_a_round_after_leaving_is(scoring, working):
    assert swiss_after(UNPLAYED_ROUNDS, 6, scoring).account.tie_breaks["3"][0].working == working


@pytest.mark.parametrize(("scoring", "working"), [(SCORING, "2 (2) + 1½ (*) + 1½ (*)"), (2, "2 (2) + 3 (*) + 3 (*)")])
def test_an_unplayed_round_is_worth_at_most_the_opponents_score_or_half_the_rounds(scoring, working):
    assert swiss_after(UNPLAYED_ROUNDS, 6, scoring).account.tie_breaks["1"][0].working == working


def test_each_figure_that_is_not_in_the_table_is_explained():
    notes = swiss_after(UNPLAYED_ROUNDS, 6).account.tie_break_notes
    assert notes["1"] == [
        "(*) The forfeit in round 2 counts as 1½: the player's own points (3), but no more than 4 is worth to "
        "opponents (1½).",
        "(*) A round with no opponent (3) counts as 1½: the player's own points (3), but no more than half the number "
        "of rounds (1½).",
    ]
    assert notes["3"] == [
        "4 counts as 1½ here, and has 1 in the table. A round that they missed at the end counts as a draw (3)."
    ]
    assert notes.keys() == {"1", "3", "4"}


@pytest.mark.parametrize(("scoring", "rounds"), [(1, "3"), (2, "2, 3")])
def test_an_earlier_scoring_is_explained_by_its_own_rules(scoring, rounds):
    notes = swiss_after(UNPLAYED_ROUNDS, 6, scoring).account.tie_break_notes
    assert notes["1"] == [f"(*) An unplayed round ({rounds}) counts as the player's own points (3)."]


@pytest.mark.parametrize("format", ["swiss", "round_robin"])
def test_what_a_disqualified_opponent_counts_as_is_explained_after_the_end_too(format):
    night = Night(format, "abcd", **({"rounds": 3} if format == "swiss" else {}))
    play_out(night, a=4, b=3, c=2, d=1)
    night.act(admission.disqualify, "a")
    assert night.account.tie_break_notes["b"] == [
        "a counts as 3 here, and has 0 in the table. A disqualification takes nothing from opponents."
    ]


@pytest.mark.parametrize(("scoring", "bye"), [(SCORING, "4"), (2, "5"), (1, "5")])
def test_the_bye_goes_by_seed_only_in_a_tournament_that_began_so(scoring, bye):
    night = swiss_after("1!5 2>4", 5, scoring)
    night.state.seeds = list("12345")
    assert pair(next_draw(night.state).to_match, 1)[-1] == [bye]


def play_out(night, **cards):
    while not night.state.is_over:
        night.round(**cards)


def points(night):
    return {row.id: row.points for row in night.view.standings}


@pytest.mark.parametrize("strongest", ["abcdefghi", "ihgfedcba", "eiahbgcfd", "bihcaefgd"])
def test_a_default_swiss_of_nine_leaves_one_unbeaten(strongest):
    night = Night("swiss", "abcdefghi")
    play_out(night, **{player: 90 - rank for rank, player in enumerate(strongest)})
    byes = [pairing.players[0] for played in night.state.rounds for pairing in played.pairings if not pairing.heats]
    assert [row.id for row in night.view.standings if 0 not in row.rounds] == night.view.champions == [strongest[0]]
    assert len(byes) == len(set(byes)) == 4


def test_sitting_out_a_round_robin_is_worth_nothing():
    night = Night("round_robin", "abc")
    play_out(night, a=3, b=2, c=1)
    assert points(night) == {"a": 2, "b": 1, "c": 0}
    assert [row.rounds.count(None) for row in night.view.standings] == [1, 1, 1]


@pytest.mark.parametrize(
    ("rounds", "expected"),
    [(2, {"a": 4, "b": 3, "c": 2, "d": 1, "e": 0, "f": 0}), (3, {"a": 4, "b": 3, "c": 2, "d": 2, "e": 1, "f": 3})],
)
def test_the_games_of_somebody_who_leaves_a_round_robin_count_only_from_half(rounds, expected):
    night, cards = Night("round_robin", "abcdef"), {"a": 5, "b": 4, "c": 3, "d": 2, "e": 1, "f": 9}
    for _ in range(rounds):
        night.round(**cards)
    night.act(admission.withdraw, "f")
    play_out(night, **cards)
    assert points(night) == expected


def test_a_tournament_begun_under_the_first_scoring_keeps_it():
    night = Night("round_robin", "abc")
    night.act(controls.open_next, None)
    night.state.scoring = 1
    night.act(corrections.rerun)
    night.leg({"a": 3, "b": 2, "c": 1}.get)
    play_out(night, a=3, b=2, c=1)
    assert points(night) == {"a": 3, "b": 2, "c": 1}


@pytest.mark.parametrize(
    ("format", "removal", "is_late"),
    list(
        product(
            ["series", "swiss", "knockout", "round_robin"], [admission.withdraw, admission.disqualify], [False, True]
        )
    ),
)
def test_somebody_admitted_again_in_the_same_round_keeps_their_win(format, removal, is_late):
    night = Night(format, "ab")
    night.act(controls.open_next, None)
    night.act(removal, "a")
    if is_late:
        night.leg({"a": 96, "b": 1}.get)
    night.act(admission.admit, "a", [], 9)
    night.leg({"a": 96, "b": 1}.get)
    assert night.table[0] == (1, "a", 2 if format == "series" else 1)


def test_a_forfeit_does_not_come_back_with_a_round_once_its_player_is_in_again():
    night = Night("series", "ab")
    night.act(controls.open_next, None)
    night.act(admission.disqualify, "a")
    night.leg({"a": 96, "b": 1}.get)
    night.act(corrections.rerun)
    night.act(admission.admit, "a", [], 9)
    night.act(reversal.undo, None, 9)
    assert points(night) == {"a": 2, "b": 1}


def test_when_both_finalists_are_absent_nobody_is_first():
    night = Night("knockout", "abcd")
    night.round(a=9, b=9, c=1, d=1)
    night.round()
    assert ([place for place, *_ in night.table], night.view.champions) == ([2, 2, 3, 3], [])


def test_absent_finalists_of_a_series_share_second_place():
    night = Night("series", "abcd", rounds=1, finalists=2)
    night.round(a=4, b=3, c=2, d=1)
    night.round()
    assert [place for place, *_ in night.table] == [2, 2, 3, 4]


def test_a_final_that_lost_a_player_is_played_once_they_are_back():
    night = Night("series", "ab", rounds=1, finalists=2)
    night.round(a=9, b=1)
    night.act(admission.withdraw, "b")
    assert night.state.is_over
    night.act(reversal.undo, None, 9)
    night.round(a=1, b=9)
    assert night.view.champions == ["b"]


def test_an_undo_adds_nobody_to_a_bracket_that_was_drawn_without_them():
    night = Night("knockout", "abc")
    night.act(admission.disqualify, "c")
    night.act(controls.open_next, None)
    with pytest.raises(Refusal, match="bracket is drawn"):
        night.act(reversal.undo, 1, 9)


def test_a_correction_that_contradicts_a_later_match_warns():
    night = Night("knockout", "abcd")
    night.round(a=9, b=9, c=1, d=1)
    night.act(controls.open_next, None)
    with pytest.raises(Refusal, match="contradicts round 2"):
        night.correct(1, "d", 1, ask_first=True)


def test_a_second_personal_link_does_not_swallow_the_first_entry():
    night = Night("series", [])
    night.act(admission.add_roster, [Entrant(id=name, name=name, from_roster=True) for name in "ab"], 9)
    night.act(lambda state: entry_transfer.claim(state, "a", "own", bot=False))
    with pytest.raises(Refusal, match="already in this tournament, as a"):
        night.act(lambda state: entry_transfer.claim(state, "b", "own", bot=False))


def test_the_csv_marks_dropped_rounds_and_finals():
    night = Night("series", "abc", rounds=2, drop=1, finalists=2)
    night.round(a=3, b=2, c=1)
    night.round(a=2, b=3, c=1)
    night.round(a=1, b=2)
    lines = standings_csv(night.account, ",").replace('"', "").splitlines()
    assert [(row[1], *row[-2:]) for row in (line.split(",") for line in lines)] == [
        ("name", "dropped_rounds", "final_1"),
        ("b", "round_1", "won"),
        ("a", "round_2", "lost"),
        ("c", "round_2", ""),
    ]
