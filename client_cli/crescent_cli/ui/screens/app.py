"""The Textual application."""

import asyncio
import os
import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Any, ClassVar

from textual import events
from textual.app import App, SuspendNotSupported
from textual.binding import Binding, BindingType
from textual.worker import WorkerFailed
from typer import Exit

from crescent_cli.options import options
from crescent_cli.ui.screens.page import Called, Page
from crescent_cli.ui.screens.ticker import ticker
from crescent_cli.ui.text.title import Title

TERMINATED = 128 + signal.SIGTERM


class CrescentApp(App[None]):
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    TITLE = "Crescent Race"
    CSS = "Screen { overflow: hidden; } Surface { width: 100%; height: 100%; }"
    # Before the page, which takes every key. A terminal may report the letter of a Russian layout.
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+z,ctrl+я", "suspend_process", priority=True)]

    def __init__(self, first: Callable[[], Page]) -> None:
        super().__init__(ansi_color=True)  # keep the terminal's own background, light or dark
        self._first, self._window_title = first, Title(self._write_to_terminal)

    async def run_async(self, **how: Any) -> None:
        """A failure ends the program as it does outside the screens."""
        with suppress(RuntimeError):  # on Windows. Elsewhere, a `kill` must give the terminal back.
            asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, self.exit, None, TERMINATED)
        await super().run_async(**how)
        if self.return_code == TERMINATED:
            raise Exit(TERMINATED)
        if error := self._exception:
            raise error.error if isinstance(error, WorkerFailed) else error

    def _fatal_error(self) -> None:
        """Textual's own prints every local variable, and one may be a token."""
        self.panic()

    def on_mount(self) -> None:
        options.on_screen = True
        self.push_screen(self._first())

    def on_unmount(self) -> None:
        options.on_screen = False
        ticker.close()
        self._window_title.restore()

    def _write_to_terminal(self, text: str) -> None:
        """Textual has no public way, and only its driver can write between two frames."""
        if self._driver and not self.is_headless:
            self._driver.write(text)

    def on_called(self, called: Called) -> None:
        self._window_title.show(called.words)

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, (events.Key, events.MouseDown, events.AppFocus)):
            self._window_title.restore()
        await super().on_event(event)

    async def action_quit(self) -> None:
        """Ctrl+Q asks the same questions as q."""
        if isinstance(page := self.screen, Page):
            page.press("q")
            page.redraw()

    def action_suspend_process(self) -> None:
        """Textual's own stops this process alone, and does so even where no shell could bring it back."""
        if sys.platform != "win32":
            with suppress(SuspendNotSupported), self.suspend():
                _stop_until_in_front()


def _stop_until_in_front() -> None:
    """As a terminal does it: the whole job stops, with any launcher. With no shell above it, the system declines."""
    assert sys.platform != "win32"
    textuals = signal.signal(signal.SIGTSTP, signal.SIG_DFL)
    os.killpg(0, signal.SIGTSTP)
    with suppress(OSError):
        while os.tcgetpgrp(0) != os.getpgrp():  # after `bg` there is no screen to draw on
            os.killpg(0, signal.SIGTSTP)
    signal.signal(signal.SIGTSTP, textuals)
