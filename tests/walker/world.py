"""One short life of a server: its people, what they have learnt, and their ways to ask."""

import asyncio
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from functools import partial
from itertools import count
from random import Random

from crescent_server.admin.command_line import FAILURES
from tests.walker.client import Client
from tests.walker.facts import Facts
from tests.walker.table import Skip

HELLO = {"protocol": 1, "revision": 2}
CODE_LENGTH = 6


@dataclass(eq=False)
class Person:
    label: str
    id: str | None = None  # None for a visitor
    token: str | None = None
    key: str | None = None
    banned: bool = False
    erased: bool = False
    client: Client | None = None
    given: set = field(default_factory=set)  # the tournaments whose codes they may have

    @property
    def is_listed(self):
        return not (self.banned or self.erased)


@dataclass
class Memory:
    """What the walker knows of the stored state. A restore takes it back too."""

    accounts: set = field(default_factory=set)
    bearers: dict = field(default_factory=dict)  # by name, the ids that may show it; none for a former name
    reports: dict = field(default_factory=dict)  # by tournament, its latest `tournament_report`
    links: dict = field(default_factory=dict)  # by code, the tournament and the identity that it leads to
    challenges: dict = field(default_factory=dict)  # by code, the race and whose run
    targets: dict = field(default_factory=dict)  # by race, as its racers were shown
    played: dict = field(default_factory=dict)  # by race and player, the most cards home and the number of moves
    struck: set = field(default_factory=set)
    cleared: set = field(default_factory=set)
    barred: set = field(default_factory=set)  # the players whose runs a ban has taken out of the ratings
    puzzles: dict = field(default_factory=dict)  # by player and tag, whether the first try solved it
    shown: set = field(default_factory=set)  # who has seen which seed, or a review of a run on it
    corrections: dict = field(default_factory=lambda: defaultdict(dict))  # by tournament and line, the request
    have_lost_entrants: set = field(default_factory=set)  # tournaments, in which a match may be a forfeit
    leavers: dict = field(default_factory=lambda: defaultdict(set))  # by tournament, who has withdrawn
    have_overruled_moves: set = field(default_factory=set)  # tournaments, by a forfeit or by a leaver's return


def is_ok(reply):
    return reply["type"] not in ("error", "refused")


class World:
    def __init__(self, server, seed, log):
        self.server, self.random, self.log = server, Random(seed), log
        self.memory, self.facts, self.backups = Memory(), Facts(server), []
        self.people = {}  # by id
        self.visitor = Person("the visitor")  # who is told every code
        self.stranger = Person("the stranger")  # who is told none
        self.secrets = set()  # tokens, keys and codes that sign somebody in
        self.heard = []  # (who, the kind of frame or route, its text), until the checks have looked
        self.asked = []  # (who, the request or command, its fields, the reply), likewise
        self.succeeded = Counter()
        self._numbers = count(1)
        server.on_rest = lambda: self.facts.look()

    # Choosing

    def pick(self, choices):
        if not (choices := list(choices)):
            raise Skip
        return self.random.choice(choices)

    def recent(self, choices):
        """Mostly one of the last."""
        choices = list(choices)
        return self.pick(choices[-3:] if self.chance(0.7) else choices)

    def sample(self, choices, most):
        return self.random.sample(choices, min(len(choices), most))

    def chance(self, share):
        return self.random.random() < share

    def players(self, among=None):
        """Those who can sign in."""
        people = self.people.values() if among is None else filter(None, map(self.people.get, among))
        return [one for one in people if one.token and one.is_listed]

    def player(self, among=None):
        return self.pick(self.players(among))

    def anyone(self):
        return self.visitor if self.chance(0.3) else self.player()

    def some_id(self):
        """Banned and deleted players' too."""
        return self.pick(self.people)

    def new_name(self, kind="Player"):
        return f"{kind}{next(self._numbers)}q"

    def tournaments(self):
        return [report["tournament"] for report in self.memory.reports.values()]

    # Asking

    async def connect(self, person):
        await self.hang_up(person)
        person.client = await Client.open(self.server.gateway.local_url, partial(self._hear, person))

    async def hang_up(self, person):
        if client := person.client:
            person.client, sockets = None, self.server.gateway.sockets
            await client.close()
            while len(sockets) > len(self.connected()):
                await asyncio.sleep(0)

    def connected(self):
        return [one for one in (self.visitor, self.stranger, *self.people.values()) if one.client]

    def _hear(self, person, frame, text):
        self.heard.append((person, frame["type"], text))

    async def _client_of(self, person):
        if person.client is None:
            await self.connect(person)
            greeting = ("hello", {"token": person.token}) if person.id else ("visit", {})
            reply = await person.client.ask(greeting[0], **HELLO, **greeting[1])
            assert is_ok(reply), f"{person.label} cannot come back: {reply}"
        return person.client

    async def ask_all(self, person, type, several):
        """For a step. The server is at rest when it returns."""
        replies = await (await self._client_of(person)).ask_all(type, several)
        self.asked.append((person, type, several[-1], replies[-1]))
        self.succeeded[type] += any(map(is_ok, replies))
        await self.server.rest()
        return replies

    async def ask(self, person, type, /, **fields):
        """The reply, or None if it was refused."""
        # The codes of a tournament's rooms, and so the ids of its races, begin with its own.
        person.given.update(value[:CODE_LENGTH] for value in fields.values() if isinstance(value, str))
        (reply,) = await self.ask_all(person, type, [fields])
        return reply if is_ok(reply) else None

    async def look(self, person, type, /, **fields):
        """For a check, so it is no part of the step."""
        return await (await self._client_of(person)).ask(type, **fields)

    async def read(self, person, type, /, **fields):
        """Likewise, where nothing may refuse it."""
        reply = await self.look(person, type, **fields)
        assert is_ok(reply), f"{person.label} cannot read {type} {fields}: {reply}"
        return reply

    async def hear_all(self, *people):
        """Until they have every frame that was sent to them."""
        for person in people or self.connected():
            await person.client.ask("ping")

    async def admin(self, command, *words, source=None, is_served=True):
        """What it prints, or None if it was refused."""
        try:
            said = await self.server.admin(command, *words, source=source)
        except FAILURES as error:
            self.asked.append((None, f"admin_{command}", words, {"type": "error", "message": str(error)}))
            said = None
        else:
            self.asked.append((None, f"admin_{command}", words, {"type": "done"}))
            self.heard.append((None, f"admin_{command}", said))
            self.succeeded[f"admin_{command}"] += 1
        if is_served:
            await self.server.tick()
        return said

    async def get(self, person, path):
        status, text = await self.server.get(path, person.token)
        self.asked.append((person, "GET", path, {"type": status}))
        self.heard.append((person, path, text))
        assert status < 500, text

    # Remembering

    def welcome(self, person, reply):
        person.id, person.token = reply["player"]["id"], reply["token"]
        self.people[person.id] = person
        self.secrets.add(person.token)
        self.note_name(person.id, reply["player"]["name"])

    def note_name(self, player, name):
        self.memory.accounts.add(player)
        self.memory.bearers.setdefault(name, set()).add(player)

    def pass_names(self, holder, new_holder):
        """An entry keeps its name when it changes hands, and then that is the new holder's to change."""
        for bearers in self.memory.bearers.values():
            if holder in bearers:
                bearers.add(new_holder)

    def drop_names(self, player):
        for bearers in self.memory.bearers.values():
            bearers.discard(player)

    async def note_erased(self, person):
        await self.hang_up(person)
        person.erased = True
        self.drop_names(person.id)
