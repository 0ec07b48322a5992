"""Real Chromium, by way of Playwright."""

import asyncio
import json
import os
import re
import shutil
import time
from contextlib import asynccontextmanager

from playwright.async_api import TimeoutError, async_playwright

from tests.support.programs import need

LAPTOP = {"viewport": {"width": 1440, "height": 800}}
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True, "device_scale_factor": 2}
PHONE_SIDEWAYS = PHONE | {"viewport": {"width": 844, "height": 390}}
MOVING = {"reduced_motion": "no-preference"}
POCKET = {"service_workers": "allow"}
DOUBLE_TAP_SECONDS = 0.45
# Each new profile would start an emulated graphics card and pages for the browser's own toolbar: 40% of the cost.
_FLAGS = [
    "--no-proxy-server",
    "--disable-gpu",
    "--disable-software-rasterizer",
    "--disable-features=SpareRendererForSitePerProcess,WebUIOmniboxPopup,WebUIOmniboxAimPopup,"
    "InitialWebUI,WebUIReloadButton",
]
_LOST_LINE = re.compile("WebSocket connection to|net::ERR_")


@asynccontextmanager
async def chromium():
    program = shutil.which("chromium-headless-shell") or need("chromium")  # the first is lighter: it has no windows
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=program, args=_FLAGS)
        try:
            yield browser
        finally:
            await browser.close()


class Tab:
    """A page that fails its test on any console error, and on any request to another host."""

    def __init__(self, page, url, touch):
        self.page, self.url, self.touch, self._problems = page, url, touch, []
        self.may_lose_line, self._session = False, None
        self.sent, self.sockets, self.pages_loaded = [], 0, 0
        page.on("console", lambda message: message.type == "error" and self._problems.append(message.text))
        page.on("pageerror", lambda error: self._problems.append(str(error)))
        page.on(
            "request",
            lambda request: request.url.startswith((url, "data:", f"blob:{url}")) or self._problems.append(request.url),
        )
        page.on("websocket", self._follow)
        page.on("domcontentloaded", lambda _: setattr(self, "pages_loaded", self.pages_loaded + 1))
        page.set_default_timeout(int(os.environ.get("PATIENCE_MS", 30_000)))

    def _follow(self, socket):
        self.sockets += 1
        socket.on("framesent", lambda text: self.sent.append(json.loads(text)["type"]))

    @property
    def problems(self):
        return [text for text in self._problems if not (self.may_lose_line and _LOST_LINE.search(text))]

    def excuse(self, words):
        self._problems = [text for text in self._problems if words not in text]

    @classmethod
    async def new(cls, browser, url, options, beside=None, token=None):
        """In a new profile, which may have a player's token saved in it, or in that of the tab `beside`."""
        storage = token and {"origins": [{"origin": url, "localStorage": [{"name": "crescent:token", "value": token}]}]}
        options = {"service_workers": "block"} | options  # as over plain http, unless a test asks for POCKET
        context = beside.page.context if beside else await browser.new_context(**options, storage_state=storage)
        return cls(await context.new_page(), url, options.get("has_touch", False))

    async def open(self, path="/", name=None):
        """`name` is for an invitation, which asks a newcomer for one."""
        await self.page.goto(self.url + path)
        if name:
            await self.give_name(name)
        return self

    async def sign_in(self, player):
        """With a one-time code from another of their devices."""
        await (await self.open("/link")).see("Use the code")
        await self.page.locator("[name=code]").fill((await player.ok("link"))["code"])
        await self.press("Use the code")

    async def give_name(self, name):
        await self.page.get_by_label(re.compile("Your name|Ваше имя")).fill(name)
        await self.page.keyboard.press("Enter")

    def text(self, words):
        """A name in a sentence stands between marks that keep its direction to itself."""
        if isinstance(words, str):
            words = re.compile("[\u2068\u2069]?".join(map(re.escape, words)).replace("/", r"\/"), re.IGNORECASE)
        return self.page.get_by_text(words).locator("visible=true").and_(self.page.locator(":not(#speech *)"))

    async def see(self, words):
        try:
            await self.text(words).first.wait_for()
        except TimeoutError:
            raise AssertionError(f"{words!r} never came:\n{await self.page.inner_text('body')!r}") from None

    async def hear(self, words):
        """As a screen reader would."""
        await self.page.locator("#speech", has_text=words).wait_for()

    async def see_no(self, words):
        await self.text(words).first.wait_for(state="hidden")

    def control(self, label):
        """In the topmost dialog, if one is open."""
        scope = self.page.locator("dialog[open], body:not(:has(dialog[open]))").last
        controls = scope.locator("button, a, summary").locator("visible=true")
        named = controls.and_(self.page.locator(f"[title={json.dumps(label, ensure_ascii=False)}]"))
        return controls.filter(has_text=re.compile(f"^(\\w(?=[A-ZА-Я]))?{re.escape(label)}")).or_(named).first

    async def press(self, label):
        await (self.control(label).tap() if self.touch else self.control(label).click())

    async def fill(self, **values):
        for name, value in values.items():
            await self.page.locator(f"dialog [name={name}]").fill(str(value))

    async def spot(self, place):
        """A point on the place's top card."""
        box = await self.page.locator(f'[data-place="{place}"]').bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] - box["width"] * 0.8

    async def tap(self, place):
        x, y = await self.spot(place)
        await (self.page.touchscreen.tap(x, y) if self.touch else self.page.mouse.click(x, y))

    async def double_tap(self, place):
        """The two are stamped close together, however busy the machine is."""
        (x, y), now = await self.spot(place), time.time()
        for at in (now, now + 0.1):
            if self.touch:
                for kind, points in (("touchStart", [{"x": x, "y": y}]), ("touchEnd", [])):
                    await self.devtools("Input.dispatchTouchEvent", type=kind, touchPoints=points, timestamp=at)
            else:
                for kind in ("mousePressed", "mouseReleased"):
                    click = {"x": x, "y": y, "button": "left", "clickCount": 1}
                    await self.devtools("Input.dispatchMouseEvent", type=kind, timestamp=at, **click)

    async def drag(self, start, end):
        await self.page.mouse.move(*start)
        await self.page.mouse.down()
        await self.page.mouse.move(*end, steps=3)
        await self.page.mouse.up()

    async def play(self, moves, *, drag=False):
        for move in moves:
            if move == "*":
                await self.press("Reshuffle")
                await asyncio.sleep(DOUBLE_TAP_SECONDS)
                await self.press("Reshuffle")
            elif drag:
                await self.drag(*[await self.spot(place) for place in move.split(">")])
            else:
                for place in move.split(">"):
                    await self.tap(place)

    async def stop_run(self):
        """Once the race is decided the button is Finish, which asks no question."""
        button = self.control("Stop").or_(self.control("Finish")).first
        await (button.tap() if self.touch else button.click())
        await self.page.wait_for_function('() => document.querySelector("dialog[open], body:not(:has(.playing))")')
        if await self.page.locator("dialog[open]").count():
            await self.press("Stop")

    async def labels(self):
        await self.page.locator("[data-place]").first.wait_for()
        return await self.page.locator("[data-place]").evaluate_all("spots => spots.map(spot => spot.ariaLabel)")

    async def devtools(self, method, **parameters):
        self._session = self._session or await self.page.context.new_cdp_session(self.page)
        return await self._session.send(method, parameters)

    async def hide(self):
        """As when another tab is in front. A headless browser never hides one."""
        await self.page.evaluate(
            """Object.defineProperty(document, "hidden", {value: true, configurable: true});
            document.dispatchEvent(new Event("visibilitychange"))"""
        )

    async def show(self):
        await self.page.evaluate('delete document.hidden; document.dispatchEvent(new Event("visibilitychange"))')
