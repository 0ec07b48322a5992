"""What happens in a room because time has passed. Any node may ask."""

from collections.abc import Callable, Collection, Iterator
from functools import partial
from typing import NamedTuple

from crescent_server.commands import Decision, Lane, command
from crescent_server.race import bots
from crescent_server.race import events as e
from crescent_server.race.limits import LOBBY_EVENTS_KEPT
from crescent_server.race.phases import begin_countdown, unready
from crescent_server.race.record import RoomRecord, Seat
from crescent_server.race.results import has_account
from crescent_server.race.seating import heir
from crescent_server.race.state import Race, Room, Run
from crescent_server.times import DAY_MS, Moment

HOST_AWAY_MS = 60_000
REMATCH_WAIT_MS = 10_000  # a sentence in `you/sentences.py` says so
AWAY_MS, UNTOUCHED_MS, IDLE_MS = 20_000, 60_000, 120_000  # then a club night takes a racer to have gone
PRACTICE_KEPT_MS = 90 * DAY_MS
GONE_LINES_KEPT_MS = 60_000  # so that a busy chat does not restart its log at each line
AT_ONCE = 0
RESULT_TOLD_MS = 1000  # before a condemned room goes
LOOKED_AT_MS = 5000  # by then a node has counted its race, and chat puts off its end no further


class World(NamedTuple):
    """What a room cannot know by itself."""

    nodes: Collection[str]  # those alive...
    nodes_at: int  # ...at this time
    expiry_ms: int

    def has_lost(self, seat: Seat) -> bool:
        """Whether the node that serves the seat has died."""
        return self.is_dead(seat.connection.node if seat.connection else None, seat.since)

    def is_dead(self, node: str | None, last_heard: int) -> bool:
        return node not in self.nodes and last_heard < self.nodes_at


class Timer(NamedTuple):
    at: int  # service time
    decide: Callable[[Moment], Decision]


def next_timer(room: Room, world: World) -> Timer | None:
    return min(_timers(room, world), key=lambda timer: timer.at, default=None)


@command(reads=Lane.WHOLE, writes=Lane.CONTROL)
def advance(room: Room, now: Moment, world: World) -> Decision:
    if (race := room.open_race) and _is_out_of_time(room, race, now):
        return Decision([e.Closed()])
    if room.phase == "lobby" and room.is_past_calendar_deadline(now):
        return Decision(delete=True)
    if room.record.sealed and room.is_past_calendar_deadline(now):
        return Decision([e.Unsealed()])
    timer = next_timer(room, world)
    return timer.decide(now) if timer and timer.at <= now.service else Decision()


def _is_out_of_time(room: Room, race: Race, now: Moment) -> bool:
    clock_runs = race.began_at is not None and room.paused_at is None
    return room.is_past_calendar_deadline(now) or (clock_runs and room.elapsed(now.service) >= race.length_ms)


def _emitting(at: int, *events: e.Event) -> Timer:
    return Timer(at, lambda _now: Decision(events))


def _timers(room: Room, world: World) -> Iterator[Timer]:
    record = room.record
    if record.condemned_at is not None:
        yield from _last_timers(room, record.condemned_at)
        return
    present = [seat for seat in record.seats.values() if seat.present]
    if lost := [e.Went(player=seat.id) for seat in present if world.has_lost(seat)]:
        yield _emitting(AT_ONCE, *lost)
    yield from _host_timers(room)
    if room.awaits_rematch:
        yield from _rematch_timers(room)
    if room.starts_when_ready and record.deal.seed is not None and _all_here_are_ready(record):
        yield _sitting_out_the_gone(record) or Timer(AT_ONCE, partial(begin_countdown, record))
    if room.open_race and room.paused_at is None:
        yield from _race_timers(room, room.open_race)
    if room.open_race and record.origin.waits_for_player and not present:
        if not record.paused:
            yield _emitting(AT_ONCE, e.Paused(paused=True))
        yield Timer(room.active_at + PRACTICE_KEPT_MS, lambda _now: Decision(delete=True))
    if record.pending_start and not record.deal.is_sought:
        yield Timer(AT_ONCE, partial(_start_as_asked, record, record.pending_start.force))
    if room.phase == "lobby" and (restart_at := _restart_at(room)) is not None:
        yield Timer(restart_at, lambda _now: Decision([e.Opened(record=record)], restart=True))
    may_expire = room.phase == "finished" or (room.phase == "lobby" and not record.origin.is_directed)
    if may_expire and not present:
        yield Timer(room.active_at + (record.origin.kept_ms or world.expiry_ms), lambda _now: Decision(delete=True))


def _restart_at(room: Room) -> int | None:
    if room.events > LOBBY_EVENTS_KEPT:
        return AT_ONCE
    if room.line_gone_at is None or not room.record.origin.is_only_chat:  # any other log restarts with each race
        return None
    return room.line_gone_at + GONE_LINES_KEPT_MS


def _host_timers(room: Room) -> Iterator[Timer]:
    """One who has finished may go and practise, and is not missed until the next lobby."""
    record = room.record
    host = record.seats.get(record.host or "")
    if host is None or host.present or (room.phase != "lobby" and not room.has_open_run(host.id)):
        return
    if successor := heir(record, present_only=True):
        yield _emitting(max(host.since, room.lobby_at) + HOST_AWAY_MS, e.HostChanged(player=successor))


def _all_here_are_ready(record: RoomRecord) -> bool:
    """Somebody who has gone holds up no rematch, so long as there is a rival. A bot is none in a person's place."""
    here = [seat for seat in record.seats.values() if seat.is_here]
    rivals = here if len(here) == len(record.seats) else [seat for seat in here if not seat.level]
    return len(rivals) > 1 and all(seat.ready for seat in here)


def _sitting_out_the_gone(record: RoomRecord) -> Timer | None:
    """Before a race that starts by itself, or the others would wait for them at its end."""
    gone = [e.Readied(player=seat.id, ready=False) for seat in record.seats.values() if seat.ready and not seat.is_here]
    return _emitting(AT_ONCE, *gone) if gone else None


def _rematch_timers(room: Room) -> Iterator[Timer]:
    """With no host, it starts when all who are there have asked, or soon after two have."""
    record = room.record
    seats = record.seats.values()
    if timer := _sitting_out_the_gone(record):
        yield timer
    elif sum(seat.ready for seat in seats) > 1:
        is_everyone = all(seat.ready for seat in seats if seat.is_here)
        yield Timer(AT_ONCE if is_everyone else room.asked_at + REMATCH_WAIT_MS, partial(begin_countdown, record))


def _last_timers(room: Room, condemned_at: int) -> Iterator[Timer]:
    """A race under way is ranked as it stands."""
    if room.open_race:
        yield _emitting(AT_ONCE, e.Closed(void=room.phase == "countdown"))
    elif not room.unsettled_race:
        yield Timer(
            min(room.active_at, condemned_at + LOOKED_AT_MS) + RESULT_TOLD_MS, lambda _now: Decision(delete=True)
        )


def _start_as_asked(record: RoomRecord, force: bool, now: Moment) -> Decision:
    if record.deal.not_found or (unready(record) and not force):
        return Decision([e.StartAsked(pending=None)])
    return begin_countdown(record, now)


def _race_timers(room: Room, race: Race) -> Iterator[Timer]:
    if race.began_at is None:
        yield Timer(race.starts_at, lambda now: Decision([e.Began(calendar=now.calendar)]))
        return
    yield _emitting(race.began_at + race.length_ms if race.playing else AT_ONCE, e.Closed())
    if (patience := room.record.origin.first_move_ms) and sum(has_account(player) for player in race.runs) > 1:
        idle = [e.Stopped(player=run.id) for run in race.runs.values() if run.state == "playing" and not run.moves]
        if idle:
            yield _emitting(race.began_at + patience, *idle)
    if room.record.origin.takes_latecomers() and (gone_at := _all_gone_at(room, race, race.began_at)):
        yield _emitting(gone_at, e.Closed())
    runs = [run for run in race.runs.values() if run.state == "playing" and run.plan is not None]
    if runs and len(runs) == race.playing:
        yield Timer(AT_ONCE, lambda _now: bots.play_out(race, runs))
        return
    for run in runs:
        yield _bot_timer(race, race.began_at, run)


def _all_gone_at(room: Room, race: Race, began_at: int) -> int | None:
    """When nobody will be left playing, if nobody moves. None while they keep nobody waiting, as in a lost line."""

    def gone_at(run: Run) -> int:
        seat = room.record.seats[run.id]
        since = max(began_at, seat.since, room.resumed_at)
        if not seat.present:
            return since + AWAY_MS
        return max(began_at + (run.times[-1] if run.moves else 0), since) + (IDLE_MS if run.moves else UNTOUCHED_MS)

    movers = [run for run in race.runs.values() if run.moves]
    if all(run.state == "playing" for run in movers) and (movers or room.record.is_attended):
        return None
    return max((gone_at(run) for run in race.runs.values() if run.state == "playing"), default=None)


def _bot_timer(race: Race, began_at: int, run: Run) -> Timer:
    if not (plan := bots.plan_left(run)):
        return _emitting(AT_ONCE, e.Stopped(player=run.id))
    due_ms, move = plan[0]
    return Timer(began_at + due_ms, lambda _now: bots.make_move(race, run, move))
