"""The lesson, the ways to play and the review, as commands."""

import json

from crescent_cli.commands.option_groups import RaceOptions, RuleOptions
from crescent_shared.game.lesson import STEPS
from crescent_shared.game.record import Record
from tests.client_cli.command_line import crescent
from tests.support.lessons import wander
from tests.support.lines import SEED, known_win, thrown_away


def test_the_guided_deal_is_won_line_by_line(tmp_path):
    done = crescent("learn", home=tmp_path, typed="".join(f"{step.move}\n" for step in STEPS))
    assert "You won!" in done.out


def test_a_random_player_is_told_what_to_type_and_wins_by_it(tmp_path):
    tried = [move for move, _ in wander(0)[:-20]]
    done = crescent("learn", home=tmp_path, typed="\n".join([*tried, "board", "collect", ""]))
    assert "leave others stuck" in done.out and "Type: collect" in done.out and "You won!" in done.out


def test_other_flags_override_the_mode():
    sprint = RaceOptions().settings(RuleOptions(mode="sprint", wrap=False))
    longer = RaceOptions(time_limit=9).settings(RuleOptions(mode="easy", rules="strict"))
    assert (sprint["time_limit"], sprint["rules"]["wrap"], sprint["rules"]["reshuffles"]) == (300, False, 3)
    assert (longer["time_limit"], longer["rules"]["reshuffles"], RaceOptions().settings(RuleOptions())) == (9, 3, {})


def test_the_aids_are_typed_in_plain(tmp_path):
    shown = crescent("solo", SEED, home=tmp_path, typed="find 10h\npreview\n").out
    for words in ("10♥: a under 3; g under 5", "a reshuffle: a QC, b 4C", "Can go home: b 2C", "Needed next: +C 2C"):
        assert words in shown


def test_review_gives_a_line_for_each_record_and_names_a_bad_one(tmp_path):
    records = [Record(SEED, moves=moves).to_json() for moves in (thrown_away(), ("a>b",), known_win())]
    done = crescent("review", "-", "--json", home=tmp_path, typed="\n".join(map(json.dumps, records)), status=1)
    lost, illegal, won = map(json.loads, done.out.splitlines())
    assert lost["turning_points"][0].keys() == {"move", "played", "better", "cost"}
    assert illegal["error"]["line"] == 2
    assert won == {"reachable": [96] * (len(known_win()) + 1), "turning_points": []}


def test_a_plain_review_reads_no_graph_aloud(tmp_path):
    record = json.dumps(Record(SEED, moves=known_win()).to_json())
    drawn, plain = (crescent("review", "-", *flag, home=tmp_path, typed=record).out for flag in ([], ["--plain"]))
    assert "█" in drawn and "█" not in plain and "not proofs" in plain


def test_replay_finds_solo_games_and_tries_one_again(tmp_path):
    crescent("solo", SEED, home=tmp_path, typed=" ".join(known_win()[:9]) + "\n")
    assert "Solo game 1: move 4 of 9" in crescent("replay", home=tmp_path, typed="4\nagain\n").out
    assert json.loads((tmp_path / "solo.json").read_text())["moves"] == list(known_win()[:4])


def test_a_typo_in_a_replay_makes_no_move(tmp_path):
    crescent("solo", SEED, home=tmp_path, typed="\n".join(known_win()[:3]))
    out = crescent("replay", home=tmp_path, typed="halp\n").out
    assert out.count("Enter: next move") == 2 and "move 1 of 3" not in out


def test_a_game_that_was_taken_up_halfway_sets_no_best_time(tmp_path):
    (tmp_path / "win.json").write_text(json.dumps(Record(SEED, moves=known_win()).to_json()))
    last = len(known_win())
    typed = f"{last}\nagain\n{last - 1}\nagain\n{known_win()[-1]}\n"
    assert "The game is won there" in crescent("replay", tmp_path / "win.json", home=tmp_path, typed=typed).out
    stats = json.loads(crescent("solo", "--stats", "--json", home=tmp_path).out)
    assert (stats["won"], stats["best_time_ms"]) == (1, None)


def test_a_win_that_an_earlier_release_left_in_hand_keeps_its_time(tmp_path):
    times = tuple(range(1000, 1000 + len(known_win())))
    (tmp_path / "solo.json").write_text(json.dumps(Record(SEED, moves=known_win(), times=times).to_json()))
    assert json.loads(crescent("solo", "--stats", "--json", home=tmp_path).out)["best_time_ms"] == times[-1]
