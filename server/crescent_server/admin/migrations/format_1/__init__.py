"""Format 1 to format 2. Format 1 has fewer indexes, and reading an event there decides what comes of it."""

import logging
from collections import defaultdict
from collections.abc import Iterable, Iterator

from crescent_server.admin.migrations.format_1.indexes import with_indexes
from crescent_server.admin.migrations.format_1.rooms import room_entries
from crescent_server.admin.migrations.format_1.tournaments import tournament_entries
from crescent_server.messages import ROOM
from crescent_server.store import keys
from crescent_server.store.interface import LogEntry, Row

log = logging.getLogger(__name__)


def upgraded(rows: Iterable[Row]) -> Iterator[Row]:
    return with_indexes(_with_todays_logs(rows))


def _with_todays_logs(rows: Iterable[Row]) -> Iterator[Row]:
    logs: dict[str, list[LogEntry]] = defaultdict(list)
    for row in rows:
        if row[0] == "entry":
            logs[row[1]].append(LogEntry(*row[2:]))
        else:
            yield row
    for key, entries in logs.items():
        is_room = keys.address_of(key).kind == ROOM
        try:
            entries = room_entries(entries) if is_room else tournament_entries(entries)
        except Exception as error:  # one log must not cost all the others
            log.warning("The log %s cannot be read (%s), and is kept as it is.", key, type(error).__name__)
        for entry in entries:
            yield ["entry", key, *entry]
        if is_room:
            yield ["due", key, entries[-1].at]  # so that a node looks at it, and notes any calendar deadline
