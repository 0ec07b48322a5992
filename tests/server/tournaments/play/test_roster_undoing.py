"""An import can be taken back until a round is drawn with its players."""

import pytest

from crescent_server.tournaments.acts import admission, controls, reversal
from crescent_server.tournaments.model.state import Entrant
from crescent_shared.language import Refusal
from tests.support.night import Night


def import_names(night, names):
    night.act(admission.add_roster, [Entrant(id=name, name=name, from_roster=True) for name in names], 99)
    return night.state.lines_logged


def test_only_the_players_of_that_import_go():
    night = Night("series", "a")
    line = import_names(night, "bc")
    import_names(night, "d")
    night.act(reversal.undo, line, 99)
    assert [entry.id for entry in night.state.entries()] == ["a", "d"]


def test_one_of_them_who_was_withdrawn_cannot_come_back():
    night = Night("series", "a")
    line = import_names(night, "bc")
    night.act(admission.withdraw, "b")
    night.act(reversal.undo, line, 99)
    assert not any(line.may_undo for line in night.account.log)


@pytest.mark.parametrize("format", ["series", "swiss", "round_robin"])
def test_a_latecomer_who_is_taken_back_is_not_paired(format):
    night = Night(format, "abc")
    night.round(a=3, b=2, c=1)
    import_names(night, "d")
    night.act(reversal.undo, None, 99)
    night.act(controls.open_next, None)
    assert {player for pair in night.pairs for player in pair} <= set("abc") == set(night.state.seeds)


def test_it_is_too_late_once_a_round_is_drawn():
    night = Night("series", "a")
    line = import_names(night, "bc")
    night.act(controls.open_next, None)
    with pytest.raises(Refusal, match="A round has been drawn since"):
        night.act(reversal.undo, line, 99)
