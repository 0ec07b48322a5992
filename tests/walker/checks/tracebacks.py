"""No request earns a traceback, and the log holds no secret."""

import logging
from contextlib import contextmanager
from unittest.mock import patch

from tests.walker.checks.base import Check


class _Lines(logging.Handler):
    def __init__(self):
        super().__init__()
        self.errors, self.others = [], []

    def emit(self, record):
        (self.errors if record.levelno >= logging.ERROR else self.others).append(self.format(record))


@contextmanager
def reading_log():
    """In place of pytest's handlers, whose thousands of lines would bury the story of a failure."""
    lines, own = _Lines(), logging.getLogger("crescent_server")
    level = own.level
    own.setLevel(logging.INFO)
    try:
        with patch.object(logging.root, "handlers", [lines]):
            yield lines
    finally:
        own.setLevel(level)


class Tracebacks(Check):
    async def after(self, changes):
        log = self.world.log
        assert not log.errors, "the server has logged an error"
        for _, type, _, reply in changes.asked:
            assert reply.get("code") != "unavailable", f"a {type} has failed"
        while log.others:
            line = log.others.pop()
            assert not any(secret in line for secret in self.world.secrets), f"the log holds a secret: {line}"
