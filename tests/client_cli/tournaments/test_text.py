"""Names, times and links as the terminal reads and writes them."""

import pytest
from rich.cells import cell_len

from crescent_cli.tournaments.text.link_sheet import link_sheet
from crescent_cli.tournaments.text.past_rounds import round_lines
from crescent_cli.tournaments.text.tournaments import match_lines, standings_lines
from crescent_cli.ui.screens.canvas import Canvas
from crescent_cli.ui.text.layout import safe
from crescent_cli.ui.text.times import read_start
from crescent_shared.language import Refusal
from crescent_shared.protocol import replies
from tests.client_cli.later_server import ANN, tournament

JOINED = ["می\u200cخواهم", "🏳\ufe0f\u200d🌈", "👩\u200d💻", "7\ufe0f\u20e3"]


@pytest.mark.parametrize("name", JOINED)
def test_a_needed_joiner_is_printed_with_its_neighbours(name):
    assert name in safe(name)


@pytest.mark.parametrize("name", JOINED)
def test_a_joined_name_leaves_its_row_as_wide_as_the_screen(name):
    canvas = Canvas(20, 1)
    canvas.put(0, 0, name)
    assert cell_len(canvas.text()[0]) == 20


def test_the_longest_name_leaves_its_status_and_points_in_view():
    row = ANN | {"name": "W" * 64, "place": 1, "points": 2, "status": "disqualified", "rounds": [2]}
    _header, line = standings_lines(replies.Tournament(**tournament(standings=[row])))
    assert "(disqualified)" in line and len(line) < 80


@pytest.mark.parametrize("typed", ["2027-01-05 9:00 +01:00", "2027-01-05T09:00:00+01:00", "2027-01-05 09:00 CET"])
def test_a_time_keeps_the_zone_that_it_gives(typed):
    assert read_start(typed)["starts_at"] == "2027-01-05T09:00:00+01:00"


@pytest.mark.parametrize("typed", ["tomorrow", "2027-01-05", "2027-13-05 19:00", "2027-01-05 19:00 Mars/Base"])
def test_what_is_not_a_time_is_refused(typed):
    with pytest.raises(Refusal):
        read_start(typed)


def test_a_name_on_the_printed_sheet_is_only_text():
    assert "<b>" not in link_sheet("<b>", [("<b>", "http://localhost/t/A#<b>")])


def test_a_bot_keeps_its_label_in_the_standings():
    row = ANN | {"place": 1, "points": 2, "bot": True}
    assert "Ann (bot)" in standings_lines(replies.Tournament(**tournament(standings=[row])))[1]


def test_a_correction_of_others_leaves_an_absent_player_absent():
    rows = [
        replies.MatchResult(id=name, name=name, place=place, points=0, games=[])
        for name, place in [("Ann", 1), ("Bob", None)]
    ]
    match = replies.PastMatch(players=rows, bye=False, decided=True, corrected=True)
    ann, bob = round_lines(replies.PastRound(round=1, matches=[match]))[-2:]
    assert (ann.split()[-1], bob.split()[-1]) == ("corrected", "absent")


def test_a_forfeit_is_not_called_an_absence():
    rows = [replies.MatchResult(id="bob", name="Bob", place=None, points=0, games=[], forfeit=True)]
    match = replies.PastMatch(players=rows, bye=False, decided=True, corrected=False)
    assert round_lines(replies.PastRound(round=1, matches=[match]))[-1].endswith("forfeit")


def test_a_match_of_several_games_shows_its_score():
    rows = [{"id": name, "name": name, "place": 1, "points": 0} for name in ("Ann", "Bob")]
    match = {"round": 1, "room": "ROOM", "players": ["Ann", "Bob"], "finished": False, "wins": [1, 0]}
    assert "Ann 1–0 Bob" in match_lines(replies.Tournament(**tournament(round=1, standings=rows, matches=[match])))[1]
