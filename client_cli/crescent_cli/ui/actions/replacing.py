"""Before a file that the person named is written."""

from pathlib import Path

from crescent_cli.options import _
from crescent_cli.ui.actions.questions import Agree, Cancelled


def holds_something(path: Path) -> bool:
    return path.is_file() and path.stat().st_size > 0


async def agree_to_replace(path: Path, agree: Agree | None) -> None:
    """With no `agree`, nobody is asked."""
    if agree and holds_something(path) and not await agree(_("{path} exists, and this replaces it.", path=path)):
        raise Cancelled
