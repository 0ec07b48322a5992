"""A deal that was secret when a backup was made may have been played since."""

from collections.abc import Iterable, Iterator

from crescent_server.ledger import keys
from crescent_server.ledger.secrets import new_seed
from crescent_server.messages import ROOM
from crescent_server.race.apply import apply
from crescent_server.race.events import EVENTS, Dealt
from crescent_server.race.running import deal_for
from crescent_server.race.state import Room
from crescent_server.store.interface import CONTROL, Row


def with_lobbies_dealt_again(rows: Iterable[Row]) -> Iterator[Row]:
    """The rows, then an entry with a new deal for each lobby whose deal is secret and its own."""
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
        record = room.record
        # A daily deal, a challenge and a tournament's round are shared with other rooms.
        if room.phase == "lobby" and record.origin.is_open and record.settings.seed is None:
            fresh = record.deal.model_copy(update={"seed": new_seed()})
            body = EVENTS.dump_json([Dealt(deal=deal_for(record.settings, fresh))]).decode()
            version, at = last_entries[log]
            yield ["entry", log, version + 1, at, CONTROL, body]
