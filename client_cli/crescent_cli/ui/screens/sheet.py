"""Lines that cover a screen, to be read or chosen from."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial

from crescent_cli.ui.screens.canvas import Canvas

CHOICE_KEYS = "123456789abcdefghijklmnop"
ROWS_AROUND = 3  # the title and the footer
NO_ROW = -1
LEAST_CHOICE_ROWS = 6
SCROLL_KEYS = {"up": -1, "down": 1, "pageup": -15, "pagedown": 15}
STEP_KEYS = {"up": -10, "down": 10, "pageup": -10, "pagedown": 10, "home": -(10**9), "end": 10**9, " ": 1}


@dataclass
class Sheet:
    title: str
    lines: Sequence[str]
    choice: asyncio.Future[int | None] | None = None  # None for a sheet that is only read
    row: int = 0  # the first shown, or the one chosen
    picture: Sequence[str] = ()
    intro: Sequence[str] = ()  # above the choices
    keys: str = CHOICE_KEYS  # of the choices, in order
    closed: asyncio.Event = field(default_factory=asyncio.Event)

    def draw(self, canvas: Canvas, choose: Callable[[int], None]) -> None:
        canvas.put(1, 0, self.title, "title")
        rows = canvas.height - ROWS_AROUND
        top = canvas.lines(1, 1, self.intro[: rows - min(len(self.lines), LEAST_CHOICE_ROWS) - 1]) + bool(self.intro)
        rows -= top - 1
        first = max(0, self.row - rows + 1) if self.choice else self.row
        for index, line in enumerate(self.lines[first : first + rows], first):
            y = index - first + top
            if self.choice:
                key = self.keys[index] if index < len(self.keys) else " "
                role = "chosen" if index == self.row else ""
                canvas.put(1, y, f" {key}  {line} ", role, click=partial(choose, index))
            else:
                canvas.put(1, y, line)
        canvas.lines(1, len(self.lines) + 1, self.picture, "qr")

    def scroll(self, key: str, screen_height: int) -> None:
        rows_from_end = 1 if self.choice else screen_height - ROWS_AROUND
        self.row = max(0, min(len(self.lines) - rows_from_end, self.row + SCROLL_KEYS[key]))

    def chosen_by(self, key: str) -> int | None:
        """The index of the line that a key chooses."""
        if len(key) == 1 and key in self.keys[: len(self.lines)]:
            return self.keys.index(key)
        return self.row if key == "enter" and self.lines and self.row != NO_ROW else None

    def close(self, chosen: int | None) -> None:
        self.closed.set()
        if self.choice and not self.choice.done():
            self.choice.set_result(chosen)
