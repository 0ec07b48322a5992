"""The full-screen client, driven in process."""

from contextlib import asynccontextmanager

import pytest
from textual import events

from crescent_cli.local import files
from crescent_cli.ui.screens.app import CrescentApp
from tests.support.programs import eventually


class Driver:
    def __init__(self, app, pilot):
        self.app, self.pilot = app, pilot

    @property
    def canvas(self):
        self.app.screen.redraw()
        return self.app.screen.painted(*self.app.size)

    @property
    def text(self):
        return "\n".join(self.canvas.text())

    async def type(self, text):
        for character in text:
            name = {"\n": "enter", "\x1b": "escape"}.get(character)
            self.app.post_message(events.Key(name or character, None if name else character))
        await self.pilot.pause()

    async def see(self, text):
        try:
            await eventually(lambda: text in self.text)
        except TimeoutError:
            pytest.fail(f"{text!r} never came:\n{self.text}")

    async def answer(self, *steps):
        """Each step is what to wait for, and what to type then."""
        for text, keys in steps:
            await self.see(text)
            await self.type(keys)

    async def click(self, place, times=1):
        canvas = self.canvas
        spot = next((x, y) for y in range(canvas.height) for x in range(canvas.width) if canvas.at(x, y) == place)
        for _ in range(times):
            self.app.post_message(events.MouseDown(None, *spot, 0, 0, 1, False, False, False, *spot))
        await self.pilot.pause()


@asynccontextmanager
async def showing(screen, size=(80, 24)):
    files.remember("seen help", "yes")
    app = CrescentApp(screen)
    async with app.run_test(size=size) as pilot:
        await pilot.pause()
        yield Driver(app, pilot)
