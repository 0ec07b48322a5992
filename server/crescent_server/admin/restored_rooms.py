"""What a backup's rooms must be told: their players have gone, and a secret deal may have been seen."""

from collections.abc import Iterable, Iterator

from crescent_server.messages import ROOM
from crescent_server.race.apply import apply
from crescent_server.race.events import EVENTS, Dealt, Event, Went
from crescent_server.race.phases import deal_for
from crescent_server.race.state import Room
from crescent_server.randomness import new_seed
from crescent_server.store import keys
from crescent_server.store.interface import CONTROL, Row


def with_rooms_brought_up_to_date(rows: Iterable[Row]) -> Iterator[Row]:
    """The rows, and then an entry for each room that needs one."""
    rooms: dict[str, Room] = {}
    last_entries: dict[str, tuple[int, int]] = {}
    for row in rows:
        yield row
        match row:
            case ["entry", str(log), version, at, _, body] if keys.address_of(log).kind == ROOM:
                last_entries[log] = version, at
                try:
                    for event in EVENTS.validate_json(body):
                        rooms[log] = apply(rooms.get(log), event, at)
                except Exception:  # one unreadable room must not cost the whole backup
                    rooms.pop(log, None)
    for log, room in rooms.items():
        if events := list(_since_the_backup(room)):
            version, at = last_entries[log]
            yield ["entry", log, version + 1, at, CONTROL, EVENTS.dump_json(events).decode()]


def _since_the_backup(room: Room) -> Iterator[Event]:
    record = room.record
    # A restore ends every connection. Their node may live on, so nobody else would notice that they have gone.
    yield from (Went(player=seat.id) for seat in record.seats.values() if seat.present)
    # Its deal may have been played. A daily deal, a challenge and a tournament's round are shared with other rooms.
    if room.phase == "lobby" and record.origin.is_open and record.settings.seed is None:
        fresh = record.deal.model_copy(update={"seed": new_seed()})
        yield Dealt(deal=deal_for(record.settings, fresh))
