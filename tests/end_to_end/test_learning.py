"""The lesson, the ways to play and the review, as commands."""

import json

from crescent_cli.commands.option_groups import RaceOptions, RuleOptions
from crescent_shared.game.lesson import STEPS
from crescent_shared.game.record import Record
from tests.support.lines import SEED, known_win, thrown_away
from tests.support.programs import run


def test_the_guided_deal_is_won_line_by_line(tmp_path):
    done = run("crescent", "learn", home=tmp_path, input="".join(f"{step.move}\n" for step in STEPS))
    assert "You won!" in done.stdout


def test_other_flags_override_the_mode():
    sprint = RaceOptions().settings(RuleOptions(mode="sprint", wrap=False))
    longer = RaceOptions(time_limit=9).settings(RuleOptions(mode="easy", rules="strict"))
    assert (sprint["time_limit"], sprint["rules"]["wrap"], sprint["rules"]["reshuffles"]) == (300, False, 3)
    assert (longer["time_limit"], longer["rules"]["reshuffles"], RaceOptions().settings(RuleOptions())) == (9, 3, {})


def test_the_aids_are_typed_in_plain(tmp_path):
    shown = run("crescent", "solo", SEED, home=tmp_path, input="find 10h\npreview\n").stdout
    for words in ("10♥: a under 3; g under 5", "a reshuffle: a QC, b 4C", "Can go home: b 2C", "Needed next: +C 2C"):
        assert words in shown


def test_review_gives_a_line_for_each_record_and_names_a_bad_one(tmp_path):
    records = [Record(SEED, moves=moves).to_json() for moves in (thrown_away(), ("a>b",), known_win())]
    done = run("crescent", "review", "-", "--json", home=tmp_path, input="\n".join(map(json.dumps, records)))
    lost, illegal, won = map(json.loads, done.stdout.splitlines())
    assert lost["turning_points"][0].keys() == {"move", "played", "better", "cost"}
    assert (done.returncode, illegal["error"]["line"]) == (1, 2)
    assert won == {"reachable": [96] * (len(known_win()) + 1), "turning_points": []}


def test_replay_finds_solo_games_and_tries_one_again(tmp_path):
    run("crescent", "solo", SEED, home=tmp_path, input=" ".join(known_win()[:9]) + "\n")
    assert "Solo game 1: move 4 of 9" in run("crescent", "replay", home=tmp_path, input="4\nagain\n").stdout
    assert json.loads((tmp_path / "solo.json").read_text())["moves"] == list(known_win()[:4])
