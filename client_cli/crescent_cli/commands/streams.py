"""A command's input file, its progress and its JSON output."""

import json
import shutil
import sys
from contextlib import nullcontext
from pathlib import Path

from crescent_shared.codes import LocalCode
from crescent_shared.language import Refusal

MAX_FILE_BYTES = 256 * 2**20


def print_json(data: object) -> None:
    print(json.dumps(data), flush=True)


def read_file(path: Path) -> bytes:
    with nullcontext(sys.stdin.buffer) if str(path) == "-" else path.open("rb") as file:
        data = file.read(MAX_FILE_BYTES + 1)
    if len(data) > MAX_FILE_BYTES:
        raise Refusal(LocalCode.TOO_LARGE, "{path} is larger than 256 MB.", path=path)
    return data


def status(text: str) -> None:
    """A line of progress that the next one replaces. Only a person at a terminal gets it."""
    from crescent_cli.ui.text.layout import fit

    if sys.stderr.isatty():
        # Spaces wipe the last status, as an older Windows console would print an escape sequence.
        print(fit(text, shutil.get_terminal_size().columns - 1), end="\r", file=sys.stderr, flush=True)
