"""What the players of a knockout's match are told between its games, and what an organiser is warned of."""

import pytest

from crescent_server.tournaments.acts import base, controls, corrections
from crescent_shared.language import Refusal
from tests.support.night import Night


@pytest.fixture
def night():
    night = Night("knockout", "abcd", best_of=3, seeding="roster")
    night.act(controls.open_next, None)
    return night


def test_the_winner_of_the_first_game_is_told_to_stay(night):
    pairing, heat = night.open_heats()[0]
    night.report(pairing, heat, {"a": 2, "d": 1}.get)
    assert night.notices("a")[0].startswith("Your match goes on.")


def test_each_game_has_its_number_and_the_score(night):
    night.leg({"a": 4, "b": 3, "c": 2, "d": 1}.get)
    assert night.notices("d")[:2] == ["Game 2 of up to 3.", "You have won 0 and lost 1."]


def test_whoever_goes_out_by_seed_is_told_so():
    night = Night("knockout", "abcd", seeding="roster")
    night.round(a=1, b=2, c=1, d=1)
    assert "one more game" in night.notices("d")[0]
    night.leg(lambda _: 1)
    assert [player for player in "cd" if "higher seed went on" in night.notices(player)[-1]] == ["d"]


def test_an_extension_is_news_only_during_its_game(night):
    night.act(controls.start_now)
    night.act(controls.extend, 60, None, night.moment)
    assert any("more time" in notice for notice in night.notices("a"))
    night.leg({"a": 4, "b": 3, "c": 2, "d": 1}.get)
    assert not any("more time" in notice for notice in night.notices("a"))


def test_closing_warns_that_the_absent_lose_the_match(night):
    night.act(controls.start_now)
    with pytest.raises(Refusal, match="The absent lose their match"):
        night.act(controls.close_round, None, ask_first=True)


@pytest.mark.parametrize("act", [corrections.rerun, lambda state: controls.close_round(state, 1)])
def test_an_act_about_one_game_is_refused_in_the_next(night, act):
    asked_in = night.view.leg
    night.leg({"a": 4, "b": 3, "c": 2, "d": 1}.get)
    night.act(controls.start_now)
    with pytest.raises(Refusal, match="Another round or game has begun"):
        night.act(base.in_leg(asked_in, act))
    night.act(base.in_leg(night.view.leg, act))


def test_the_loser_of_a_level_final_is_told_why():
    night = Night("knockout", "ab", seeding="roster")
    night.round(a=1, b=1)
    night.leg(lambda _: 1)
    assert night.notices("b") == ["Your final place: 2 of 2.", "Your match ended level, so the higher seed went on."]
