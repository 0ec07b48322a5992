"""Subscribing to pushes, which then go to a stand-in."""

from typing import get_args

from crescent_shared.protocol.vocabulary import PushKind
from tests.walker.table import step


@step(0.5)
async def push_subscribe(world):
    device = world.server.push_service.device(*world.pick([[], [410], [429], [403]]))
    world.secrets.add(device.fields["auth"])
    await world.ask(world.player(), "push_subscribe", **device.fields)


@step(0.2)
async def push_unsubscribe(world):
    device = world.pick(world.server.push_service.devices.values())
    await world.ask(world.player(), "push_unsubscribe", endpoint=device.endpoint)


@step(0.2)
async def pushes(world):
    kind = world.pick(get_args(PushKind))
    change = world.pick([{}, {"off": []}, {"off": [kind]}, {"turn_off": kind}, {"turn_on": kind}])
    await world.ask(world.player(), "pushes", **change)


@step(0.5)
async def looking(world):
    await world.ask(world.player(), "looking", looking=world.pick([True, False, False]))
