"""Every command of `crescent-admin`."""

import json
import re
import shutil
from copy import deepcopy

from crescent_server.admin.lists import LISTS
from tests.walker.facts import Facts
from tests.walker.steps.time import away
from tests.walker.table import step


def _somebody(world):
    return world.people[world.some_id()]


def _listing(command):
    async def show(world):
        await world.admin(command, *world.pick([[], ["--json"]]))

    return show


for _command in LISTS:
    step(0.2, f"admin_{_command}")(_listing(_command))


@step(0.15)
async def admin_token(world):
    person = _somebody(world)
    if said := await world.admin("token", person.id):
        await world.hang_up(person)
        code, person.token = (line.split()[-1] for line in said.splitlines())
        world.secrets |= {code, person.token}


@step(0.3)
async def admin_rename(world):
    person, name = _somebody(world), world.new_name()
    if await world.admin("rename", person.id, name):
        world.drop_names(person.id)
        world.note_name(person.id, name)


@step(0.4)
async def admin_ban(world):
    if await world.admin("ban", (person := _somebody(world)).id, "--reason", "Abuse"):
        person.banned = True
        if not person.erased:  # or only their address is barred
            world.memory.barred.add(person.id)


@step(0.8)
async def admin_unban(world):
    person = world.pick(one for one in world.people.values() if one.banned)
    if await world.admin("unban", person.id):
        person.banned = False
        world.memory.barred.discard(person.id)
        await world.hang_up(person)


@step(0.3)
async def admin_erase(world):
    person = _somebody(world)
    if await world.admin("erase", person.id):
        await world.note_erased(person)
    else:  # they may be banned all the same
        person.banned = person.id in await world.admin("bans", "--json")


@step(0.2)
async def admin_trust(world):
    await world.admin("trust", world.some_id())


@step(0.2)
async def admin_untrust(world):
    await world.admin("untrust", world.some_id())


@step(0.2)
async def admin_export(world):
    if await world.admin("export", world.some_id(), file := world.server.folder / "player.json"):
        json.loads(text := file.read_text("utf-8"))
        world.heard.append((None, "own_data", text))


@step(0.4)
async def admin_resolve(world):
    await world.admin("resolve", world.pick(json.loads(await world.admin("reports", "--json")))["report"])


@step(0.8)
async def admin_strike(world):
    if await world.admin("strike", race := world.pick(world.facts.races)):
        world.memory.struck.add(race)


@step(1.5)
async def admin_clear(world):
    run = world.pick(json.loads(await world.admin("flags", "--json")))
    assert await world.admin("clear", run["race"], run["id"])
    world.memory.cleared.add((run["race"], run["id"]))


@step(0.25)
async def admin_close(world):
    await world.admin("close", world.pick(world.facts.rooms))


@step(0.2)
async def admin_cancel(world):
    await world.admin("cancel", world.recent(world.memory.reports))


@step(0.15)
async def admin_retitle(world):
    await world.admin("retitle", world.recent(world.memory.reports), "A better title")


@step(0.2)
async def admin_notice(world):
    await world.admin("notice", world.pick(["Back in a minute", ""]))


@step(0.1)
async def admin_invite(world):
    return re.search(r"Invitation: (\S+)", await world.admin("invite"))[1]


@step(0.2)
async def admin_uninvite(world):
    await world.admin("uninvite", await admin_invite(world))


@step(0.4)
async def admin_backup(world):
    file = world.server.folder / f"{len(world.backups)}.gz"
    assert await world.admin("backup", file)
    world.backups.append((file, deepcopy(world.memory)))


async def _start_afresh(world):
    world.facts = Facts(world.server)
    await world.server.tick()
    await world.facts.load_everything()
    await world.server.wait(5)


@step(0.3)
async def admin_restore(world):
    """While the server runs. Bans, deletions and tokens stay as they are."""
    file, memory = world.recent(world.backups)
    for person in world.connected():
        await world.hang_up(person)
    await world.server.rest()
    assert await world.admin("restore", file, "--replace", "--allow-data-loss", is_served=False)
    barred, world.memory, world.heard = world.memory.barred, deepcopy(memory), []
    world.memory.barred = barred & world.people.keys()
    world.backups = world.backups[: [file for file, _ in world.backups].index(file) + 1]
    world.people = {player: one for player, one in world.people.items() if player in memory.accounts}
    for person in world.people.values():
        if person.erased:
            world.drop_names(person.id)
    await _start_afresh(world)


@step(0.12)
async def admin_move(world):
    """To another store, and back."""
    elsewhere, home = world.server.folder / "elsewhere", world.server.place
    async with away(world):
        assert await world.admin("move", elsewhere, is_served=False)
        assert await world.admin("move", home, "--replace", "--allow-data-loss", source=elsewhere, is_served=False)
        shutil.rmtree(elsewhere)
        world.facts = Facts(world.server)
    await _start_afresh(world)
