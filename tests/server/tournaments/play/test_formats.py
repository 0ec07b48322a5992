"""The tournament's state machine, with results made up by the test."""

import csv
import io
from collections import Counter
from itertools import combinations
from random import Random

import pytest

from crescent_server.tournaments.acts import admission, controls
from crescent_server.tournaments.formats import FORMATS
from crescent_server.tournaments.model import events
from crescent_server.tournaments.model.attendance import pairable
from crescent_server.tournaments.model.state import Entrant
from crescent_server.tournaments.play import timers
from crescent_server.tournaments.views.spreadsheet import standings_csv
from crescent_shared.language import Refusal
from tests.support.night import Night


@pytest.mark.parametrize("format", FORMATS)
def test_every_format_ends_with_a_full_ranking_whoever_stays_away(format):
    for count in [*range(2, 35), 47, 63, 64, 65]:
        random, players = Random(count), [f"p{number}" for number in range(count)]
        options = {
            "series": {"drop": count % 2, "finalists": count % 3 * 3},
            "knockout": {"best_of": 1 + count % 3},
        }.get(format, {})
        night, never = Night(format, players, **options), set(random.sample(players, count // 8))
        flaky = random.choice([0, 0.1, 0.6])

        def home(player, random=random, flaky=flaky, never=never):
            return None if player in never or random.random() < flaky else random.choice([0, 5, 5, 40, 96])

        while not night.state.is_over:
            able = pairable(night.state) if night.state.rounds else set(players)
            night.act(controls.open_next, None)
            seated = [player for players in night.pairs for player in players]
            assert len(seated) == len(set(seated)) and set(seated) <= able
            assert night.state.latest_round.stage == "knockout" or set(seated) == able
            while night.state.open_round:
                if random.random() < 0.2:
                    night.act(random.choice([admission.withdraw, admission.disqualify]), random.choice(players))
                night.leg(home)
            assert len(night.state.rounds) <= 65
        view = night.view
        assert (view.phase, view.round) == ("finished", view.rounds)
        assert sorted(row.id for row in view.standings) == sorted(players)
        places = [row.place for row in view.standings]
        assert places[0] == 1 or (places[0], view.champions) == (2, [])
        assert all(place in (index, places[index - 2]) for index, place in enumerate(places[1:], 2))
        byes = Counter(match.players[0] for match in view.matches if match.room is None)
        assert all(row.points == 0 for row in view.standings if row.status == "disqualified")
        assert count > 32 or all(row.points <= byes[row.id] for row in view.standings if row.id in never)
        won = {pairing.winner for played in night.state.rounds for pairing in played.pairings if pairing.heats}
        assert not won & never


def test_series_points_tie_breaks_and_a_dropped_round():
    night = Night("series", "abcd", rounds=2, drop=1)
    night.round(a=96, b=20, c=20)
    assert night.table == [(1, "a", 4), (2, "b", 2.5), (2, "c", 2.5), (4, "d", 0)]
    night.round(a=0, b=95, c=30, d=30)
    assert night.table == [(1, "a", 4), (2, "b", 4), (3, "c", 2.5), (4, "d", 2.5)]
    assert [row.dropped for row in night.view.standings] == [[2], [1], [2], [1]]


def test_a_series_can_finish_with_a_knockout_of_the_best():
    night = Night("series", "abcde", rounds=1, finalists=4)
    night.round(a=10, b=20, c=30, d=40, e=50)
    night.round(e=1, b=2, c=1, d=2)
    assert night.pairs == [["e", "b"], ["d", "c"]]
    night.round(b=9, d=3)
    assert [row[:2] for row in night.table] == [
        (1, "b"),
        (2, "d"),
        (3, "e"),
        (4, "c"),
        (5, "a"),
    ] and night.state.is_over


@pytest.mark.parametrize(
    ("count", "rounds"), [(7, 5), (7, 7), (5, 5), (6, 4), (6, 5), (8, 7), (10, 9), (13, 11), (40, 8)]
)
def test_swiss_has_no_repeat_and_no_second_bye(count, rounds):
    for seed in range(8):
        night, random, met = Night("swiss", map(str, range(count)), rounds=rounds), Random(seed), Counter()
        for _ in range(rounds):
            night.round(**{str(player): random.randrange(1, 4) for player in range(count)})
            met.update(map(frozenset, night.pairs))
        assert night.state.is_over and max(met.values()) == 1


def test_swiss_pairs_by_score_and_says_beforehand_what_it_cannot_play():
    night = Night("swiss", "abcdefgh")
    night.round(a=9, b=9, c=9, d=9, e=1, f=1, g=1, h=1)
    assert night.pairs == [["a", "e"], ["b", "f"], ["c", "g"], ["d", "h"]]
    night.act(controls.open_next, None)
    assert all(set(pair) <= set("abcd") or set(pair) <= set("efgh") for pair in night.pairs)
    with pytest.raises(Refusal, match="at most 3 Swiss rounds"):
        Night("swiss", "abcd", rounds=4).round()


def test_tie_break_arithmetic_with_a_bye_can_be_redone_by_hand():
    night = Night("swiss", "abc", rounds=2)
    night.round(a=9, b=5)
    night.round(a=5, c=5)
    assert night.table == [(1, "a", 1.5), (1, "c", 1.5), (3, "b", 1)]
    shown = {player: [(tie.working, tie.value) for tie in ties] for player, ties in night.account.tie_breaks.items()}
    assert shown["c"] == [("1 (*) + 1½ (a)", 2.5), ("1×1 (*) + ½×1½ (a)", 1.75)]
    assert shown["a"] == [("1 (b) + 1½ (c)", 2.5), ("1×1 (b) + ½×1½ (c)", 1.75)]


@pytest.mark.parametrize("count", range(2, 12))
def test_a_round_robin_meets_everyone_once(count):
    night, met = Night("round_robin", map(str, range(count))), []
    while not night.state.is_over:
        night.round(**{str(player): player + 1 for player in range(count)})
        met += [tuple(sorted(pair)) for pair in night.pairs if len(pair) == 2]
    assert sorted(met) == sorted(combinations(sorted(map(str, range(count))), 2))


def test_knockout_byes_replays_and_double_absence():
    night = Night("knockout", "abcdef")
    night.round(c=5, f=5)
    assert night.pairs == [["a"], ["d", "e"], ["b"], ["c", "f"]]
    first_seed = night.state.latest_round.leg.seed
    assert [pairing.players for pairing, _ in night.open_heats()] == [["c", "f"]] and first_seed != "seed 0"
    night.leg(lambda _: 7)
    night.act(controls.open_next, None)
    assert night.pairs == [["a"], ["b", "c"]]


def test_knockout_seeds_by_rating_and_best_of_three_stops_at_two():
    night = Night("knockout", [], best_of=3)
    for player, rating in (("low", 900), ("high", 1200)):
        night.join(player, rating=rating)
    night.round(low=9, high=1)
    assert night.pairs == [["high", "low"]] and not night.state.is_over
    night.leg({"low": 9, "high": 1}.get)
    assert night.state.is_over and night.table[0] == (1, "low", 1)


def test_the_disqualified_neither_score_nor_advance():
    night = Night("knockout", "abcd")
    night.round(a=9, d=1, b=9, c=1)
    night.act(admission.disqualify, "a")
    night.round(b=1)
    assert night.pairs == [["b"]] and night.table[-1] == (4, "a", 0)


def test_after_two_absences_a_player_is_not_paired_until_they_return():
    night = Night("series", "abc", rounds=4)
    for _ in range(3):
        night.round(a=1, b=2)
    assert night.pairs == [["a", "b"]] and night.view.standings[-1].status == "resting"
    night.join("c")
    night.round(a=1, b=2, c=3)
    assert night.pairs == [["a", "b", "c"]]


@pytest.mark.parametrize("format", ["swiss", "series"])
def test_one_is_added_and_one_withdraws_after_round_three(format):
    night, cards = Night(format, "abcdef", rounds=4), {"a": 6, "b": 5, "c": 4, "d": 3, "e": 2, "f": 1, "g": 9}
    for _ in range(3):
        night.round(**cards)
    before = {row.id: row.rounds for row in night.view.standings}
    night.act(admission.add_roster, [Entrant(id="g", name="g")], 99)
    night.act(admission.withdraw, "A")
    night.round(**cards)
    assert {player for pair in night.pairs for player in pair} == set("bcdefg")
    assert {row.id: row.rounds[:3] for row in night.view.standings} == before | {"g": [None] * 3}


def test_a_correction_changes_standings_and_is_logged_but_leaves_started_matches():
    night = Night("swiss", "abcd", rounds=3)
    night.round(a=9, b=9, c=1, d=1)
    night.round(a=9, b=1, c=9, d=1)
    night.act(controls.open_next, None)
    pairs = night.pairs
    night.correct(1, "c", 1, reason="wrong board")
    assert {row.id: row.rounds[0] for row in night.view.standings} == {
        "a": 0,
        "b": 1,
        "c": 1,
        "d": 0,
    } and night.pairs == pairs
    line = night.state.log[-1]
    assert (line.by, line.act, line.worded, line.reason, line.round) == (
        "Boss",
        "correct",
        "1: c 2 -> 1",
        "wrong board",
        3,
    )
    night.correct(1, "c", 1, tied=True)
    night.correct(1, "b", None)
    assert {row.id: row.rounds[0] for row in night.view.standings} == {"a": 0.5, "b": 0, "c": 0.5, "d": 1}
    with pytest.raises(Refusal, match="no finished match"):
        night.correct(3, "a", 1)


def test_check_in_pause_and_automatic_advance_keep_their_times():
    night = Night("series", "ab", check_in=10, auto_advance=30)
    night.act(controls.open_next, 1)
    night.act(controls.open_next, 1)
    night.now = 4000
    night.act(controls.pause, True)
    night.now = 100_000
    assert not night.decide(timers.advance()).events and night.view.remaining_ms == 6000
    night.act(controls.pause, False)
    night.act(controls.extend, 5, None, night.moment)
    assert timers.next_timer(night.state) == (111_000, events.LegStarted())
    night.leg({"a": 1, "b": 2}.get)
    assert timers.next_timer(night.state) == (130_000, events.LegRequested()) and len(night.state.rounds) == 1
    assert night.view.longest_ms == {2: 1000 * (3 * (10 + 5 + 1800) + 2 * 30)}


@pytest.mark.parametrize("separator", ",;")
def test_the_csv_keeps_names_as_text(separator):
    night = Night("series", ["=1+1", "Анна; б", 'x,"y"'], rounds=1)
    night.round(**{"=1+1": 9, "Анна; б": 1, 'x,"y"': 1})
    text = standings_csv(night.account, separator)
    rows = list(csv.reader(io.StringIO(text.removeprefix("\ufeff")), delimiter=separator))
    assert text[0] == "\ufeff" and [row[1] for row in rows] == ["name", "'=1+1", "Анна; б", 'x,"y"']
    assert f"2{separator}" + '"Анна; б"' + separator + ('"1,5"' if separator == ";" else "1.5") in text
