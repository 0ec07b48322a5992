"""`crescent`. Commands import what they need when they run, so that --help and the small ones stay quick."""

import io
import os
import sys
from importlib import import_module

from crescent_cli.commands.registry import app
from crescent_shared.language import Refusal
from crescent_shared.start_up import answer_version, collect_seldom

# In the order of --help.
COMMANDS = (
    "rooms.commands",
    "table.commands",
    "puzzles.commands",
    "study.commands",
    "results.commands",
    "players.commands",
    "tournaments.commands.group",
    "tournaments.commands.acts",
)


def main() -> None:
    answer_version("crescent")
    collect_seldom()
    if sys.stdin is None:  # it was closed: fill its descriptor, or a socket would be read in its place
        sys.stdin = open(os.devnull)  # noqa: SIM115
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    for module in COMMANDS:
        import_module(f"crescent_cli.{module}")
    try:
        app(prog_name="crescent")
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except (Refusal, OSError) as error:
        from crescent_cli.ui.text.layout import complain, error_text

        complain(error_text(error))
        sys.exit(1)
