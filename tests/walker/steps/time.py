"""Time passes, with the server up or down."""

from contextlib import asynccontextmanager
from datetime import timedelta

from tests.walker.table import step

HOUR = 3600


def _note(world, what, seconds):
    world.asked.append((None, what, f"{seconds} s", {"type": ""}))


async def _wait(world, seconds):
    _note(world, "time passes", seconds)
    await world.server.wait(seconds)


@asynccontextmanager
async def away(world):
    await world.server.stop()
    for person in world.connected():
        await world.hang_up(person)
    yield
    await world.server.start()
    await world.server.wait(5)  # by then the store has handed over whatever the last node left undone


@step(2.5)
async def pause(world):
    await _wait(world, world.pick([1, 6, 61, 121, 301]))


@step(0.5)
async def expiry(world):
    await _wait(world, world.server.node.config.room_expiry + 1)


@step(0.8)
async def midnight(world):
    """To just before it, just after it, or well into the next day or the one after."""
    now = world.server.now
    left = 24 * HOUR - (now.hour * HOUR + now.minute * 60 + now.second)
    await _wait(world, max(1, left + world.pick([-20, 0, 1, 8 * HOUR, 23 * HOUR, 25 * HOUR])))


@step(0.1)
async def week(world):
    await _wait(world, 7 * 24 * HOUR)


@step(0.4)
async def restart(world):
    _note(world, "restart after", seconds := world.pick([0, 0, HOUR, 30 * HOUR]))
    async with away(world):
        world.server.now += timedelta(seconds=seconds)
