"""The room's state machine, on a clock that the test turns."""

import pytest

from crescent_server.race import limits, phases, seating, views
from crescent_server.race.ranking import result_of, sole_winner
from crescent_shared.language import Refusal
from tests.support.bench import EXPIRY, Bench, sender
from tests.support.lines import known_win


def test_when_nobody_wins_most_cards_rank_first_and_then_who_got_there_first():
    bench = Bench("abcdef", time_limit=60)
    for ms, player, home in ((1000, "c", 5), (1000, "b", 5), (0, "d", 5), (1000, "a", 9)):
        bench.wait(ms)
        bench.reach(player, home)
    bench.do(phases.stop(sender("a"), None))
    bench.wait(56_999)
    assert not bench.room.race.closed
    bench.wait(1)
    assert bench.standings() == [
        (1, "a", "stopped", 9, 3000),
        (2, "c", "timed_out", 5, 1000),
        (3, "b", "timed_out", 5, 2000),
        (3, "d", "timed_out", 5, 2000),
        (5, "e", "timed_out", 0, None),
        (5, "f", "timed_out", 0, None),
    ]


def test_taking_a_card_back_costs_no_rank():
    bench = Bench("a")
    game = bench.room.race.start
    for count, move in enumerate(known_win(), 1):  # noqa: B007
        game = game.play(move)
        if back := next((move for move in game.legal_moves() if move[0] in "+-"), None):
            break
    bench.play("a", [*known_win()[:count], back])
    run = bench.room.race.runs["a"]
    assert (run.best, run.game.home) == (game.home, game.home - 1)


def test_the_first_win_starts_the_grace_and_winners_rank_by_time():
    bench = Bench("abc", grace=10)
    bench.wait(60_000)
    bench.play("b", known_win())
    bench.wait(9_999)
    bench.play("a", known_win())
    assert views.remaining_ms(bench.room, bench.now) == 1
    bench.wait(1)
    assert bench.standings() == [
        (1, "b", "won", 96, 60_000),
        (2, "a", "won", 96, 69_999),
        (3, "c", "timed_out", 0, None),
    ]
    assert bench.play("c", ["*"])[0].code == "race_over"


def test_a_shared_first_place_or_one_with_no_card_home_is_nobodys_win():
    for home in (0, 3):
        bench = Bench(time_limit=5)
        for player in "ab" * bool(home):
            bench.reach(player, home)
        bench.wait(5000)
        assert sole_winner(result_of(bench.room.record, bench.room.race).standings) is None


def test_the_host_may_end_a_race_only_after_three_idle_minutes():
    bench = Bench()
    bench.wait(100_000)
    bench.play("b", ["*"])
    bench.wait(179_999)
    with pytest.raises(Refusal, match="b has not been idle"):
        bench.do(phases.end(sender("a")))
    bench.wait(1)
    bench.do(phases.end(sender("a")))
    assert [row[2] for row in bench.standings()] == ["stopped", "stopped"]


def test_a_bot_that_is_still_moving_does_not_keep_the_host_from_ending_a_race():
    bench = Bench(start=False)
    bench.do(seating.add_bot(sender("a"), "bot:1", "easy"))
    bench.do(phases.start(sender("a"), False))
    bench.do(phases.plan_bot("R-1", "bot:1", [(170_000, "*")]))
    bench.wait(180_000)
    assert bench.room.race.runs["bot:1"].moves
    bench.do(phases.end(sender("a")))
    assert bench.room.race.closed


def against_bots(*plans, **settings):
    bench = Bench("a", start=False, **settings)
    for number in range(len(plans)):
        bench.do(seating.add_bot(sender("a"), f"bot:{number}", "easy"))
    bench.do(phases.start(sender("a"), False))
    for number, plan in enumerate(plans):
        bench.do(phases.plan_bot("R-1", f"bot:{number}", plan))
    return bench


def paced(moves, ms):
    return [(number * ms, move) for number, move in enumerate(moves, 1)]


@pytest.mark.parametrize("time_limit", [60, 1800])
def test_bots_are_played_out_at_once_to_the_result_that_waiting_gives(time_limit):
    plans = paced(known_win(), 1000), paced(known_win(), 4000), paced(known_win()[:9], 2000)
    hurried, patient = (against_bots(*plans, time_limit=time_limit, grace=100) for _ in range(2))
    hurried.do(phases.stop(sender("a"), None))
    while not patient.room.race.closed:
        patient.wait(1000)
    assert hurried.room.race.closed
    for bench in (hurried, patient):
        bench.bots = [(run.state, run.best, run.best_ms) for run in bench.room.race.runs.values() if run.bot]
    assert hurried.bots == patient.bots


def test_a_race_waits_for_the_plan_of_a_bot_that_has_none_yet():
    bench = Bench("a", start=False)
    bench.do(seating.add_bot(sender("a"), "bot:1", "easy"))
    bench.do(phases.start(sender("a"), False))
    bench.do(phases.stop(sender("a"), None))
    assert not bench.room.race.closed
    bench.do(phases.plan_bot("R-1", "bot:1", paced(known_win(), 1000)))
    assert bench.room.race.closed and bench.room.race.runs["bot:1"].state == "won"


def test_a_host_away_for_a_minute_passes_the_room_on():
    bench = Bench(start=False)
    bench.do(seating.go_away(sender("a")))
    bench.wait(59_999)
    assert bench.room.record.host == "a"
    bench.wait(1)
    assert bench.room.record.host == "b"


def test_players_of_a_dead_node_go_away_and_the_abandoned_room_expires():
    bench = Bench(start=False)
    bench.wait(10 * EXPIRY)
    bench.nodes = set()
    bench.wait(1)
    assert not any(seat.present for seat in bench.room.record.seats.values())
    bench.wait(EXPIRY)
    assert bench.room is None


def test_a_stop_decided_before_a_win_was_known_does_not_undo_it():
    bench = Bench()
    leaving = bench.decide(seating.leave(sender("a")))
    bench.play("a", known_win())
    bench.store(leaving)
    assert bench.room.race.runs["a"].state == "won"


def test_a_join_that_a_frozen_node_acts_on_late_does_not_take_the_seat():
    bench = Bench()
    bench.do(seating.come_back(sender("a", attempt=7)))
    with pytest.raises(Refusal):
        bench.decide(seating.come_back(sender("a", "frozen", attempt=6)))
    assert bench.decide(seating.come_back(sender("a", "m", attempt=8))).events
    assert bench.decide(seating.come_back(sender("a", "m", "phone"))).events


def test_a_run_has_a_limit_of_moves():
    assert [getattr(verdict, "code", "ack") for verdict in Bench().play("a", known_win()[:4], limit=2)] == [
        "ack",
        "ack",
        "limit",
        "out_of_order",
    ]


def test_a_chatty_lobby_does_not_grow_its_log_for_ever():
    bench = Bench(start=False)
    for number in range(limits.LOBBY_EVENTS_KEPT + 10):
        bench.do(phases.ready(sender("b"), bool(number % 2)))
    assert bench.room.events < 50 and bench.room.record.seats["b"].ready


@pytest.mark.parametrize(("ms_a_move", "flagged"), [(100, True), (1500, False)])
def test_a_run_faster_than_a_person_is_flagged_to_the_host_alone(ms_a_move, flagged):
    bench = Bench()
    for move in known_win():
        bench.wait(ms_a_move)
        bench.play("b", [move])
    public = views.room_view(bench.room, bench.now)
    assert [views.personal_view(bench.room, public, viewer, bench.now).flagged for viewer in "ab"] == [
        ["b"] * flagged,
        [],
    ]


def test_a_large_room_shows_its_leaders_and_the_viewer():
    bench = Bench(["a", *(f"p{number}" for number in range(200))], max_players=500)
    bench.reach("p150", 3)
    view = views.personal_view(bench.room, views.room_view(bench.room, bench.now), "p199", bench.now)
    assert (view.player_count, len(view.players)) == (201, views.LEADERS + 1)
    assert (view.players[0].id, view.players[-1].id) == ("p150", "p199")
