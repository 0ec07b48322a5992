"""A room's log, entry by entry: the times of the entries are the times of the moves."""

import json
from collections.abc import Iterator
from typing import Any

from crescent_server.race import events as e
from crescent_server.race.apply import apply
from crescent_server.race.ranking import is_practice, result_of, sole_winner
from crescent_server.race.state import Room
from crescent_server.store.interface import LogEntry
from crescent_server.tournaments.rooms.orders import clock_changes

Old = dict[str, Any]


def room_entries(entries: list[LogEntry]) -> list[LogEntry]:
    room: Room | None = None
    upgraded = []
    for entry in entries:
        events: list[e.Event] = []
        for old in json.loads(entry.body):
            if room is None or old["kind"] == "opened":
                events.append(_read({"kind": "opened", "record": _record(old["table"])}))
                room = apply(None, events[-1].model_copy(deep=True), entry.at)
                continue
            for event in _events(room, old):
                events.append(event)
                apply(room, event, entry.at)
        upgraded.append(entry._replace(body=e.EVENTS.dump_json(events).decode()))
    return upgraded


def _read(event: Old) -> e.Event:
    return e.EVENTS.validate_json(json.dumps([event]))[0]


def _events(room: Room, old: Old) -> Iterator[e.Event]:
    """Each is applied before the next is made."""
    record, race = room.record, room.race
    match old["kind"]:
        case "seated":
            yield _read(old | {"seat": _seat(old["seat"])})
        case "came":
            yield _read(old | {"connection": _connection(old["connection"])})
        case "start_asked":
            yield _read({"kind": "start_asked", "pending": _pending_start(old["force"])})
        case "started":
            yield e.Started(
                players=old["players"],
                starts_at=old["starts_at"],
                length_ms=(old["time_limit"] or record.settings.time_limit) * 1000 + record.extra_ms,
                closes_by=record.origin.closes_by(),
                practice=is_practice(record, old["players"]),
            )
        case "moved" if race:
            yield _read(old)
            if race.runs[old["player"]].state == "won" and not race.has_winner:
                yield e.GraceBegan(ms=race.settings.grace * 1000)
        case "settled" if race:
            result = result_of(record, race)
            yield e.Settled(result=result, winner=sole_winner(result.standings), sealed=old["sealed"])
        case "ordered":
            orders = old["orders"]
            yield _origin_with(room, revision=orders["revision"], barred=tuple(orders["barred"]))
            yield from clock_changes(record, orders["paused"], orders["extra_ms"])
        case "checked_in":
            yield _origin_with(room, checked_in=True)
        case _:
            yield _read(old)


def _origin_with(room: Room, **changes: object) -> e.OriginChanged:
    return e.OriginChanged(origin=room.record.origin.model_copy(update=changes))


def _record(table: Old) -> Old:
    orders = table["orders"] or {}
    return table | {
        "origin": _origin(table),
        "seats": {player: _seat(seat) for player, seat in table["seats"].items()},
        "pending_start": _pending_start(table["start_forced"]),
        "paused": orders.get("paused", False),
        "extra_ms": orders.get("extra_ms", 0),
    }


def _origin(table: Old) -> Old:
    match table["kind"]:
        case "tournament":
            return {**table["orders"], "kind": "tournament", "checked_in": table["checked_in"]}
        case "daily":
            return {"kind": "daily", "day": table["day"]}
        case "challenge":
            return {"kind": "challenge", "ghost": table["ghost"]}
    return {"kind": "hosted"}


def _seat(seat: Old) -> Old:
    return seat | {"connection": _connection(seat["connection"]) if seat["connection"] else None}


def _connection(text: str) -> list[object]:
    node, number, window, attempt = text.split(".")
    return [node, int(number), window, int(attempt)]


def _pending_start(force: bool | None) -> Old | None:
    return None if force is None else {"force": force}
