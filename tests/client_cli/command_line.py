"""`crescent` inside the test's process, which costs a fraction of a process of its own."""

import asyncio
import io
import os
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import NamedTuple

import pytest

from crescent_cli.main import main
from crescent_cli.options import Options, options
from crescent_cli.players.actions import saved_players
from crescent_cli.ui.actions.notices import Notices, notices
from crescent_cli.ui.plain.stdin import input_lines


class Done(NamedTuple):
    status: int
    out: str
    err: str


def crescent(*words, home, typed="", at_terminal=False, status=0):
    """`typed` is piped in, or else typed at a terminal. It blocks, so a server must be a process of its own."""
    out, err = io.StringIO(), io.StringIO()
    with pytest.MonkeyPatch.context() as patch, _typing(typed) as stdin, ThreadPoolExecutor(1) as thread:
        for name in [name for name in os.environ if name.startswith("CRESCENT_")]:
            patch.delenv(name)
        patch.setenv("CRESCENT_HOME", str(home))
        for name, value in vars(Options("en", ascii=False)).items():
            patch.setattr(options, name, value)
        vars(notices).update(vars(Notices()))
        patch.setattr(saved_players, "_refused_tokens", set())
        stdin.isatty = lambda: at_terminal
        patch.setattr(sys, "argv", ["crescent", *map(str, words)])
        for name, stream in (("stdin", stdin), ("stdout", out), ("stderr", err)):
            patch.setattr(sys, name, stream)
        done = Done(thread.submit(_status).result(), out.getvalue(), err.getvalue())
    assert done.status == status, done
    return done


class CommandLine:
    """For a test whose servers are on its own event loop."""

    def __init__(self, home):
        self._home = home

    async def __call__(self, *words, on="home", **more):
        """`on` names the computer."""
        return await asyncio.to_thread(crescent, *words, home=self._home.with_name(on), **more)


@contextmanager
def _typing(text):
    before = os.dup(0)
    with tempfile.TemporaryFile("w+", encoding="utf-8") as lines:
        lines.write(text)
        lines.seek(0)
        os.dup2(lines.fileno(), 0)
        input_lines.cache_clear()
        try:
            yield lines
        finally:
            os.dup2(before, 0)
            os.close(before)
            input_lines.cache_clear()


def _status():
    try:
        main()
    except SystemExit as ending:
        return ending.code
