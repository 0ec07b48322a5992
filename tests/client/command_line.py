"""`crescent` inside the test's process, which costs a fraction of a process of its own."""

import asyncio
import os
import sys
import tempfile
from typing import NamedTuple

import pytest

from crescent_cli.actions.notices import Notices, notices
from crescent_cli.main import main
from crescent_cli.options import Options, options
from crescent_cli.plain.stdin import input_lines


class Done(NamedTuple):
    status: int
    out: str
    err: str


class CommandLine:
    def __init__(self, home, monkeypatch, capsys):
        self._home, self._monkeypatch, self._capsys = home, monkeypatch, capsys

    async def __call__(self, *words, on="home", typed="", at_terminal=False, status=0):
        """`on` names the computer. `typed` is piped in, or else typed at a terminal."""
        self._monkeypatch.setenv("CRESCENT_HOME", str(self._home.with_name(on)))
        vars(options).update(vars(Options("en", ascii=False)))
        vars(notices).update(vars(Notices()))
        input_lines.cache_clear()
        stdin = os.dup(0)
        with tempfile.TemporaryFile() as lines, pytest.MonkeyPatch.context() as patch:
            lines.write(typed.encode())
            lines.seek(0)
            os.dup2(lines.fileno(), 0)
            patch.setattr(sys, "argv", ["crescent", *map(str, words)])
            patch.setattr(sys.stdin, "isatty", lambda: at_terminal)
            try:
                done = Done(await asyncio.to_thread(_status), *self._capsys.readouterr())
            finally:
                os.dup2(stdin, 0)
                os.close(stdin)
                input_lines.cache_clear()
        assert done.status == status, done
        return done


def _status():
    try:
        main()
    except SystemExit as ending:
        return ending.code
