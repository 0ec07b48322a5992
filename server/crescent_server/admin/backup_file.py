"""A backup's file: gzipped JSON, a row of the store on each line, between a header and a count."""

import gzip
import json
import os
import secrets
import tempfile
import zlib
from collections.abc import AsyncIterable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated, Literal, TextIO

from pydantic import Field, TypeAdapter

from crescent_server.store.files import put_in_place
from crescent_server.store.interface import Row, StoreError, check_format

ROWS_A_SYNC = 2000  # one large sync at the end would hold up the commits of a store on the same disk
_HEADER = "crescent-backup"
_Whole = Annotated[int, Field(ge=0, le=2**53)]  # what both stores hold exactly
_Score = Annotated[float, Field(allow_inf_nan=False)]
_FIRST_LINE: TypeAdapter[tuple[str, int]] = TypeAdapter(tuple[str, Annotated[int, Field(ge=1)]])
_LINE: TypeAdapter[tuple[object, ...]] = TypeAdapter(
    Annotated[
        tuple[Literal["doc"], str, str]
        | tuple[Literal["score"], str, str, _Score]
        | tuple[Literal["entry"], str, _Whole, _Whole, str, str]
        | tuple[Literal["due"], str, _Whole]
        | tuple[Literal["clock", "end"], _Whole],
        Field(union_mode="left_to_right"),
    ]
)


def place_for_copy(folder: Path, kind: str) -> Path:
    """A new name, for a backup that nobody has asked for by name."""
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise StoreError(
            f"Cannot keep a copy of the store in {folder}: {error.strerror}. Choose another folder with --data."
        ) from error
    return folder / f"{kind}-{datetime.now(UTC):%Y-%m-%d-%H%M%S}-{secrets.token_hex(3)}.backup.gz"


async def write_rows(path: Path, version: int, rows: AsyncIterable[Row]) -> int:
    """Only its owner can read the file, which holds live seeds. It appears whole or not at all."""
    count = 0
    try:
        if path.exists() and not (path.is_file() and (path.stat().st_size == 0 or _is_backup(path))):
            raise StoreError(f"{path} exists and is not a backup, so it was left alone. Choose another name.")
        path = Path(os.path.realpath(path))  # or a link would be replaced, and the file behind it grow stale
        with tempfile.TemporaryDirectory(dir=path.parent) as folder:
            draft = Path(folder, "draft")
            draft.touch(0o600)
            with draft.open("wb") as raw, gzip.open(raw, "wt", compresslevel=3, encoding="ascii") as file:
                print(json.dumps([_HEADER, version]), file=file)
                async for row in rows:
                    print(json.dumps(row), file=file)
                    count += 1
                    if count % ROWS_A_SYNC == 0:
                        os.fsync(raw.fileno())
                print(json.dumps(["end", count]), file=file)
            put_in_place(draft, path)
    except OSError as error:
        raise StoreError(f"Cannot write {path}: {error.strerror}.") from error
    return count


def _is_backup(path: Path) -> bool:
    try:
        with gzip.open(path) as file:
            return file.read(100).startswith(f'["{_HEADER}"'.encode())
    except (gzip.BadGzipFile, zlib.error, EOFError):
        return False


def read_format(path: Path) -> int:
    with _opened(path) as file:
        return _read_header(file, path)


def read_rows(path: Path) -> Iterator[Row]:
    """In the file's own format. Raises `StoreError` at the first flaw, which may be after the last row."""
    with _opened(path) as file:
        _read_header(file, path)
        yield from _rows_until_end(file)
        if file.read(1):  # gzip compares its checksum only when asked to read past the end
            raise ValueError("text after the end")


@contextmanager
def _opened(path: Path) -> Iterator[TextIO]:
    try:
        with gzip.open(path, "rt", encoding="ascii") as file:
            yield file
    except (gzip.BadGzipFile, zlib.error, EOFError, ValueError) as error:
        raise StoreError(f"{path} is not a whole Crescent Race backup. Nothing was changed.") from error
    except OSError as error:
        raise StoreError(f"Cannot read {path}: {error.strerror}. Nothing was changed.") from error


def _read_header(file: TextIO, path: Path) -> int:
    name, version = _FIRST_LINE.validate_json(file.readline(100), strict=True)
    if name != _HEADER:
        raise ValueError("another kind of file")
    check_format(version, str(path))
    return version


def _rows_until_end(lines: Iterator[str]) -> Iterator[Row]:
    versions: dict[str, int] = {}
    for count, line in enumerate(lines):
        row: Row = list(_LINE.validate_json(line, strict=True))
        if (row[0] == "clock") != (count == 0):
            raise ValueError("the clock comes first, and once")
        match row:
            case ["end", written]:
                if written != count:
                    raise ValueError("rows are missing")
                return
            case ["entry", log, version, *_]:
                if version <= versions.get(log, 0):
                    raise ValueError("a log is out of order")
                versions[log] = version
        yield row
    raise ValueError("no end")
