"""What a program does before it loads its libraries."""

import atexit
import gc
import sys
from itertools import takewhile


def collect_seldom() -> None:
    """Loading makes many objects and no garbage. By default, walking them takes a quarter of a short run."""
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)


def answer_version(program: str) -> None:
    """Typer only lists `--version`: it could not answer before every command was loaded."""
    if "--version" in takewhile(lambda word: word != "--", sys.argv[1:]):
        from importlib.metadata import version

        print(program, version("crescent-race"))
        sys.exit()
