"""Two nodes' caches and committers on one real store. A seeded scheduler takes every step, and turns the clock."""

import asyncio
from collections import Counter
from contextlib import AsyncExitStack
from dataclasses import replace
from random import Random
from typing import Annotated, Literal

import pytest
from pydantic import BaseModel, Field, TypeAdapter

from crescent_server.commands import Decision, Lane, command
from crescent_server.engine import committer
from crescent_server.engine.cache import READ, CachedLog, Submission
from crescent_server.engine.committer import Clock
from crescent_server.messages import Address
from crescent_server.store import interface
from crescent_server.store.choice import open_store
from crescent_server.store.sqlite import batches
from crescent_server.store.sqlite.store import SqliteStore
from crescent_shared.codes import Code
from crescent_shared.language import Refusal

STEPS = 400


class Opened(BaseModel):
    kind: Literal["opened"] = "opened"
    tokens: dict[str, list[int]]


class Added(BaseModel):
    """It says what it was decided on, so that a stale decision shows when it is applied."""

    kind: Literal["added"] = "added"
    owner: str
    token: int
    own_before: int


class Counted(BaseModel):
    kind: Literal["counted"] = "counted"
    total: int


def total(tokens):
    return sum(map(len, tokens.values()))


@command(reads=Lane.OWN, writes=Lane.OWN)
def add(tokens, _now, owner, token):
    return Decision([Added(owner=owner, token=token, own_before=len(tokens[owner]))], value=token)


@command(reads=Lane.WHOLE, writes=Lane.CONTROL)
def count(tokens, _now):
    return Decision([Counted(total=total(tokens))])


@command(reads=Lane.WHOLE, writes=Lane.CONTROL)
def compact(tokens, _now):
    return Decision([Opened(tokens=tokens)], restart=True)


class Tally(CachedLog):
    codec = TypeAdapter(list[Annotated[Opened | Added | Counted, Field(discriminator="kind")]])
    opening = Opened

    def __init__(self, node_committer, problems):
        super().__init__(Address("tally", "T"), node_committer)
        self.problems = problems

    def apply(self, event, at):
        match event:
            case Opened():
                self.state = {owner: list(tokens) for owner, tokens in event.tokens.items()}
            case Added():
                if event.own_before != len(self.state[event.owner]):
                    self.problems.append("a token was added on a stale copy")
                self.state[event.owner].append(event.token)
            case Counted() if event.total != total(self.state):
                self.problems.append("a count was made on a stale copy")

    def missing(self):
        return Refusal(Code.NO_SUCH_ROOM, "Missing.")

    def changed(self, *, ours):
        pass


class Line:
    """The way to the real store. A batch waits at each end of it, until the scheduler lets it pass or loses it."""

    def __init__(self, store, happened):
        self.store, self.read, self.happened = store, store.read, happened
        self.gate, self.place, self.waiting = None, None, asyncio.Event()

    async def commit(self, batch):
        await self._wait("request")
        receipt = await self.store.commit(batch)
        if any(outcome.missed and not all(outcome.accepted) for outcome in receipt.outcomes):
            self.happened["conflict"] += 1
        await self._wait("reply")
        return receipt

    async def _wait(self, place):
        self.gate, self.place = asyncio.get_running_loop().create_future(), place
        self.waiting.set()
        if await self.gate == "lost":
            raise interface.StoreUnavailable(f"the {place} was lost")


class SteppedNode:
    def __init__(self, name, store, world):
        self.line, self.world, self.batch = Line(store, world.happened), world, None
        self.committer = committer.Committer(self.line, name, 0, self, Clock(monotonic=lambda: world.seconds))
        self.log = Tally(self.committer, world.problems)

    async def step(self, fate="passes"):
        """Begins a batch, or takes the one under way a step further."""
        self.line.waiting.clear()
        if self.batch is None:
            self.batch = asyncio.create_task(self.committer.commit_waiting())
        else:
            self.world.happened[f"{self.line.place} {fate}"] += 1
            self.line.gate.set_result(fate)
        waiting = asyncio.create_task(self.line.waiting.wait())
        await asyncio.wait([self.batch, waiting], return_when=asyncio.FIRST_COMPLETED)
        waiting.cancel()
        if self.batch.done():
            await self.batch
            self.batch = None
        while not self.log.may_commit:
            self.world.happened["read in pages"] += 1
            await asyncio.sleep(0.001)

    async def settle(self):
        await self.step()
        while self.batch or self.log.busy or not self.committer.available:
            await self.step()

    def status_changed(self):
        if not self.committer.available:
            self.log.give_up()

    def ticked(self, receipt):
        pass

    def data_replaced(self):
        raise AssertionError("nothing was restored")


class World:
    def __init__(self, seed, commands):
        self.random, self.commands, self.seconds = Random(seed), commands, 1000.0
        self.problems, self.happened, self.answers, self.survives_outage = [], Counter(), {}, {}

    def submit(self, node):
        token, survives = len(self.answers), self.random.random() < 0.7
        self.answers[token] = answers = []
        node.log.submit(Submission(self.commands["add"](self.random.choice("abc"), token), answers.append, survives))
        self.survives_outage[token] = survives

    async def run(self, first, second):
        nodes = [SteppedNode("first", first, self), SteppedNode("second", second, self)]
        for node in nodes:
            await node.settle()
        opened = Decision([Opened(tokens={owner: [] for owner in "abc"})])
        nodes[0].log.submit(Submission(READ, lambda _: None, if_missing=opened))
        await nodes[0].settle()
        for _ in range(STEPS):
            await self.take_step(self.random.choice(nodes))
        for node in nodes * 2:
            await node.settle()
            node.log.submit(Submission(READ, lambda _: None))
            await node.settle()
        return [node.log.state for node in nodes]

    async def take_step(self, node):
        (step,) = self.random.choices(
            ["add", "count", "compact", "pass", "lose", "evict", "wait"], [8, 2, 0.3, 14, 2, 0.7, 1]
        )
        match step:
            case "add":
                self.submit(node)
            case "count" | "compact":
                node.log.submit(Submission(self.commands[step](), lambda _: None))
            case "pass" | "lose":
                await node.step("lost" if step == "lose" else "passes")
            case "evict":
                await node.settle()  # only an idle log is evicted
                self.happened["eviction"] += 1
                node.log.evict()
            case "wait":
                self.seconds += self.random.choice([0.01, 5])  # the longer is an outage, so the store's clock stands


@pytest.fixture
def simulate(tmp_path, maybe_redis, monkeypatch):
    monkeypatch.setattr(committer, "RETRY_SECONDS", 0)
    for module in (interface, batches):
        monkeypatch.setattr(module, "MISSED_IN_A_BATCH", 4)

    async def simulate(seed, **redeclared):
        world = World(seed, {"add": add, "count": count, "compact": compact} | redeclared)
        async with AsyncExitStack() as stack:
            stores = []
            for _ in range(2):
                if maybe_redis:
                    maybe_redis.call("FLUSHALL")
                    stores.append(await open_store(tmp_path, maybe_redis.url, serving=False))
                else:
                    stores.append(SqliteStore(tmp_path / str(seed), serving=False, wall=lambda: world.seconds))
                stack.push_async_callback(stores[-1].close)
            return world, await world.run(*stores)

    return simulate


@pytest.mark.parametrize("seed", range(6))
async def test_every_command_is_answered_once_and_stored_once_on_a_current_copy(simulate, seed):
    world, (first, second) = await simulate(seed)
    stored = Counter(token for tokens in first.values() for token in tokens)
    assert first == second and world.problems == [] and max(stored.values()) == 1
    for token, (answer,) in world.answers.items():
        if isinstance(answer, Refusal):
            assert answer.code == "unavailable" and not world.survives_outage[token]
        else:
            assert answer == token and token in stored
    assert {"conflict", "request lost", "reply lost", "eviction", "read in pages"} <= set(world.happened)


@pytest.mark.parametrize(("name", "declared"), [("add", add), ("count", count)])
async def test_a_command_that_reads_too_little_is_noticed(simulate, name, declared):
    world, _ = await simulate(0, **{name: replace(declared, reads=Lane.CONTROL)})
    assert world.problems
