"""Real Chromium, by way of Playwright."""

import asyncio
import os
import re
from contextlib import asynccontextmanager

from playwright.async_api import async_playwright

from tests.support.programs import need

LAPTOP = {"viewport": {"width": 1280, "height": 720}}
PHONE = {"viewport": {"width": 375, "height": 667}, "has_touch": True, "is_mobile": True, "device_scale_factor": 2}
PHONE_SIDEWAYS = PHONE | {"viewport": {"width": 667, "height": 375}}


@asynccontextmanager
async def chromium():
    program = need("chromium")
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=program, args=["--no-proxy-server"])
        try:
            yield browser
        finally:
            await browser.close()


class Tab:
    """A page that fails its test on any console error, and on any request to another host."""

    def __init__(self, page, url, touch):
        self.page, self.url, self.touch, self.problems = page, url, touch, []
        page.on("console", lambda message: message.type == "error" and self.problems.append(message.text))
        page.on("pageerror", lambda error: self.problems.append(str(error)))
        page.on("request", lambda request: url in request.url or self.problems.append(request.url))
        page.set_default_timeout(30_000)

    @classmethod
    async def new(cls, browser, url, options, beside=None, token=None):
        """In a new profile, which may have a player's token saved in it, or in that of the tab `beside`."""
        storage = token and {"origins": [{"origin": url, "localStorage": [{"name": "crescent:token", "value": token}]}]}
        context = beside.page.context if beside else await browser.new_context(**options, storage_state=storage)
        return cls(await context.new_page(), url, options.get("has_touch", False))

    async def open(self, path="/", name=None):
        await self.page.goto(self.url + path)
        if name:
            await self.page.locator("input[name=name]").fill(name)
            await self.page.keyboard.press("Enter")
        return self

    async def see(self, text):
        await self.page.get_by_text(text).locator("visible=true").first.wait_for()

    async def press(self, label):
        scope = self.page.locator("dialog[open], body:not(:has(dialog[open]))")
        control = scope.locator("button, a, summary").filter(has_text=re.compile(f"^{re.escape(label)}")).first
        await (control.tap() if self.touch else control.click())

    async def fill(self, **values):
        for name, value in values.items():
            await self.page.locator(f"dialog [name={name}]").fill(str(value))

    async def spot(self, place):
        """A point on the place's top card."""
        box = await self.page.locator(f'[data-place="{place}"]').bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] - box["width"] * 0.8

    async def tap(self, place, times=1):
        x, y = await self.spot(place)
        for _ in range(times):
            await (self.page.touchscreen.tap(x, y) if self.touch else self.page.mouse.click(x, y))

    async def drag(self, start, end):
        await self.page.mouse.move(*start)
        await self.page.mouse.down()
        await self.page.mouse.move(*end, steps=3)
        await self.page.mouse.up()

    async def play(self, moves, *, drag=False):
        for move in moves:
            if move == "*":
                await self.press("Reshuffle")
                await self.press("Reshuffle")
            elif drag:
                await self.drag(*[await self.spot(place) for place in move.split(">")])
            else:
                for place in move.split(">"):
                    await self.tap(place)

    async def stop_run(self):
        await self.press("Stop")
        await self.press("Stop")

    async def labels(self):
        await self.page.locator("[data-place]").first.wait_for()
        return await self.page.locator("[data-place]").evaluate_all("spots => spots.map(spot => spot.ariaLabel)")

    async def check(self, name):
        """Nothing scrolls sideways. With SCREENSHOTS set to a folder, it also keeps a picture there."""
        width = self.page.viewport_size["width"]
        assert await self.page.evaluate("document.documentElement.scrollWidth") <= width, name
        if folder := os.environ.get("SCREENSHOTS"):
            await asyncio.sleep(0.3)
            await self.page.screenshot(path=f"{folder}/{width}-{name}.png", full_page=True, scale="css")
