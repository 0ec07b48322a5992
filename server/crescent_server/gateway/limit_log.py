"""Telling the operator who has hit which limit, without letting a flood fill the log."""

import logging
from time import monotonic

from crescent_server import metrics

log = logging.getLogger(__name__)

QUIET_SECONDS = 60
LINES_A_SPELL = 100


class _Spell:
    """What has been logged in one minute."""

    def __init__(self) -> None:
        self._began = monotonic()
        self._logged: set[tuple[str, str]] = set()

    def admits(self, address: str, limit: str) -> bool:
        if monotonic() - self._began >= QUIET_SECONDS:
            self._began, self._logged = monotonic(), set()
        if (address, limit) in self._logged or len(self._logged) >= LINES_A_SPELL:
            return False
        self._logged.add((address, limit))
        return True


_spell = _Spell()


def note_limit(address: str, limit: str) -> None:
    """`limit` is a setting's name or one of our sentences, and never what a client sent."""
    if _spell.admits(address, limit):
        log.warning("Limit hit by %s: %s", address, limit)


def note_dropped(address: str, limit: str) -> None:
    metrics.DROPPED.labels(limit).inc()
    note_limit(address, limit)
