"""A tournament's room follows its orders. They may arrive twice, or out of order."""

from pydantic import BaseModel

from crescent_server.decision import Decision
from crescent_server.race import events as e
from crescent_server.race.state import Room
from crescent_server.race.table import Orders


def obey(room: Room, orders: Orders, sealed: bool) -> Decision:
    table = room.table
    events: list[BaseModel] = [e.Unsealed()] * (table.sealed and not sealed)
    is_over = room.race is not None and room.race.closed
    if is_over or table.orders is None or orders.revision <= table.orders.revision:
        return Decision(events)
    events.append(e.Ordered(orders=orders))
    starts = room.race is None and (orders.starts_at is not None or orders.void)
    if starts:
        events.append(e.Started(players=list(table.seats), starts_at=orders.starts_at))
    events += [e.Stopped(player=player) for player in orders.barred if starts or room.has_open_run(player)]
    return Decision(events + [e.Closed(void=True)] * orders.void)


def all_checked_in(room: Room) -> bool:
    table = room.table
    if table.orders is None or room.phase != "lobby":
        return False
    return all(seat.ready or seat.id in table.orders.barred for seat in table.seats.values())
