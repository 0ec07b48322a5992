"""Files that hold players' data: private, and put in place whole."""

import os
import stat
import sys
from contextlib import suppress
from pathlib import Path


def create_private(path: Path) -> None:
    """Keeps a file that exists, and does not open it: closing it would drop this process's locks on it."""
    with suppress(FileExistsError):
        path.touch(0o600, exist_ok=False)
    make_private(path)


def make_private(path: Path) -> None:
    with suppress(FileNotFoundError):
        mode = path.stat().st_mode
        if stat.S_ISREG(mode) and mode & (stat.S_IRWXG | stat.S_IRWXO):
            try:
                path.chmod(mode & stat.S_IRWXU)
            except PermissionError as error:
                raise PermissionError(
                    error.errno, f"others can use {path}, and only its owner can change that (chmod go= FILE)"
                ) from error


def put_in_place(draft: Path, path: Path) -> None:
    """A power cut leaves the old file or the new."""
    _sync(draft, os.O_RDWR)
    draft.replace(path)
    with suppress(OSError):  # Windows and some network folders cannot sync a folder
        _sync(path.parent, os.O_RDONLY)


def _sync(path: Path, mode: int) -> None:
    descriptor = os.open(path, mode)
    try:
        os.fsync(descriptor)
        if sys.platform == "darwin":  # where fsync stops at the drive's cache
            import fcntl

            with suppress(OSError):  # not every file system can do more
                fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
    finally:
        os.close(descriptor)
