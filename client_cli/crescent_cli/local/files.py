"""The client's own files. Only the user can read them, and a crash never leaves half of one."""

import json
import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from platformdirs import user_data_path

from crescent_shared.codes import LocalCode
from crescent_shared.language import Refusal


def damaged(path: Path) -> Refusal:
    return Refusal(LocalCode.DAMAGED_FILE, "{path} is damaged. Mend it or move it away.", path=path)


def home() -> Path:
    return Path(os.environ.get("CRESCENT_HOME") or user_data_path("crescent", False)).expanduser()


def make_folder(folder: Path) -> None:
    home().mkdir(mode=0o700, parents=True, exist_ok=True)
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)


@contextmanager
def writing_in(folder: Path) -> Iterator[None]:
    try:
        make_folder(folder)
        yield
    except OSError as error:
        raise Refusal(
            LocalCode.CANNOT_SAVE,
            "Cannot write to {folder}: {why}. CRESCENT_HOME chooses another folder.",
            folder=folder,
            why=error.strerror,
        ) from error


def save(path: Path, data: dict[str, Any]) -> None:
    with writing_in(path.parent):
        descriptor, draft = tempfile.mkstemp(".tmp", dir=path.parent)
        try:
            with open(descriptor, "w", encoding="utf-8") as file:
                json.dump(data, file)
            os.replace(draft, path)
        finally:
            Path(draft).unlink(missing_ok=True)


def append(path: Path, data: dict[str, Any]) -> None:
    """On a line of its own, even if the last write was cut short."""
    with writing_in(path.parent):
        path.touch(0o600)
        with path.open("a", encoding="utf-8") as file:
            file.write("\n" + json.dumps(data))


def load(path: Path) -> dict[str, Any]:
    """Empty if there is no such file. A damaged one is refused, so that it is not written over."""
    try:
        data = json.loads(path.read_bytes())
    except (FileNotFoundError, NotADirectoryError):
        return {}
    except (ValueError, RecursionError):
        data = None
    if not isinstance(data, dict):
        raise damaged(path)
    return data


def setting(key: str) -> str | None:
    value = load(home() / "settings.json").get(key)
    return value if isinstance(value, str) else None


def settings() -> dict[str, str]:
    """The oldest first."""
    return {key: value for key, value in load(home() / "settings.json").items() if isinstance(value, str)}


def forget(key: str) -> None:
    path = home() / "settings.json"
    if (saved := load(path)).pop(key, None) is not None:
        save(path, saved)


def remember(key: str, value: str) -> None:
    path = home() / "settings.json"
    if (saved := load(path)).get(key) != value:
        save(path, saved | {key: value})


def remember_if_possible(key: str, value: str) -> None:
    """For a mere convenience, so that a full disk stops no game."""
    with suppress(Refusal):
        remember(key, value)
