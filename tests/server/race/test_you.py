"""What each person in a room is told and offered."""

from random import Random

import pytest

from crescent_server.commands import Decision
from crescent_server.messages import Address
from crescent_server.modes.challenge.origin import Challenge
from crescent_server.modes.daily.origin import Daily
from crescent_server.modes.quick.origin import Quick
from crescent_server.race import chat, events, peeks, phases, rematch, seating, timers
from crescent_server.race.ranking import result_of
from crescent_server.race.record import Deal, Seat, Sender
from crescent_server.race.results import Ghost, Standing
from crescent_server.race.you import result_words
from crescent_server.race.you.part import Scene
from crescent_server.race.you.view import you_view
from crescent_server.times import end_of_day
from crescent_server.tournaments.rooms.orders import Orders, obey
from crescent_server.tournaments.rooms.origin import TournamentHeat
from crescent_shared.language import Refusal
from crescent_shared.protocol.requests import Rematch
from crescent_shared.protocol.settings import Settings
from tests.support.bench import Bench, room_record, sender
from tests.support.lines import SEED, known_win

FRESH = Deal(race="R-2", seed=SEED)


def you(bench, player, language="en", *, seated=True):
    who = sender(player) if seated else Sender(player, None)
    return you_view(Scene(bench.room, bench.now, has_solver=True), who, language)


def outcomes(bench, players="ab"):
    return [you(bench, player).outcome for player in players]


def stop(bench, *players):
    for player in players:
        bench.do(phases.stop(sender(player), None))


def finish(bench, **homes):
    for player, home in homes.items():
        bench.reach(player, home) if home else None
        stop(bench, player)
    bench.do(phases.settle(result_of(bench.room.record, bench.room.race), False))
    return bench


def reserved(origin, players, *, host=None, start=True):
    bench, record = Bench("", start=False), room_record(origin)
    seats = (Seat(id=one, connection=sender(one).connection, present=True, ready=host is None) for one in players)
    record.seats, record.host = {seat.id: seat for seat in seats}, host
    bench.store(Decision(phases.countdown(record, bench.now) if start else [events.Opened(record=record)]))
    bench.wait(0)
    return bench


def ask_rematch(bench, player, **fields):
    bench.do(rematch.rematch(sender(player), Rematch(ready=True, **fields), FRESH, "bot:2"))


def test_nothing_is_decided_while_a_rival_can_still_pass():
    bench = Bench()
    bench.reach("a", 3)
    stop(bench, "a")
    bench.wait(1000)
    bench.reach("b", 3)
    assert outcomes(bench) == [None, None]
    assert you(bench, "b").headline == "Only you are still playing. 4 cards home would win."


def test_passing_a_rival_who_has_stopped_decides_the_race_for_both():
    bench = Bench()
    bench.reach("a", 1)
    stop(bench, "a")
    bench.reach("b", 2)
    assert outcomes(bench) == ["lost", "won"]
    assert you(bench, "b").offers == ["finish"]


def test_the_second_to_bring_every_card_home_has_not_won():
    bench = Bench("abc", seed=SEED)
    bench.play("a", known_win())
    bench.wait(1000)
    bench.play("b", known_win())
    second = you(bench, "b")
    assert (second.outcome, second.headline, second.notes[0]) == ("lost", "All 96 cards home", "a has won.")
    assert you(bench, "a").headline == "You won"


@pytest.mark.parametrize(("grace", "is_told"), [(60, True), (900, False)])
def test_the_clock_is_said_to_be_shortened_only_when_it_is(grace, is_told):
    bench = Bench(seed=SEED, time_limit=300, grace=grace)
    bench.play("a", known_win())
    assert ("The first win has shortened the clock." in you(bench, "b").notes) == is_told


@pytest.mark.parametrize(
    ("grace", "said"), [(60, "Time limit 5:00; 1:00 after the first win."), (300, "Time limit 5:00.")]
)
def test_a_lobby_promises_time_after_a_win_only_if_that_could_matter(grace, said):
    assert said in you(Bench(start=False, time_limit=300, grace=grace), "a").terms


def test_a_ghost_that_will_finish_has_won_only_once_its_time_has_passed():
    standing = Standing(id="ghost:z", place=1, state="won", home=96, moves=200, time_ms=5000)
    bench = reserved(Challenge(ghost=Ghost(race="Z-1", standing=standing, curve=[], ended_ms=5000)), "a", host="a")
    bench.wait(4000)
    assert you(bench, "a").outcome is None
    bench.wait(2000)
    assert you(bench, "a").outcome == "lost"


def test_a_guest_who_was_left_out_gets_no_countdown():
    bench = Bench("abc", start=False, countdown=5)
    bench.do(phases.ready(sender("c"), False))
    bench.do(phases.start(sender("a"), True))
    assert [you(bench, player).stage for player in "abc"] == ["countdown", "countdown", "watching"]
    assert you(bench, "c").headline == "This race began without you."


def test_a_race_that_was_not_ranked_after_all_says_why():
    bench = Bench(start=False)
    assert "Ranked, if at least two players make a move." in you(bench, "a").terms
    bench.do(phases.start(sender("a"), False))
    assert you(finish(bench, a=1, b=0), "a").notes == ["Not ranked: fewer than two players made a move."]


def test_a_guests_rematch_makes_them_ready_and_leaves_the_host_at_the_result():
    bench = finish(Bench(), a=2, b=1)
    ask_rematch(bench, "b")
    host = you(bench, "a")
    assert (host.stage, host.outcome, host.notes[0]) == ("result", "won", "Ready for a rematch: b.")
    assert (you(bench, "b").stage, bench.room.record.seats["b"].ready) == ("lobby", True)


def test_a_rematch_that_is_sent_again_does_not_make_its_sender_ready_again():
    bench = finish(Bench(), a=2, b=1)
    ask_rematch(bench, "b")
    bench.do(phases.ready(sender("b"), False))
    assert not bench.decide(rematch.rematch(sender("b"), Rematch(race="R-1", ready=True), FRESH, "")).changes_log


def test_settings_that_are_as_they_were_leave_everyone_ready():
    bench = Bench(start=False, time_limit=600)
    bench.do(phases.configure(sender("a"), Settings(time_limit=600, seed=None), FRESH))
    assert bench.room.record.seats["b"].ready


def test_a_host_who_has_finished_keeps_the_room_until_a_minute_into_the_next_lobby():
    bench = Bench()
    stop(bench, "a")
    bench.do(seating.go_away(sender("a")))
    bench.wait(600_000)
    ask_rematch(finish(bench, b=1), "b")
    bench.wait(timers.HOST_AWAY_MS - 1)
    assert bench.room.record.host == "a"
    bench.wait(1)
    assert bench.room.record.host == "b"


def test_a_muted_player_who_becomes_host_can_speak():
    bench = Bench(start=False)
    bench.do(chat.mute("a", "b", True))
    bench.do(seating.leave(sender("a")))
    assert "chat" in you(bench, "b").may


def test_only_seated_players_with_no_open_run_can_be_removed():
    bench = Bench("abc")
    bench.do(chat.say("watcher", "hello"))
    stop(bench, "c")
    assert you(bench, "a").removable == ["c"]


def test_in_race_now_whoever_has_finished_ends_it_once_the_rival_is_idle():
    bench = reserved(Quick(), "ab")
    bench.play("b", ["*"])
    bench.reach("a", 1)
    stop(bench, "a")
    with pytest.raises(Refusal, match="idle"):
        bench.do(phases.end(sender("a")))
    bench.wait(phases.IDLE_BEFORE_END_MS)
    bench.do(phases.end(sender("a")))
    assert bench.room.race.closed


def test_in_race_now_a_rematch_starts_when_both_have_asked():
    bench = finish(reserved(Quick(), "ab"), a=1, b=2)
    ask_rematch(bench, "a")
    assert you(bench, "a").headline == "Waiting for b to accept the rematch."
    ask_rematch(bench, "b")
    assert (bench.room.phase, bench.room.race.id) == ("running", "R-2")


def test_in_race_now_one_who_does_not_answer_holds_nobody_up():
    bench = finish(reserved(Quick(), "abc"), a=1, b=2, c=1)
    ask_rematch(bench, "a")
    ask_rematch(bench, "b")
    assert all("within ten seconds" in " ".join(you(bench, player).notes) for player in "abc")
    bench.wait(timers.REMATCH_WAIT_MS - 1000)
    bench.do(chat.say("c", "Talk puts nothing off"))
    bench.wait(1000)
    assert list(bench.room.race.runs) == ["a", "b"]


def test_in_race_now_nobody_is_dealt_into_a_rematch_that_they_have_walked_away_from():
    bench = finish(reserved(Quick(), "ab"), a=1, b=2)
    ask_rematch(bench, "a")
    bench.do(seating.go_away(sender("a")))
    assert you(bench, "b").offers[0] == "race_again"
    assert not bench.room.record.seats["a"].ready


def test_the_next_bot_takes_the_seat_of_the_one_that_was_beaten():
    bench = Bench("a", start=False)
    bench.do(seating.add_bot(sender("a"), "bot:1", "novice"))
    bench.do(phases.start(sender("a"), False))
    bench.do(phases.plan_bot("R-1", "bot:1", []))
    assert you(finish(bench, a=1), "a", "ru").next_bot == "easy"
    ask_rematch(bench, "a", next_bot=True)
    assert [seat.level for seat in bench.room.record.seats.values()] == [None, "easy"]


def test_a_daily_lobby_offers_only_the_time_that_is_left_and_goes_at_midnight():
    bench = reserved(Daily(day="1970-01-01"), "a", host="a", start=False)
    bench.wait(end_of_day("1970-01-01") - 600_000)
    assert "You have 10:00 at most, and less if the deadline comes first." in you(bench, "a").terms
    bench.wait(600_000)
    assert bench.room is None


def test_in_a_large_room_each_racer_is_told_their_neighbours():
    bench = Bench(["a", *(f"p{number}" for number in range(40))], max_players=50)
    for player, home in (("p7", 3), ("p30", 2), ("p9", 1)):
        bench.reach(player, home)
    near = you(bench, "p30").near
    assert (near.place, near.ahead.id, near.behind.id) == (2, "p7", "p9")


def test_a_player_who_is_disqualified_while_ahead_has_not_won():
    bench = reserved(TournamentHeat(tournament="T", round=1), "ab")
    bench.reach("a", 3)
    bench.reach("b", 1)
    bench.do(obey(Orders(Address("room", "R"), None, 1, 0, False, 0, ("a",), False, True)))
    assert (outcomes(bench), you(bench, "a").headline) == (["lost", "won"], "You are no longer in this tournament.")
    finish(bench, b=0)
    assert (outcomes(bench), you(bench, "b").headline) == (["lost", "won"], "You won")


def test_a_race_that_is_cut_short_as_void_is_never_told_as_won():
    bench = reserved(TournamentHeat(tournament="T", round=1), "ab")
    bench.reach("a", 1)
    bench.do(obey(Orders(Address("room", "R"), None, 1, 0, False, 0, (), True, False)))
    bench.do(phases.settle(result_of(bench.room.record, bench.room.race), False))
    assert (you(bench, "a").headline, you(bench, "a").outcome) == ("This race is void", None)


def commands(bench, who, random):
    room = bench.room
    fresh = Deal(race=f"R-{random.random()}", seed=SEED)
    removable = you(bench, who.player).removable or ["c"]
    return {
        "join": seating.take_seat(who, False),
        "ready": phases.ready(who, not (seat := room.record.seats.get(who.player)) or not seat.ready),
        "start": phases.start(who, True),
        "configure": phases.configure(who, Settings(grace=random.randrange(10**4)), fresh),
        "kick": seating.kick(who, removable[0]),
        "chat": chat.say(who.player, "hello"),
        "stop": phases.stop(who, None),
        "end": phases.end(who),
        "peek": peeks.peek(who, peeks.last_racer(room) or "c"),
        "peek_stop": peeks.look_away(who),
        "rematch": rematch.rematch(who, Rematch(ready=True), fresh, ""),
        "result_seen": rematch.see_result(who),
    }


@pytest.mark.parametrize("seed", range(12))
def test_a_request_is_listed_exactly_when_it_is_not_refused_for_who_asks_or_when(seed):
    random = Random(seed)
    bench = Bench("abc", start=False, countdown=seed % 2) if seed % 3 else reserved(Quick(), "abc")
    for _ in range(60):
        bench.wait(400)
        possible = [
            seating.leave(sender("c")),
            seating.go_away(sender(random.choice("abc"))),
            chat.mute("a", "b", True),
        ]
        for player in "abcd":
            may = you(bench, player).may
            for type, command in commands(bench, sender(player), random).items():
                try:
                    changes = bench.decide(command).changes_log
                except Refusal as refusal:
                    assert type not in may or refusal.code == "not_ready", (player, type, str(refusal))
                else:
                    # A seat that is held, but marked as away, is its connection's own business.
                    assert type in may or not changes or (type == "join" and bench.room.seat_held_by(sender(player))), (
                        player,
                        type,
                    )
                    possible += [command] * (changes * (4 if type in ("stop", "start", "rematch") else 1))
        try:
            bench.do(random.choice(possible))
        except Refusal:
            continue
        if (race := bench.room.unsettled_race) and race.closed:
            bench.do(phases.settle(result_of(bench.room.record, bench.room.race), False))


@pytest.mark.parametrize(("home", "rule", "is_rated"), [(0, 2, False), (1, 2, True), (0, 1, True)])
def test_a_result_is_called_ranked_only_if_its_rule_rates_it(home, rule, is_rated):
    bench = Bench("ab")
    rows = [Standing(place=1, id=one, state="stopped", home=home, moves=1, time_ms=None) for one in "ab"]
    result = result_of(bench.room.record, bench.room.race).model_copy(update={"ranked": True, "standings": rows})
    assert bool(result_words.ranking(result, void=False, struck=False, rule=rule)) == is_rated
