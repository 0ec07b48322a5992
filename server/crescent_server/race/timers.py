"""What happens in a room because time has passed. Any node may ask."""

from collections.abc import Callable, Collection, Iterator
from functools import partial
from typing import NamedTuple

from crescent_server.commands import Decision, Lane, command
from crescent_server.race import events as e
from crescent_server.race.limits import LOBBY_EVENTS_KEPT
from crescent_server.race.moves import moved
from crescent_server.race.record import RoomRecord, Seat
from crescent_server.race.running import begin_countdown, unready
from crescent_server.race.seating import heir
from crescent_server.race.state import Race, Room, Run
from crescent_server.times import Moment

HOST_AWAY_MS = 60_000
AT_ONCE = 0


class World(NamedTuple):
    """What a room cannot know by itself."""

    nodes: Collection[str]  # those alive...
    nodes_at: int  # ...at this time
    expiry_ms: int

    def has_lost(self, seat: Seat) -> bool:
        """Whether the node that serves the seat has died."""
        node = seat.connection.node if seat.connection else None
        return node not in self.nodes and seat.since < self.nodes_at


class Timer(NamedTuple):
    at: int  # service time
    decide: Callable[[Moment], Decision]


def next_timer(room: Room, world: World) -> Timer | None:
    return min(_timers(room, world), key=lambda timer: timer.at, default=None)


def calendar_deadline(room: Room) -> int | None:
    return room.open_race.closes_by if room.open_race else None


@command(reads=Lane.WHOLE, writes=Lane.CONTROL)
def advance(room: Room, now: Moment, world: World) -> Decision:
    if (race := room.open_race) and _is_out_of_time(room, race, now):
        return Decision([e.Closed()])
    timer = next_timer(room, world)
    return timer.decide(now) if timer and timer.at <= now.service else Decision()


def _is_out_of_time(room: Room, race: Race, now: Moment) -> bool:
    clock_runs = race.began_at is not None and room.paused_at is None
    return race.is_past_calendar_deadline(now) or (clock_runs and room.elapsed(now.service) >= race.length_ms)


def _emitting(at: int, *events: e.Event) -> Timer:
    return Timer(at, lambda _now: Decision(events))


def _timers(room: Room, world: World) -> Iterator[Timer]:
    record = room.record
    present = [seat for seat in record.seats.values() if seat.present]
    if lost := [e.Went(player=seat.id) for seat in present if world.has_lost(seat)]:
        yield _emitting(AT_ONCE, *lost)
    host = record.seats.get(record.host or "")
    if host and not host.present and (successor := heir(record, present_only=True)):
        yield _emitting(host.since + HOST_AWAY_MS, e.HostChanged(player=successor))
    if room.open_race and room.paused_at is None:
        yield from _race_timers(room, room.open_race)
    if record.pending_start and not record.deal.is_sought:
        yield Timer(AT_ONCE, partial(_start_as_asked, record, record.pending_start.force))
    if room.phase == "lobby" and room.events > LOBBY_EVENTS_KEPT:
        yield Timer(AT_ONCE, lambda _now: Decision([e.Opened(record=record)], restart=True))
    may_expire = room.phase == "finished" or (room.phase == "lobby" and not record.origin.is_started_from_outside)
    if may_expire and not present:
        yield Timer(room.active_at + world.expiry_ms, lambda _now: Decision(delete=True))


def _start_as_asked(record: RoomRecord, force: bool, now: Moment) -> Decision:
    if record.deal.not_found or (unready(record) and not force):
        return Decision([e.StartAsked(pending=None)])
    return begin_countdown(record, now)


def _race_timers(room: Room, race: Race) -> Iterator[Timer]:
    if race.began_at is None:
        yield _emitting(race.starts_at, e.Began())
        return
    yield _emitting(race.began_at + race.length_ms if race.playing else AT_ONCE, e.Closed())
    bots = [run for run in race.runs.values() if run.state == "playing" and room.record.is_servers_bot(run.id)]
    if bots and len(bots) == race.playing:  # nobody wants to wait for the bots
        yield _emitting(AT_ONCE, *(e.Stopped(player=run.id) for run in bots))
    for run in bots:
        if run.plan is None:
            continue
        if len(run.moves) == len(run.plan):
            yield _emitting(AT_ONCE, e.Stopped(player=run.id))
        else:
            due_ms, move = run.plan[len(run.moves)]
            yield Timer(race.began_at + due_ms, partial(_bot_move, race, run, move))


def _bot_move(race: Race, run: Run, move: str, _now: Moment) -> Decision:
    """It passes the same referee as anybody's."""
    decision = moved(race, run, [move], run.game.play(move))
    decision.skip_recheck = False  # its next move is a new deadline
    return decision
