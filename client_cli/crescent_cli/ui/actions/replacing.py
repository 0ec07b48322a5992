"""Writing a file that the person named."""

import os
import secrets
import shutil
from pathlib import Path

from crescent_cli.options import _
from crescent_cli.ui.actions.questions import Agree, Cancelled


def holds_something(path: Path) -> bool:
    return path.is_file() and path.stat().st_size > 0


async def agree_to_replace(path: Path, agree: Agree | None) -> None:
    """With no `agree`, nobody is asked."""
    if agree and holds_something(path) and not await agree(_("{path} exists, and this replaces it.", path=path)):
        raise Cancelled


def write_whole(path: Path, text: str, mode: int = 0o666) -> None:
    """What the file holds is kept until all of the text is written. `mode` is for a new file."""
    target = path.resolve()
    draft = target.with_name(f".{secrets.token_hex(4)}.tmp") if holds_something(path) else None
    try:
        with open(draft or path, "wb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            file.write(text.encode())
        if draft:
            shutil.copymode(target, draft)
            draft.replace(target)
    except OSError as error:
        if draft:
            draft.unlink(missing_ok=True)
        raise OSError(error.errno, error.strerror, str(path)) from error
