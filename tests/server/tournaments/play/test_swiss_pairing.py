"""Swiss pairing, by named examples and against a pairer that tries everything."""

from random import Random

import pytest

from crescent_server.tournaments.formats.base import SwissPlayer
from crescent_server.tournaments.formats.dutch import brackets, criteria, lookahead
from crescent_server.tournaments.formats.swiss_matching import pair
from tests.server.tournaments.play.brute_force_swiss import brute_force
from tests.support.swiss import Event


def paired(half_points, met="", free="", floats=None, rounds_left=1, unplayed=""):
    """Players are 1 to 9, by rank. "13 24" is two games, here and in the answer."""
    players = [
        SwissPlayer(
            id,
            int(score),
            free.count(id),
            [game.replace(id, "") for game in met.split() if id in game],
            (floats or {}).get(id, [0, 0]),
            None if unplayed is None else unplayed.count(id),
        )
        for id, score in zip("123456789", half_points, strict=False)
    ]
    return " ".join(map("".join, pair(players, rounds_left)))


@pytest.mark.parametrize(
    ("scores", "pairs"), [("", ""), ("0", "1"), ("00", "12"), ("00000000", "15 26 37 48"), ("0000000", "14 25 36 7")]
)
def test_in_the_first_round_the_upper_half_meets_the_lower(scores, pairs):
    assert paired(scores) == pairs


def test_a_transposition_changes_the_lowest_pairs_it_can():
    assert paired("22222222", met="37") == "15 26 38 47"


def test_an_exchange_swaps_the_players_nearest_the_middle():
    assert paired("222222", met="14 15 16") == "13 25 46"


def test_the_lowest_of_an_odd_group_meets_the_highest_of_the_next():
    assert paired("222000") == "12 34 56"


def test_another_floats_if_the_lowest_has_met_all_of_the_next_group():
    assert paired("444200", met="34") == "13 24 56"


def test_the_leaders_meet_even_if_that_widens_the_gaps_below():
    assert paired("886420", met="34 35 56") == "12 36 45"


def test_the_leaders_are_parted_if_the_rest_would_have_to_repeat():
    assert paired("4400", met="34") == "13 24"


@pytest.mark.parametrize("floats", [[-1, 0], [0, -1]])
def test_a_player_does_not_float_down_again_within_two_rounds(floats):
    assert paired("222000", floats={"3": floats}) == "13 24 56"


@pytest.mark.parametrize("floats", [[1, 0], [0, 1]])
def test_a_player_does_not_float_up_again_within_two_rounds(floats):
    assert paired("222000", floats={"4": floats}) == "12 35 46"


def test_the_older_float_is_repeated_rather_than_the_newer():
    assert paired("222000", floats={"1": [-1, 0], "2": [0, -1], "3": [-1, 0]}) == "13 24 56"


def test_the_bye_passes_over_those_who_have_had_a_free_point():
    assert paired("42222", free="45") == "12 45 3"


def test_once_all_have_had_a_free_point_the_bye_goes_to_the_lowest_again():
    assert paired("422", free="123") == "12 3"


def test_the_bye_moves_up_to_avoid_a_repeat():
    assert paired("420", met="12") == "13 2"


def test_the_bye_goes_to_whoever_the_dutch_order_leaves_over():
    assert paired("22222", met="13 14") == "15 23 4"


def test_under_the_earlier_rules_the_lowest_takes_the_bye_even_if_the_rest_need_an_exchange():
    assert paired("22222", met="13 14", unplayed=None) == "12 34 5"


def test_the_bye_goes_to_one_who_has_missed_the_fewest_games():
    assert paired("222", unplayed="233") == "23 1"


def test_missed_games_weigh_more_for_the_bye_than_an_earlier_float():
    assert paired("222", unplayed="13", floats={"2": [-1, 0]}) == "13 2"


def test_the_bye_moves_up_within_its_score_to_let_the_leaders_meet():
    assert paired("44000", met="34") == "12 35 4"


def test_a_game_is_repeated_before_a_free_point_is():
    assert paired("422", met="23", free="23") == "23 1"


def test_forced_repeats_are_as_few_as_can_be():
    assert paired("4420", met="12 13 14 34 24") == "14 23"


def test_a_rival_who_has_left_is_ignored():
    assert paired("22", met="19") == "12"


def test_the_only_two_unbeaten_of_nine_meet_in_the_last_round():
    finals = 0
    for seed in range(40):
        event = Event(9, Random(seed), draws=0, forfeits=0)
        for rounds_left in (4, 3, 2):
            event.play(pair(event.players, rounds_left))
        unbeaten = [player.id for player in event.players if player.half_points == 6]
        if len(unbeaten) == 2:
            finals += 1
            assert pair(event.players, 1)[0] == unbeaten
    assert finals >= 5


# After 12 34 56, the games left would form the triangles 135 and 246, which cannot be paired.
TRAP = {"half_points": "442200", "met": "14 25 36 16 23 45"}


def test_the_best_pairing_stands_in_the_last_round():
    assert paired(**TRAP, rounds_left=1) == "12 34 56"


def test_a_pairing_that_forces_a_repeat_later_gives_way_to_the_next_best():
    assert paired(**TRAP, rounds_left=2) == "12 35 46"


def test_the_best_pairing_stands_if_a_later_repeat_is_forced_anyway():
    assert paired(**TRAP, rounds_left=4) == "12 34 56"


def test_the_best_pairing_stands_if_the_look_ahead_gives_up(monkeypatch):
    monkeypatch.setattr(lookahead, "_EFFORT", 0)
    assert paired(**TRAP, rounds_left=2) == "12 34 56"


@pytest.mark.parametrize("count", range(2, 11))
def test_any_history_is_paired_as_brute_force_pairs_it(count):
    for seed in range(8):
        random = Random(seed)
        event = Event(count, random, draws=random.choice([0, 0.3, 0.9]), forfeits=random.choice([0, 0.2]))
        for _ in range(count):
            event.play_at_random()
            players = [player._replace(unplayed=None) for player in event.players] if seed % 4 == 3 else event.players
            assert pair(players, 1) == brute_force(players), players


def test_a_group_that_has_mostly_met_is_exchanged_as_brute_force_does_it():
    for seed in range(45):
        event = Event(8 + seed % 3, Random(seed), draws=1, forfeits=0)
        for _ in range(6):
            event.play_at_random()
        players = [player._replace(half_points=6) for player in event.players]
        assert pair(players, 1) == brute_force(players), players


@pytest.mark.parametrize("count", range(4, 9))
def test_a_long_event_looks_ahead_as_brute_force_does(count):
    for seed in range(12):
        event = Event(count, Random(seed), forfeits=seed % 2 * 0.1)
        for rounds_left in range(count - 1 + count % 2, 0, -1):
            pairs = pair(event.players, rounds_left)
            # With more rounds to go, brute force is too slow.
            assert rounds_left > 5 or pairs == brute_force(event.players, rounds_left), event.players
            event.play(pairs)


@pytest.mark.parametrize("count", [40, 75])
def test_leaving_out_the_players_far_below_a_bracket_changes_nothing(count, monkeypatch):
    event = Event(count, Random(count), draws=0.05)
    for _ in range(6):
        pairs = pair(event.players, 1)
        with monkeypatch.context() as patch:
            patch.setattr(brackets, "_within_reach", lambda pool, waiting, *_: waiting)
            assert pair(event.players, 1) == pairs
        event.play(pairs)


def test_the_greater_criteria_hold_when_the_weights_have_no_room_for_the_least(monkeypatch):
    # Room to count three floaters, and none to see that 2 floats again.
    monkeypatch.setattr(criteria, "MAX_COST", 4 * 6**4)
    assert paired("222000", met="12", floats={"2": [-1, -1]}) == "13 24 56"
