"""Every command's lanes are enough.

The store takes a decision that was made without knowing of an entry in somebody else's lane. That is right only if the
two commands then come out as they would have one after the other, in either order.
"""

import copy
import importlib
import pkgutil
import re
from dataclasses import replace
from random import Random

import pytest

import crescent_server
from crescent_server.commands import Declared, Lane
from crescent_server.messages import Address, Message
from crescent_server.modes.practice import offline, room_commands
from crescent_server.modes.quick.origin import Quick
from crescent_server.outbound.posts import Answer
from crescent_server.race import chat, moves, peeks, phases, rematch, seating, timers
from crescent_server.race.events import Opened
from crescent_server.race.ranking import placed, result_of
from crescent_server.race.record import Deal, Seat
from crescent_server.race.results import Person, Result, Ruling
from crescent_server.times import Moment
from crescent_server.tournaments.acts import admission, base, controls, corrections, entry_transfer, renames, succession
from crescent_server.tournaments.club import repeating
from crescent_server.tournaments.model import rulings
from crescent_server.tournaments.model.state import Entrant
from crescent_server.tournaments.model.webhook import Webhook
from crescent_server.tournaments.play import compaction, outcomes, registration, room_orders, round_commands
from crescent_server.tournaments.play import timers as tournament_timers
from crescent_server.tournaments.play.apply import apply as apply_to_tournament
from crescent_server.tournaments.rooms import orders
from crescent_server.tournaments.rooms.orders import hear_ruling
from crescent_server.tournaments.rooms.origin import TournamentHeat
from crescent_server.webhooks import commands as webhooks
from crescent_shared.language import Refusal
from crescent_shared.protocol.modes import OfflineGame
from crescent_shared.protocol.requests import Move, Rematch
from crescent_shared.protocol.settings import Settings
from crescent_shared.solver.advice import Advice
from tests.support.bench import EXPIRY, Bench, apply_with_names, room_record, sender
from tests.support.lines import SEED, known_win
from tests.support.night import BOSS, Night, standing

STEPS = 90


class Rooms:
    apply = staticmethod(apply_with_names)

    @staticmethod
    def first(seed):
        if seed == 9:  # somebody alone has moved
            bench = Bench("a", time_limit=900)
            bench.do(moves.play(sender("a"), [Move(seq=1, move="*")], 100))
            return bench.room
        if seed == 8:
            return Bench(time_limit=900, open_boards=True).room
        if seed % 4 == 3:  # one racer is left, which a random walk seldom comes to
            bench = Bench(time_limit=900)
            bench.do(phases.stop(sender("a"), None))
            bench.room.race.began_at -= phases.IDLE_BEFORE_END_MS
            if seed % 8 == 7:
                bench.do(peeks.peek(sender("a"), "b"))
            return bench.room
        if seed % 8 == 6:  # Race now, in the lobby of a rematch
            record = room_record(Quick(), time_limit=900)
            record.seats = {one: Seat(id=one, connection=sender(one).connection, ready=one == "a") for one in "abc"}
            return apply_with_names(None, Opened(record=record), 0)
        if seed % 4:
            return apply_with_names(None, Opened(record=room_record(time_limit=900)), 0)
        record = room_record(TournamentHeat(tournament="T", round=1), time_limit=900)
        record.seats = {player: Seat(id=player) for player in "abc"}
        return apply_with_names(None, Opened(record=record), 0)

    @staticmethod
    def seen(room):
        race = room.race
        runs = race and [(run.state, run.barred, run.moves, run.best_ms, run.plan) for run in race.runs.values()]
        return room.record, room.phase, runs, race and (race.length_ms, race.closed, race.peeks, race.lookers)

    @staticmethod
    def offered(room, now):
        """Each command with some arguments."""
        record, race_id = room.record, room.record.deal.race
        fresh = Deal(race=f"R-{now.service}", seed=SEED)
        for player in "abc":
            seat, run = record.seats.get(player), room.race.runs.get(player) if room.race else None
            held = sender(player)._replace(connection=seat.connection) if seat and seat.connection else sender(player)
            yield seating.take_seat, (held, False), {}
            yield seating.come_back, (sender(player, window=str(now.service)),), {}
            yield phases.ready, (held, not (seat and seat.ready)), {}
            yield phases.start, (held, True), {}
            yield phases.stop, (held, None), {}
            yield rematch.rematch, (held, Rematch(ready=True), fresh, ""), {}
            yield rematch.see_result, (held,), {}
            yield rematch.withdraw, (player,), {}
            yield chat.say, (player, "hi"), {}
            if record.settings.open_boards:
                yield peeks.look, (player,), {}
                yield peeks.own_up, (player, race_id), {}
            for command in (phases.end, seating.leave, seating.go_away, seating.reclaim, peeks.look_away):
                yield command, (held,), {}
            if run:
                yield room_commands.keep_advice, (player, race_id, Advice({}, [str(now.service)])), {}
                yield peeks.peek, (held, peeks.last_racer(room)), {}
                rest = [Move(seq=seq, move=move) for seq, move in enumerate(known_win(), 1)][len(run.moves) :]
                yield moves.play, (held, rest[:1], 5000), {}
                yield moves.play, (held, rest, 5000), {}
            if player == record.host:
                yield phases.configure, (held, Settings(winnable=not record.settings.winnable), fresh), {}
                yield seating.kick, (held, "c"), {}
                yield seating.add_bot, (held, f"bot:{now.service}", "easy"), {}
                yield chat.mute, (player, "b", "b" not in record.muted), {}
        yield chat.mute_for_everyone, ("boss", "b", "b" not in record.muted), {}
        if room.race and len(room.race.runs) == 1:
            yield offline.make_way, (OfflineGame(seed="another", moves=[], times=[]),), {}
            same = {"seed": room.race.seed, "rules": room.race.settings.rules, "target": room.race.settings.target}
            yield offline.go_on_if_further, (OfflineGame(**same, moves=[], times=[], hinted=True),), {}
        yield seating.sign_out, ("b",), {}
        yield chat.unsay, ("b",), {}
        if now.service % 5 == 0 or len(record.seats) > 2:  # or few walks would get far
            yield seating.ban, ("c",), {}
        if room.phase == "finished":
            yield phases.condemn, (), {}
        yield seating.remove_for_good, ("c",), {}
        yield phases.found_deal, (race_id, SEED), {}
        if room.race:
            yield phases.settle, (result_of(room.record, room.race), True), {}
        if result := room.record.last_result:
            yield phases.judge, (result.doubting("solver_line", "a"),), {}
        yield phases.unseal, (), {}
        yield phases.change_origin, (record.origin, record.origin), {}
        yield room_commands.begin_anew, ([Opened(record=room_record(time_limit=900))],), {}
        yield hear_ruling, (Ruling(void=not record.ruling.void),), {}
        yield phases.note_sent, (Message(Address("tournament", "T")),), {}
        yield timers.advance, (timers.World({"n"}, now.service, EXPIRY),), {}
        for run in room.race.runs.values() if room.race else ():
            if run.bot:
                yield phases.plan_bot, (race_id, run.id, []), {}
        if isinstance(record.origin, TournamentHeat):
            revision, to = record.origin.revision + 1, Address("room", "R")
            usual = orders.Orders(to, None, revision, now.service, False, revision, ("c",), False, True)
            yield orders.obey, (usual,), {}
            yield orders.obey, (replace(usual, barred=()),), {}
            yield orders.obey, (replace(usual, holders={"b": "z"} if "b" in record.seats else {"z": "b"}),), {}
            if revision > 8:
                yield orders.obey, (replace(usual, close=True),), {}


class Tournaments:
    apply = staticmethod(apply_to_tournament)

    @staticmethod
    def first(seed):
        if seed in (8, 9):
            night = Night("series", "abcd", rounds=1, drop_in=True, repeat="daily", starts_at="2030-01-01T19:00Z")
            ended = {"step": "over", "cancelled": True, "called_off": True}
            return night.state.model_copy(update=ended if seed == 8 else {"owes_edition": True})
        return Night(
            ["series", "swiss", "knockout", "round_robin"][seed % 4], "abcd", window=60 if seed in (4, 5) else None
        ).state

    @staticmethod
    def seen(state):
        return state

    @staticmethod
    def offered(state, now):
        signature = base.Signature(BOSS, "act", "")
        yield base.perform, (signature, lambda state: controls.open_next(state, None)), {}
        yield base.perform, (signature, lambda state: admission.withdraw(state, "d")), {}
        yield base.perform, (signature, lambda state: entry_transfer.hand_over(state, "b", f"b{now.service}")), {}
        if state.rounds and not state.rounds[-1].reruns and state.rounds[-1].over_at:
            yield base.perform, (signature, corrections.rerun), {}
        yield registration.join, (Entrant(id="e", name="e"), 9), {}
        yield registration.remove_for_good, ("e",), {}
        yield renames.rename, ("a", f"a{now.service}"), {}
        yield renames.retitle, (f"Cup {now.service}",), {}
        yield outcomes.conclude, (state.facts, outcomes.next_conclusions(state)), {}
        yield room_orders.note_delivered, (state.revision,), {}
        yield tournament_timers.advance, (), {}
        yield rulings.note_told, (state.lines_logged,), {}
        yield repeating.name_next, ("NEXT", True), {}
        yield repeating.note_made, (), {}
        yield tournament_timers.note_members_told, ("2030-01-01T19:00Z",), {}
        yield compaction.compact, (), {}
        yield succession.take_organisers, ([BOSS, Person(id="cat", name="Cat")],), {}
        yield succession.take_webhook, (None, True), {}
        if not state.webhook:
            webhook = Webhook(id="w", chat="slack", host="h", by=BOSS.id, language="en", site="")
            yield base.perform, (signature, lambda state: webhooks.with_webhook(state, base.Act([]), webhook)), {}
        yield webhooks.ask_for_test, (BOSS.id,), {}
        yield webhooks.note_posted, ("news",), {}
        yield webhooks.note_answer, ("w", Answer(200)), {}
        yield webhooks.note_stopped, ("w",), {}
        if state.step == "preparing" and state.is_concluded:
            yield (
                round_commands.open_leg,
                (*Night.drawn(state), round_commands.LegDeal(SEED, False, "n", [SEED] * 2)),
                {},
            )
        for pairing, heat in state.open_round.heats() if state.open_round else ():
            rows = placed([standing(player, home) for home, player in enumerate(pairing.players_in(heat), 1)])
            yield round_commands.check_in, (heat.room,), {}
            yield round_commands.cut_clock, (heat.room, 1000), {}
            yield round_commands.report, (heat.room, rows), {}
            result = Result(room=heat.room, race=heat.race, seed=SEED, ranked=True, standings=rows)
            yield round_commands.note_ban, (rows[0].id, True), {}
            yield round_commands.note_holds, (result.doubting("too_fast", [rows[0].id]),), {}


def decide(command, state, now):
    """The decision, if there is one, and what the caller is told."""
    try:
        decision = command.decide(state, now)
    except Refusal as refusal:
        return None, refusal.code
    told = decision.value
    if isinstance(told, list):
        told = [verdict.code if isinstance(verdict, Refusal) else verdict for verdict in told]
    return decision, told


def events_of(decision):
    return list(decision.events) if decision else []


def after(kind, state, now, *decisions):
    state = copy.deepcopy(state)
    for decision in decisions:
        for event in copy.deepcopy(events_of(decision)):
            state = kind.apply(state, event, now.service)
    return state


def is_as_if_in_turn(kind, state, now, first, state_after_first, second):
    """`first` is stored first, and `second` was decided without knowing of it."""
    stale, told = decide(second, state, now)
    current, told_if_current = decide(second, state_after_first, now)
    if (events_of(stale), told) == (events_of(current), told_if_current):
        return True
    with_stale, with_current = (kind.seen(after(kind, state_after_first, now, one)) for one in (stale, current))
    if (with_stale, told) == (with_current, told_if_current):  # the stale event finds nothing left to do
        return True
    early, first_told = decide(first, state, now)
    late, first_told_if_late = decide(first, after(kind, state, now, stale), now)
    as_stored, other_way = after(kind, state, now, early, stale), after(kind, state, now, stale, late)
    return first_told == first_told_if_late and kind.seen(as_stored) == kind.seen(other_way)


def explore(kind, seeds, redeclared=None):
    """Walks at random. Returns the pairs that clash, and the commands that changed anything."""
    clashes, effective = set(), set()
    for seed in seeds:
        random, state, now = Random(seed), kind.first(seed), Moment(0, 0)
        for _ in range(STEPS):
            now = Moment(now.service + random.choice([1, 1, 1, 100_000]), 0)
            commands, choices = [], {}
            for declared, arguments, keywords in kind.offered(state, now):
                command = (redeclared or {}).get(declared, declared)(*arguments, **keywords)
                commands.append((declared, command))
                if events_of(decision := decide(command, state, now)[0]):
                    choices.setdefault(declared, []).append((command, decision))
            effective.update(choices)
            for declared, some in choices.items():
                clashes |= _clashes(kind, state, now, declared, *random.choice(some), commands)
            state = after(kind, state, now, random.choice(random.choice(list(choices.values())))[1])
    return clashes, effective


def _clashes(kind, state, now, declared, first, decision, commands):
    if first.writes is not Lane.OWN or decision.concerns_everyone:
        return set()
    later = after(kind, state, now, decision)
    return {
        (declared.decide.__name__, other.decide.__name__)
        for other, second in commands
        if second.reads is Lane.CONTROL or (second.reads is Lane.OWN and second.owner != first.owner)
        if not is_as_if_in_turn(kind, state, now, first, later, second)
    }


def declared_for(kind):
    """A command is a room's, unless it lies among the tournaments' own or their webhooks'."""
    names = [module.name for module in pkgutil.walk_packages(crescent_server.__path__, "crescent_server.")]
    found = [value for name in names for value in vars(importlib.import_module(name)).values()]
    declared = {value for value in found if isinstance(value, Declared)}
    own = {
        one for one in declared if re.match(r"crescent_server.(webhooks|tournaments.(?!rooms))", one.decide.__module__)
    }
    return own if kind is Tournaments else declared - own


@pytest.mark.parametrize("kind", [Rooms, Tournaments])
def test_no_command_depends_on_a_lane_that_it_does_not_read(kind):
    clashes, effective = explore(kind, range(10))
    assert clashes == set()
    assert {declared.decide.__name__ for declared in declared_for(kind) - effective} == set()


@pytest.mark.parametrize(
    ("kind", "declared", "mistake"),
    [
        (Rooms, seating.leave, {"reads": Lane.CONTROL}),
        (Rooms, phases.start, {"reads": Lane.OWN}),
        (Rooms, phases.configure, {"writes": Lane.OWN}),
        (Tournaments, round_commands.report, {"reads": Lane.CONTROL}),
    ],
)
def test_a_wrong_declaration_is_noticed(kind, declared, mistake):
    redeclared = {declared: replace(declared, **mistake)}
    assert any(explore(kind, [seed], redeclared)[0] for seed in range(8))
