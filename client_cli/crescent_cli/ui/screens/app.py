"""The Textual application."""

from collections.abc import Callable

from textual.app import App

from crescent_cli.options import options
from crescent_cli.ui.screens.page import Page
from crescent_cli.ui.screens.ticker import ticker


class CrescentApp(App[None]):
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    TITLE = "Crescent Race"
    CSS = "Screen { overflow: hidden; } Surface { width: 100%; height: 100%; }"

    def __init__(self, first: Callable[[], Page]) -> None:
        super().__init__(ansi_color=True)  # keep the terminal's own background, light or dark
        self._first = first

    def on_mount(self) -> None:
        options.on_screen = True
        self.push_screen(self._first())

    def on_unmount(self) -> None:
        options.on_screen = False
        ticker.close()

    async def action_quit(self) -> None:
        """Ctrl+Q asks the same questions as q."""
        if isinstance(page := self.screen, Page):
            page.press("q")
            page.redraw()
