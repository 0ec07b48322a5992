"""What happens in a room because time has passed. Any node may ask."""

from collections.abc import Callable, Collection, Iterator
from functools import partial
from typing import NamedTuple

from pydantic import BaseModel

from crescent_server.decision import Decision
from crescent_server.race import events as e
from crescent_server.race.limits import LOBBY_EVENTS_KEPT
from crescent_server.race.running import begin_countdown, unready
from crescent_server.race.seating import heir
from crescent_server.race.state import Race, Room, Run

HOST_AWAY_MS = 60_000


class World(NamedTuple):
    """What a room cannot know by itself."""

    nodes: Collection[str]  # those alive...
    nodes_at: int  # ...at this time
    expiry_ms: int


def next_timer(room: Room, world: World) -> tuple[int, Callable[[], Decision]] | None:
    """The earliest deadline, and the decision to take at it."""
    return min(_timers(room, world), key=lambda timer: timer[0], default=None)


def _emit(*events: BaseModel) -> Callable[[], Decision]:
    return partial(Decision, events)


def _timers(room: Room, world: World) -> Iterator[tuple[int, Callable[[], Decision]]]:
    table, race = room.table, room.open_race
    present = [seat for seat in table.seats.values() if seat.present]
    if lost := [
        e.Went(player=seat.id)
        for seat in present
        if (seat.connection or "").partition(".")[0] not in world.nodes and seat.since < world.nodes_at
    ]:
        yield 0, _emit(*lost)
    host = table.seats.get(table.host or "")
    if host and not host.present and (successor := heir(table, present_only=True)):
        yield host.since + HOST_AWAY_MS, _emit(e.HostChanged(player=successor))
    if race and room.paused_at is None:
        yield from _race_timers(room, race)
    if table.start_forced is not None and (table.deal.seed or table.deal.not_found):
        can_start = table.deal.seed and (table.start_forced or not unready(table))
        yield 0, partial(begin_countdown, table) if can_start else _emit(e.StartAsked(force=None))
    if room.phase == "lobby" and room.events > LOBBY_EVENTS_KEPT:
        yield 0, partial(Decision, [e.Opened(table=table)], restart=True)
    awaits_orders = table.kind == "tournament" and room.phase == "lobby"
    if not present and room.phase in ("lobby", "finished") and not awaits_orders:
        yield room.active_at + world.expiry_ms, partial(Decision, restart=True)


def _race_timers(room: Room, race: Race) -> Iterator[tuple[int, Callable[[], Decision]]]:
    if race.began_at is None:
        yield race.starts_at, _emit(e.Began())
        return
    closes_at = race.began_at + race.length_ms
    yield closes_at if race.playing else 0, _emit(e.Closed())
    bots = [run for run in race.runs.values() if run.state == "playing" and is_house_bot(room, run)]
    if bots and len(bots) == race.playing:  # nobody wants to wait for the bots
        yield 0, _emit(*(e.Stopped(player=run.id) for run in bots))
    for run in bots:
        if run.plan is None:
            continue
        if len(run.moves) == len(run.plan):
            yield 0, _emit(e.Stopped(player=run.id))
        else:
            due_ms, move = run.plan[len(run.moves)]
            yield race.began_at + due_ms, partial(_bot_move, run, move, closes_at)


def is_house_bot(room: Room, run: Run) -> bool:
    seat = room.table.seats.get(run.id)
    return seat is not None and seat.level is not None


def _bot_move(run: Run, move: str, closes_at: int) -> Decision:
    run.game.play(move)  # the same referee as for anybody
    return Decision([e.Moved(player=run.id, moves=[move])], before=closes_at)


def advance(room: Room, now: int, world: World) -> Decision:
    race = room.open_race
    if race and race.began_at is not None and room.paused_at is None and room.elapsed(now) >= race.length_ms:
        return Decision([e.Closed()])
    timer = next_timer(room, world)
    return timer[1]() if timer and timer[0] <= now else Decision()
