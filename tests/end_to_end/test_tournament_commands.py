"""`crescent tournament` for a league and its season, in scripts and at a terminal."""

import json
import os
import pty
import re
import subprocess
from types import SimpleNamespace

import pytest

from tests.client_cli.command_line import crescent
from tests.support.programs import BIN, ENVIRONMENT, Server, http_get, run


@pytest.fixture(scope="module")
def league(tmp_path_factory):
    """Ann, from the roster, has played its only round. The organiser then closed it, and made the next edition."""
    folder = tmp_path_factory.mktemp("league")
    (folder / "roster.csv").write_text("Marsh,Ann\nKeel,Bob\n")

    def by(who, *arguments, typed=""):
        return crescent("tournament", *arguments, "--server", server.url, home=folder / who, typed=typed)

    def in_tokyo(who, *arguments, typed=""):
        variables = {"TZ": "Asia/Tokyo", "CRESCENT_SERVER": server.url}
        done = run("crescent", "tournament", *arguments, home=folder / who, input=typed, **variables)
        assert done.returncode == 0, done.stderr
        return done.stdout

    with Server(folder) as server:
        flags = ["--window", "1w", "--rounds", 1, "--no-winnable", "--countdown", 0, "--starts-at", "2999-01-05 19:00"]
        roster = ["--roster", folder / "roster.csv", "--columns", "2,1", "--first-line", 1, "--save", folder / "a.html"]
        created = json.loads(in_tokyo("boss", "create", "Liga", "--name", "Boss", *flags, *roster, "--json"))
        code = created["tournament"]
        by("boss", "next", code)
        played = in_tokyo("ann", "join", created["invitations"][0]["invitation"], typed="start\n*\nstop\nquit\n")
        closed = by("boss", "close", code)
        later = json.loads(by("boss", "edition", code, "Liga 2", "--json").out)["tournament"]
        yield SimpleNamespace(
            by=by, folder=folder, created=created, code=code, played=played, closed=closed, later=later
        )


def test_a_league_advances_by_itself_and_starts_in_the_local_zone(league):
    options = league.created["options"]
    assert (options["auto_advance"], options["starts_at"]) == (0, "2999-01-05T10:00:00+00:00")
    assert options["zone"] == "Asia/Tokyo"


def test_a_visitor_reads_a_past_round(league):
    assert re.search(r"Results of round 1\n.*\n1 +Ann Marsh +2 ", league.by("visitor", "round", league.code).out)


def test_the_printed_sheet_has_a_slip_for_each_link(league):
    assert (league.folder / "a.html").read_text().count("<section") == 2


def test_a_player_is_told_the_deadline_in_their_own_zone(league):
    assert re.search(r"It must end by [-\d]+ [:\d]+ JST", league.played)


def test_a_script_is_warned_of_what_an_act_destroys_and_goes_on(league):
    assert "Every run stops" in league.closed.err and "finished" in league.closed.out


def test_a_roster_player_is_signed_in_for_other_commands(league):
    rows = json.loads(league.by("ann", "list", "--json").out)["tournaments"]
    assert {row["tournament"] for row in rows} == {league.code, league.later}


def test_a_roster_player_with_a_second_identity_is_the_same_player_in_the_next_edition(league):
    league.by("bob", "join", league.created["invitations"][1]["invitation"])
    league.by("bob", "create", "His own", "--name", "Robert", "--no-winnable")
    assert "Bob Keel" in league.by("bob", "join", league.later, typed="players\nquit\n").out


def test_the_season_counts_the_finished_edition(league):
    assert re.search(r"1 +Ann Marsh +2 ", league.by("visitor", "season", league.later).out)


def test_the_calendar_is_at_the_address_that_is_printed(league):
    assert b"VCALENDAR" in http_get(league.by("ann", "calendar", league.code).out.strip())[2]


def test_a_personal_link_is_taken_with_the_identity_that_one_has(league):
    link = re.search(r"http\S+", league.by("boss", "add", league.later, "Cy").out)[0]
    told = league.by("boss", "join", link, "--as-me", typed="quit\n").out
    assert "You are in" in told and "Type organise" in told


def test_at_a_terminal_an_act_that_is_not_agreed_to_changes_nothing(league):
    keyboard, terminal = pty.openpty()
    os.write(keyboard, b"n\n")
    done = subprocess.run(
        [BIN / "crescent", "tournament", "cancel", league.later],
        env=ENVIRONMENT | {"CRESCENT_HOME": str(league.folder / "boss")},
        stdin=terminal,
        stdout=terminal,
        stderr=terminal,
        timeout=120,
    )
    shown = os.read(keyboard, 65_536)
    os.close(keyboard)
    os.close(terminal)
    assert done.returncode == 1 and b"Nothing was changed" in shown
