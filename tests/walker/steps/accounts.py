"""Signing in and out, names, blocks, reports and deletion."""

import json

from tests.walker.table import Skip, step
from tests.walker.world import HELLO, Person

MOST_PLAYERS = 7


async def sign_in(world, person, **credential):
    """On a new connection."""
    world.people.setdefault(person.id, person)
    await world.connect(person)
    welcome = await world.ask(person, "hello", **HELLO, language=world.pick(["en", "ru"]), **credential)
    if not welcome:
        await world.hang_up(person)
    world.people.pop(None, None)
    if welcome:
        world.welcome(person, welcome)
    return welcome


@step(1)
async def hello(world):
    if len(world.players()) >= MOST_PLAYERS:
        raise Skip
    await sign_in(world, Person(name := world.new_name()), name=name)


@step(0.2)
async def hello_when_shut_out(world):
    person = world.pick(one for one in world.people.values() if one.token and not one.is_listed)
    assert not await sign_in(world, person, token=person.token), "a banned or deleted player has signed in"


@step(0.4)
async def visit(world):
    await world.connect(world.visitor)
    await world.ask(world.visitor, "visit", **HELLO, language=world.pick(["en", "ru"]))


@step(1)
async def hang_up(world):
    person = world.pick(world.connected())
    await world.hang_up(person)
    world.asked.append((person, "hangs up", "", {"type": ""}))


@step(0.3)
async def ping(world):
    await world.ask(world.anyone(), "ping")


@step(0.3)
async def link(world):
    if made := await world.ask(person := world.player(), "link"):
        world.secrets.add(made["code"])
        assert await sign_in(world, person, code=made["code"])


@step(0.3)
async def recovery(world):
    if made := await world.ask(person := world.player(), "recovery"):
        world.secrets.add(made["key"])
        assert await sign_in(world, person, key=made["key"])


@step(0.3)
async def sign_out(world):
    made = await world.ask(person := world.player(), "recovery")
    await world.ask(person, "sign_out")
    assert not await sign_in(world, person, token=person.token), "a token outlives signing out"
    assert await sign_in(world, person, key=made["key"])


@step(0.3)
async def sign_out_others(world):
    await world.ask(world.player(), "sign_out_others")


@step(0.3)
async def account(world):
    await world.ask(world.player(), "account")


@step(1.5)
async def rename(world):
    person, name = world.player(), world.new_name()
    if await world.ask(person, "rename", name=name):
        world.drop_names(person.id)
        world.note_name(person.id, name)


@step(0.5)
async def own_data(world):
    person, parts = world.player(), []
    while not parts or parts[-1]["more"]:
        parts.append(await world.ask(person, "own_data", part=len(parts)))
    json.loads("".join(part["text"] for part in parts))


@step(0.7)
async def erase(world):
    if await world.ask(person := world.player(), "erase", player=person.id):
        await world.note_erased(person)


@step(0.5)
async def block(world):
    await world.ask(world.player(), "block", player=world.some_id(), blocked=world.chance(0.5))


@step(0.5)
async def report(world):
    person = world.player()
    where = {"room": person.client.room["room"]} if person.client and person.client.room else {}
    if world.facts.races and world.chance(0.3):
        race = world.recent(world.facts.races)
        cheat = world.pick(world.facts.races[race]["result"]["standings"])["id"]
        await world.ask(person, "report", player=cheat, race=race)
    else:
        await world.ask(person, "report", player=world.some_id(), reason="Rude", **where)
