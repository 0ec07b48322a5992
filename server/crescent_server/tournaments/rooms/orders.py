"""A tournament's room follows its orders. They may arrive twice, or out of order."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from crescent_server.commands import Decision, Lane, command
from crescent_server.messages import Message
from crescent_server.race import events as e
from crescent_server.race.ranking import is_practice
from crescent_server.race.record import RoomRecord, Seat
from crescent_server.race.results import Ruling
from crescent_server.race.state import Room
from crescent_server.times import Moment
from crescent_server.tournaments.rooms.origin import TournamentRoom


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
    close: bool = False  # now, and every run keeps its score
    deadline: int | None = None  # of a league's round
    holders: Mapping[str, str] = field(default_factory=dict)  # who now has the entry of each earlier holder
    keep_score: tuple[str, ...] = ()  # of the barred


@dataclass(frozen=True)
class NewRuling(Message):
    """Unlike orders, it also reaches the rooms of earlier rounds."""

    ruling: Ruling


@command(reads=Lane.CONTROL, writes=Lane.CONTROL)
def hear_ruling(room: Room, _now: Moment, ruling: Ruling) -> Decision:
    return Decision([] if room.record.ruling == ruling else [e.Ruled(ruling=ruling)])


@command(reads=Lane.CONTROL, writes=Lane.CONTROL)
def obey(room: Room, _now: Moment, orders: Orders) -> Decision:
    record, origin = room.record, room.record.origin
    assert isinstance(origin, TournamentRoom)
    events: list[e.Event] = []
    if record.sealed and not orders.sealed:
        events.append(e.Unsealed())
    is_over = room.race is not None and room.race.closed
    if is_over or orders.revision <= origin.revision:
        return Decision(events)
    heard: dict[str, object] = {"revision": orders.revision, "barred": orders.barred, "keep_score": orders.keep_score}
    if orders.deadline and orders.deadline != origin.closes_by():
        heard["deadline"] = orders.deadline
    events.append(e.OriginChanged(origin=origin.model_copy(update=heard)))
    events += clock_changes(record, orders.paused, orders.extra_ms)
    late = _latecomers(room, orders)
    events += [e.Seated(seat=seat) for seat in late]
    starts = room.race is None and (orders.starts_at is not None or orders.void or orders.close)
    if starts:
        events.append(
            _started(record.model_copy(update={"seats": record.seats | {seat.id: seat for seat in late}}), orders)
        )
    elif room.race:
        events += [e.DroppedIn(player=seat.id) for seat in late]
    events += [
        e.Stopped(player=seat.id, barred=True) for seat in late if seat.id in orders.barred and (starts or room.race)
    ]
    for player in record.seats:
        holder = orders.holders.get(player, player)
        if holder in orders.barred and (starts or room.has_open_run(player)):
            events.append(e.Stopped(player=player, barred=True))
        elif holder not in orders.barred and room.race and room.race.runs[player].barred:
            events.append(e.Resumed(player=player))
        if holder != player:
            events.append(e.HandedOver(player=player, to=holder))
    if orders.void or orders.close:
        events.append(e.Closed(void=orders.void))
    return Decision(events)


def _latecomers(room: Room, orders: Orders) -> list[Seat]:
    seated = {orders.holders.get(player, player) for player in room.record.seats}
    return [seat for seat in orders.opening.seats.values() if seat.id not in seated] if orders.opening else []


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
