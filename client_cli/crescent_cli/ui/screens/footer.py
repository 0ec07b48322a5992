"""The last two rows of a screen: a notice, and the keys that work now."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from rich.cells import cell_len

from crescent_cli.ui.screens.canvas import Canvas, wrapped

NOTICE_ROWS = 4
_KEY_NAMES = {"enter": "Enter", " ": "Space", "left": "←", "right": "→", "tab": "Tab"}


class Action(NamedTuple):
    key: str
    label: str  # empty for a key that works but is not shown
    run: Callable[[], object]  # it may return something to await


def draw_notice(canvas: Canvas, text: str, role: str, *, may_grow_upward: bool) -> bool:
    """False if a long notice has taken the row of keys."""
    y, lines = canvas.height - 2, wrapped(text, canvas.width - 2)[:NOTICE_ROWS]
    if len(lines) > 1 and not may_grow_upward:
        canvas.lines(1, y, lines[:2], role)
        return False
    top = y + 1 - len(lines)
    canvas.fill(0, top, canvas.width, y - top, "")
    canvas.lines(1, top, lines, role)
    return True


def draw_hint(canvas: Canvas, hint: str) -> None:
    canvas.put(1, canvas.height - 1, hint, "dim")


def draw_keys(canvas: Canvas, actions: Iterable[Action]) -> None:
    """As many as fit."""
    x, y = 1, canvas.height - 1
    for action in actions:
        name = _KEY_NAMES.get(action.key, action.key)
        if action.label and x + cell_len(name + action.label) + 1 <= canvas.width:
            after_key = canvas.put(x, y, name, "key")
            end = canvas.put(after_key, y, " " + action.label)
            canvas.spot(x, y, end - x, 1, action.run)
            x = end + 2
