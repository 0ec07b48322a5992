"""The one widget of every screen: it shows a canvas."""

from collections.abc import Callable

from textual.strip import Strip
from textual.widget import Widget

from crescent_cli.screens.canvas import Canvas


class Surface(Widget):
    def __init__(self, paint: Callable[[int, int], Canvas]) -> None:
        super().__init__()
        self._paint = paint

    def render_line(self, y: int) -> Strip:
        return Strip(self._paint(self.size.width, self.size.height).segments(y))
