"""What each player is told of their own part."""

import pytest

from crescent_server.race.results import Person
from crescent_server.tournaments.acts import admission, controls, corrections, reversal
from crescent_server.tournaments.model.state import Entrant
from crescent_server.tournaments.play import registration
from crescent_server.tournaments.standings import standings
from crescent_server.tournaments.views.notices import RECENT_LINES, STRANGER, told_to_each
from crescent_server.tournaments.views.tournament_views import own_tournament
from crescent_shared.language import Refusal
from tests.support.night import Night


def test_somebody_knocked_out_is_told_so():
    night = Night("knockout", "abcd")
    night.round(a=9, b=9, c=1, d=1)
    assert night.notices("d") == ["You went out in round 1. You can stay and watch."]


def test_the_finalists_are_told_their_places():
    night = Night("knockout", "abcde")
    while not night.state.is_over:
        night.round(a=9, b=8, c=7, d=6, e=5)
    assert night.notices("a") + night.notices("b") == ["You are the champion!", "Your final place: 2 of 5."]


def test_a_bye_and_a_round_sat_out_are_told_apart():
    swiss, round_robin = Night("swiss", "abc"), Night("round_robin", "abc")
    for night in (swiss, round_robin):
        night.act(controls.open_next, None)
    assert swiss.notices("c") + round_robin.notices("a") == ["You have a bye this round.", "You sit this round out."]


def test_somebody_withdrawn_by_the_organiser_is_told_why():
    night = Night("series", "abc")
    night.round(a=1)
    night.act(admission.withdraw, "c", reason="went home")
    assert night.notices("c") == ["The organiser has withdrawn you. The reason: went home"]


def test_they_are_still_told_after_a_long_log():
    night = Night("series", "abc")
    night.round(a=1)
    night.act(admission.withdraw, "c")
    for number in range(RECENT_LINES):
        night.act(controls.announce, f"News {number}")
    assert "The organiser has withdrawn you." in night.notices("c")


def test_both_players_hear_of_a_correction_and_nobody_else():
    night = Night("swiss", "abcd")
    night.round(a=9, b=9, c=1, d=1)
    night.correct(1, "c", 1)
    told = "Boss corrected round 1: c goes from place 2 to place 1."
    assert [player for player in "abcd" if told in night.notices(player)] == ["a", "c"]


def test_an_undone_rerun_is_not_followed_by_news_of_the_one_before():
    night = Night("swiss", "abcd")
    night.round(a=9, b=9, c=1, d=1)
    night.act(corrections.rerun)
    night.report(*night.open_heats()[0], lambda _player: 1)
    night.act(corrections.rerun)
    night.act(reversal.undo, None, 9)
    assert [notice for notice in night.notices("a") if "rerun" in notice or "void" in notice] == [
        "The rerun of round 1 was undone. Games that were over before it count again."
    ]


def test_an_undone_rerun_is_told_until_the_next_round():
    night = Night("series", "ab")
    night.round(a=9, b=1)
    night.act(corrections.rerun)
    night.act(reversal.undo, None, 9)
    assert night.notices("a")[-1] == "The rerun of round 1 was undone. Games that were over before it count again."
    night.round(a=9, b=1)
    assert night.notices("a") == ["You are in. Your round will find you when it opens."]


def test_a_void_round_is_told_until_it_has_been_played_again():
    night = Night("series", "ab")
    night.round(a=9, b=1)
    night.act(corrections.rerun)
    assert night.notices("a")[0] == "Round 1 is void, and is played again on a new deal."
    night.leg(lambda _: 1)
    assert night.notices("a") == ["You are in. Your round will find you when it opens."]


def test_an_applicant_is_told_once_there_is_no_place():
    night = Night("knockout", "ab")
    night.state.options.registration = False
    night.join("late")
    night.act(controls.open_next, None)
    assert night.notices("late") == ["You cannot be admitted.", "The bracket is drawn, so nobody can be added."]


def test_a_latecomer_is_told_that_the_open_round_is_not_theirs():
    night = Night("series", "ab")
    night.act(controls.open_next, None)
    night.act(admission.add_roster, [Entrant(id="c", name="c")], 9)
    assert "drawn without you" in night.notices("c")[0]


def test_the_organiser_is_warned_of_members_who_have_not_joined():
    night = Night("series", "ab")
    night.act(admission.admit, "c", [Person(id="c", name="Cat")], 9)
    with pytest.raises(Refusal, match="miss this round: Cat"):
        night.act(controls.open_next, None, ask_first=True)


def test_a_rerun_that_leaves_nothing_to_restore_promises_no_undo():
    night = Night("series", "ab")
    night.act(controls.open_next, None)
    with pytest.raises(Refusal, match=r"new deal\. No match is over, so this cannot be undone\.$"):
        night.act(corrections.rerun, ask_first=True)


def test_nobody_hears_of_a_correction_that_changes_nothing():
    night = Night("series", "ab")
    night.round(a=2, b=1)
    night.correct(1, "b", 2)
    assert night.state.log[-1].act == "open_next"


def test_everybody_is_told_why_a_round_is_run_again_for_as_long_as_it_lasts():
    night = Night("series", "ab")
    night.round(a=9, b=1)
    night.act(corrections.rerun, reason="The power failed")
    night.act(controls.start_now)
    assert "The power failed" in told_to_each(night.state, standings(night.state))[STRANGER].part("en").news[0]


def test_more_time_for_one_match_is_told_and_leaves_the_common_clock_alone():
    night = Night("knockout", "abcd")
    night.act(controls.open_next, None)
    night.act(controls.start_now)
    before = night.view
    night.act(controls.extend, 300, before.matches[0].room, night.moment)
    after = night.view
    assert (after.common_ms, [match.extra_ms for match in after.matches]) == (before.common_ms, [300_000, 0])
    assert night.notices("a")[0].startswith("More time for a, d: 5")


def test_an_announcement_that_is_repeated_is_a_new_one():
    night = Night("series", "ab")
    for number in (1, 2):
        night.act(controls.announce, "Tea")
        assert night.view.announcement_number == number


@pytest.mark.parametrize("format", ["knockout", "round_robin"])
def test_members_who_miss_the_only_draw_are_not_promised_a_place(format):
    night = Night(format, "ab")
    night.act(admission.admit, "c", [Person(id="c", name="Cat")], 9)
    with pytest.raises(Refusal, match=r"for all rounds, and leaves out.*Cat"):
        night.act(controls.open_next, None, ask_first=True)
    night.act(controls.open_next, None)
    assert night.notices("boss") == [] and not own_tournament(night.state, "c").invited


def test_readmission_after_the_end_is_warned_of():
    night = Night("series", "abc", rounds=1)
    night.round(a=9, b=1, c=2)
    night.act(admission.disqualify, "a")
    with pytest.raises(Refusal, match="may change its final table"):
        night.act(admission.admit, "a", [], 9, ask_first=True)


def test_a_rosters_player_is_told_that_they_are_a_guest_elsewhere():
    night = Night("series", "a")
    night.do(registration.join(Entrant(id="c8b1", name="Guest C8B1"), 9))
    assert night.notices("c8b1")[-1].startswith("Here you are Guest C8B1.") and len(night.notices("a")) == 1


def test_somebody_who_has_missed_the_final_is_promised_no_round():
    night = Night("series", "abc", rounds=1, finalists=2)
    night.round(a=3, b=2, c=1)
    assert [player for player in "abc" if "not in the final" in night.notices(player)[0]] == ["c"]
