"""Backups: gzipped JSON, a row of the store on each line, between a header and a count."""

import gzip
import json
import os
import tempfile
import zlib
from collections.abc import Iterator
from pathlib import Path

from crescent_server.store.interface import FORMAT_VERSION, Row, Store, StoreError, check_format

_HEADER = "crescent-backup"
_SHAPES: dict[str, tuple[type | tuple[type, ...], ...]] = {
    "clock": (int,),
    "doc": (str, str),
    "score": (str, str, (int, float)),
    "entry": (str, int, int, str, str),
    "due": (str, int),
}


async def back_up(store: Store, path: Path) -> int:
    """Only its owner can read the file, which holds live seeds. It appears whole or not at all."""
    count = 0
    with tempfile.TemporaryDirectory(dir=path.parent) as folder:
        draft = Path(folder, path.name)
        draft.touch(0o600)
        with gzip.open(draft, "wt", compresslevel=3, encoding="ascii") as file:
            print(json.dumps([_HEADER, FORMAT_VERSION]), file=file)
            async for row in store.dump():
                print(json.dumps(row), file=file)
                count += 1
            print(json.dumps(["end", count]), file=file)
        with draft.open("ab") as written:
            os.fsync(written.fileno())
        draft.replace(path)
    return count


def _rows(path: Path) -> Iterator[Row]:
    damaged = StoreError(f"{path} is not a whole Crescent Race backup. Nothing was changed.")
    try:
        with gzip.open(path, "rt", encoding="ascii") as file:
            name, version = json.loads(file.readline())
            if name != _HEADER:
                raise damaged
            check_format(version, str(path))
            for count, line in enumerate(file):
                kind, *values = row = json.loads(line)
                if row == ["end", count]:
                    return
                if not all(isinstance(value, shape) for value, shape in zip(values, _SHAPES[kind], strict=True)):
                    raise damaged
                yield row
    except (gzip.BadGzipFile, zlib.error, EOFError, ValueError, TypeError, KeyError) as error:
        raise damaged from error
    raise damaged


async def restore(store: Store, path: Path, *, replace: bool) -> int:
    count = sum(1 for _ in _rows(path))  # all of it is checked before anything changes
    if not replace and not await store.is_empty():
        raise StoreError("The store already holds data. Back it up, then add --replace to overwrite it.")
    await store.replace(_rows(path))
    return count


async def copy(source: Store, target: Store, *, replace: bool) -> int:
    with tempfile.TemporaryDirectory() as folder:
        await back_up(source, Path(folder, "copy"))
        return await restore(target, Path(folder, "copy"), replace=replace)
