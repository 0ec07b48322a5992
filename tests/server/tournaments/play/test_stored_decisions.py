"""A later rule changes nothing that was decided."""

import pytest

from crescent_server.times import NO_TIME
from crescent_server.tournaments import standings
from crescent_server.tournaments.formats import FORMATS
from crescent_server.tournaments.formats.base import Format
from crescent_server.tournaments.model import events
from crescent_server.tournaments.play.apply import apply
from crescent_server.tournaments.views.tournament_views import report_view
from tests.support.night import Night


def report_from(entries):
    state = None
    for entry in entries:
        for event in events.EVENTS.validate_json(entry):
            state = apply(state, event, 0)
    return report_view(state, NO_TIME, for_organiser=True)


@pytest.mark.parametrize("name", FORMATS)
def test_a_finished_tournament_keeps_its_figures_under_other_rules(name, monkeypatch):
    night = Night(name, "abcde")
    while not night.state.is_over:
        night.round(a=5, b=4, c=3, d=2, e=1)
    before = report_from(night.entries)
    for rule in ("points", "ranking", "tie_breaks"):
        monkeypatch.setattr(type(FORMATS[name]), rule, lambda *_: pytest.fail("a rule was asked again"))
    monkeypatch.setattr(standings, "_placed", lambda *_: pytest.fail("the places were worked out again"))
    assert report_from(night.entries) == before and before.tournament.standings[0].id == "a"


def test_a_running_tournament_keeps_the_points_of_its_played_matches(monkeypatch):
    night = Night("swiss", "abcd")
    night.round(a=5, b=4, c=3, d=2)
    monkeypatch.setattr(Format, "points", lambda _, ranking: dict.fromkeys(ranking, 7))
    assert [row.points for row in report_from(night.entries).tournament.standings] == [1, 1, 0, 0]


def test_a_correction_after_the_end_changes_the_final_standings():
    night = Night("series", "ab", rounds=1)
    night.round(a=5, b=4)
    night.correct(1, "b", 1)
    assert [row.player for row in night.state.final.rows] == ["b", "a"]
