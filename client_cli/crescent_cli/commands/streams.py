"""A command's input file and its JSON output."""

import json
import sys
from pathlib import Path

from crescent_shared.codes import LocalCode
from crescent_shared.language import Refusal

MAX_FILE_BYTES = 256 * 2**20


def print_json(data: object) -> None:
    print(json.dumps(data), flush=True)


def read_file(path: Path) -> bytes:
    with sys.stdin.buffer if str(path) == "-" else path.open("rb") as file:
        data = file.read(MAX_FILE_BYTES + 1)
    if len(data) > MAX_FILE_BYTES:
        raise Refusal(LocalCode.TOO_LARGE, "{path} is larger than 256 MB.", path=path)
    return data
