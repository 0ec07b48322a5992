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


def notice_lines(text: str, width: int) -> list[str]:
    return wrapped(text, width - 2)[:NOTICE_ROWS]


def draw_notice(canvas: Canvas, text: str, role: str, *, may_grow_upward: bool, rows_of_keys: int) -> bool:
    """False if a long notice has taken the row of keys."""
    y, lines = canvas.height - 1 - rows_of_keys, notice_lines(text, canvas.width)
    if len(lines) > 1 and not may_grow_upward:
        canvas.lines(1, y, lines[:2], role)
        return False
    top = y + 1 - len(lines)
    canvas.fill(0, top, canvas.width, canvas.height - top, "")
    canvas.lines(1, top, lines, role)
    return True


def draw_hint(canvas: Canvas, hint: str) -> None:
    canvas.put(1, canvas.height - 1, hint, "dim")


def _name(action: Action) -> str:
    return _KEY_NAMES.get(action.key, action.key)


def _width(action: Action) -> int:
    return cell_len(_name(action) + action.label) + 3


def laid_out(actions: Iterable[Action], width: int, most_rows: int) -> list[list[Action]]:
    """As many as fit, and always `?`, which lists the rest."""
    shown = [action for action in actions if action.label]
    rows: list[list[Action]] = [[]]
    for index, action in enumerate(shown):
        is_last_row = len(rows) == most_rows
        kept = sum(_width(later) for later in shown[index + 1 :] if later.key == "?") if is_last_row else 0
        if sum(map(_width, [*rows[-1], action])) + kept <= width + 1:
            rows[-1].append(action)
        elif not is_last_row:
            rows.append([action])
    return rows


def draw_keys(canvas: Canvas, rows: list[list[Action]]) -> None:
    for y, row in enumerate(rows, canvas.height - len(rows)):
        x = 1
        for action in row:
            end = canvas.put(canvas.put(x, y, _name(action), "key"), y, " " + action.label)
            canvas.spot(x, y, end - x, 1, action.run)
            x = end + 2


def key_lines(actions: Iterable[Action]) -> list[str]:
    return [f"{_name(action):<6} {action.label}" for action in actions if action.label]
