"""Where and how things are kept in Redis."""

from typing import Any

from crescent_server.store.interface import BULK, LogEntry

PREFIX = "crescent:"


def doc_key(key: str) -> str:
    return PREFIX + key if key.startswith(BULK) else f"{PREFIX}doc:{key}"


def set_key(name: str) -> str:
    return f"{PREFIX}set:{name}"


def log_entries(stream: list[Any]) -> list[LogEntry]:
    """As a script gives them."""
    return [LogEntry(int(key[2:]), int(fields[1]), fields[3], fields[5]) for key, fields in stream]


def parsed_entries(stream: list[Any]) -> list[LogEntry]:
    """As redis-py's `xrange` gives them."""
    return [LogEntry(int(key[2:]), int(fields["at"]), fields["lane"], fields["body"]) for key, fields in stream]
