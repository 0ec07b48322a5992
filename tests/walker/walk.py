"""Random steps through one world after another, with every check after each."""

import asyncio
import shutil
from collections import Counter
from importlib import import_module
from itertools import count
from pathlib import Path

from crescent_server.admin.command_line import program
from crescent_shared.protocol.requests import REQUESTS
from tests.support.chats import ChatService
from tests.walker import changes
from tests.walker.checks.challenges import Challenges
from tests.walker.checks.chat import Chat
from tests.walker.checks.figures import Figures
from tests.walker.checks.openness import Openness, bring_to_an_end
from tests.walker.checks.outcomes import Outcomes
from tests.walker.checks.secrecy import Secrecy
from tests.walker.checks.standings import Standings
from tests.walker.checks.tracebacks import Tracebacks, reading_log
from tests.walker.checks.undoing import Undoing
from tests.walker.hurry import hurrying
from tests.walker.server import Server
from tests.walker.table import STEPS, Skip, Step
from tests.walker.world import World

for _file in sorted(Path(__file__).with_name("steps").glob("*.py")):
    import_module(f"tests.walker.steps.{_file.stem}")

CHECKS = (Tracebacks, Outcomes, Challenges, Secrecy, Undoing, Standings, Figures, Openness, Chat)
STEPS_A_WORLD = 300
THOROUGH_EVERY = 150
FIRST_PLAYERS = 5
SOLVER_EVERY = 5  # worlds
STEPS_SHOWN = 25
PATIENCE_SECONDS = 120  # for one step. Only a server that hangs meets it
# Each world favours some features, so that their long sequences come about.
THEMES = (
    {},
    {"tournaments": 3, "organising": 3},
    {"rooms": 2, "alone": 4, "operator": 2},
    {"tournaments": 4, "organising": 1},
    {"tournaments": 2, "organising": 2, "accounts": 2, "operator": 3, "time": 2},
)


def everything_a_server_does():
    return {*REQUESTS, *(f"admin_{command}" for command in program().commands)}


class Failure(AssertionError):
    pass


class Walk:
    """A world's seed decides all of it, so `Walk(…).through(seed)` repeats one alone."""

    def __init__(self, folder, redis, hurry, log, checks):
        self.folder, self.redis, self.hurry, self.log, self.checks = folder, redis, hurry, log, checks
        self.steps = self.worlds = self.races = 0
        self.succeeded, self.champions = Counter(), Counter()

    def never_succeeded(self):
        return sorted(name for name in everything_a_server_does() if not self.succeeded[name])

    async def through(self, seed):
        async with ChatService() as push_service:
            await self._through(seed, push_service)

    async def _through(self, seed, push_service):
        folder = self.folder / f"world-{seed}"
        folder.mkdir()
        if self.redis:
            self.redis.call("FLUSHALL")
        server = Server(folder, self.redis, self.hurry, push_service, has_solver=seed % SOLVER_EVERY == 0)
        world = World(server, seed, self.log)
        await server.start()
        try:
            await self._live(world, seed)
        finally:
            await server.stop()
            for person in world.connected():
                await world.hang_up(person)
            shutil.rmtree(folder)
        self.worlds, self.races = self.worlds + 1, self.races + len(world.facts.races)
        self.succeeded += world.succeeded
        for event in world.tournaments():
            if event["champions"]:
                self.champions["league" if event["options"]["window"] else event["format"]] += 1

    async def _live(self, world, seed):
        checks, trail, number = [check(world) for check in self.checks], [], 1
        steps, theme = list(STEPS.values()), world.pick(THEMES)
        weights = [step.weight * theme.get(step.feature, 1) for step in steps]
        while number <= STEPS_A_WORLD:
            step = self._next(world, number, steps, weights)
            self.hurry.secrets.seed(f"{seed} {number}")
            asked = world.asked
            trail.append((number, step.name, asked))
            try:
                async with asyncio.timeout(PATIENCE_SECONDS):
                    was_taken = await self._take(world, step, checks, number)
            except Exception as error:
                raise Failure(_story(seed, trail, error, self.log.errors)) from error
            if was_taken:
                number, self.steps = number + 1, self.steps + 1
            else:
                trail.pop()

    def _next(self, world, number, steps, weights):
        if number == STEPS_A_WORLD:
            return Step("bring_to_an_end", "", 0, bring_to_an_end)
        if len(world.players()) < (FIRST_PLAYERS if number <= FIRST_PLAYERS else 3):
            return STEPS["hello"]
        return world.random.choices(steps, weights)[0]

    async def _take(self, world, step, checks, number):
        try:
            await step.take(world)
        except Skip:
            if not world.asked:
                return False
        changed = await changes.collect(world, is_thorough=number % THOROUGH_EVERY == 0)
        for check in checks:
            await check.after(changed)
        return True


def _story(seed, trail, error, logged):
    lines = [f"Seed {seed} fails at step {trail[-1][0]}: {error or repr(error)}", *logged, "The last steps:"]
    for number, name, asked in trail[-STEPS_SHOWN:]:
        lines.append(f"{number} {name}")
        for person, type, fields, reply in asked:
            answer = reply.get("message") or reply["type"]
            lines.append(f"      {f'{person.label} ({person.id})' if person else '-'}: {type} {fields} → {answer}")
    return "\n".join([*lines, f"To repeat it: WALK_SEED={seed} WALK_STEPS=1 scripts/bench walk"])


async def walk(folder, redis, first_seed, is_enough, checks=CHECKS):
    """Whole worlds, from that seed on."""
    with reading_log() as log:
        async with hurrying() as hurry:
            done, seeds = Walk(folder, redis, hurry, log, checks), count(first_seed)
            while not is_enough(done):
                await done.through(next(seeds))
    return done
