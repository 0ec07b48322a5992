"""Renames and deletions whose node is killed halfway. Each must end wholly done, or not at all."""

import asyncio
from itertools import count
from typing import NamedTuple

from crescent_cli.connection import Connection, Refusal
from tests.support.wire import Peer

TOURNAMENTS = 3  # so that what follows the change takes long enough to be cut short


class Victim(NamedTuple):
    id: str
    names: tuple[str, str]  # before and after
    race: str
    tournaments: list[str]


class NameChanges:
    def __init__(self, random, problems):
        self.random, self.problems, self.victims = random, problems, []
        self._numbers = count()  # a try that is given up has still taken its name

    async def cut_short(self, node, *, deleting):
        number = next(self._numbers)
        names = f"Old {number}", "(erased)" if deleting else f"New {number}"
        async with Connection(node.url, name=names[0]) as player:
            try:
                codes = [(await player.request("tournament_create", name="Cup")).tournament for _ in range(TOURNAMENTS)]
                await player.request("create", settings={"countdown": 0})
                await player.request("start")
                await player.until(lambda: player.room.phase == "running")
                await player.request("stop")
                await player.until(lambda: player.room.phase == "finished")
            except Refusal:  # the node has only just come back
                return
            victim, token = Victim(player.player.id, names, player.room.race, codes), player.token
        peer = await (await Peer.open(node.url)).hello(token=token)
        await (peer.send("erase", player=victim.id) if deleting else peer.send("rename", name=names[1]))
        await asyncio.sleep(self.random.uniform(0, 0.02))
        await node.restart()
        await peer.close()
        self.victims.append(victim)

    async def check(self, reader):
        for victim in self.victims:
            in_race = await _name_in_race(reader, victim)
            found = {name := in_race or "(erased)"}
            for code in victim.tournaments:
                found |= {one.name for one in (await reader.request("tournament_watch", tournament=code)).organisers}
            if len(found) > 1 or name not in victim.names:
                self.problems.append(f"{victim.names[0]} is now called {sorted(found)}")
            if in_race and (in_race == "(erased)" or not await _has_record(reader, victim)):
                self.problems.append(f"{victim.names[0]} is half deleted")


async def _name_in_race(reader, victim):
    """It had no rival, so it goes with their account."""
    try:
        return (await reader.request("race", race=victim.race)).result.standings[0].name
    except Refusal as refusal:
        if refusal.code != "no_such_race":
            raise
        return None


async def _has_record(reader, victim):
    try:
        return bool(await reader.request("record", race=victim.race, player=victim.id))
    except Refusal:
        return False
