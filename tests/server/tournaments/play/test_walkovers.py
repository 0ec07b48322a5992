"""In a round robin, a game against somebody who has left, or had not yet entered."""

import pytest

from crescent_server.tournaments.acts import admission, controls
from crescent_server.tournaments.model.state import Entrant
from crescent_server.tournaments.views.past_rounds import past_round
from crescent_shared.language import Refusal
from tests.support.night import Night

LATE = [Entrant(id="late", name="Late")]


def results(night, number):
    return {row.id: row for match in past_round(night.state, number).matches for row in match.players}


def test_a_latecomer_is_warned_of_and_then_named_as_the_one_who_forfeits():
    night = Night("round_robin", "abc")
    night.round(b=2, c=1)
    assert (results(night, 1)["a"].points, results(night, 1)["a"].walkover) == (0, None)
    with pytest.raises(Refusal, match="Late forfeits the rounds so far"):
        night.act(admission.add_roster, LATE, 9, ask_first=True)
    night.act(admission.add_roster, LATE, 9)
    assert (results(night, 1)["a"].points, results(night, 1)["a"].walkover.name) == (1, "Late")


@pytest.mark.parametrize("rounds_before_leaving", range(1, 5))
def test_each_round_gives_the_points_that_the_standings_have(rounds_before_leaving):
    night = Night("round_robin", "abcde")
    for number in range(5):
        if number == rounds_before_leaving:
            night.act(admission.withdraw, "b")
        night.round(a=5, b=4, c=3, d=2, e=1)
    for row in night.view.standings:
        shown = [results(night, number).get(row.id) for number in range(1, 6)]
        assert [one.points if one else 0 for one in shown] == [points or 0 for points in row.rounds]


def test_the_winner_is_told_who_forfeits():
    night = Night("round_robin", "abc")
    night.act(controls.open_next, None)
    night.act(admission.add_roster, LATE, 9)
    assert night.notices("a") == ["You win this round, since Late forfeits."]


def test_a_match_with_no_opponent_says_what_it_is_worth():
    swiss, night = Night("swiss", "abc"), Night("round_robin", "abc")
    for each in (swiss, night):
        each.act(controls.open_next, None)
    assert [{match.alone for match in each.view.matches} for each in (swiss, night)] == [{None, "bye"}, {None, "rest"}]
    night.act(admission.add_roster, LATE, 9)
    assert {match.alone for match in night.view.matches} == {None, "walkover"}


def test_everybody_is_told_whose_games_are_set_aside():
    night = Night("round_robin", "abcd")
    night.round(a=4, b=3, c=2, d=1)
    night.act(admission.withdraw, "d")
    assert all(night.notices(player)[-1].endswith("count for nobody: d") for player in ("a", "boss"))


def test_the_final_table_still_says_whose_games_are_set_aside():
    night = Night("round_robin", "abcd")
    night.round(a=4, b=3, c=2, d=1)
    night.act(admission.withdraw, "d")
    while not night.view.champions:
        night.round(a=4, b=3, c=2)
    assert night.notices("a")[-1].endswith("count for nobody: d")


def test_a_disqualification_warns_of_what_it_takes_from_others():
    night = Night("round_robin", "abcd")
    night.round(a=4, b=3, c=2, d=1)
    with pytest.raises(Refusal, match="count for nobody"):
        night.act(admission.disqualify, "d", ask_first=True)


def test_nobodys_games_are_set_aside_while_they_may_have_played_enough():
    night = Night("round_robin", "abcd")
    night.round(a=4, b=3, c=2, d=1)
    night.act(controls.open_next, None)
    night.act(admission.withdraw, "d")
    assert not any("count for nobody" in notice for notice in night.notices("boss"))


def test_a_round_that_opens_no_room_is_still_another_leg():
    night = Night("round_robin", "abc")
    night.round(b=2, c=1)
    night.act(admission.withdraw, "c")
    before = night.view.leg
    night.act(controls.open_next, None)
    assert not night.open_heats() and night.view.leg > before
