"""Telling the operator of something that may repeat, without letting a flood fill the log."""

import logging
from time import monotonic

QUIET_SECONDS = 60


class QuietLog:
    """In each minute it logs a line once, and no more than `most_lines` different ones."""

    def __init__(self, log: logging.Logger, most_lines: int) -> None:
        self._log, self._most_lines = log, most_lines
        self._began = monotonic()
        self._logged: set[str] = set()

    def warn(self, line: str) -> None:
        if monotonic() - self._began >= QUIET_SECONDS:
            self._began, self._logged = monotonic(), set()
        if line not in self._logged and len(self._logged) < self._most_lines:
            self._logged.add(line)
            self._log.warning("%s", line)
