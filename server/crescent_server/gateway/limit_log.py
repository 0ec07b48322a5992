"""Telling the operator who has hit which limit."""

import logging

from crescent_server.runtime import metrics
from crescent_server.runtime.quiet_log import QuietLog

_log = QuietLog(logging.getLogger(__name__), most_lines=100)


def note_limit(address: str, limit: str) -> None:
    """`limit` is a setting's name or one of our sentences, and never what a client sent."""
    _log.warn(f"Limit hit by {address}: {limit}")


def note_dropped(address: str, limit: str) -> None:
    metrics.DROPPED.labels(limit).inc()
    note_limit(address, limit)
