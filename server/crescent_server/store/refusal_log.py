"""Telling the operator why the store refuses, without a line for every request."""

import logging
from time import monotonic

from crescent_server.store.interface import StoreUnavailable

log = logging.getLogger(__name__)
QUIET_SECONDS = 60
CAUSES_A_SPELL = 10


class RefusalLog:
    """A server's callers try again or answer `unavailable`, so the store logs for all of them."""

    def __init__(self) -> None:
        self._began = monotonic()
        self._logged: set[str] = set()

    def note(self, error: StoreUnavailable) -> None:
        if monotonic() - self._began >= QUIET_SECONDS:
            self._began, self._logged = monotonic(), set()
        if str(error) not in self._logged and len(self._logged) < CAUSES_A_SPELL:
            self._logged.add(str(error))
            log.warning("%s", error)
