"""A tournament's room follows its orders. They may arrive twice, or out of order."""

from dataclasses import dataclass

from crescent_server.commands import Decision, Lane, command
from crescent_server.messages import Message
from crescent_server.race import events as e
from crescent_server.race.origins.tournament import TournamentHeat
from crescent_server.race.ranking import is_practice
from crescent_server.race.record import RoomRecord
from crescent_server.race.state import Room
from crescent_server.times import Moment


@dataclass(frozen=True)
class Orders(Message):
    """All that a tournament wants of one of its rooms, so the latest orders are enough."""

    opening: RoomRecord | None  # what the room is made from, if it should exist and does not yet
    revision: int
    starts_at: int | None
    paused: bool
    extra_ms: int
    barred: tuple[str, ...]
    void: bool
    sealed: bool


@command(reads=Lane.CONTROL, writes=Lane.CONTROL)
def obey(room: Room, _now: Moment, orders: Orders) -> Decision:
    record, origin = room.record, room.record.origin
    assert isinstance(origin, TournamentHeat)
    events: list[e.Event] = []
    if record.sealed and not orders.sealed:
        events.append(e.Unsealed())
    is_over = room.race is not None and room.race.closed
    if is_over or orders.revision <= origin.revision:
        return Decision(events)
    events.append(
        e.OriginChanged(origin=origin.model_copy(update={"revision": orders.revision, "barred": orders.barred}))
    )
    events += clock_changes(record, orders.paused, orders.extra_ms)
    starts = room.race is None and (orders.starts_at is not None or orders.void)
    if starts:
        events.append(_started(record, orders))
    events += [e.Stopped(player=player) for player in orders.barred if starts or room.has_open_run(player)]
    if orders.void:
        events.append(e.Closed(void=True))
    return Decision(events)


def clock_changes(record: RoomRecord, paused: bool, extra_ms: int) -> list[e.Event]:
    events: list[e.Event] = []
    if extra_ms != record.extra_ms:
        events.append(e.Extended(ms=extra_ms - record.extra_ms))
    if paused != record.paused:
        events.append(e.Paused(paused=paused))
    return events


def _started(record: RoomRecord, orders: Orders) -> e.Started:
    return e.Started(
        players=list(record.seats),
        starts_at=orders.starts_at,
        length_ms=record.settings.time_limit * 1000 + orders.extra_ms,
        closes_by=None,
        practice=is_practice(record, record.seats),
    )
