"""How soon a move made in a browser is stored: after an outage of two minutes, and when its node freezes.

WEBKIT=1 adds WebKitGTK.
"""

import asyncio
import os
from contextlib import AsyncExitStack, asynccontextmanager
from time import perf_counter

from benchmarks.tools.measure import header, row
from tests.client_web.shell.other_browsers import firefox, plain_chromium, webkit
from tests.support.lines import SEED, known_win
from tests.support.programs import Nginx, Redis, Server
from tests.support.proxy import Proxy
from tests.support.terminal import keystrokes
from tests.support.wire import Peer, lobby

OUTAGE_SECONDS, FREEZES = 120, 3
BROWSERS = {"Chromium": plain_chromium, "Firefox": firefox} | ({"WebKit": webkit} if os.environ.get("WEBKIT") else {})


class Racing:
    def __init__(self, page, line, rival):
        self.page, self.line, self._rival, self._moves = page, line, rival, 0

    async def move(self):
        self._moves += 1
        await self.page.type(keystrokes(known_win()[self._moves - 1 : self._moves]))

    async def seconds_until_stored(self):
        """Until the rival is told, which is up to a quarter of a second later."""
        began = perf_counter()
        await self._rival.next(
            where=lambda frame: any(row["moves"] == self._moves for row in frame.get("players", [])), seconds=90
        )
        return perf_counter() - began


@asynccontextmanager
async def racing(folder, name, node):
    rival = await (await Peer.open(node.url)).hello(name=f"Rival of {name}")
    async with Proxy(node.port) as line, BROWSERS[name](folder) as page:
        await page.open(f"{line.url}/r/{await lobby(rival, seed=SEED)}")
        await page.click("button", "Take a seat")
        await page.click("button", "I am ready")
        await page.see("I am not ready")
        await rival.ok("start")
        await page.see("0/96")
        yield Racing(page, line, rival)


async def after_outage(racer):
    racer.line.go_down()
    await racer.move()
    await asyncio.sleep(OUTAGE_SECONDS)
    racer.line.is_down = False
    return await racer.seconds_until_stored()


async def after_freeze(racer, node, nginx):
    racer.line.target_port = node.port
    racer.line.cut()
    await racer.move()
    await racer.seconds_until_stored()
    racer.line.target_port = nginx.port
    node.freeze()
    await racer.move()
    seconds = await racer.seconds_until_stored()
    node.thaw()
    await asyncio.sleep(2)
    return seconds


async def run(folder):
    async with AsyncExitStack() as stack:
        redis = stack.enter_context(Redis(folder))
        nodes = [stack.enter_context(Server(folder, redis)) for _ in range(3)]
        nginx = stack.enter_context(Nginx(folder, nodes))
        racers = {name: await stack.enter_async_context(racing(folder, name, nodes[0])) for name in BROWSERS}
        outages = await asyncio.gather(*map(after_outage, racers.values()))
        header("Browser", "After the outage, s", "Longest past a frozen node, s")
        for (name, racer), outage in zip(racers.items(), outages, strict=True):
            row(name, outage, max([await after_freeze(racer, nodes[1], nginx) for _ in range(FREEZES)]))
