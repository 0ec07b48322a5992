"""Acts that are right alone, in orders that went wrong."""

import pytest

from crescent_server.tournaments import seasons
from crescent_server.tournaments.acts import controls, entry_transfer, renames, reversal
from crescent_shared.language import Refusal
from tests.support.night import Night


def test_a_claim_after_a_cancellation_takes_the_claimers_own_entry_off_the_table():
    night = Night("series", ["own"])
    night.join("link", from_roster=True)
    night.act(controls.cancel)
    night.act(lambda state: entry_transfer.claim(state, "link", "own", bot=False))
    assert [(row.id, row.name) for row in night.view.standings] == [("own", "link")]


@pytest.mark.parametrize("renamed", ["a", "link"])
def test_a_moved_entry_is_not_given_back_once_either_holder_has_a_new_name(renamed):
    night = Night("series", "ab")
    night.act(entry_transfer.hand_over, "a", "link")
    night.do(renames.rename(renamed, "New"))
    with pytest.raises(Refusal, match="cannot be undone"):
        night.act(reversal.undo, 1, 1000)


def _missed_replay():
    night = Night("knockout", "ab")
    night.round(a=5, b=5)
    night.leg({"a": 5}.get)
    return night


def test_somebody_who_played_a_game_and_missed_its_replay_scores_in_the_season():
    assert seasons.edition(_missed_replay().state).points == {"a": 2, "b": 1}


def test_an_edition_under_the_second_scoring_keeps_its_points_in_the_season():
    night = _missed_replay()
    night.state.scoring = 2
    assert seasons.edition(night.state).points == {"a": 2, "b": 0}
